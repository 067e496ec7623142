//! Joins the items of one reading of a question into a plan.
//!
//! Each pass merges neighbouring items into larger ones. An item that no pass finds a use for stops
//! the reading: nothing is dropped to make a question fit.

mod assembly;
mod comparisons;
mod doubts;
mod follow_up;
mod group_tests;
mod joins;
mod leftovers;
mod logic;
mod measures;
mod nouns;
mod ordering;
mod owners;
mod ranks;
mod roles;
mod scopes;
mod selection;
mod shares;
mod sorting;
mod subjects;
mod versus;

use std::ops::Range;

use quern_plan::{ColumnId, Expr, Filter, Leaning, Plan};

use crate::item::{Item, Literal, Mention, Node, Test};
use crate::language::Cue;
use crate::linking::{Guess, Path};
use crate::outline::Outline;

/// Bounds the combinations of choices tried on one path.
const MOST_TRIES: usize = 40;

/// The words that only tie a noun or a test to the next.
const CONNECTING: [Cue; 9] =
    [Cue::Of, Cue::In, Cue::With, Cue::Have, Cue::Be, Cue::That, Cue::Relates, Cue::From, Cue::For];

pub(crate) struct Parsed {
    pub plan: Plan,
    pub cost: u32,
    pub guesses: Vec<Guess>,
    pub assumptions: Vec<String>,
    /// What to ask, where the plan fills in something that the question left out.
    pub gap: Option<&'static str>,
}

/// The tokens for which no use was found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stuck(pub Range<usize>);

type Outcome<T = ()> = Result<T, Stuck>;

struct Parse<'a> {
    outline: &'a Outline<'a>,
    /// The plan that a follow-up builds on.
    previous: Option<&'a Plan>,
    items: Vec<Item>,
    cost: u32,
    assumptions: Vec<String>,
    gap: Option<&'static str>,
    /// At each choice so far, the option to take and how many there were.
    choices: Vec<(usize, usize)>,
    choices_made: usize,
    limit: Option<u64>,
    /// Whether "top" or "bottom" was said, and which.
    top: Option<bool>,
    /// What to sort by, where that was said, and whether from the highest.
    order: Vec<(Option<Mention>, bool)>,
    is_alphabetical: bool,
    opens_with_which: bool,
    /// Where "in total" or the like was said.
    total: Option<Stuck>,
    /// A unit that a follow-up asks for.
    unit: Option<String>,
    /// What a condition or a rank on groups is about.
    grouped: Option<roles::Target>,
    /// The table whose rows are ranked.
    ranked: Option<usize>,
    /// The referring columns that were named only as the way to their table, each with its tokens.
    roles: Vec<(ColumnId, Stuck)>,
    /// The tables and links that were named, which routes should follow.
    leaning: Leaning,
}

/// Every plan that a path can be read as, or else where it stuck.
pub(crate) fn parse(path: &Path, outline: &Outline, previous: Option<&Plan>) -> Outcome<Vec<Parsed>> {
    let (mut found, mut stuck, mut choices) = (Vec::new(), None, Vec::new());
    for _ in 0..MOST_TRIES {
        let mut parse = Parse {
            outline,
            previous,
            items: path.items.clone(),
            cost: path.cost,
            assumptions: Vec::new(),
            gap: None,
            choices,
            choices_made: 0,
            limit: None,
            top: None,
            order: Vec::new(),
            is_alphabetical: false,
            opens_with_which: false,
            total: None,
            unit: None,
            grouped: None,
            ranked: None,
            roles: Vec::new(),
            leaning: Default::default(),
        };
        match parse.run() {
            Ok(plan) => {
                let Parse { cost, assumptions, gap, .. } = parse;
                found.push(Parsed { plan, cost, guesses: path.guesses.clone(), assumptions, gap });
            }
            Err(at) => stuck = stuck.or(Some(at)),
        }
        choices = parse.choices;
        while choices.pop_if(|(taken, options)| *taken + 1 >= *options).is_some() {}
        let Some((taken, _)) = choices.last_mut() else { break };
        *taken += 1;
    }
    stuck.filter(|_| found.is_empty()).map_or(Ok(found), Err)
}

