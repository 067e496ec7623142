//! Binds the functions that Quern adds to SQL: `raw` and those that call plugins.

use quern_config::PluginUse;
use quern_core::{Check, DataType, Error, ErrorCode, Outcome, Result};

use super::Binder;
use super::findings::UNIT_MISMATCH;
use super::input::raw_name;
use super::lineage::{Formula, Lineage};
use crate::functions::{matching, named_in_sql, units};
use crate::syntax::{Expr, StoredField, build, literal};

pub(super) fn is_quern_call(expression: &Expr) -> bool {
    let names = ["raw", "normalize_key", "extract_value", units::NAME, matching::SCORE_FUNCTION];
    expression.call().is_some() && names.contains(&expression.function().as_str())
}

impl Binder<'_> {
    pub(super) fn quern_call(&mut self, call: &mut Expr) -> Result<Lineage> {
        let name = call.function();
        let mut arguments: Vec<Expr> = call.arguments_mut().into_iter().map(Expr::take).collect();
        let (value, lineage) = match (name.as_str(), arguments.as_mut_slice()) {
            ("raw", [value]) => self.raw(value.take())?,
            ("normalize_key", [value, plugin, options @ ..]) if options.len() <= 1 => {
                let chain = self.functions.normalizer(&[plugin_use(&name, plugin, options)?], self.workspace);
                let (call, _, lineage) =
                    self.over_text(&chain.map_err(named_in_sql)?.function, value.take())?;
                (call, lineage)
            }
            ("extract_value", [value, plugin, options @ ..]) if options.len() <= 1 => {
                self.extract(&plugin_use(&name, plugin, options)?, value.take())?
            }
            (units::NAME, [value, from, to]) => self.convert(value.take(), from.take(), to.take())?,
            (matching::SCORE_FUNCTION, [_, _]) => {
                self.workspace.register(matching::score())?;
                let mut call =
                    build::call(&name, arguments.into_iter().map(|it| build::cast(it, "VARCHAR")).collect());
                let operands = self.operands(&mut call)?;
                (call, Lineage { roots: Vec::new(), ..Lineage::computed(&operands) })
            }
            _ => return Err(misused(&name)),
        };
        call.replace_with(value);
        Ok(lineage)
    }

    /// For a column with a declared type or merged values, this is also the way to what is stored.
    fn raw(&mut self, mut value: Expr) -> Result<(Expr, Lineage)> {
        let read_before: Vec<_> = self.facts.scans.iter().map(|scan| scan.fields.clone()).collect();
        let mut lineage = self.expression(&mut value)?;
        if let Some(StoredField { scan, field }) = value.stored() {
            let scan_use = &mut self.facts.scans[scan];
            let stored = raw_name(&scan_use.input.fields[field].column.name);
            if scan_use.input.field_named(&stored).is_some() && lineage.column.is_some() {
                scan_use.fields.clone_from(&read_before[scan]);
                value = build::column(&[&scan_use.alias, &stored]);
                lineage = self.expression(&mut value)?;
            }
        }
        self.read_as_bytes(&mut (&mut value, &mut lineage));
        Ok((value, Lineage { is_raw: true, ..lineage }))
    }

    /// A call of a function of text, with the lineage of its argument and its own.
    fn over_text(&mut self, function: &str, value: Expr) -> Result<(Expr, Lineage, Lineage)> {
        let mut call = build::call(function, vec![build::cast(value, "VARCHAR")]);
        let mut operands = self.operands(&mut call)?;
        let lineage = Lineage { formula: Formula::over(&call, &operands), ..Lineage::computed(&operands) };
        Ok((call, operands.remove(0), lineage))
    }

    fn extract(&mut self, using: &PluginUse, value: Expr) -> Result<(Expr, Lineage)> {
        let (function, data_type) =
            self.functions.extractor(std::slice::from_ref(using), self.workspace).map_err(named_in_sql)?;
        let (call, text, lineage) = self.over_text(&function, value)?;
        self.note_cast(Some(&text), &lineage)?;
        Ok(match data_type {
            DataType::Json => (build::cast(call, "JSON"), Lineage { formula: None, ..lineage }),
            _ => (call, lineage),
        })
    }

    fn convert(&mut self, value: Expr, from: Expr, to: Expr) -> Result<(Expr, Lineage)> {
        self.functions.converter(self.workspace)?;
        let [said_from, unit] = [&from, &to].map(|unit| literal::text(unit).map(str::to_owned));
        let arguments =
            vec![build::cast(value, "DOUBLE"), build::cast(from, "VARCHAR"), build::cast(to, "VARCHAR")];
        let mut call = build::call(units::NAME, arguments);
        let operands = self.operands(&mut call)?;
        if let (Some(said), Some(held)) = (said_from, &operands[0].unit)
            && !self.functions.is_same_unit(&said, held)
        {
            let detail = format!("a value in {held} is converted as if it were in {said}");
            let finding = Check::new(UNIT_MISMATCH, Outcome::Fail, detail)
                .with_hint(format!("give '{held}' as the second argument of convert_unit"))
                .with_fact("units", vec![held.clone(), said]);
            self.facts.find(finding);
        }
        let lineage =
            Lineage { formula: Formula::over(&call, &operands), unit, ..Lineage::computed(&operands) };
        Ok((call, lineage))
    }
}

fn plugin_use(function: &str, plugin: &Expr, options: &[Expr]) -> Result<PluginUse> {
    let plugin = literal::text(plugin).ok_or_else(|| misused(function))?.to_owned();
    let Some(options) = options.first() else { return Ok(PluginUse::named(plugin)) };
    let options = literal::text(options).and_then(|json| serde_json::from_str(json).ok());
    Ok(PluginUse { plugin, options: options.ok_or_else(|| misused(function))? })
}

fn misused(function: &str) -> Error {
    let arguments = match function {
        "raw" => "column",
        units::NAME => "value, 'from unit', 'to unit'",
        matching::SCORE_FUNCTION => "text, text",
        _ => r#"text, 'plugin' [, '{"option": "value"}']"#,
    };
    Error::new(ErrorCode::QueryFailed, format!("`{function}` was given the wrong arguments"))
        .with_hint(format!("write {function}({arguments})"))
}
