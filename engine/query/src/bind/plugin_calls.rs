//! Binds the functions that Quern adds to SQL: `raw` and those that call plugins.

use quern_config::PluginUse;
use quern_core::{Check, DataType, Error, ErrorCode, Outcome, Result};
use quern_host::Kind;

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
                self.plugin_call(plugin_use(&name, plugin, options)?, Kind::Normalizer, value.take())?
            }
            ("extract_value", [value, plugin, options @ ..]) if options.len() <= 1 => {
                self.plugin_call(plugin_use(&name, plugin, options)?, Kind::Extractor, value.take())?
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

    fn plugin_call(&mut self, using: PluginUse, kind: Kind, value: Expr) -> Result<(Expr, Lineage)> {
        let chain = self.functions.chain(&[using], kind, self.workspace).map_err(named_in_sql)?;
        let mut call = build::call(&chain.function, vec![build::cast(value, "VARCHAR")]);
        let operands = self.operands(&mut call)?;
        let lineage = Lineage { formula: Formula::over(&call, &operands), ..Lineage::computed(&operands) };
        if kind == Kind::Extractor {
            self.note_cast(operands.first(), &lineage)?;
        }
        Ok(match chain.gives {
            DataType::Json => (build::cast(call, "JSON"), Lineage { formula: None, ..lineage }),
            _ => (call, lineage),
        })
    }

    fn convert(&mut self, value: Expr, from: Expr, to: Expr) -> Result<(Expr, Lineage)> {
        self.workspace.register(units::converter(self.job.dataset.plugins().clone()))?;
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