impl Parse<'_> {
    fn run(&mut self) -> Outcome<Plan> {
        self.take_total();
        self.settle_openers()?;
        self.take_years_of_columns();
        self.weigh_neighbours()?;
        self.join_compounds()?;
        self.test_values();
        self.take_limit()?;
        self.form_measures()?;
        self.take_order()?;
        self.compare_with_others()?;
        self.compare_with_literals()?;
        self.form_ranks()?;
        self.form_shares()?;
        self.fill_in_measures()?;
        let demand = self.assign_roles()?;
        let mut plan = self.assemble(demand)?;
        self.choose_routes(&mut plan)?;
        Ok(plan)
    }

    /// Takes one of several options, each with its cost. The others are taken on later tries.
    fn choose<T>(&mut self, at: usize, options: impl IntoIterator<Item = (T, u32)>) -> Outcome<T> {
        let mut options: Vec<_> = options.into_iter().collect();
        if options.is_empty() {
            return self.stuck(at);
        }
        if self.choices_made == self.choices.len() {
            self.choices.push((0, options.len()));
        }
        let (option, cost) = options.swap_remove(self.choices[self.choices_made].0);
        self.choices_made += 1;
        self.cost += cost;
        Ok(option)
    }

    fn stuck<T>(&self, at: usize) -> Outcome<T> {
        Err(Stuck(self.items.get(at).map(|item| item.tokens.clone()).unwrap_or_default()))
    }

    /// A place before the first item is `usize::MAX` or near it, and holds nothing.
    fn node(&self, at: usize) -> Option<&Node> {
        self.items.get(at).map(|item| &item.node)
    }

    fn cue(&self, at: usize) -> Option<Cue> {
        if let Node::Cue(cue) = self.node(at)? { Some(*cue) } else { None }
    }

    fn is(&self, at: usize, cues: &[Cue]) -> bool {
        self.cue(at).is_some_and(|cue| cues.contains(&cue))
    }

    fn follows(&self, at: usize, cues: &[Cue]) -> bool {
        self.is(self.previous(at), cues)
    }

    fn has_cue(&self, mut places: impl Iterator<Item = usize>, cues: &[Cue]) -> bool {
        places.any(|at| self.is(at, cues))
    }

    fn table(&self, at: usize) -> Option<usize> {
        if let Node::Table(table) = self.node(at)? { Some(*table) } else { None }
    }

    /// The table that the item is, or is about.
    fn table_of(&self, at: usize) -> Option<usize> {
        self.node(at)?.table()
    }

    /// Those that are named.
    fn tables(&self) -> impl Iterator<Item = usize> {
        (0..self.items.len()).filter_map(|at| self.table(at))
    }

    fn table_name(&self, table: usize) -> String {
        self.outline.schema.table_name(table)
    }

    /// A plan for a condition to compare with.
    fn inner_plan(&self, table: usize, term: Expr, filters: Vec<Filter>) -> Plan {
        Plan { from: self.table_name(table), select: vec![term], filters, ..Plan::default() }
    }

    fn is_noun(&self, at: usize) -> bool {
        matches!(self.node(at), Some(Node::Table(_) | Node::Term(_)))
    }

    /// The column of a term that is no aggregate.
    fn plain(&self, at: usize) -> Option<ColumnId> {
        self.term(at)?.plain()
    }

    fn tests(&self) -> impl Iterator<Item = (usize, &Test)> {
        (0..self.items.len()).filter_map(|at| Some((at, self.test(at)?)))
    }

    fn term(&self, at: usize) -> Option<&Mention> {
        if let Node::Term(mention) = self.node(at)? { Some(mention) } else { None }
    }

    fn test(&self, at: usize) -> Option<&Test> {
        if let Node::Test(test) = self.node(at)? { Some(test) } else { None }
    }

    fn literal(&self, at: usize) -> Option<&Literal> {
        if let Node::Literal(literal) = self.node(at)? { Some(literal) } else { None }
    }

    /// Whether it is a column of amounts, with no aggregate.
    fn is_bare_quantity(&self, it: &Mention) -> bool {
        it.plain().is_some_and(|id| self.outline.is_quantity(id))
    }

    /// Whether it is a measure, or a column of amounts.
    fn is_amount(&self, it: &Mention) -> bool {
        it.is_measure() || self.is_bare_quantity(it)
    }

    /// Whether it has a more and a less.
    fn is_ordered(&self, it: &Mention) -> bool {
        it.is_measure() || it.column.is_some_and(|id| self.outline.is_ordered(id))
    }

    /// The place of the first item before `at` that is none of these cues.
    fn before(&self, at: usize, skipped: &[Cue]) -> usize {
        (0..at.min(self.items.len())).rev().find(|at| !self.is(*at, skipped)).unwrap_or(usize::MAX)
    }

    /// The place of the first item after `at` that is none of these cues.
    fn after(&self, at: usize, skipped: &[Cue]) -> usize {
        (at.wrapping_add(1)..self.items.len()).find(|at| !self.is(*at, skipped)).unwrap_or(self.items.len())
    }

    fn previous(&self, at: usize) -> usize {
        self.before(at, &[])
    }

    /// Whether no word, not even one that was passed over, stands between an item and the next.
    fn touches_next(&self, at: usize) -> bool {
        self.items.get(at + 1).is_some_and(|next| next.tokens.start <= self.items[at].tokens.end)
    }

    /// Whether the question has ended by this place, or has one of these cues there.
    fn is_end_or(&self, at: usize, cues: &[Cue]) -> bool {
        self.node(at).is_none() || self.is(at, cues)
    }

    fn is_last_of_sentence(&self, at: usize) -> bool {
        self.is_end_or(at + 1, &[Cue::Stop])
    }

    /// The places before `at` in its own clause, nearest first.
    fn clause_before(&self, at: usize) -> impl Iterator<Item = usize> {
        (0..at).rev().take_while(|place| !self.is(*place, &[Cue::Ask, Cue::Stop]))
    }

    fn position(&self, is_it: impl Fn(&Node) -> bool) -> Option<usize> {
        self.items.iter().position(|item| is_it(&item.node))
    }

    /// The place of the first rank.
    fn rank(&self) -> Option<usize> {
        self.position(|node| matches!(node, Node::Rank(..)))
    }

    fn says(&self, cues: &[Cue]) -> bool {
        self.find_cue(0, cues).is_some()
    }

    fn find_cue(&self, from: usize, cues: &[Cue]) -> Option<usize> {
        (from..self.items.len()).find(|at| self.is(*at, cues))
    }

    /// Puts nodes in the place of some items. They take over the first's determiner and the last's number.
    fn merge(&mut self, places: Range<usize>, nodes: impl IntoIterator<Item = Node>) {
        let merged = &self.items[places.clone()];
        let tokens = merged.iter().map(|item| item.tokens.start).min().unwrap_or(0)
            ..merged.iter().map(|item| item.tokens.end).max().unwrap_or(0);
        let determiner = merged.first().and_then(|item| item.determiner);
        let is_plural = merged.last().is_some_and(|item| item.is_plural);
        self.items.splice(
            places,
            nodes.into_iter().map(|node| Item { node, tokens: tokens.clone(), determiner, is_plural }),
        );
    }

    /// Whether the item stands where the question says what it wants, as opposed to in a condition.
    fn is_asked_for(&self, at: usize) -> bool {
        let mut before = self.before(
            at,
            &[Cue::Be, Cue::Their, Cue::Distinct, Cue::Only, Cue::Again, Cue::Top, Cue::Bottom, Cue::Those],
        );
        if self.test(before).is_some() && before + 1 == at {
            return self.is_asked_for(before);
        }
        if self.is(before, &[Cue::Of]) && self.follows(before, &[Cue::Ask]) {
            before -= 1;
        }
        match self.cue(before) {
            Some(Cue::Ask | Cue::Stop) => true,
            Some(Cue::And | Cue::Comma) => {
                self.is(before + 1, &[Cue::Their])
                    || !self.has_cue(self.clause_before(before), &[Cue::That, Cue::With, Cue::Have])
            }
            _ => before == usize::MAX,
        }
    }
}
