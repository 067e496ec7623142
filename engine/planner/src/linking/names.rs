//! Links words to the names of tables, columns, metrics and terms.

use std::rc::Rc;

use ahash::AHashMap;
use itertools::Itertools;
use quern_core::DataType;
use quern_plan::{ColumnId, Defined, Op, ValueKind};

use super::lexicon::{Name, Named, whole_names};
use super::matching::{Hit, PARTED, RELATED};
use super::{Lattice, Sense, Source};
use crate::language::{Cue, Part};
use crate::outline::Mention;
use crate::phrase::{Base, Clause, Condition, Noun, Phrase, Term};
use crate::ranker::{Feature, Features};
use crate::text::{TokenKind, words_of};

pub(super) const DENIED: Feature = Feature("name", "is denied by a prefix");
const LONGEST_NAME: usize = 7;

type Hits = AHashMap<String, Vec<Hit>>;

impl Lattice<'_> {
    /// Tables come first, since a column is likelier where its table is named.
    pub(super) fn add_names(&mut self) {
        let (outline, mut hits) = (self.outline, Hits::new());
        let tables = outline.all_tables().flat_map(|table| self.table_names(table)).collect_vec();
        self.link(&tables, &mut hits);
        for table in outline
            .all_tables()
            .filter(|it| outline.is_superior(*it))
            .filter(|_| self.says(&[Cue::Reports, Cue::Indirect]))
        {
            outline.note(table, Mention::Whole);
        }
        for sense in &self.senses {
            let mention = if sense.source == Source::Name { Mention::Whole } else { Mention::Partial };
            sense.term().into_iter().for_each(|term| outline.note(term.table, mention));
        }
        self.senses.retain(|sense| sense.term().is_some_and(|term| outline.is_in_play(term.table)));
        let defined = self.link_definitions(&mut hits);
        let full_names = outline.tables().filter(|table| outline.label(*table).len() > 1).flat_map(|table| {
            let called = outline.languages.parts(Part::FullName).chain(self.word_for(Part::Label));
            whole_names(called, Named::FullName(table), "a full name")
        });
        // An object goes by its fields.
        let is_value = |id: &ColumnId| !matches!(outline.schema.column(*id).data_type, DataType::Struct(_));
        let columns = outline.usable_columns().filter(is_value).flat_map(|id| self.column_names(id));
        let mut others = columns.chain(full_names).collect_vec();
        self.link(&others, &mut hits);
        others.extend(defined);
        self.add_denials(&others);
        self.weigh_rival_names();
        outline.told_dates.replace(self.told_dates().map(|(id, _)| id).collect());
    }

    fn link_definitions(&mut self, hits: &mut Hits) -> Vec<Name> {
        let outline = self.outline;
        let (defined, known) = (self.definition_names(), self.senses.len());
        self.link(&defined, hits);
        // A metric speaks of the rows that it reads, and of those that date them.
        let metrics = self.senses[known..].iter().filter(|sense| sense.source == Source::Name);
        for fact in outline.facts(metrics.filter_map(Sense::term)) {
            let date = fact.date.or_else(|| outline.date_of(fact.table));
            outline.metric_dates.borrow_mut().extend(date);
            date.map(|id| id.table)
                .into_iter()
                .chain([fact.table])
                .for_each(|it| outline.note(it, Mention::Partial));
        }
        defined
    }

    /// "Unpaid" denies what "paid" says.
    fn add_denials(&mut self, names: &[Name]) {
        for at in self.unknown() {
            let mut prefixes = self.language.file.negative_prefixes.iter();
            let Some(stem) = prefixes
                .find_map(|prefix| self.tokens[at].folded.strip_prefix(prefix.as_str()))
                .filter(|it| it.len() > 3)
            else {
                continue;
            };
            let mut affirmed = Lattice::of_tokens(self.tokens.clone(), self.outline, self.language);
            affirmed.respell(at, stem);
            affirmed.link(names, &mut Hits::new());
            for mut sense in affirmed.senses.into_iter().filter(|sense| sense.tokens.contains(&at)) {
                let denied = match (&sense.phrase, sense.term().and_then(Term::plain)) {
                    (Phrase::Clause(clause), _) => clause.conditions[0].clone().negated(),
                    (_, Some(id))
                        if self.outline.truth(id).is_none() && self.outline.kind(id) != ValueKind::Date =>
                    {
                        sense.features.push(Feature::guessed("a denied word for a missing value"));
                        sense.features.extend(
                            self.outline.is_quantity(id).then_some(Feature::doubt("a denied quantity")),
                        );
                        Condition::compare(Term::of(id), Op::IsNull, [])
                    }
                    _ => continue,
                };
                sense.features.push(DENIED);
                self.senses.push(Sense { phrase: Clause::of(denied).into(), ..sense });
            }
        }
    }

    fn link(&mut self, names: &[Name], hits: &mut Hits) {
        for name in names.iter().filter(|name| (1..=LONGEST_NAME).contains(&name.words.len())) {
            for word in &name.words {
                if !hits.contains_key(&word.text) {
                    hits.insert(word.text.clone(), self.hits(&word.text));
                }
            }
            let of_words = name.words.iter().map(|word| hits[&word.text].as_slice()).collect_vec();
            for matched in self.matches(&name.words, &of_words) {
                // "From" and "to" may name a role, and nothing else.
                let is_preposition = matched.features.contains(&RELATED)
                    && matched.tokens.clone().any(|at| {
                        self.cue_at(at, &[Cue::From, Cue::To, Cue::In]).is_some()
                            && (at == matched.tokens.start)
                    });
                if is_preposition && !matches!(name.named, Named::Rows(table) if self.outline.is_role(table))
                {
                    continue;
                }
                // "Products in a category" are not product categories.
                if matches!(name.named, Named::Rows(_)) && matched.features.contains(&PARTED) {
                    continue;
                }
                let source = if matched.is_whole { Source::Name } else { Source::NearName };
                let group = if matched.is_whole { "whole name" } else { "near name" };
                for (phrase, own) in self.meanings(name.named, &matched.tokens) {
                    let mut features = [&matched.features[..], &own, &[Feature(group, name.kind)]].concat();
                    features.extend((1..matched.tokens.len()).map(|_| Feature("name", "has a further word")));
                    let mut sense = Sense::new(matched.tokens.clone(), phrase, source, features);
                    sense.meaning =
                        sense.term().filter(|_| !matched.is_whole).map(|term| match term.column() {
                            Some(id) => self.outline.schema.column_name(id),
                            None => self.outline.schema.table_name(term.table),
                        });
                    self.add_unless_outdone(sense);
                }
            }
        }
    }

    /// Of two names for one thing, the nearer counts.
    fn add_unless_outdone(&mut self, sense: Sense) {
        let strays = |sense: &Sense| {
            (sense.source != Source::Name, sense.features.iter().filter(|it| it.is_cost()).count())
        };
        match self
            .senses
            .iter_mut()
            .find(|known| known.tokens == sense.tokens && known.phrase == sense.phrase)
        {
            Some(known) if strays(&sense) < strays(known) => *known = sense,
            Some(_) => {}
            None => self.senses.push(sense),
        }
    }

    fn meanings(&self, named: Named, tokens: &std::ops::Range<usize>) -> Vec<(Phrase, Features)> {
        let (outline, schema) = (self.outline, self.outline.schema);
        let noun = |term| Noun { is_plural: self.is_plural(tokens), ..Noun::of(term) };
        let view = |table| outline.view_feature(table);
        match named {
            Named::Rows(table) => {
                let is_nested =
                    schema.tables[table].role.is_some_and(|role| outline.is_role(role.column.table));
                let nested = is_nested.then_some(Feature::unlikely("a role of a role"));
                vec![(noun(Term::rows(table)).into(), view(table).into_iter().chain(nested).collect())]
            }
            Named::Referred(id) => {
                let rows = schema
                    .referred(id)
                    .map(|key| noun(Term::rows(key.table)).with(Clause::default().naming(id.table)));
                Vec::from_iter(rows.map(|rows| (rows.into(), Vec::new())))
            }
            Named::FullName(table) => {
                vec![(noun(Term::new(table, Base::FullName)).into(), vec![outline.mention(table)])]
            }
            Named::Column(id) => {
                let features = |extra: Option<Feature>| {
                    [outline.mention(id.table)].into_iter().chain(view(id.table)).chain(extra).collect()
                };
                let truth =
                    outline.truth(id).map(|yes| (Condition::compare(Term::of(id), Op::Eq, yes), "a flag"));
                // "Deleted" says that there is a date of deletion.
                let is_event = outline.kind(id) == ValueKind::Date && self.is_verb(tokens.end - 1);
                let happened =
                    is_event.then(|| (Condition::compare(Term::of(id), Op::NotNull, []), "a date"));
                let tests = truth.or(happened).map(|(test, kind)| {
                    (Clause::of(test).into(), features(Some(Feature("condition from", kind))))
                });
                let is_total = self.cue_at(tokens.start, &[Cue::Sum]).is_some() && outline.is_quantity(id);
                let summed = is_total.then(|| {
                    (
                        noun(Term::of(id).aggregated(quern_plan::Aggregate::Sum)).into(),
                        features(Some(Feature("name", "a total, added up"))),
                    )
                });
                [(noun(Term::of(id)).into(), features(None))].into_iter().chain(tests).chain(summed).collect()
            }
            Named::Metric(place) => {
                let metric = outline.metric(&schema.metrics[place]);
                // Those who "were billed" have such rows.
                let is_verb = self.is_verb(tokens.start)
                    && tokens.len() == 1
                    && tokens.start > 0
                    && !self.follows(
                        tokens.start,
                        &[Cue::In, Cue::Of, Cue::By, Cue::For, Cue::And, Cue::Most, Cue::Sum],
                    );
                let rows = metric.as_ref().filter(|_| is_verb).map(|metric| {
                    (Term::rows(metric.table), Feature::distance("a metric's verb for its rows"))
                });
                let all =
                    metric.map(|metric| (metric, Feature("name", "of a metric"))).into_iter().chain(rows);
                all.map(|(term, feature)| (noun(term).into(), vec![feature])).collect()
            }
            Named::Term(place) => {
                let Some(home) = outline.home_of(&schema.terms[place]) else { return Vec::new() };
                let rows = noun(Term::rows(home.table));
                let test = Clause::of(Condition::Given(
                    Rc::new(Defined(schema.terms[place].name.clone()).into()),
                    home,
                ));
                // "Complaints" and "open shops" are rows, and "open" is said of some.
                let says_rows = self.is_plural(tokens)
                    || tokens.len() > 1 && outline.names_table(&self.tokens[tokens.end - 1].folded);
                let [as_rows, as_test] = [!says_rows, says_rows].map(|is_odd| {
                    Vec::from_iter(is_odd.then_some(Feature::unlikely("a term as another part of speech")))
                });
                vec![(rows.with(test.clone()).into(), as_rows), (test.into(), as_test)]
            }
        }
    }

    /// A header such as `Cost (EUR) / 2024`, typed with its marks.
    pub(super) fn add_headers(&mut self) {
        let is_marked =
            |name: &str| name.contains(|letter: char| !letter.is_alphanumeric() && !" _.".contains(letter));
        for id in self
            .outline
            .usable_columns()
            .filter(|id| self.outline.schema.column(*id).path.iter().any(|it| is_marked(it)))
        {
            let header = words_of(&self.outline.schema.column(id).name());
            if header.iter().all(|token| token.kind != TokenKind::Mark) {
                continue;
            }
            for (at, typed) in self.tokens.windows(header.len()).enumerate() {
                if typed.iter().zip(&header).all(|(typed, own)| typed.folded == own.folded) {
                    let features = [Feature("whole name", "a column"), self.outline.mention(id.table)];
                    self.senses.push(Sense::new(
                        at..at + header.len(),
                        Noun::of(Term::of(id)),
                        Source::Name,
                        features,
                    ));
                }
            }
        }
    }
}
