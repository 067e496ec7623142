//! Each function of the package, in the host's own types.

use arrow::array::ArrayRef;
use quern_core::{DataType, Error, ErrorCode};
use wasmtime::Store;

use super::{Guests, failure_classifier as classifier, types, values};
use crate::batch::PackedTexts;
use crate::sandbox::Sandbox;
use crate::{Dialect, Failure, FailureClass, Recovery, TableHint};

pub(crate) struct Instance {
    pub store: Store<Sandbox>,
    pub guests: Guests,
}

/// The inner error is one that the plugin returned, and the outer one a fault that ended it.
pub(crate) type GuestReply<T> = wasmtime::Result<Result<T, Error>>;

impl Instance {
    pub(crate) async fn normalize(
        &mut self,
        keys: PackedTexts,
        options: &String,
    ) -> GuestReply<(PackedTexts, Vec<u32>)> {
        let guest = exported(&self.guests.normalizer)?;
        let reply = guest.call_normalize(&mut self.store, &keys.into(), options).await?;
        returned(reply.map(|keys| (keys.canonical.into(), keys.missing)))
    }

    pub(crate) async fn sql_form(
        &mut self,
        dialect: Dialect,
        options: &String,
    ) -> GuestReply<Option<String>> {
        let guest = exported(&self.guests.normalizer)?;
        returned(guest.call_sql_form(&mut self.store, &dialect.to_string(), options).await?)
    }

    pub(crate) async fn result_type(&mut self, options: &String) -> GuestReply<DataType> {
        let guest = exported(&self.guests.extractor)?;
        returned(guest.call_result_type(&mut self.store, options).await?.map(values::data_type))
    }

    pub(crate) async fn settle(
        &mut self,
        texts: PackedTexts,
        options: &String,
    ) -> GuestReply<Option<(String, Option<String>)>> {
        let guest = exported(&self.guests.extractor)?;
        let reply = guest.call_settle(&mut self.store, &texts.into(), options).await?;
        returned(reply.map(|settled| settled.map(|settled| (settled.options, settled.assumption))))
    }

    /// `None` when a value is not of the promised type.
    pub(crate) async fn extract(
        &mut self,
        texts: PackedTexts,
        options: &String,
        promised: &DataType,
    ) -> GuestReply<Option<ArrayRef>> {
        let guest = exported(&self.guests.extractor)?;
        let reply = guest.call_extract(&mut self.store, &texts.into(), options).await?;
        returned(reply.map(|found| values::to_array(found, promised)))
    }

    pub(crate) async fn dimension(&mut self, unit: &str, options: &String) -> GuestReply<Option<String>> {
        let guest = exported(&self.guests.converter)?;
        returned(guest.call_dimension(&mut self.store, unit, options).await?)
    }

    pub(crate) async fn convert(
        &mut self,
        values: &[f64],
        from: &str,
        to: &str,
        options: &String,
    ) -> GuestReply<Option<Vec<f64>>> {
        let guest = exported(&self.guests.converter)?;
        returned(guest.call_convert(&mut self.store, values, from, to, options).await?)
    }

    pub(crate) async fn rewrite(
        &mut self,
        sql: &str,
        from: Dialect,
        to: Dialect,
        options: &String,
    ) -> GuestReply<Option<(String, Vec<String>)>> {
        let (guest, from, to) = (exported(&self.guests.rewriter)?, from.to_string(), to.to_string());
        let reply = guest.call_rewrite(&mut self.store, sql, &from, &to, options).await?;
        returned(reply.map(|rewritten| rewritten.map(|rewritten| (rewritten.sql, rewritten.changes))))
    }

    pub(crate) async fn classify(
        &mut self,
        failure: Failure,
        options: &String,
    ) -> GuestReply<Option<(FailureClass, Recovery, String)>> {
        let guest = exported(&self.guests.classifier)?;
        let reply = guest.call_classify(&mut self.store, &failure.into(), options).await?;
        returned(reply.map(|found| found.map(|found| (found.class.into(), found.action.into(), found.hint))))
    }

    pub(crate) async fn describe(&mut self, options: &String) -> GuestReply<(String, String)> {
        let reply = exported(&self.guests.tool)?.call_describe(&mut self.store, options).await?;
        returned(reply.map(|tool| (tool.summary, tool.parameters)))
    }

    pub(crate) async fn call_tool(&mut self, arguments: &String, options: &String) -> GuestReply<String> {
        returned(exported(&self.guests.tool)?.call_call(&mut self.store, arguments, options).await?)
    }
}

fn exported<T>(guest: &Option<T>) -> wasmtime::Result<&T> {
    guest.as_ref().ok_or_else(|| wasmtime::Error::msg("the interface is not exported"))
}

fn returned<T>(reply: Result<T, types::Error>) -> GuestReply<T> {
    Ok(reply.map_err(|types::Error { message, hint }| Error {
        hint,
        ..Error::new(ErrorCode::PluginFailed, message)
    }))
}

impl From<PackedTexts> for types::Texts {
    fn from(texts: PackedTexts) -> Self {
        Self { bytes: texts.bytes, ends: texts.ends }
    }
}

impl From<types::Texts> for PackedTexts {
    fn from(texts: types::Texts) -> Self {
        Self { bytes: texts.bytes, ends: texts.ends }
    }
}

impl From<Failure> for classifier::Failure {
    fn from(failure: Failure) -> Self {
        let table = |TableHint { name, columns }| classifier::TableHint { name, columns };
        Self {
            question: failure.question,
            sql: failure.sql,
            code: failure.code,
            message: failure.message,
            hint: failure.hint,
            facts: serde_json::Value::Object(failure.facts).to_string(),
            tables: failure.tables.into_iter().map(table).collect(),
        }
    }
}

impl From<classifier::FailureClass> for FailureClass {
    fn from(class: classifier::FailureClass) -> Self {
        use classifier::FailureClass as Wire;
        match class {
            Wire::Syntax => Self::Syntax,
            Wire::Dialect => Self::Dialect,
            Wire::WrongTable => Self::WrongTable,
            Wire::WrongColumn => Self::WrongColumn,
            Wire::JoinKeyMismatch => Self::JoinKeyMismatch,
            Wire::ContractViolation => Self::ContractViolation,
            Wire::MissingDomainKnowledge => Self::MissingDomainKnowledge,
            Wire::Environment => Self::Environment,
        }
    }
}

impl From<classifier::Recovery> for Recovery {
    fn from(action: classifier::Recovery) -> Self {
        use classifier::Recovery as Wire;
        match action {
            Wire::RewriteDialect => Self::RewriteDialect,
            Wire::ReviseQuery => Self::ReviseQuery,
            Wire::InspectSchema => Self::InspectSchema,
            Wire::NormalizeKeys => Self::NormalizeKeys,
            Wire::LookUpValues => Self::LookUpValues,
            Wire::SearchKnowledge => Self::SearchKnowledge,
            Wire::Retry => Self::Retry,
            Wire::Stop => Self::Stop,
        }
    }
}
