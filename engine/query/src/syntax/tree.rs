//! The one way through the tree. [`nodes!`] derives it from the types, so no walk can miss a field.

use std::any::Any;

use super::{Expr, FromItem, QueryNode};

/// A node, or a field of one. Every walk takes parents first, and fields in the order of their declaration.
pub(crate) trait Tree: Any {
    fn parts<'a>(&'a self, _into: &mut Vec<&'a dyn Tree>) {}

    fn parts_mut<'a>(&'a mut self, _into: &mut Vec<&'a mut dyn Tree>) {}

    /// Every `T` at or below this, subqueries included.
    fn nodes<T: Tree>(&self) -> impl Iterator<Item = &T>
    where
        Self: Sized,
    {
        walk(self, true)
    }

    /// Every `T` at or below this that lies in no other.
    fn outermost<T: Tree>(&self) -> impl Iterator<Item = &T>
    where
        Self: Sized,
    {
        walk(self, false)
    }

    /// Every `T` at or below this that passes `test` and lies in no other that does.
    fn find_mut<T: Tree>(&mut self, mut test: impl FnMut(&mut T) -> bool) -> impl Iterator<Item = &mut T>
    where
        Self: Sized,
    {
        search(vec![self], move |node| node.downcast_mut().is_some_and(&mut test))
            .filter_map(<dyn Any>::downcast_mut)
    }

    /// Changes every `T` at or below this, and goes on into what it has become.
    fn visit_mut<T: Tree>(&mut self, mut change: impl FnMut(&mut T))
    where
        Self: Sized,
    {
        let goes_on = |node: &mut T| {
            change(node);
            false
        };
        self.find_mut(goes_on).for_each(drop);
    }
}

/// For a pass that keeps track of what surrounds each node, and so descends by itself.
pub(crate) enum Child<'a> {
    Query(&'a mut QueryNode),
    From(&'a mut FromItem),
    Expr(&'a mut Expr),
}

/// The nearest queries, `FROM` items and expressions below `parent`.
pub(crate) fn children(parent: &mut dyn Tree) -> impl Iterator<Item = Child<'_>> {
    let mut open = Vec::new();
    parent.parts_mut(&mut open);
    open.reverse();
    let found = search(open, |node| node.is::<QueryNode>() || node.is::<FromItem>() || node.is::<Expr>());
    found.filter_map(|node| match node {
        _ if node.is::<QueryNode>() => node.downcast_mut().map(Child::Query),
        _ if node.is::<FromItem>() => node.downcast_mut().map(Child::From),
        _ => node.downcast_mut().map(Child::Expr),
    })
}

/// The expressions at or below `part` that lie in no other.
pub(crate) fn expressions_mut(part: &mut dyn Tree) -> impl Iterator<Item = &mut Expr> {
    search(vec![part], |node| node.is::<Expr>()).filter_map(<dyn Any>::downcast_mut)
}

fn walk<T: Tree>(root: &dyn Tree, enters_found: bool) -> impl Iterator<Item = &T> {
    let mut open = vec![root];
    std::iter::from_fn(move || {
        loop {
            let (node, next) = (open.pop()?, open.len());
            let found = (node as &dyn Any).downcast_ref();
            if found.is_none() || enters_found {
                node.parts(&mut open);
                open[next..].reverse();
            }
            if found.is_some() {
                return found;
            }
        }
    })
}

fn search(
    mut open: Vec<&mut dyn Tree>,
    mut is_wanted: impl FnMut(&mut dyn Any) -> bool,
) -> impl Iterator<Item = &mut dyn Any> {
    std::iter::from_fn(move || {
        loop {
            let (node, next) = (open.pop()?, open.len());
            if is_wanted(node) {
                return Some(node as &mut dyn Any);
            }
            node.parts_mut(&mut open);
            open[next..].reverse();
        }
    })
}

impl Tree for () {}
impl Tree for bool {}
impl Tree for usize {}
impl Tree for String {}
impl Tree for serde_json::Number {}
impl Tree for serde_json::Value {}

/// Implements [`Tree`] from one list of the parts, which is compiled once for each kind of reference.
macro_rules! tree {
    ($name:ty $(where $item:ident)?, |$this:ident, $into:ident| $push:expr) => {
        impl $(<$item: Tree>)? Tree for $name {
            fn parts<'a>(&'a self, $into: &mut Vec<&'a dyn Tree>) {
                let $this = self;
                $push
            }

            fn parts_mut<'a>(&'a mut self, $into: &mut Vec<&'a mut dyn Tree>) {
                let $this = self;
                $push
            }
        }
    };
}

tree!(Vec<T> where T, |items, into| for item in items { into.push(item) });
tree!(Option<T> where T, |item, into| if let Some(item) = item { into.push(item) });

impl<T: Tree> Tree for Box<T> {
    fn parts<'a>(&'a self, into: &mut Vec<&'a dyn Tree>) {
        into.push(&**self);
    }

    fn parts_mut<'a>(&'a mut self, into: &mut Vec<&'a mut dyn Tree>) {
        into.push(&mut **self);
    }
}

/// Declares types of the tree. Each is a [`Tree`], and is read strictly: an unknown field is an error, and so
/// is a missing one, even an `Option`, which serde takes for `None` unless it has a `deserialize_with`.
macro_rules! nodes {
    () => {};
    (
        $(#[$meta:meta])*
        struct $name:ident { $($(#[$on_field:meta])* $field:ident: $type:ty,)* }
        $($rest:tt)*
    ) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub(crate) struct $name {$(
            $(#[$on_field])*
            #[serde(deserialize_with = "serde::Deserialize::deserialize")]
            pub(crate) $field: $type,
        )*}
        tree!($name, |node, into| {
            let Self { $($field),* } = node;
            $(into.push($field);)*
        });
        nodes!($($rest)*);
    };
    (
        $(#[$meta:meta])*
        enum $name:ident { $($(#[$on_variant:meta])* $variant:ident,)* }
        $($rest:tt)*
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "SCREAMING_SNAKE_CASE")]
        $(#[$meta])*
        pub(crate) enum $name { $($(#[$on_variant])* $variant),* }
        impl Tree for $name {}
        nodes!($($rest)*);
    };
    (
        $(#[$meta:meta])*
        enum $name:ident {$(
            $(#[$on_variant:meta])*
            $variant:ident $(($inner:ty))? $({ $($(#[$on_field:meta])* $field:ident: $type:ty),* $(,)? })?,
        )*}
        $($rest:tt)*
    ) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "SCREAMING_SNAKE_CASE", deny_unknown_fields)]
        $(#[$meta])*
        pub(crate) enum $name {$(
            $(#[$on_variant])*
            $variant $(($inner))? $({$(
                $(#[$on_field])*
                #[serde(deserialize_with = "serde::Deserialize::deserialize")]
                $field: $type,
            )*})?,
        )*}
        tree!($name, |node, into| match node {$(
            Self::$variant $((nodes!(@ inner for $inner)))? $({ $($field),* })? => {
                $(into.push(nodes!(@ inner for $inner));)?
                $($(into.push($field);)*)?
            }
        )*});
        nodes!($($rest)*);
    };
    // A repetition has to mention what it repeats over.
    (@ $binding:ident for $inner:ty) => { $binding };
}

pub(super) use {nodes, tree};
