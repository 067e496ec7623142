//! What it costs a plan to have no use for some of the question's words.

use std::ops::Range;

use itertools::Itertools;
use quern_plan::{Aggregate, ColumnId, Filter, Op, Plan};

use super::coherence::LOST;
use crate::chart::Parse;
use crate::language::Cue;
use crate::linking::{Lattice, Sense, Skip, Source};
use crate::outline::Outline;
use crate::phrase::{Condition, Noun, Phrase, Term};
use crate::ranker::{Feature, Features};

/// A plan, with what it was made of.
struct Leftovers<'a> {
    lattice: &'a Lattice<'a>,
    outline: &'a Outline<'a>,
    parse: &'a Parse<'a>,
    noun: &'a Noun,
    plan: &'a Plan,
    used: Vec<(usize, Option<ColumnId>)>,
}

/// "Check-up" is a value, though each of its words may be passed over.
pub(super) fn passed_phrases(lattice: &Lattice, parse: &Parse, skips: &[Skip]) -> Vec<Skip> {
    let is_passed = |at: usize| {
        skips.iter().all(|skip| skip.at != at)
            && parse.senses.iter().all(|place| !lattice.senses[*place].tokens.contains(&at))
    };
    let phrases = lattice
        .senses
        .iter()
        .filter(|it| it.tokens.len() > 1 && (it.is_name() || it.source == Source::Value));
    let passed = phrases.filter(|it| it.tokens.clone().all(is_passed)).map(|it| it.tokens.end - 1).unique();
    passed.map(|at| Skip { at, is_unknown: false, is_loss: false }).collect()
}

/// "Year to date" is no year.
pub(super) fn broken_phrase(lattice: &Lattice, parse: &Parse) -> Option<Feature> {
    let used = || parse.senses.iter().map(|place| &lattice.senses[*place]);
    let is_kept = |phrase: &Range<usize>| {
        used().any(|it| it.tokens.start <= phrase.start && phrase.end <= it.tokens.end)
            || used()
                .any(|it| it.tokens.contains(&phrase.start) && lattice.set_phrases().contains(&it.tokens))
    };
    (!lattice.set_phrases().all(|phrase| is_kept(&phrase))).then_some(LOST)
}

/// "Part-time" is not `full_time`, though it says one word of that name and the other may be left out.
pub(super) fn changed_names(lattice: &Lattice, parse: &Parse, skips: &[Skip]) -> Option<Feature> {
    let is_beside = |sense: &Sense| {
        let touches = |at: usize| at + 1 == sense.tokens.start || at == sense.tokens.end;
        skips.iter().any(|skip| touches(skip.at) && lattice.is_content(skip.at) && !lattice.is_verb(skip.at))
    };
    let mut near = parse
        .senses
        .iter()
        .map(|place| &lattice.senses[*place])
        .filter(|sense| sense.is_name() && is_beside(sense));
    // Nor are "rainy days" days.
    let qualifies = |skip: &Skip| {
        skip.is_unknown
            && !lattice.is_verb(skip.at)
            && skips
                .iter()
                .any(|next| next.at == skip.at + 1 && !next.is_unknown && !lattice.is_verb(next.at))
    };
    (near.any(|sense| sense.source == Source::NearName) || skips.iter().any(qualifies))
        .then_some(Feature::doubt("a skipped word may change the name beside it"))
}

/// A skipped word costs little where the plan has what it names anyway.
pub(super) fn unused_words(
    lattice: &Lattice,
    outline: &Outline,
    parse: &Parse,
    noun: &Noun,
    plan: &Plan,
    skips: &[Skip],
) -> Features {
    if skips.is_empty() {
        return Vec::new();
    }
    // A key that only tells groups apart is not shown.
    let seen = Plan { group_by: Vec::new(), ..plan.clone() };
    let used = seen.names().into_iter().filter_map(|name| outline.called(name)).collect();
    let leftovers = Leftovers { lattice, outline, parse, noun, plan, used };
    skips
        .iter()
        .filter_map(|skip| leftovers.operator(skip.at).or_else(|| leftovers.name_or_value(skip.at)))
        .collect()
}

