//! Accounts for the verbs and terms that are neither asked for, grouped by nor compared.

use itertools::Itertools;
use quern_plan::ColumnId;

use super::{Outcome, Parse, Stuck};
use crate::item::{Item, Mention, Node, Test};
use crate::language::{Cue, Part};

impl Parse<'_> {
    /// A verb that ties nothing to anything says something that no column was found for.
    pub(super) fn ties_nothing(&self, verb: usize) -> bool {
        let is_noun = |item: &Item| item.node.table().is_some();
        let nouns = self.items.iter().filter(|item| is_noun(item)).count();
        let has_object =
            self.items[verb..].iter().take_while(|item| item.node != Node::Cue(Cue::Stop)).any(is_noun);
        let is_fronted =
            self.is(0, &[Cue::In, Cue::For, Cue::From]) || self.test(self.before(verb, &[Cue::Be])).is_some();
        let has_preposition = self.is(verb + 1, &[Cue::In, Cue::To, Cue::With, Cue::By, Cue::From]);
        let has_subject = !self.follows(verb, &[Cue::Be, Cue::Have, Cue::Not, Cue::That]) || has_preposition;
        // "The books we stored" are some of them, and nothing says which.
        let is_of_one_table = self.items.iter().filter_map(|item| item.node.table()).all_equal()
            && self.position(|node| matches!(node, Node::Test(_) | Node::Rank(..))).is_none();
        // So are "the stored books".
        let is_adjective = self.follows(verb, &[Cue::Of, Cue::For, Cue::In, Cue::Each, Cue::Per])
            && self.items.get(verb + 1).is_some_and(is_noun);
        (nouns < 2 || is_of_one_table && !has_object && !has_preposition) && self.previous.is_none()
            || is_adjective
            || !(has_object || has_subject || is_fronted)
    }

    /// A term that is neither asked for nor compared must be there to name a link, a test or its own presence.
    pub(super) fn explain_term(&mut self, at: usize, it: Mention) -> Outcome {
        let Some(id) = it.plain() else { return self.stuck(at) };
        let is_repeated = |(place, item): (usize, &Item)| match &item.node {
            Node::Test(test) => test.column() == Some(id),
            Node::Term(other) => place < at && other.term == it.term,
            // "Which member joined most recently".
            Node::Rank(by, _) => place == at + 1 && by.is_implied && by.term == it.term,
            _ => false,
        };
        // "'Tea' in its name" is a search, which another reading of the quoted text gives.
        let is_searched = self.is(self.before(at, &[Cue::Their]), &[Cue::In])
            && self.test(self.before(at, &[Cue::In, Cue::Their])).is_some();
        let is_narrowed = self.is(at + 1, &[Cue::That, Cue::With, Cue::Named]) || self.test(at + 1).is_some();
        let is_role = |referred: &ColumnId| {
            let own = self.outline.table_words(referred.table);
            let is_plain = |word: &String| {
                own.iter().any(|own| own.starts_with(word.as_str()))
                    || self.outline.languages.is_part(word, Part::Key)
            };
            referred.table != id.table && !self.outline.words(id).iter().all(is_plain)
        };
        let before = self.previous(at);
        // "The steward's name" is not the name that was asked for already.
        let is_of_another = self.term(before).is_some_and(|other| other.term != it.term);
        let is_had = self.is(self.before(at, &[Cue::Not]), &[Cue::With, Cue::Have]);
        let is_present = is_had
            && (self.is(before, &[Cue::Not]) || matches!(self.items[at].determiner, Some(Cue::A | Cue::Any)));
        let is_only_had = |referred: &ColumnId| {
            is_present
                && !is_narrowed
                && self.items.iter().all(|item| item.node.table() != Some(referred.table))
        };
        if let Some(referred) = self.outline.schema.referred(id).filter(|to| is_role(to) && !is_only_had(to))
        {
            self.roles.push((id, Stuck(self.items[at].tokens.clone())));
            self.leaning.links.extend(self.outline.schema.links_from(id));
            self.leaning.tables.push(referred.table);
            self.items[at].node = Node::Table(id.table);
        } else if !is_searched && !is_of_another && self.items.iter().enumerate().any(is_repeated) {
            self.items[at].node = Node::Cue(Cue::Of);
        } else if is_present
            && !is_narrowed
            && !self.outline.is_tally(id)
            && self.outline.truth(id).is_none()
            && it.term.filters().is_empty()
            && self.term(at + 1).is_none()
        {
            let filter = self.presence_of(at, &it)?;
            self.items[at].node = Node::Test(Test::on(it, filter));
        } else {
            return self.stuck(at);
        }
        Ok(())
    }
}
