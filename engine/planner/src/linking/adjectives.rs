//! Links adjectives such as "older" and "most expensive" to the columns that they measure.

use std::ops::Range;

use quern_plan::{ColumnId, Op};

use super::{Lattice, Sense, Source};
use crate::language::{Cue, Grade, Part};
use crate::outline::is_same;
use crate::phrase::{Bound, Clause, Noun, Phrase, Rank, Term};
use crate::ranker::{Feature, Features};

/// For "the average" of nothing.
const MEASURED: Feature = Feature("adjective", "of a column that it measures");

impl Lattice<'_> {
    /// "Older" is "more age", and "most expensive" is "highest price".
    pub(super) fn add_adjective(&mut self, mut tokens: Range<usize>, place: usize, mut grade: Grade) {
        let (outline, mut is_turned) = (self.outline, false);
        if grade == Grade::Plain {
            let graded = [
                (Cue::Most, Grade::Most, false),
                (Cue::Fewest, Grade::Most, true),
                (Cue::More, Grade::More, false),
                (Cue::Less, Grade::More, true),
                (Cue::How, Grade::Plain, false),
            ];
            let Some(found) = graded.into_iter().find(|(cue, ..)| self.follows(tokens.start, &[*cue])) else {
                return;
            };
            (tokens.start, grade, is_turned) = (tokens.start - 1, found.1, found.2);
        }
        let adjective = &self.language.file.adjectives[place];
        for id in outline.usable_columns() {
            let senses =
                [(self.measures(id, &adjective.high), true), (self.measures(id, &adjective.low), false)];
            let senses =
                senses.into_iter().filter_map(|(features, is_high)| Some((features?, is_high != is_turned)));
            let Some((mut features, is_high)) = senses.min_by_key(|(features, _)| features.len()) else {
                continue;
            };
            let term = Term::of(id);
            let phrase: Phrase = match grade {
                Grade::Plain => Noun::of(term).into(),
                Grade::More => {
                    Bound { term: Some(term), ..Bound::open(if is_high { Op::Gt } else { Op::Lt }) }.into()
                }
                Grade::Most => {
                    if features.contains(&MEASURED) && outline.is_named(id.table) {
                        outline.has_measured_superlative.set(true);
                    }
                    let rank = Rank {
                        cue: if is_high { Cue::Highest } else { Cue::Lowest },
                        term: Some(term),
                        is_implied: true,
                    };
                    Clause { rank: Some(rank), ..Clause::default() }.into()
                }
            };
            features.extend(self.rivalry(&tokens).into_iter().chain([outline.mention(id.table)]));
            self.senses.push(Sense::new(tokens.clone(), phrase, Source::Language, features));
        }
    }

    /// For taking a column as one of these quantities. `date` stands for any date.
    fn measures(&self, id: ColumnId, quantities: &[String]) -> Option<Features> {
        let outline = self.outline;
        let own = outline.words(id).iter().filter(|word| !outline.languages.is_part(word, Part::Date));
        let spelt_out = |word: &String| self.language.file.related.get(word).filter(|_| word.len() <= 3);
        let mut words = own.flat_map(|word| spelt_out(word).into_iter().flatten().chain([word]));
        let takes_dates = || quantities.iter().any(|known| outline.languages.is_part(known, Part::Date));
        match () {
            () if !outline.is_ordered(id) => None,
            () if words
                .any(|word| quantities.iter().any(|known| is_same(word, known, outline.languages))) =>
            {
                Some(vec![MEASURED])
            }
            () if takes_dates() && outline.is_temporal(id) => {
                let is_measured = |other: ColumnId| {
                    other != id
                        && outline.words(other).iter().any(|word| {
                            quantities.contains(word) && !outline.languages.is_part(word, Part::Date)
                        })
                };
                let rival = outline
                    .schema
                    .columns_of(id.table)
                    .any(is_measured)
                    .then_some(Feature::implausible("any date, beside the column that is measured"));
                Some(
                    [Feature("adjective", "of any date"), self.date_feature(id)]
                        .into_iter()
                        .chain(rival)
                        .collect(),
                )
            }
            () => None,
        }
    }
}
