//! Features of a reading as a whole: how it suits the question's opening, and what became of each word.

use itertools::Itertools;
use quern_plan::{Aggregate, ColumnId, Plan};

use crate::chart::Parse;
use crate::language::Cue;
use crate::linking::{Lattice, Sense, Skip, Source};
use crate::outline::Outline;
use crate::phrase::{Noun, Phrase, Term};
use crate::ranker::{Feature, Features};

/// A reading with it is that of another question.
pub(super) const LOST: Feature = Feature::doubt("a group or an amount is lost");
pub(super) const GOING_ON: &str = "after what about";
pub(super) const NARROWING: &str = "after only";
pub(super) const ASKING: &str = "after a question word";
pub(super) const POINTING: &str = "after a pronoun";

/// How a question ties itself to one before it.
pub(super) fn opener(lattice: &Lattice, parse: &Parse, has_pronoun: bool) -> &'static str {
    let says = |cues| parse.gaps.iter().any(|gap| gap.has(cues));
    match () {
        () if says(&[Cue::Also]) => "after also",
        () if says(&[Cue::Only]) => NARROWING,
        () if has_pronoun => POINTING,
        () if says(&[Cue::Again]) || lattice.cue_at(0, &[Cue::And, Cue::But]).is_some() => GOING_ON,
        () if lattice.cue_at(0, &[Cue::Ask, Cue::Which, Cue::HowMany]).is_some() => ASKING,
        () if lattice.cue_at(0, &[Cue::For, Cue::In, Cue::By, Cue::Per, Cue::From, Cue::With]).is_some() => {
            "after a preposition"
        }
        () if lattice.tokens.len() <= 3 => "after a word or two",
        () => "after no opener",
    }
}

/// How the first words suit what is asked for.
pub(super) fn opening(lattice: &Lattice, parse: &Parse) -> Option<Feature> {
    let opens_with = |cues| lattice.cue_at(0, cues).is_some();
    if opens_with(&[Cue::Be, Cue::Have]) && !opens_with(&[Cue::Filler, Cue::Ask]) {
        return Some(Feature::doubt("a question of yes or no"));
    }
    let Phrase::Noun(noun) = parse.phrase else { return None };
    let asked = if noun.heads[0].is_measure() {
        "a figure"
    } else if noun.heads[0].is_rows() {
        "rows"
    } else {
        "a column"
    };
    let is_skipped = parse.gaps[0].skips.iter().any(|skip| !skip.is_loss);
    Some(Feature(
        if is_skipped {
            "after a skipped word, asks for"
        } else if opens_with(&[Cue::Which]) {
            "which asks for"
        } else {
            "asks for"
        },
        asked,
    ))
}

/// A pronoun with nothing in the question to stand for. In "how many reviews do they have", there is nothing.
pub(super) fn dangling_pronoun(lattice: &Lattice, parse: &Parse) -> Option<usize> {
    let nouns = parse
        .senses
        .iter()
        .map(|place| &lattice.senses[*place])
        .filter(|sense| sense.source != Source::Language && sense.term().is_some());
    let starts = nouns.map(|sense| sense.tokens.start).collect_vec();
    let is_used = |at: &usize| {
        parse.senses.iter().map(|place| &lattice.senses[*place]).any(|sense| {
            sense.tokens.contains(at) && (sense.source != Source::Language || sense.term().is_none())
        })
    };
    (0..lattice.tokens.len()).filter(|at| !is_used(at)).find(|at| {
        let is_first = starts.iter().all(|start| start > at);
        match () {
            () if lattice.cue_at(*at, &[Cue::Those, Cue::Their]).is_some() => is_first,
            () if lattice.cue_at(*at, &[Cue::They]).is_some() => is_first || starts.len() < 2,
            () => false,
        }
    })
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
    near.any(|sense| sense.source == Source::NearName)
        .then_some(Feature::doubt("a skipped word may change the name beside it"))
}

/// "How many" wants an amount, and so does "how much", the one phrase that both asks and adds up.
pub(super) fn lacks_amount(lattice: &Lattice, outline: &Outline, noun: &Noun) -> Option<Feature> {
    let is_how_much =
        |at| lattice.cue_at(at, &[Cue::Sum]).is_some_and(|it| Some(it) == lattice.cue_at(at, &[Cue::Ask]));
    let mut shown = noun.heads.iter().chain(noun.clause.rank.iter().flat_map(|rank| &rank.term));
    let has_amount =
        shown.any(|term| term.is_measure() || term.column().is_some_and(|id| outline.is_quantity(id)));
    match () {
        () if has_amount => None,
        () if lattice.cue_at(0, &[Cue::HowMany]).is_some() => Some(LOST),
        () => (0..lattice.tokens.len()).any(is_how_much).then_some(Feature::doubt("how much, and no amount")),
    }
}

/// Readings whose parts are each sound, and seldom so together.
pub(super) fn misfits(noun: &Noun, features: &[Feature]) -> Features {
    let has = |feature| features.contains(&feature);
    let conditions = &noun.clause.conditions;
    let is_by_verb =
        has(Feature::guessed("a verb for rows that are absent")) || has(Feature("verb as", "rows"));
    let stops_short = is_by_verb
        && conditions.len() > 1
        && conditions.iter().any(|it| it.absence().is_some_and(|(_, inside)| inside.is_empty()));
    let is_one_count = noun.head().is_some_and(Term::is_count) && noun.clause.groups.is_empty();
    let is_plural = features.iter().any(|feature| feature.0 == "a plural word for a count");
    let doubts = [
        (stops_short, "a denied verb, apart from what it is about"),
        (is_one_count && is_plural, "numbers, as one count"),
    ];
    doubts.into_iter().filter(|(holds, _)| *holds).map(|(_, name)| Feature::doubt(name)).collect()
}

