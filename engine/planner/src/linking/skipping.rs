//! What it costs to leave a word out, by what the word is and where it stands.

use std::ops::Range;

use itertools::Itertools;

use super::names::DENIED;
use super::{Gap, Lattice, Sense, Skip, Source};
use crate::language::{Cue, Cues, Part};
use crate::phrase::{Phrase, Term};
use crate::ranker::Feature;
use crate::text::TokenKind;

impl Lattice<'_> {
    /// Some words before or after the question proper, as in "for my report, …", if they open the stretch.
    pub(super) fn aside(&self, tokens: &Range<usize>) -> Option<Range<usize>> {
        let is_break = |at: &usize| self.cue_at(*at, &[Cue::Comma, Cue::Stop]).is_some();
        let aside = match tokens.start {
            0 => 0..(0..tokens.end).find(is_break).filter(|at| at + 3 < self.tokens.len())? + 1,
            start => (is_break(&start) && tokens.end == self.tokens.len()).then(|| tokens.clone())?,
        };
        let is_data = |at: usize| {
            self.tokens[at].kind == TokenKind::Digits
                || self.is_proper(at) && self.is_content(at)
                || self.tokens[at].kind == TokenKind::Quoted
                || self.senses_at(at).any(|sense| sense.source == Source::Value && sense.meaning.is_none())
        };
        let is_about_asker = aside.clone().any(|at| self.cue_at(at, &[Cue::Aside]).is_some());
        (aside.len() > 3
            && is_about_asker
            && aside.clone().any(|at| self.is_unknown(at))
            && !aside.clone().any(is_data))
        .then_some(aside)
    }

    pub(super) fn skip_aside(&self, tokens: Range<usize>, gap: &mut Gap) {
        gap.cues = Cues::of(&[Cue::Comma]);
        gap.features.push(Feature::skipped("an aside"));
        gap.skips.extend(tokens.filter(|at| self.is_content(*at)).map(|at| Skip {
            at,
            is_unknown: self.is_unknown(at),
            is_loss: false,
        }));
    }

    pub(super) fn may_pass(&self, at: usize, cue: Cue) -> bool {
        match cue {
            Cue::Again if self.cue_at(at, &[Cue::InsteadOf]).is_some() => false,
            // "Have only poetry" is a condition, which no rule reads.
            Cue::Only
                if (at + 1..self.tokens.len().min(at + 4))
                    .take_while(|next| *next == at + 1 || self.follows(*next, &[Cue::Filler, Cue::Relates]))
                    .any(|next| self.senses_at(next).any(|it| it.source == Source::Literal)) =>
            {
                true
            }
            Cue::Only => {
                at < 2 || !self.follows(at, &[Cue::Have, Cue::With, Cue::Relates, Cue::Be, Cue::That])
            }
            // In "only one", it is a number.
            Cue::Filler if self.follows(at, &[Cue::Only, Cue::Equal]) => {
                self.senses_at(at).all(|it| it.source != Source::Literal)
            }
            Cue::Over => {
                self.senses_at(at + 1).any(|it| matches!(&it.phrase, Phrase::Literal(it) if it.may_be_date()))
                    && !self.says(&[Cue::Than])
            }
            Cue::Relates if self.cue_at(at, &[Cue::Share]).is_some() => {
                self.cue_at(at + 1, &[Cue::Of]).is_none()
            }
            Cue::Filler if self.cue_at(at, &[Cue::OutOf]).is_some() => !self
                .senses_at(at + 2)
                .filter_map(|it| it.term()?.column())
                .any(|id| self.outline.has_part(id, Part::Stock)),
            Cue::That | Cue::Which if at > 0 && self.cue_at(at, &[Cue::Whom]).is_some() => {
                self.class_of(Some(at + 1)) != "the end"
            }
            // "The amount borrowed"
            Cue::AmountOf => self.senses.iter().any(|it| {
                it.is_name()
                    && it.term().is_some_and(Term::is_measure)
                    && (it.tokens.start == at + 1 || it.tokens.end == at)
            }),
            Cue::Currency => self.qualifies_amount(&(at..at + 1)),
            _ => Cues::ANY.has(cue),
        }
    }

    pub(super) fn pass(&self, tokens: Range<usize>, cue: Cue, gap: &mut Gap) {
        gap.cues = Cues::of(&[match cue {
            Cue::Currency | Cue::AmountOf => Cue::Filler,
            Cue::Over => Cue::In,
            other => other,
        }]);
        gap.features.push(Feature("passed over", cue.into()));
        let is_operator =
            |sense: &&Sense| sense.source == Source::Language && matches!(sense.phrase, Phrase::Bound(_));
        if self
            .senses_at(tokens.start)
            .filter(is_operator)
            .any(|sense| sense.tokens.start == tokens.start && sense.tokens.len() > tokens.len())
        {
            gap.features.push(Feature::skipped("part of a comparison"));
        }
        if self.cue_at(tokens.start, &[Cue::Order]).is_some()
            && self.cue_at(tokens.end, &[Cue::By, Cue::In]).is_some()
            && !self.senses_at(tokens.start).any(Sense::is_name)
        {
            gap.features.push(Feature::skipped("a verb that may ask for an order"));
        }
        if cue == Cue::Relates && self.is_verb_alone(&tokens) {
            gap.features.extend([Feature::doubt("a verb that links nothing"), Feature::skipped("a verb")]);
            gap.skips.push(Skip { at: tokens.start, is_unknown: false, is_loss: false });
        }
        let mut inside =
            self.senses.iter().filter(|it| tokens.start <= it.tokens.start && it.tokens.end <= tokens.end);
        if inside.any(|sense| {
            sense.source == Source::Value
                || sense.is_exact()
                || sense.is_name() && (cue == Cue::Relates || cue == Cue::Filler && tokens.len() > 1)
        }) {
            gap.features.push(Feature::distance("a function word that also names something"));
            gap.skips.push(Skip { at: tokens.end - 1, is_unknown: false, is_loss: false });
        }
    }

    /// As in "completed orders" and "how many orders were completed", where it is a condition.
    fn is_verb_alone(&self, tokens: &Range<usize>) -> bool {
        let data = self.senses.iter().filter(|it| {
            it.term().is_some() && it.source != Source::Language && it.tokens.end <= tokens.start
        });
        let is_after_one_thing = data.map(|sense| sense.tokens.end).all_equal_value() == Ok(tokens.start);
        let has_particle =
            self.cue_at(tokens.end, &[Cue::In]).is_some() && self.class_of(Some(tokens.end + 1)) == "the end";
        match self
            .class_of(Some(tokens.end + usize::from(has_particle && self.follows(tokens.start, &[Cue::Be]))))
        {
            _ if tokens.start == 0 && self.is_plural(tokens) => true,
            _ if self.cue_at(tokens.start, &[Cue::Share]).is_some() && self.opens_noun(tokens.start) => true,
            "the end" => {
                is_after_one_thing
                    || self.follows(tokens.start, &[Cue::Be, Cue::Not])
                        && self.language.is_participle(&self.tokens[tokens.start].folded)
            }
            "rows" => self.opens_noun(tokens.start),
            _ if self.cue_at(tokens.end, &[Cue::Per]).is_some() => is_after_one_thing,
            _ => false,
        }
    }

    /// As in "and how many in each?".
    pub(crate) fn is_each_alone(&self, at: usize) -> bool {
        self.cue_at(at, &[Cue::Each])
            .is_some_and(|length| ["the end", "comma"].contains(&self.class_of(Some(at + length))))
    }

    /// As in "which players are injured?".
    fn is_predicate(&self, at: usize) -> bool {
        self.follows(at, &[Cue::Be, Cue::Not]) && self.class_of(Some(at + 1)) == "the end"
    }

    /// As "places" is in "the dates, places and names".
    fn is_listed(&self, at: usize) -> bool {
        let is_before = |cues| self.cue_at(at + 1, cues).is_some();
        self.is_content(at)
            && !self.is_verb(at)
            && (self.follows(at, &[Cue::Comma]) && is_before(&[Cue::Comma, Cue::And])
                || self.follows(at, &[Cue::And]) && is_before(&[Cue::Of]))
    }

    fn is_after_article(&self, at: usize) -> bool {
        self.follows(at, &[Cue::Filler]) && !self.follows(at, &[Cue::Aside])
    }

    fn opens_noun(&self, at: usize) -> bool {
        let before = [Cue::HowMany, Cue::Of, Cue::Ask, Cue::All, Cue::Filler, Cue::A, Cue::For];
        let is_after_subject = self.follows(at, &[Cue::Aside]) && self.is_verb(at);
        self.starts_sentence(at)
            || at == 1 && self.follows(at, &[Cue::Which])
            || self.follows(at, &before) && !is_after_subject
    }

    pub(super) fn skip(&self, at: usize, gap: &mut Gap) {
        let token = &self.tokens[at];
        let has = |source| self.senses_at(at).any(|sense| sense.source == source);
        // These are ordinary nouns too, and are skipped as such.
        let is_noun = |cue| {
            matches!(
                cue,
                Cue::Aside
                    | Cue::AmountOf
                    | Cue::Duration
                    | Cue::Leads
                    | Cue::Reports
                    | Cue::Help
                    | Cue::Worth
            )
        };
        let cue = self.find_within(&(at..self.tokens.len()), |cue| !is_noun(cue)).map(|(_, cue)| cue);
        let is_graded = |sense: &Sense| match &sense.phrase {
            Phrase::Clause(clause) => clause.rank.is_some() || !clause.groups.is_empty(),
            Phrase::Bound(bound) => bound.term.is_some(),
            _ => false,
        };
        gap.features.extend(self.is_listed(at).then_some(Feature::doubt("an item of a list is skipped")));
        let is_suffix = token.joiner == "-" && self.language.is_ending(&token.folded);
        let (name, is_loss) = match cue {
            None if token.kind == TokenKind::Mark && !has(Source::Language) || is_suffix => return,
            Some(Cue::Not | Cue::Non | Cue::Without | Cue::Except | Cue::Unequal) => ("a negation", true),
            _ if self.senses_at(at).any(|sense| sense.features.contains(&DENIED)) => ("a negation", true),
            Some(Cue::Unanswerable | Cue::InsteadOf) => ("a word that no plan can express", true),
            Some(_) if self.cue_at(at, &[Cue::Only]).is_some() => ("a word that no plan can express", true),
            Some(cue) if Cues::ANALYTIC.has(cue) && !has(Source::Name) => {
                ("a word that no plan can express", true)
            }
            _ if matches!(token.kind, TokenKind::Digits | TokenKind::Quoted) => {
                ("a number or a quotation", true)
            }
            _ if self.is_proper(at) && has(Source::Value) && !has(Source::Name) => ("a stored name", true),
            _ if self.is_proper(at) && self.is_unknown(at) => ("an unknown name", true),
            Some(Cue::Today | Cue::Yesterday | Cue::Past | Cue::This) if has(Source::Literal) => {
                ("a number or a date in words", true)
            }
            Some(Cue::Each) if self.is_each_alone(at) => {
                return gap.features.push(Feature("passed over", "each, at the end"));
            }
            Some(Cue::HowMany) if at == 0 => ("an opening how many", true),
            Some(Cue::Rows | Cue::People) if self.opens_noun(at) && !has(Source::Name) => {
                gap.features.push(Feature::doubt("what is asked about is skipped"));
                ("a general word for what is asked about", false)
            }
            Some(cue) if !has(Source::Name) => (cue.into(), false),
            _ if has(Source::Name) => {
                let is_table = self
                    .senses_at(at)
                    .any(|it| it.source == Source::Name && it.term().is_some_and(Term::is_rows));
                (if is_table { "a table's name" } else { "a column's name" }, false)
            }
            None if has(Source::Value) => ("a stored value", false),
            None if self.senses_at(at).any(is_graded) => {
                gap.features.push(Feature::doubt("an adjective that ranks, compares or groups is skipped"));
                ("an adjective", self.senses_at(at).filter(|it| is_graded(it)).all(|it| it.tokens.len() > 1))
            }
            None if has(Source::NearName) => ("part of a name", false),
            None if has(Source::Literal) => ("a number or a date in words", true),
            _ if self
                .senses_at(at)
                .any(|sense| sense.source == Source::Language && sense.term().is_some())
                && self.follows(at, &[Cue::Which, Cue::Ask, Cue::Filler]) =>
            {
                ("a column's name", false)
            }
            _ => return self.skip_unknown(at, gap),
        };
        gap.features.extend(std::iter::repeat_n(Feature::skipped(name), 1 + usize::from(is_loss)));
        gap.skips.push(Skip { at, is_unknown: self.is_unknown(at), is_loss });
        if cue.is_none() && !has(Source::Name) && self.opens_noun(at) && self.class_of(Some(at + 1)) == "rows"
        {
            gap.features.push(Feature::doubt("a word that qualifies a noun is skipped"));
        }
        if cue.is_none() && self.is_predicate(at) {
            gap.features.push(Feature::doubt("a skipped word may be a condition"));
        }
        if self.is_verb(at) {
            gap.has_skipped_verb = true;
            gap.features.push(Feature("skipped word", "may be a verb"));
        }
    }

    /// An unknown verb between two nouns often only links them. An unknown adjective is a condition.
    fn skip_unknown(&self, at: usize, gap: &mut Gap) {
        let (before, after) = (self.class_of(at.checked_sub(1)), self.class_of(Some(at + 1)));
        let shape = match () {
            () if self.is_verb(at) => "an unknown participle",
            () if self.is_plural(&(at..at + 1)) => "an unknown word in -s",
            () => "an unknown word",
        };
        gap.has_skipped_verb = self.is_verb(at);
        gap.features.extend([
            Feature::skipped(shape),
            Feature("unknown word after", before),
            Feature("unknown word before", after),
        ]);
        let is_predicate = self.is_predicate(at);
        let takes_operand = [
            Cue::Average,
            Cue::Median,
            Cue::Sum,
            Cue::Most,
            Cue::Fewest,
            Cue::Highest,
            Cue::Lowest,
            Cue::More,
            Cue::Less,
            Cue::Each,
            Cue::Per,
            Cue::By,
        ];
        let is_operand = self.follows(at, &takes_operand)
            && !self.senses_at(at - 1).any(Sense::is_exact)
            && !["rows", "a column"].contains(&after);
        gap.features
            .extend(is_operand.then_some(Feature::doubt("an unknown word is what an operator is about")));
        let is_owned = self.follows(at, &[Cue::Their]) || at > 0 && self.tokens[at - 1].is_possessive;
        let first = (0..at).rev().take_while(|before| self.is_unknown(*before)).last().unwrap_or(at);
        let is_noun = !self.is_verb(at)
            && (self.follows(first, &[Cue::A]) || self.is_after_article(first) || at == 0 || is_owned)
            && !["rows", "a column", "another"].contains(&after);
        let is_asked_for = is_noun
            && (after == "of" || ["for", "in"].contains(&after) && at > 0)
            && !(0..at).any(|earlier| self.senses_at(earlier).any(|it| it.source != Source::Language));
        let is_identifier = self.tokens[at..].iter().take(2).any(|token| token.joiner == "_");
        // "By customer gender" is not by customer.
        let is_after_kind = before == "a value" && !self.is_proper(at - 1);
        let ends_group = ["the end", "comma", "in", "for", "and"].contains(&after)
            && at > 1
            && (is_after_kind || !self.is_verb(at) && (before == "rows" || before == "relates"))
            && (at - 2..at).any(|start| self.follows(start, &[Cue::By, Cue::Per]));
        let is_loss = is_asked_for
            || ends_group
            || is_identifier
            || is_noun && is_owned && after == "the end"
            || self.opens_noun(at) && after == "rows"
            || is_operand && !self.follows(at, &[Cue::By, Cue::Each, Cue::Per, Cue::Most])
            || self.follows(at, &[Cue::Most]) && after == "the end" && !self.is_plural(&(at..at + 1))
            || is_predicate && !self.is_verb(at);
        gap.features.extend(is_noun.then_some(if after == "the end" || at == 0 {
            Feature::doubt("an unknown noun at either end")
        } else {
            Feature::skipped("an unknown noun")
        }));
        gap.features.extend(
            (self.opens_noun(at) && after == "a column")
                .then_some(Feature::skipped("an unknown word that qualifies a column")),
        );
        gap.features.extend(is_predicate.then_some(Feature::doubt("an unknown word may be a condition")));
        gap.skips.push(Skip { at, is_unknown: true, is_loss });
    }

    pub(super) fn class_of(&self, at: Option<usize>) -> &'static str {
        let Some(at) = at.filter(|at| *at < self.tokens.len() && self.cue_at(*at, &[Cue::Stop]).is_none())
        else {
            return "the end";
        };
        let named = || self.senses_at(at).filter(|sense| sense.is_name());
        match self
            .find_within(&(at..at + 1), |cue| !matches!(cue, Cue::AmountOf | Cue::Duration | Cue::Reports))
        {
            Some((_, cue)) if Cues::ANY.has(cue) => cue.into(),
            Some(_) => "an operator",
            None if named()
                .any(|sense| sense.source == Source::Name && sense.term().is_some_and(Term::is_rows)) =>
            {
                "rows"
            }
            None if named().next().is_some() => "a column",
            None if self.is_unknown(at) => "another",
            None => "a value",
        }
    }
}
