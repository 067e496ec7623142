//! Features of a reading as a whole: how it suits the question's opening, and whether its parts suit each other.

use itertools::Itertools;
use quern_plan::Plan;

use crate::chart::Parse;
use crate::follow_up::Opener;
use crate::language::Cue;
use crate::linking::{Lattice, Sense, Skip, Source};
use crate::outline::Outline;
use crate::phrase::{Noun, Phrase, Term};
use crate::ranker::{Feature, Features};

/// A reading with it is that of another question.
pub(super) const LOST: Feature = Feature::doubt("a group or an amount is lost");

pub(super) fn opener(lattice: &Lattice, parse: &Parse, has_pronoun: bool) -> Opener {
    let says = |cues| parse.gaps.iter().any(|gap| gap.has(cues));
    let goes_on = says(&[Cue::Again]) || lattice.cue_at(0, &[Cue::And, Cue::But]).is_some();
    let is_each_of_them = |at| {
        lattice.follows(at, &[Cue::Each]) && lattice.cue_at(at, &[Cue::They, Cue::Those]).is_some()
            || lattice.is_each_alone(at)
    };
    match () {
        () if (0..lattice.tokens.len()).any(is_each_of_them) => Opener::EachOfThem,
        () if says(&[Cue::Also]) => Opener::Also,
        () if says(&[Cue::Only]) => Opener::Only,
        () if lattice.follows(1, &[Cue::And]) && lattice.cue_at(1, &[Cue::Their]).is_some() => {
            Opener::AndTheir
        }
        () if has_pronoun && goes_on => Opener::WhatAboutThose,
        () if has_pronoun => Opener::Pronoun,
        () if goes_on => Opener::WhatAbout,
        () if lattice.cue_at(0, &[Cue::Ask, Cue::Which, Cue::HowMany]).is_some() => Opener::Asking,
        () if lattice.cue_at(0, &[Cue::For, Cue::In, Cue::By, Cue::Per, Cue::From, Cue::With]).is_some() => {
            Opener::Preposition
        }
        () if lattice.tokens.len() <= 3 => Opener::Brief,
        () => Opener::None,
    }
}

