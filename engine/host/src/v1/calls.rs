//! Each function of the package, in the host's own types.

use arrow::array::ArrayRef;
use futures::future::BoxFuture;
use quern_core::DataType;
use wasmtime::Store;

use super::{Guests, failure_classifier as classifier, types, values};
use crate::batch::PackedTexts;
use crate::sandbox::Sandbox;
use crate::{Dialect, Failure, FailureClass, Recovery};

pub(crate) struct Instance {
    pub store: Store<Sandbox>,
    pub guests: Guests,
}

/// An error that the plugin returned, as opposed to a fault that ended it.
pub(crate) struct GuestError {
    pub message: String,
    pub hint: Option<String>,
}

pub(crate) type GuestCall<'a, T> = BoxFuture<'a, wasmtime::Result<Result<T, GuestError>>>;

impl Instance {
    pub(crate) fn normalize(
        &mut self,
        keys: PackedTexts,
        options: String,
    ) -> GuestCall<'_, (PackedTexts, Vec<u32>)> {
        Box::pin(async move {
            let guest = exported(&self.guests.normalizer)?;
            let reply = guest.call_normalize(&mut self.store, &keys.into(), &options).await?;
            Ok(returned(reply, |keys| (keys.canonical.into(), keys.missing)))
        })
    }

    pub(crate) fn sql_form(&mut self, dialect: Dialect, options: String) -> GuestCall<'_, Option<String>> {
        Box::pin(async move {
            let guest = exported(&self.guests.normalizer)?;
            Ok(guest
                .call_sql_form(&mut self.store, &dialect.to_string(), &options)
                .await?
                .map_err(Into::into))
        })
    }

    pub(crate) fn result_type(&mut self, options: String) -> GuestCall<'_, DataType> {
        Box::pin(async move {
            let guest = exported(&self.guests.extractor)?;
            Ok(returned(guest.call_result_type(&mut self.store, &options).await?, values::data_type))
        })
    }

    pub(crate) fn settle(
        &mut self,
        texts: PackedTexts,
        options: String,
    ) -> GuestCall<'_, Option<(String, Option<String>)>> {
        Box::pin(async move {
            let guest = exported(&self.guests.extractor)?;
            let reply = guest.call_settle(&mut self.store, &texts.into(), &options).await?;
            Ok(returned(reply, |settled| settled.map(|settled| (settled.options, settled.assumption))))
        })
    }

    /// `None` when a value is not of the promised type.
    pub(crate) fn extract(
        &mut self,
        texts: PackedTexts,
        options: String,
        promised: DataType,
    ) -> GuestCall<'_, Option<ArrayRef>> {
        Box::pin(async move {
            let guest = exported(&self.guests.extractor)?;
            let reply = guest.call_extract(&mut self.store, &texts.into(), &options).await?;
            Ok(returned(reply, |found| values::to_array(found, &promised)))
        })
    }

    pub(crate) fn dimension(&mut self, unit: String, options: String) -> GuestCall<'_, Option<String>> {
        Box::pin(async move {
            let guest = exported(&self.guests.converter)?;
            Ok(guest.call_dimension(&mut self.store, &unit, &options).await?.map_err(Into::into))
        })
    }

    pub(crate) fn convert(
        &mut self,
        values: Vec<f64>,
        from: String,
        to: String,
        options: String,
    ) -> GuestCall<'_, Option<Vec<f64>>> {
        Box::pin(async move {
            let guest = exported(&self.guests.converter)?;
            Ok(guest.call_convert(&mut self.store, &values, &from, &to, &options).await?.map_err(Into::into))
        })
    }

    pub(crate) fn rewrite(
        &mut self,
        sql: String,
        from: Dialect,
        to: Dialect,
        options: String,
    ) -> GuestCall<'_, Option<(String, Vec<String>)>> {
        Box::pin(async move {
            let (guest, from, to) = (exported(&self.guests.rewriter)?, from.to_string(), to.to_string());
            let reply = guest.call_rewrite(&mut self.store, &sql, &from, &to, &options).await?;
            Ok(returned(reply, |rewritten| rewritten.map(|rewritten| (rewritten.sql, rewritten.changes))))
        })
    }

    pub(crate) fn classify(
        &mut self,
        failure: Failure,
        options: String,
    ) -> GuestCall<'_, Option<(FailureClass, Recovery, String)>> {
        Box::pin(async move {
            let guest = exported(&self.guests.classifier)?;
            let reply = guest.call_classify(&mut self.store, &failure.into(), &options).await?;
            Ok(returned(reply, |found| {
                found.map(|found| (found.class.into(), found.action.into(), found.hint))
            }))
        })
    }

    pub(crate) fn describe(&mut self, options: String) -> GuestCall<'_, (String, String)> {
        Box::pin(async move {
            let reply = exported(&self.guests.tool)?.call_describe(&mut self.store, &options).await?;
            Ok(returned(reply, |tool| (tool.summary, tool.parameters)))
        })
    }

    pub(crate) fn call_tool(&mut self, arguments: String, options: String) -> GuestCall<'_, String> {
        Box::pin(async move {
            let guest = exported(&self.guests.tool)?;
            Ok(guest.call_call(&mut self.store, &arguments, &options).await?.map_err(Into::into))
        })
    }
}

fn exported<T>(guest: &Option<T>) -> wasmtime::Result<&T> {
    guest.as_ref().ok_or_else(|| wasmtime::Error::msg("the interface is not exported"))
}

fn returned<T, U>(reply: Result<T, types::Error>, read: impl FnOnce(T) -> U) -> Result<U, GuestError> {
    reply.map(read).map_err(Into::into)
}

impl From<types::Error> for GuestError {
    fn from(error: types::Error) -> Self {
        Self { message: error.message, hint: error.hint }
    }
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
        let tables = failure.tables.into_iter();
        Self {
            question: failure.question,
            sql: failure.sql,
            code: failure.code,
            message: failure.message,
            hint: failure.hint,
            facts: serde_json::Value::Object(failure.facts).to_string(),
            tables: tables
                .map(|table| classifier::TableHint { name: table.name, columns: table.columns })
                .collect(),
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
