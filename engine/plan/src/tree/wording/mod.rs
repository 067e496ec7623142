//! Puts a plan into English. Sentences are offered as options, so plans that differ must not read alike.

mod clauses;
pub(crate) mod english;
pub(crate) mod names;
pub(crate) mod sentence;

use itertools::Itertools;
use quern_core::wording::as_text;

use self::english::{is_fragment, listed, opened};
use self::names::{Number, spaced};
use super::Plan;
use super::operator::Lookup;
use super::operators::{Aggregate, AggregateCall, Compare, Expr, Filter, Filtered, Op};
use crate::routes::{Hop, Leaning, Route};
use crate::schema::ColumnId;

/// Where in a plan something is being put into words.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub lookup: Lookup<'a>,
    pub plan: &'a Plan,
    pub leaning: &'a Leaning,
    /// The table that is being spoken of. Others are named by the way to them.
    pub subject: usize,
    pub style: Style,
    /// The conditions of the expression itself.
    pub narrowed: &'a [Filter],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// "author's name", "total price of books"
    Prose,
    /// After "for each": "author name"
    Key,
    /// Over a column of the result: "total price"
    Header,
}

impl<'a> Wording<'a> {
    pub(crate) fn new(lookup: Lookup<'a>, plan: &'a Plan, leaning: &'a Leaning) -> Self {
        Self { lookup, plan, leaning, subject: lookup.anchor, style: Style::Prose, narrowed: &[] }
    }

    pub(crate) fn about(self, subject: usize) -> Self {
        Self { subject, ..self }
    }

    pub(crate) fn in_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub(crate) fn term(self, term: &Expr) -> String {
        term.operator().words(Self { narrowed: &[], ..self })
    }

    /// In brackets, if it has several operands itself.
    pub(crate) fn operand(self, term: &Expr) -> String {
        let words = term.operator().words(self);
        if term.operator().operands().len() > 1 { format!("({words})") } else { words }
    }

    pub(crate) fn column(self, id: ColumnId) -> String {
        let schema = self.lookup.schema;
        if schema.tables[id.table].measures.is_some_and(|long| long.value == id.column)
            && let Some(measure) =
                self.narrowed.iter().chain(&self.plan.filters).find_map(|it| self.measure_named(it))
        {
            return spaced(&measure);
        }
        let words = schema.column_words(id);
        let quoted = |words: String| if is_fragment(&words) { format!("\"{words}\"") } else { words };
        if self.style == Style::Header {
            let owner = (id.table != self.subject).then(|| schema.noun(id.table, Number::One));
            return owner.filter(|owner| !words.contains(owner)).into_iter().chain([words.clone()]).join(" ");
        }
        let path = self.path(id.table);
        let Some(last) = path.last() else { return quoted(words) };
        let attribute = quoted(schema.attribute(id, &words));
        let compound = format!("{}{}", self.reached(&path, Number::One), opened(" ", &attribute));
        match self.style {
            Style::Key if !schema.has_column_called(self.subject, &compound) => {
                compound + &self.through(&path)
            }
            _ if !attribute.is_empty() => format!("{}'s {attribute}", self.chain(&path)),
            _ if schema.has_column_called(last.from, &words) => format!("{}'s {words}", self.chain(&path)),
            _ => self.chain(&path),
        }
    }

    /// The rows of a table, and the way to them where that does not go without saying.
    pub(crate) fn rows(self, table: usize, number: Number) -> String {
        let path = if self.style == Style::Header { Route::new() } else { self.path(table) };
        match path.is_empty() {
            true => self.lookup.schema.noun(table, number),
            false => self.reached(&path, number) + &self.through(&path),
        }
    }

    /// What a count of rows counts, as in "books whose genre is poetry".
    pub(crate) fn counted(self, term: &Expr, number: Number) -> Option<String> {
        match term {
            Expr::AggregateCall(AggregateCall { of, function: Aggregate::Count })
                if matches!(**of, Expr::TableRow(_)) =>
            {
                Some(self.rows(self.lookup.home(of).ok()?, number))
            }
            Expr::Filtered(Filtered { of, filters }) if of.filters().is_empty() => {
                Some(self.counted(of, number)? + &self.about(self.grain(of)).narrowing(filters))
            }
            _ => None,
        }
    }

