//! DuckDB's own parse tree, as the JSON that `json_serialize_sql` gives.
//!
//! Using DuckDB's parser means that Quern accepts exactly its dialect, and that a construct which no
//! pass here knows is carried through unchanged. Passes leave notes on nodes under keys that begin with
//! `quern_`, which DuckDB ignores.

pub(crate) mod build;
pub(crate) mod functions;
pub(crate) mod literal;
pub(crate) mod read;

pub(crate) type Node = serde_json::Value;

/// Children that are no operands: they have their own scope, or are types.
const NOT_OPERANDS: [&str; 2] = ["subquery", "type_expr"];

pub(crate) trait Syntax {
    /// The text under a key, or nothing.
    fn text(&self, key: &str) -> &str;
    fn items(&self, key: &str) -> &[Node];
    fn items_mut(&mut self, key: &str) -> &mut [Node];
    fn names(&self, key: &str) -> Vec<String>;
    /// A number that a pass left on this node.
    fn note(&self, key: &str) -> Option<usize>;

    fn class(&self) -> &str {
        self.text("class")
    }

    fn kind(&self) -> &str {
        self.text("type")
    }

    /// The lower-case name of the function that this expression calls, or nothing.
    fn function(&self) -> String {
        self.text("function_name").to_lowercase()
    }

    fn arguments(&self) -> Vec<&Node> {
        self.items("arguments").iter().map(|argument| &argument["expression"]).collect()
    }

    /// The nearest expressions below this node, without entering subqueries.
    fn operands(&self) -> Vec<&Node>;
    fn operands_mut(&mut self) -> Vec<&mut Node>;
    /// Each with the key of this node that it lies under, such as `arguments` or `partitions`.
    fn keyed_operands_mut(&mut self) -> Vec<(&str, &mut Node)>;

    /// Whether this expression, or one in it outside any subquery, passes `test`.
    fn contains(&self, test: &dyn Fn(&Node) -> bool) -> bool;

    /// Every object at or below this node, subqueries included, parents first.
    fn visit<'a>(&'a self, see: &mut dyn FnMut(&'a Node));
    fn visit_mut(&mut self, change: &mut dyn FnMut(&mut Node));

    /// Puts another expression in this one's place, under the same alias.
    fn replace_with(&mut self, other: Node);
    /// Replaces this expression with one built around it.
    fn wrap(&mut self, around: impl FnOnce(Node) -> Node);
    fn push(&mut self, key: &str, item: Node);

    /// The parts of a condition that must all hold.
    fn conjuncts(&self) -> Vec<&Node>;

    /// The first node at or below this one that carries this note.
    fn noted_mut(&mut self, key: &str, number: usize) -> Option<&mut Node>;

    fn modifier(&self, kind: &str) -> Option<&Node> {
        self.items("modifiers").iter().find(|modifier| modifier.kind() == kind)
    }
}

impl Syntax for Node {
    fn text(&self, key: &str) -> &str {
        self[key].as_str().unwrap_or_default()
    }

    fn items(&self, key: &str) -> &[Node] {
        self[key].as_array().map_or(&[], Vec::as_slice)
    }

    fn items_mut(&mut self, key: &str) -> &mut [Node] {
        self.get_mut(key).and_then(Node::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
    }

    fn names(&self, key: &str) -> Vec<String> {
        self.items(key).iter().filter_map(Node::as_str).map(str::to_owned).collect()
    }

    fn note(&self, key: &str) -> Option<usize> {
        self[key].as_u64().map(|number| number as usize)
    }

    fn operands(&self) -> Vec<&Node> {
        let nearest = |child| if Self::class(child).is_empty() { Self::operands(child) } else { vec![child] };
        match self {
            Node::Array(items) => items.iter().flat_map(nearest).collect(),
            Node::Object(fields) => {
                let fields = fields.iter().filter(|(key, _)| !NOT_OPERANDS.contains(&key.as_str()));
                fields.flat_map(|(_, child)| nearest(child)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn operands_mut(&mut self) -> Vec<&mut Node> {
        match self {
            Node::Array(items) => items.iter_mut().flat_map(nearest_mut).collect(),
            other => other.keyed_operands_mut().into_iter().map(|(_, operand)| operand).collect(),
        }
    }

    fn keyed_operands_mut(&mut self) -> Vec<(&str, &mut Node)> {
        let fields = self.as_object_mut().into_iter().flatten();
        let fields = fields.filter(|(key, _)| !NOT_OPERANDS.contains(&key.as_str()));
        fields.flat_map(|(key, child)| nearest_mut(child).into_iter().map(|it| (key.as_str(), it))).collect()
    }

    fn contains(&self, test: &dyn Fn(&Node) -> bool) -> bool {
        test(self) || self.operands().into_iter().any(|operand| operand.contains(test))
    }

    fn visit<'a>(&'a self, see: &mut dyn FnMut(&'a Node)) {
        match self {
            Node::Array(items) => items.iter().for_each(|item| item.visit(see)),
            Node::Object(fields) => {
                see(self);
                fields.values().for_each(|child| child.visit(see));
            }
            _ => {}
        }
    }

    fn visit_mut(&mut self, change: &mut dyn FnMut(&mut Node)) {
        if self.is_object() {
            change(self);
        }
        match self {
            Node::Array(items) => items.iter_mut().for_each(|item| item.visit_mut(change)),
            Node::Object(fields) => fields.values_mut().for_each(|child| child.visit_mut(change)),
            _ => {}
        }
    }

    fn replace_with(&mut self, other: Node) {
        self.wrap(|_| other);
    }

    fn wrap(&mut self, around: impl FnOnce(Node) -> Node) {
        let alias = std::mem::replace(&mut self["alias"], "".into());
        *self = around(self.take());
        self["alias"] = if alias.is_null() { "".into() } else { alias };
    }

    fn push(&mut self, key: &str, item: Node) {
        match &mut self[key] {
            Node::Array(items) => items.push(item),
            absent => *absent = Node::Array(vec![item]),
        }
    }

    fn noted_mut(&mut self, key: &str, number: usize) -> Option<&mut Node> {
        if self.note(key) == Some(number) {
            return Some(self);
        }
        match self {
            Node::Array(items) => items.iter_mut().find_map(|item| item.noted_mut(key, number)),
            Node::Object(fields) => fields.values_mut().find_map(|child| child.noted_mut(key, number)),
            _ => None,
        }
    }

    fn conjuncts(&self) -> Vec<&Node> {
        match self.kind() {
            "" => Vec::new(),
            "CONJUNCTION_AND" => self.items("children").iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }
}

fn nearest_mut(child: &mut Node) -> Vec<&mut Node> {
    if child.class().is_empty() { child.operands_mut() } else { vec![child] }
}

/// DuckDB compares names without regard to ASCII case, quoted or not.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}

/// Makes repeated names distinct in the way that DuckDB does for a subquery's columns.
pub(crate) fn distinct_names<'a>(names: impl IntoIterator<Item = &'a mut String>) {
    let mut seen = std::collections::HashSet::new();
    for name in names {
        let written = name.clone();
        let mut suffix = 0;
        while !seen.insert(name.to_ascii_lowercase()) {
            suffix += 1;
            *name = format!("{written}_{suffix}");
        }
    }
}
