//! A statement with its parameters, and the server's reply to it.

use std::ops::Range;
use std::sync::Arc;

use bytes::{Bytes, BytesMut};
use fallible_iterator::FallibleIterator;
use postgres_protocol::message::backend::{DataRowBody, RowDescriptionBody};
use postgres_protocol::message::frontend::{self, BindError};
use postgres_types::{FromSql, IsNull, Oid, ToSql, Type};

use crate::{Error, ErrorKind, Result};

const TEXT_FORMAT: i16 = 0;
const BINARY_FORMAT: i16 = 1;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Preparation {
    Named,
    Unnamed,
    DescribeOnly,
}

/// Exactly one statement: the server refuses a text that holds several.
#[derive(Clone)]
pub struct Statement {
    pub(crate) sql: String,
    pub(crate) preparation: Preparation,
    parameters: Vec<BoundValue>,
}

#[derive(Clone)]
struct BoundValue {
    oid: Oid,
    format: i16,
    value: Option<Bytes>,
}

impl Statement {
    /// One that will come again, so that its plan is worth keeping where that is safe.
    pub fn new(sql: impl Into<String>) -> Self {
        Self { sql: sql.into(), preparation: Preparation::Named, parameters: Vec::new() }
    }

    pub fn once(sql: impl Into<String>) -> Self {
        Self { preparation: Preparation::Unnamed, ..Self::new(sql) }
    }

    /// It is not run; its reply has the types of its parameters and its columns.
    pub fn described(sql: impl Into<String>) -> Self {
        Self { preparation: Preparation::DescribeOnly, ..Self::new(sql) }
    }

    #[must_use]
    pub fn bind(mut self, of_type: Type, value: impl ToSql) -> Self {
        let mut bytes = BytesMut::new();
        let is_null = value.to_sql_checked(&of_type, &mut bytes).expect("a value of the type that is named");
        let value = matches!(is_null, IsNull::No).then(|| bytes.freeze());
        self.parameters.push(BoundValue { oid: of_type.oid(), format: BINARY_FORMAT, value });
        self
    }

    /// The server reads the text as a value of the type.
    #[must_use]
    pub fn bind_written(mut self, oid: Oid, text: Option<String>) -> Self {
        self.parameters.push(BoundValue { oid, format: TEXT_FORMAT, value: text.map(Bytes::from) });
        self
    }

    pub(crate) fn parameter_types(&self) -> impl Iterator<Item = Oid> {
        self.parameters.iter().map(|parameter| parameter.oid)
    }

    pub(crate) fn write_parse(&self, name: &str, out: &mut BytesMut) -> Result<()> {
        frontend::parse(name, &self.sql, self.parameter_types(), out).map_err(unsendable)
    }

    pub(crate) fn write_execute(&self, name: &str, out: &mut BytesMut) -> Result<()> {
        if self.preparation == Preparation::DescribeOnly {
            frontend::describe(b'S', name, out)?;
            // An empty statement ends the reply as any other ends.
            frontend::parse(name, "", [], out)?;
        }
        let formats = self.parameters.iter().map(|parameter| parameter.format);
        let write = |parameter: &BoundValue, out: &mut BytesMut| {
            out.extend_from_slice(parameter.value.as_deref().unwrap_or_default());
            Ok(if parameter.value.is_some() {
                postgres_protocol::IsNull::No
            } else {
                postgres_protocol::IsNull::Yes
            })
        };
        frontend::bind("", name, formats, &self.parameters, write, [BINARY_FORMAT], out).map_err(
            |error| match error {
                BindError::Conversion(cause) => unsendable(cause),
                BindError::Serialization(cause) => unsendable(cause),
            },
        )?;
        frontend::describe(b'P', "", out)?;
        Ok(frontend::execute("", 0, out)?)
    }
}

fn unsendable(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Failed, format!("the statement cannot be sent: {cause}"))
}

#[derive(Clone, Debug, PartialEq)]
pub struct ColumnDescription {
    pub name: String,
    pub oid: Oid,
}

#[derive(Default)]
pub struct Reply {
    /// Only for a statement that was described.
    pub parameters: Vec<Oid>,
    pub columns: Arc<[ColumnDescription]>,
    pub rows: Vec<Row>,
    /// How many rows it changed or returned.
    pub count: u64,
}

impl Reply {
    pub(crate) fn set_columns(&mut self, body: &RowDescriptionBody) -> Result<()> {
        let columns =
            body.fields().map(|it| Ok(ColumnDescription { name: it.name().to_owned(), oid: it.type_oid() }));
        self.columns = columns.collect::<Vec<_>>()?.into();
        Ok(())
    }

    pub(crate) fn add_row(&mut self, body: DataRowBody) -> Result<()> {
        self.rows.push(Row { columns: self.columns.clone(), ranges: body.ranges().collect()?, body });
        Ok(())
    }

    /// For a statement that always gives one.
    pub fn row(&self) -> Result<&Row> {
        self.rows.first().ok_or_else(|| Error::new(ErrorKind::Failed, "the server sent no row"))
    }

    /// The first column of each row.
    pub fn values<'a, T: FromSql<'a>>(&'a self) -> Result<Vec<T>> {
        self.rows.iter().map(|row| row.get(0)).collect()
    }
}

pub struct Row {
    columns: Arc<[ColumnDescription]>,
    ranges: Vec<Option<Range<usize>>>,
    body: DataRowBody,
}

impl Row {
    /// The value in its binary format; `None` for a null.
    pub fn bytes(&self, at: usize) -> Option<&[u8]> {
        self.body.buffer().get(self.ranges.get(at)?.clone()?)
    }

    pub fn get<'a, T: FromSql<'a>>(&'a self, at: usize) -> Result<T> {
        let misread = |cause: &dyn std::fmt::Display| {
            Error::new(
                ErrorKind::Failed,
                format!("column {at} of the server's reply cannot be read: {cause}"),
            )
        };
        let of_type = self.columns.get(at).and_then(|column| Type::from_oid(column.oid)).filter(T::accepts);
        let of_type = of_type.ok_or_else(|| misread(&"it is of another type"))?;
        T::from_sql_nullable(&of_type, self.bytes(at)).map_err(|cause| misread(&cause))
    }
}