    /// The one table whose rows a measure reads, or else the subject.
    pub(crate) fn grain(self, measure: &Expr) -> usize {
        self.grains(measure).into_iter().all_equal_value().unwrap_or(self.subject)
    }

    fn grains(self, term: &Expr) -> Vec<usize> {
        self.lookup.facts(term).into_iter().map(|fact| fact.table).collect()
    }

    /// The measure of a long table that a filter picks, where the measure's own wording says it.
    pub(crate) fn measure_named(self, filter: &Filter) -> Option<String> {
        let Filter::Compare(Compare { term, op: Op::Eq, values }) = filter else { return None };
        let id = self.lookup.column(term)?;
        let long = self.lookup.schema.tables[id.table].measures.filter(|long| long.name == id.column)?;
        let mut terms = self.plan.terms().chain(self.plan.tested());
        let is_shown =
            terms.any(|term| self.lookup.column(term) == Some(ColumnId { column: long.value, ..id }));
        values.iter().exactly_one().ok().filter(|_| is_shown).map(as_text)
    }

    /// From the subject to a table, along the routes that the compiler takes from the anchor to each.
    fn joins(self, table: usize) -> Route {
        if table == self.subject {
            return Route::new();
        }
        let Lookup { schema, anchor, .. } = self.lookup;
        let route = |to| schema.routes(anchor, to, self.leaning).into_iter().next().unwrap_or_default();
        let (here, there) = (route(self.subject), route(table));
        let meeting =
            there.iter().enumerate().rev().find_map(|(onward, hop)| {
                Some((here.iter().position(|own| own.to == hop.to)? + 1, onward + 1))
            });
        let (back, onward) = meeting.unwrap_or_default();
        here[back..].iter().rev().map(|hop| hop.reversed()).chain(there[onward..].iter().copied()).collect()
    }

    /// The joins without their detours: from a seller to its deals and on to their seller is no way at all.
    pub(crate) fn path(self, table: usize) -> Route {
        let (schema, mut path) = (self.lookup.schema, Route::new());
        for hop in self.joins(table) {
            let is_return = |last: &Hop| {
                schema.base_link(last.link) == schema.base_link(hop.link)
                    && schema.links[hop.link].from == last.to
                    && schema.links[last.link].from == last.to
            };
            match &mut path[..] {
                [.., last] if is_return(last) && schema.base(hop.to) == hop.to => drop(path.pop()),
                [.., before, last] if is_return(last) => {
                    before.to = hop.to;
                    path.pop();
                }
                _ => path.push(hop),
            }
        }
        path
    }

    fn is_to_many(self, hop: Hop) -> bool {
        !hop.is_to_one(self.lookup.schema)
    }

    /// "book's author"
    pub(crate) fn chain(self, path: &[Hop]) -> String {
        path.iter().map(|hop| self.lookup.schema.hop_noun(*hop, Number::One)).join("'s ")
    }

    /// The end of a path. All the rows of a base table are more than those in one role, and so are not called by it.
    fn reached(self, path: &[Hop], number: Number) -> String {
        let (schema, Some(&last)) = (self.lookup.schema, path.last()) else { return String::new() };
        match schema.part(last.link) {
            _ if schema.base(last.to) != last.to => schema.noun(last.to, number),
            Some(part) if number == Number::Many && schema.links[last.link].to == last.to => {
                format!("{} as {part}", schema.noun(last.to, number))
            }
            _ => schema.hop_noun(last, number),
        }
    }

    /// The tables between, unless the path is the one likeliest.
    pub(crate) fn through(self, path: &[Hop]) -> String {
        let schema = self.lookup.schema;
        match path.split_last() {
            Some((last, between @ [_, ..]))
                if schema.routes(self.subject, last.to, &Leaning::default()) != [path] =>
            {
                format!(
                    " (through {})",
                    listed(between.iter().map(|hop| schema.hop_noun(*hop, Number::Many)), "and")
                )
            }
            _ => String::new(),
        }
    }
}
