//! What operators write their SQL with.

use itertools::Itertools;
use quern_core::Value;

use super::Compiler;
use super::groups::{Grain, Groups};
use super::rows::Aliases;
use crate::error::{Result, invalid};
use crate::fragment::Fragment;
use crate::schema::ColumnId;
use crate::tree::Plan;
use crate::tree::operator::{Call, Extent, Lookup, Writer};
use crate::tree::operators::{Expr, Filter};
use crate::values::ValueKind;

pub(super) struct PlaceWriter<'w, 'a> {
    compiler: &'w mut Compiler<'a>,
    anchor: usize,
    place: Place<'w>,
}

enum Place<'w> {
    Row(&'w Aliases),
    Group(&'w mut Groups, Extent),
}

impl<'a> Compiler<'a> {
    pub(super) fn on_row<'w>(&'w mut self, aliases: &'w Aliases, anchor: usize) -> PlaceWriter<'w, 'a> {
        PlaceWriter { compiler: self, anchor, place: Place::Row(aliases) }
    }

    /// A call that the groups lack is added to them.
    pub(super) fn on_group<'w>(&'w mut self, groups: &'w mut Groups, anchor: usize) -> PlaceWriter<'w, 'a> {
        PlaceWriter { compiler: self, anchor, place: Place::Group(groups, Extent::default()) }
    }
}

impl<'w> PlaceWriter<'w, '_> {
    fn row(&self) -> Result<&'w Aliases> {
        let Place::Row(aliases) = self.place else {
            return Err(invalid("`having` holds a condition on rows", "move it to `filters`"));
        };
        Ok(aliases)
    }
}

impl<'a> Writer<'a> for PlaceWriter<'_, 'a> {
    fn lookup(&self) -> Lookup<'a> {
        self.compiler.lookup(self.anchor)
    }

    fn stored(&mut self, term: &Expr) -> Result<String> {
        if let Place::Group(groups, _) = &self.place
            && let Some((_, sql)) = groups.keys.iter().find(|(key, _)| key == term)
        {
            return Ok(sql.clone());
        }
        let outer = self.extent().cloned();
        let sql = term.operator().sql(self);
        if let Some((extent, outer)) = self.extent().zip(outer) {
            *extent = outer;
        }
        sql
    }

    fn as_kind(&mut self, term: &Expr, sql: String) -> String {
        let Some(id) = self.lookup().bare_column(term) else { return sql };
        let column = self.compiler.schema.column(id);
        match column.kind() {
            // SQL itself reads these as what they stand for.
            _ if column.collation.value_type().is_some() => sql,
            // A plain cast drops the offset, and so orders moments wrongly.
            ValueKind::Date if column.values.iter().any(|values| values.has_offsets) => {
                let name = self.compiler.schema.column_name(id);
                self.assume(format!("the times in {name} were moved to the dataset's time zone"));
                format!("CAST(TRY_CAST({sql} AS TIMESTAMPTZ) AS TIMESTAMP)")
            }
            ValueKind::Number if column.is_stored_as_text() => format!("TRY_CAST({sql} AS DOUBLE)"),
            ValueKind::Date if column.is_stored_as_text() => format!("TRY_CAST({sql} AS TIMESTAMP)"),
            _ => sql,
        }
    }

    fn as_moment(&mut self, term: &Expr, stored: String) -> String {
        let (sql, column) = (self.as_kind(term, stored), self.lookup().bare_column(term));
        self.compiler
            .moved
            .as_ref()
            .filter(|moved| Some(moved.column) == column)
            .map_or(sql.clone(), |it| it.sql(&sql))
    }

    fn condition(&mut self, filter: &Filter) -> Result<String> {
        match self.place {
            Place::Row(aliases) => self.compiler.condition(filter, aliases, self.anchor),
            Place::Group(..) => filter.operator().sql(self),
        }
    }

    fn column(&self, id: ColumnId) -> Result<String> {
        match self.place {
            Place::Row(aliases) if aliases.has(id.table) => Ok(self.compiler.stored(id, aliases)),
            Place::Row(_) => Err(invalid("a term reads tables that share no row", "aggregate each side")),
            Place::Group(..) => {
                Err(invalid("an aggregate is compared or divided with a plain column", "aggregate both"))
            }
        }
    }

    fn fragment(&self, fragment: &Fragment) -> Result<String> {
        let aliases = self.row()?;
        Ok(fragment.render(&|id| self.compiler.stored(id, aliases)))
    }

    fn bind(&mut self, value: Value) -> String {
        self.compiler.params.push(value);
        format!("${}", self.compiler.params.len())
    }

    fn assume(&mut self, assumption: String) {
        self.compiler.assumptions.push(assumption);
    }

    fn aggregate(&mut self, call: Call) -> Result<String> {
        let Place::Group(groups, extent) = &mut self.place else {
            return Err(invalid("an aggregate cannot filter or group rows", "put the condition in `having`"));
        };
        let grain = Grain::of(&call, extent, &groups.plan, self.compiler.schema)?;
        Ok(groups.value_of(grain, call, extent))
    }

    fn extent(&mut self) -> Option<&mut Extent> {
        if let Place::Group(_, extent) = &mut self.place { Some(extent) } else { None }
    }

    fn subquery(&mut self, plan: &Plan) -> Result<(String, String)> {
        let inner = self.compiler.nested(plan)?;
        let alias = self.compiler.alias("inner");
        Ok((alias.clone(), format!("({inner}) AS {alias}")))
    }

    fn exists(&mut self, table: usize, filters: &[Filter]) -> Result<String> {
        // Those are other rows, which a series does not move.
        let (row, moved) = (self.row()?, self.compiler.moved.take());
        let sql = self.compiler.exists(row, self.anchor, table, &filters.iter().collect_vec());
        self.compiler.moved = moved;
        sql
    }
}