impl Leftovers<'_> {
    fn operator(&self, at: usize) -> Option<Feature> {
        let is_name = |sense: &Sense| {
            sense.source == Source::Name || sense.is_name() && sense.term().is_some_and(Term::is_rows)
        };
        if self.lattice.senses_at(at).any(is_name) {
            return None;
        }
        let (_, is_done) =
            self.operators().into_iter().find(|(cues, _)| self.lattice.cue_at(at, cues).is_some())?;
        let is_own_lost = self.lattice.cue_at(at, &[Cue::Per]).is_some()
            && self.parse.gaps.iter().flat_map(|gap| &gap.skips).any(|skip| skip.at == at + 1);
        Some(match is_done && !is_own_lost {
            true => Feature("skipped word", "says what the plan does"),
            false => Feature::doubt("an operator that the plan lacks"),
        })
    }

    /// For each kind of function word, whether the plan does what it asks for.
    fn operators(&self) -> [(&'static [Cue], bool); 10] {
        let plan = self.plan;
        let terms = || plan.terms().chain(plan.tested());
        let computes = |wanted: &[Aggregate]| {
            terms().filter_map(|term| term.aggregate()).chain(plan.overall).any(|it| wanted.contains(&it))
        };
        let ranks =
            |descending| plan.limit.is_some() && plan.order_by.iter().any(|by| by.descending == descending);
        let compares = self.noun.clause.conditions.iter().any(|it| it.compares(&|_, op, _| op != Op::Eq));
        [
            (
                &[Cue::Count, Cue::HowMany],
                computes(&[Aggregate::Count, Aggregate::CountDistinct, Aggregate::Sum]),
            ),
            (
                &[Cue::Currency],
                compares || self.noun.heads.iter().any(|head| !head.is_count() && !head.is_rows()),
            ),
            (&[Cue::Average, Cue::OnAverage], computes(&[Aggregate::Avg])),
            (
                &[Cue::Sum, Cue::InTotal],
                terms().any(|term| {
                    term.is_measure() && term.aggregate().is_none_or(|it| it.counts() || it == Aggregate::Sum)
                }),
            ),
            (&[Cue::Highest, Cue::Most, Cue::Top], ranks(true) || computes(&[Aggregate::Max])),
            (&[Cue::Lowest, Cue::Fewest], ranks(false) || computes(&[Aggregate::Min])),
            (&[Cue::Order, Cue::Ascending, Cue::Descending, Cue::Alphabetical], !plan.order_by.is_empty()),
            (
                &[Cue::Each, Cue::Per],
                !plan.select.iter().all(|term| term.is_measure())
                    && (plan.limit.is_none() || !plan.limit_per.is_empty()),
            ),
            (&[Cue::Percentage, Cue::Share, Cue::Ratio], terms().any(|term| term.is_quotient())),
            (
                &[
                    Cue::More,
                    Cue::Less,
                    Cue::Before,
                    Cue::After,
                    Cue::Since,
                    Cue::AtLeast,
                    Cue::AtMost,
                    Cue::Between,
                ],
                compares,
            ),
        ]
    }

    fn name_or_value(&self, at: usize) -> Option<Feature> {
        let (lattice, outline) = (self.lattice, self.outline);
        let names = |sense: &&Sense| match sense.source {
            Source::Value => matches!(sense.phrase, Phrase::Clause(_)),
            Source::Language => {
                lattice.is_content(at) && sense.term().is_some_and(|it| it.column().is_some())
            }
            _ => sense.is_name(),
        };
        let senses = lattice.senses_at(at).filter(names).collect_vec();
        let nearest = senses
            .iter()
            .min_by_key(|sense| (sense.source != Source::Name, sense.source != Source::Value))?;
        let is_said_again = |sense: &&Sense| {
            let named = |sense: &Sense| sense.term().map(|term| (term.table, term.column()));
            let mut used = self.parse.senses.iter().map(|place| &lattice.senses[*place]);
            sense.source != Source::Value
                && used.any(|it| it.source != Source::Value && named(it) == named(sense))
        };
        let is_date = |id: &ColumnId| outline.is_temporal(*id);
        let is_noun = lattice.is_content(at) && !lattice.is_verb(at);
        Some(match (nearest.source, nearest.term()?.column()) {
            _ if let Some(name) = defined(nearest).filter(|_| nearest.is_exact()) => {
                match self.plan.names().contains(&name) {
                    true => Feature("skipped word", "names what another word does"),
                    false => Feature::doubt("a metric or a term that the plan lacks"),
                }
            }
            // In "bought but never paid", the first verb is a condition of its own.
            _ if senses.iter().any(|it| self.is_affirmed_and_only_denied(it)) => {
                Feature::doubt("a table that the plan lacks")
            }
            _ if senses.iter().any(|it| {
                it.source == Source::Name
                    && it.term().is_some_and(|it| it.is_rows() && outline.is_superior(it.table))
            }) && !senses.iter().any(|it| self.has(it)) =>
            {
                Feature::doubt("a role that the plan lacks")
            }
            // "The manager of Ada's manager" says it twice for a reason.
            _ if nearest.is_exact()
                && nearest.term().is_some_and(|it| it.is_rows() && outline.is_superior(it.table))
                && senses.iter().any(is_said_again) =>
            {
                Feature::doubt("a role that the plan lacks")
            }
            _ if senses.iter().any(|it| {
                it.is_exact()
                    && it.term().and_then(Term::column).is_some_and(|id| {
                        outline.schema.referred(id).is_some_and(|key| key.table == id.table)
                    })
            }) && !senses.iter().any(|it| self.has(it)) =>
            {
                Feature::doubt("a role that the plan lacks")
            }
            _ if senses.iter().any(is_said_again) => Feature("skipped word", "names what another word does"),
            _ if senses.iter().any(|sense| self.has(sense)) => {
                Feature("skipped word", "names what the plan has")
            }
            (_, Some(id)) if is_date(&id) && self.used.iter().flat_map(|it| &it.1).any(is_date) => {
                Feature::doubt("a word for another date than the plan's")
            }
            (_, None) if self.relates_two(nearest) => Feature::doubt("another way between the plan's tables"),
            (Source::Name, None) if is_noun && nearest.is_exact() => {
                Feature::doubt("a table that the plan lacks")
            }
            (Source::Name, None) => Feature::skipped("a table that the plan lacks"),
            (Source::Name, Some(_)) if lattice.follows(at, &[Cue::By, Cue::Each, Cue::Per]) => LOST,
            (Source::Name, Some(_)) if is_noun && nearest.is_exact() => {
                Feature::doubt("a column that the plan lacks")
            }
            (Source::Name, Some(_)) => Feature::skipped("a column that the plan lacks"),
            (Source::Value, _) => Feature::doubt("a value that the plan lacks"),
            _ => Feature::skipped("a near name that the plan lacks"),
        })
    }

    fn is_affirmed_and_only_denied(&self, sense: &Sense) -> bool {
        let Some(table) =
            sense.term().filter(|it| it.is_rows() && sense.source == Source::Name).map(|it| it.table)
        else {
            return false;
        };
        let conditions = &self.noun.clause.conditions;
        let is_denied_later = (sense.tokens.end..self.lattice.tokens.len())
            .any(|at| self.lattice.cue_at(at, &[Cue::Not]).is_some());
        is_denied_later
            && table != self.noun.table()
            && conditions.iter().all(|it| it.absence().is_some())
            && !conditions.is_empty()
    }

    /// As `attendees` does people and sessions, beside a session's own link to its chair.
    fn relates_two(&self, sense: &Sense) -> bool {
        let tables = self.used.iter().map(|(table, _)| *table).unique();
        sense
            .term()
            .is_some_and(|term| tables.filter(|table| self.outline.refers(term.table, *table)).count() > 1)
    }

    fn has(&self, sense: &Sense) -> bool {
        if let (Source::Value, Phrase::Clause(clause)) = (sense.source, &sense.phrase) {
            let said = clause.conditions[0].allowed().unwrap_or_default();
            let is_said = |_: &Term, _, values: &[_]| values.iter().any(|it| said.contains(it));
            return self.noun.clause.conditions.iter().any(|it| it.compares(&is_said));
        }
        let from = self.used.first().map_or(0, |(table, _)| *table);
        sense.term().is_some_and(|term| match term.column() {
            Some(id) => self.used.iter().any(|(_, column)| *column == Some(id)),
            None => self.used.iter().any(|(table, _)| {
                *table == term.table
                    || self.outline.routes(from, *table).iter().flatten().any(|hop| hop.to == term.table)
            }),
        })
    }
}

/// The name of the metric or the term that a sense is.
fn defined(sense: &Sense) -> Option<&str> {
    let (Phrase::Noun(Noun { clause, .. }) | Phrase::Clause(clause)) = &sense.phrase else { return None };
    match clause.conditions.first() {
        Some(Condition::Given(filter, _)) if let Filter::Defined(term) = &**filter => Some(&term.0),
        _ => sense.term()?.expression()?.metric(),
    }
}
