//! A route is declared once, with its scope and its types. The router, the access rules and the
//! OpenAPI document are all made from these declarations.
//!
//! ```text
//! Route::post("/things/{id}", Scope::Upload, "Change a thing").body::<Edit>().json(change)
//!
//! async fn change(mut call: Call) -> Reply<Thing> {
//!     let edit: Edit = call.body().await?;
//!     Ok(call.service.change(call.path("id"), edit, &call.request).await?)
//! }
//! ```

use axum::http::Method;
use axum::response::Response;
use futures::future::BoxFuture;
use quern_core::Scope;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;

use crate::call::Call;
use crate::reply::{self, Reply};

pub(crate) type SchemaOf = fn(&mut SchemaGenerator) -> Schema;
type Handler = Box<dyn Fn(Call) -> BoxFuture<'static, Reply<Response>> + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// Needs no token, and so must hold no data.
    Public,
    /// Needs a valid token of any scope.
    AnyCaller,
    Needs(Scope),
}

impl From<Scope> for Access {
    fn from(scope: Scope) -> Self {
        Self::Needs(scope)
    }
}

pub(crate) enum RequestBody {
    Json(SchemaOf),
    /// A multipart form with one file, in the field of this name.
    File(&'static str),
}

/// Everything about a route but its handler.
pub(crate) struct Operation {
    pub(crate) method: Method,
    pub(crate) path: &'static str,
    pub(crate) access: Access,
    pub(crate) summary: &'static str,
    pub(crate) query: Vec<SchemaOf>,
    pub(crate) body: Option<RequestBody>,
    pub(crate) reply: Option<SchemaOf>,
    pub(crate) other_media_types: &'static [&'static str],
    pub(crate) is_documented: bool,
}

pub(crate) struct Route {
    pub(crate) operation: Operation,
    pub(crate) handler: Handler,
}

impl Route {
    pub(crate) fn get(path: &'static str, access: impl Into<Access>, summary: &'static str) -> Operation {
        Operation::new(Method::GET, path, access.into(), summary)
    }

    pub(crate) fn post(path: &'static str, access: impl Into<Access>, summary: &'static str) -> Operation {
        Operation::new(Method::POST, path, access.into(), summary)
    }

    pub(crate) fn delete(path: &'static str, access: impl Into<Access>, summary: &'static str) -> Operation {
        Operation::new(Method::DELETE, path, access.into(), summary)
    }
}

impl Operation {
    pub(crate) fn new(method: Method, path: &'static str, access: Access, summary: &'static str) -> Self {
        Self {
            method,
            path,
            access,
            summary,
            query: Vec::new(),
            body: None,
            reply: None,
            other_media_types: &[],
            is_documented: true,
        }
    }

    /// Documents each field of `T` as a query parameter.
    pub(crate) fn query<T: JsonSchema>(mut self) -> Self {
        self.query.push(T::json_schema);
        self
    }

    pub(crate) fn body<T: JsonSchema>(self) -> Self {
        Self { body: Some(RequestBody::Json(SchemaGenerator::subschema_for::<T>)), ..self }
    }

    pub(crate) fn file(self, field: &'static str) -> Self {
        Self { body: Some(RequestBody::File(field)), ..self }
    }

    /// Documents the JSON that a [`raw`](Self::raw) handler may send.
    pub(crate) fn reply<T: JsonSchema>(self) -> Self {
        Self { reply: Some(SchemaGenerator::subschema_for::<T>), ..self }
    }

    /// Keeps a page or an asset out of the OpenAPI document.
    pub(crate) fn undocumented(self) -> Self {
        Self { is_documented: false, ..self }
    }

    pub(crate) fn json<T, F>(self, handler: fn(Call) -> F) -> Route
    where
        T: Serialize + JsonSchema,
        F: Future<Output = Reply<T>> + Send + 'static,
    {
        let handler: Handler = Box::new(move |call| {
            let work = handler(call);
            Box::pin(async move { Ok(reply::json(&work.await?)) })
        });
        Route { operation: self.reply::<T>(), handler }
    }

    /// For a handler that builds its own response, of one of `media_types`.
    pub(crate) fn raw<F>(
        self,
        media_types: &'static [&'static str],
        handler: impl Fn(Call) -> F + Send + Sync + 'static,
    ) -> Route
    where
        F: Future<Output = Reply<Response>> + Send + 'static,
    {
        Route {
            operation: Self { other_media_types: media_types, ..self },
            handler: Box::new(move |call| Box::pin(handler(call))),
        }
    }
}