/// How the first words suit what is asked for.
pub(super) fn opening(lattice: &Lattice, parse: &Parse) -> Option<Feature> {
    let opens_with = |cues| lattice.cue_at(0, cues).is_some();
    if lattice.is_yes_or_no() {
        let is_harder = lattice.says(&[Cue::Or, Cue::All, Cue::Each, Cue::Not, Cue::Both, Cue::Same]);
        // One word is all that is shown, so nobody would see what was left out.
        if parse.gaps.iter().any(|gap| !gap.skips.is_empty()) {
            return Some(Feature::doubt("yes or no, with a word skipped"));
        }
        return is_harder.then_some(Feature::doubt("yes or no, of all, of a choice or of a denial"));
    } else if opens_with(&[Cue::Be, Cue::Have]) && !opens_with(&[Cue::Filler, Cue::Ask]) {
        return Some(Feature::doubt("a question of yes or no"));
    }
    let Phrase::Noun(noun) = parse.phrase else {
        let word = match () {
            () if opens_with(&[Cue::Which, Cue::People]) => "which or who",
            () if opens_with(&[Cue::Ask]) => "a request",
            () => "another word",
        };
        return Some(Feature("no noun is asked for after", word));
    };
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

/// How the word that asks suits what is shown, also where a follow-up has changed that.
pub(super) fn question_word(lattice: &Lattice, outline: &Outline, noun: &Noun) -> Option<Feature> {
    let head = &noun.heads[0];
    let shown = match () {
        () if noun.heads.iter().any(Term::is_measure) => "a figure",
        () if head.column().is_some_and(|id| outline.is_identifier(id)) => "numbered rows",
        () if head.column().is_some_and(|id| outline.is_ordered(id)) => "a number or a date",
        () if !head.is_rows() => "a column",
        () if outline.label(head.table).iter().all(|id| outline.is_identifier(*id)) => "numbered rows",
        () => "named rows",
    };
    let is_opened_by = |cue| {
        (0..2).any(|at| {
            lattice.cue_at(at, &[cue]).is_some() && (at == 0 || lattice.follows(at, &[Cue::And, Cue::But]))
        })
    };
    match (is_opened_by(Cue::People) && is_opened_by(Cue::Which), shown) {
        (true, "numbered rows") if !outline.is_of_people(head.table) => {
            Some(Feature::doubt("who, of rows that have no name"))
        }
        (true, "a number or a date") => Some(Feature::doubt("who, of a number or a date")),
        (true, _) => Some(Feature("who gives", shown)),
        _ if is_opened_by(Cue::Which) => Some(Feature("which gives", shown)),
        _ if is_opened_by(Cue::Ask) && noun.clause.rank.is_some() && noun.clause.limit.is_none() => {
            Some(Feature("a request for a top one gives", shown))
        }
        _ => None,
    }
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
            let is_in_name = sense.is_name()
                && sense.tokens.start == at + 1
                && lattice.cue_at(*at, &[Cue::Those]) > Some(1);
            is_in_name
                || sense.tokens.contains(at) && (sense.source != Source::Language || sense.term().is_none())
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

/// "How many" wants an amount, and so does "how much", the one phrase that both asks and adds up.
pub(super) fn lacks_amount(lattice: &Lattice, outline: &Outline, noun: &Noun) -> Option<Feature> {
    let is_how_much =
        |at| lattice.cue_at(at, &[Cue::Sum]).is_some_and(|it| Some(it) == lattice.cue_at(at, &[Cue::Ask]));
    let mut shown = noun.heads.iter().chain(noun.clause.rank.iter().flat_map(|rank| &rank.term));
    let has_amount = shown.any(|term| {
        term.is_measure()
            || outline.is_amount(term)
            || term.column().is_some_and(|id| outline.is_quantity(id))
    });
    match () {
        () if has_amount => None,
        () if lattice.cue_at(0, &[Cue::HowMany]).is_some() => Some(LOST),
        () => (0..lattice.tokens.len()).any(is_how_much).then_some(Feature::doubt("how much, and no amount")),
    }
}

/// "Products per category" asks for a figure.
pub(super) fn lacks_figure(lattice: &Lattice, plan: &Plan) -> Option<Feature> {
    let is_per =
        |at: usize| lattice.cue_at(at, &[Cue::Per]) == Some(1) && !lattice.senses_at(at).any(Sense::is_name);
    let is_list = !plan.is_aggregated() && !plan.is_ranked() && !plan.terms().any(|term| term.is_quotient());
    (is_list && (0..lattice.tokens.len()).any(is_per)).then_some(Feature::implausible("per, and no figure"))
}

/// "Just the completed ones" asks for no date.
pub(super) fn shows_an_event(
    lattice: &Lattice,
    outline: &Outline,
    noun: &Noun,
    parse: &Parse,
) -> Option<Feature> {
    let head = noun.head().filter(|head| head.plain().is_some_and(|id| outline.is_temporal(id)))?;
    let mut own =
        parse.senses.iter().map(|place| &lattice.senses[*place]).filter(|it| it.term() == Some(head));
    let is_verb = own.any(|sense| sense.is_name() && lattice.is_verb(sense.tokens.start));
    (is_verb && !lattice.speaks_of_a_date()).then_some(Feature::implausible("an event is shown as its date"))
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
    let is_guess_of_rows = [
        "a verb for rows that are absent",
        "the rows of a condition",
        "a table's main quantity",
        "the date of sales that are not named",
    ]
    .map(Feature::guessed)
    .into_iter()
    .any(has);
    let has_unknown_word = features.iter().any(|feature| feature.0 == "unknown word after");
    let is_every_row = has(Feature("rule", "every row"));
    let is_near_comparand =
        has(Feature("compared with", "a term of its row")) && has(Feature::omitted("the last word"));
    let has_unit = has(Feature("passed over", Cue::Currency.into()))
        || features.iter().any(|it| it.0 == "rule" && it.1 == "amount");
    if has(Feature::guessed("a number for a count")) && (has_unit || has_unknown_word) {
        return vec![LOST];
    }
    // "Except those with a loan in May" does not say that the rest have loans.
    let must_exist = has(Feature::distance("rows that must exist"))
        && features.iter().any(|it| it.0 == "not of any row, by")
        && features.iter().all(|it| it.1 != <&str>::from(Cue::But));
    let doubts = [
        (
            has(Feature::unlikely("rows as one side of or"))
                && has(Feature::unlikely("or, parting two values of a column")),
            "rows and a value, for two values of a column",
        ),
        (must_exist, "rows must exist that are only denied"),
        (
            has(Feature("without rows", "at all")) && features.iter().any(|it| it.0 == "two values"),
            "an absence, apart from its period",
        ),
        (
            has(Feature("aggregate of", "average of rows"))
                && noun.clause.groups.len() == 1
                && has(Feature("by", "a category")),
            "an average of rows, by a category",
        ),
        (
            is_every_row && (noun.heads.iter().any(Term::is_measure) || noun.clause.selects()),
            "each, and nothing for each",
        ),
        (is_every_row && features.iter().any(|it| it.0 == "rows linked to"), "every may mean all of them"),
        (is_near_comparand, "a column is compared with a near name"),
        (is_guess_of_rows && has_unknown_word, "rows are guessed at, beside an unknown word"),
        (stops_short, "a denied verb, apart from what it is about"),
        (is_one_count && is_plural, "numbers, as one count"),
    ];
    // "Bought in May" may be about any of several dates.
    let has_verb =
        has(Feature("passed over", Cue::Relates.into())) || has(Feature::skipped("an unknown participle"));
    let is_any_date = has_verb && has(Feature::distance("to the first of several dates"));
    let is_of_many = ["child", "descendant", "bridged"].into_iter().any(|it| has(Feature("denied in", it)));
    let counts_unnamed = features.iter().any(|it| it.0 == "counts unnamed rows in");
    let unlikely = [
        (is_any_date, "a verb, and the first of several dates"),
        (
            is_of_many && has(Feature("not of one row, by", Cue::Except.into())),
            "except, of one among many rows",
        ),
        (
            counts_unnamed && features.iter().any(|it| it.is_guess()),
            "unnamed rows are counted, beside a guess",
        ),
    ];
    let holding = |(holds, name): (bool, &'static str)| holds.then_some(name);
    let doubts = doubts.into_iter().filter_map(holding).map(Feature::doubt);
    doubts.chain(unlikely.into_iter().filter_map(holding).map(Feature::unlikely)).collect()
}

/// What became of the first thing that the question names, which is most often what it asks for.
pub(super) fn focus(lattice: &Lattice, noun: &Noun, parse: &Parse) -> Option<Feature> {
    let used = parse.senses.iter().map(|place| &lattice.senses[*place]).filter(|sense| sense.is_name());
    let names =
        used.filter(|sense| sense.term().is_some()).sorted_by_key(|sense| sense.tokens.start).collect_vec();
    // "Driver rating" is a rating.
    let is_compound = |one: &&Sense, next: &&Sense| {
        one.tokens.end == next.tokens.start
            && !lattice.is_plural(&one.tokens)
            && !lattice.is_verb(next.tokens.start)
    };
    let (first, term) = (names.first()?.tokens.start, names.chunk_by(is_compound).next()?.last()?.term()?);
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
