//! From the noun that a question is to its plans. Each step settles one thing that words leave open, and
//! gives a draft for each way to settle it.

mod changes;
mod conflicts;
mod dates;
mod groups;
mod hierarchy;
mod joins;
mod oddities;
mod ranks;
mod selection;
mod shares;
mod showing;
mod trends;
mod whether;
mod writing;

use itertools::Itertools;
use quern_plan::{Op, Plan};

pub(crate) use self::writing::own_figure;
use crate::outline::Outline;
use crate::phrase::{Condition, Noun, Operand, Term};
use crate::ranker::{Feature, Features};

const MOST_DRAFTS: usize = 8;

type Step = fn(&Outline, Draft) -> Vec<Draft>;

const STEPS: [Step; 21] = [
    shares::part_and_whole,
    hierarchy::reach_down,
    ranks::name_the_measure,
    trends::make_figures,
    dates::count_to_date,
    dates::reach_each_fact,
    trends::settle,
    whether::settle,
    ranks::extreme_or_rank,
    ranks::name_the_order,
    groups::settle,
    groups::aggregate_over_many,
    conflicts::both_or_either,
    conflicts::absent_values,
    selection::settle,
    selection::count_those_with_none,
    dates::reach_each_fact,
    dates::weigh,
    showing::show_rows,
    oddities::weigh,
    joins::use_named_tables,
];

#[derive(Clone)]
struct Draft {
    noun: Noun,
    features: Features,
    /// What is grouped by, besides the plain heads.
    keys: Vec<Term>,
    /// The rank holds within each of the noun's groups.
    is_per_group: bool,
    keeps_empty: bool,
    /// The table whose rows are put into groups, so that those with a null key have one too.
    grouped: Option<usize>,
    /// "The top 3 by revenue" shows the revenue.
    shows_rank: bool,
    /// The dimensions by which its change is broken down.
    explained_by: Vec<Term>,
    /// What a question of yes or no tests its figure for.
    verdict: Option<(Op, Operand)>,
}

pub(crate) struct Assembled {
    pub plan: Plan,
    pub features: Features,
    /// What sort of result the question leads one to expect.
    pub shape: &'static str,
}

impl Draft {
    fn with(&self, features: impl IntoIterator<Item = Feature>, change: impl FnOnce(&mut Self)) -> Self {
        let mut draft = self.clone();
        draft.features.extend(features);
        change(&mut draft);
        draft
    }

    fn has_measure(&self) -> bool {
        self.noun.heads.iter().any(Term::is_measure)
    }

    fn ranked(&self) -> Option<&Term> {
        self.noun.clause.rank.as_ref()?.term.as_ref()
    }

    /// All that it shows, groups by, tests, ranks and orders by.
    fn terms(&self) -> impl Iterator<Item = &Term> {
        let clause = &self.noun.clause;
        let tested = clause.conditions.iter().flat_map(|condition| condition.terms());
        let ordered = clause.order.iter().flat_map(|by| &by.term);
        self.noun
            .heads
            .iter()
            .chain(&self.keys)
            .chain(&clause.groups)
            .chain(tested)
            .chain(self.ranked())
            .chain(ordered)
    }

    /// What it shows, ranks and orders by.
    fn figures_mut(&mut self) -> impl Iterator<Item = &mut Term> {
        let clause = &mut self.noun.clause;
        let ranked = clause.rank.iter_mut().map(|rank| &mut rank.term);
        let ordered = ranked.chain(clause.order.iter_mut().map(|by| &mut by.term)).flatten();
        self.noun.heads.iter_mut().chain(ordered)
    }

    /// What its own conditions compare with values.
    fn tested_mut(&mut self) -> impl Iterator<Item = &mut Term> {
        self.noun.clause.conditions.iter_mut().flat_map(Condition::tested_mut)
    }

    fn is_aggregated(&self) -> bool {
        !self.keys.is_empty() || self.terms().any(Term::is_measure)
    }
}

/// Best first.
pub(crate) fn assemble(outline: &Outline, noun: &Noun) -> Vec<Assembled> {
    let score = |features: &Features| outline.weights.score(features);
    let first = Draft {
        noun: noun.clone(),
        features: Vec::new(),
        keys: Vec::new(),
        is_per_group: false,
        keeps_empty: false,
        grouped: None,
        shows_rank: false,
        explained_by: Vec::new(),
        verdict: None,
    };
    let mut drafts = vec![first];
    for step in STEPS {
        drafts = drafts.into_iter().flat_map(|draft| step(outline, draft)).collect();
        if drafts.len() > MOST_DRAFTS {
            drafts.sort_by(|one, other| score(&other.features).total_cmp(&score(&one.features)));
            drafts.truncate(MOST_DRAFTS);
        }
    }
    let written = drafts.iter().filter_map(|draft| Some((draft, writing::write(outline, draft)?)));
    let routed = written.flat_map(|(draft, written)| joins::choose_routes(outline, draft, written));
    routed.sorted_by(|one, other| score(&other.features).total_cmp(&score(&one.features))).collect()
}