/// For each kind of function word, whether the plan does what it asks for.
fn operators(plan: &Plan) -> [(&'static [Cue], bool); 7] {
    let terms = || plan.terms().chain(plan.tested());
    let computes = |is_it: fn(Aggregate) -> bool| {
        terms().filter_map(|term| term.aggregate()).chain(plan.overall).any(is_it)
    };
    [
        (&[Cue::Count, Cue::HowMany], computes(|it| it.counts() || it == Aggregate::Sum)),
        (&[Cue::Average, Cue::OnAverage], computes(|it| it == Aggregate::Avg)),
        (&[Cue::Sum, Cue::InTotal], terms().any(|term| term.is_measure())),
        (
            &[Cue::Highest, Cue::Lowest, Cue::Most, Cue::Fewest, Cue::Top],
            plan.limit.is_some() || computes(Aggregate::is_extreme),
        ),
        (&[Cue::Order, Cue::Ascending, Cue::Descending, Cue::Alphabetical], !plan.order_by.is_empty()),
        (
            &[Cue::Each, Cue::Per],
            !plan.select.iter().all(|term| term.is_measure())
                && (plan.limit.is_none() || !plan.limit_per.is_empty()),
        ),
        (&[Cue::Percentage, Cue::Share, Cue::Ratio], terms().any(|term| term.is_quotient())),
    ]
}

/// What became of the first thing that the question names, which is most often what it asks for.
pub(super) fn focus(lattice: &Lattice, noun: &Noun, parse: &Parse) -> Option<Feature> {
    let used = parse.senses.iter().map(|place| &lattice.senses[*place]).filter(|sense| sense.is_name());
    let (first, term) =
        used.filter_map(|sense| Some((sense.tokens.start, sense.term()?))).min_by_key(|(start, _)| *start)?;
    let is_skipped = |skip: &Skip| skip.at < first && lattice.senses_at(skip.at).any(Sense::is_name);
    let part = match () {
        () if parse.gaps.iter().flat_map(|gap| &gap.skips).any(is_skipped) => "is skipped",
        () if noun.heads[0].unaggregated() == term.unaggregated() => "is shown first",
        () if noun.clause.groups.contains(term) => "is a group",
        () if noun.heads.iter().any(|head| head.unaggregated() == term.unaggregated()) => "is shown",
        () if noun.owner.as_ref() == Some(term) => "is the owner",
        () => "is not shown",
    };
    Some(Feature(
        if lattice.cue_at(0, &[Cue::Which, Cue::HowMany]).is_some() {
            "the name after which or how many"
        } else {
            "the first name"
        },
        part,
    ))
}

/// A skipped word costs little where the plan has what it names anyway.
pub(super) fn unused_words(lattice: &Lattice, outline: &Outline, plan: &Plan, skips: &[Skip]) -> Features {
    if skips.is_empty() {
        return Vec::new();
    }
    let used: Vec<(usize, Option<ColumnId>)> =
        plan.names().into_iter().filter_map(|name| outline.called(name)).collect();
    let from = used.first().map_or(0, |(table, _)| *table);
    let is_used = |sense: &&Sense| {
        sense.term().is_some_and(|term| match term.column() {
            Some(id) => used.iter().any(|(_, column)| *column == Some(id)),
            None => used.iter().any(|(table, _)| {
                *table == term.table
                    || outline.routes(from, *table).iter().flatten().any(|hop| hop.to == term.table)
            }),
        })
    };
    let weigh = |skip: &Skip| {
        let is_name = lattice.senses_at(skip.at).any(|sense| sense.source == Source::Name);
        if let Some((_, is_done)) =
            operators(plan).into_iter().find(|(cues, _)| !is_name && lattice.cue_at(skip.at, cues).is_some())
        {
            return Some(if is_done {
                Feature("skipped word", "says what the plan does")
            } else {
                Feature::doubt("an operator that the plan lacks")
            });
        }
        let senses = lattice
            .senses_at(skip.at)
            .filter(|sense| {
                sense.is_name()
                    || sense.source == Source::Value
                    || lattice.is_content(skip.at)
                        && sense.source == Source::Language
                        && sense.term().is_some_and(|it| it.column().is_some())
            })
            .collect_vec();
        let nearest = senses
            .iter()
            .min_by_key(|sense| (sense.source != Source::Name, sense.source != Source::Value))?;
        Some(match (nearest.source, nearest.term()?.column()) {
            _ if senses.iter().any(is_used) => Feature("skipped word", "names what the plan has"),
            (Source::Name, None) => Feature::skipped("a table that the plan lacks"),
            (Source::Name, Some(_)) if lattice.follows(skip.at, &[Cue::By, Cue::Each, Cue::Per]) => LOST,
            (Source::Name, Some(_)) => Feature::skipped("a column that the plan lacks"),
            (Source::Value, _) => Feature::doubt("a value that the plan lacks"),
            _ => Feature::skipped("a near name that the plan lacks"),
        })
    };
    skips.iter().filter_map(weigh).collect()
}
