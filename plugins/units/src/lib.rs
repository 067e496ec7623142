//! Converts mass, length, area, volume, time, temperature and their compounds, such as t/ha.
//!
//! Factors are exact fractions, so that 1.5 t/ha is 1500 kg/ha and not 1499.9999999999998.

mod parse;
mod table;
mod unit;

use std::collections::BTreeMap;

use quern_plugin::{Converter, Error, Result};
use serde::Deserialize;

use crate::parse::Vocabulary;
use crate::unit::Unit;

#[derive(Deserialize)]
#[serde(try_from = "Options")]
pub struct Units(Vocabulary);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    /// Further units in terms of the built-in ones, such as `sack: 50 kg`.
    define: BTreeMap<String, String>,
}

impl TryFrom<Options> for Units {
    type Error = String;

    fn try_from(options: Options) -> Result<Self, String> {
        let defined =
            options.define.into_iter().map(|(name, meaning)| match Vocabulary::default().unit(&meaning) {
                Some(unit) if unit.doubt.is_none() => Ok((name, unit)),
                _ => Err(format!(
                    "`{name}` is defined as `{meaning}`, which is not one known amount such as `50 kg`"
                )),
            });
        Ok(Self(Vocabulary { defined: defined.collect::<Result<_, _>>()? }))
    }
}

fn refusal(from: (&str, &Unit), to: (&str, &Unit)) -> Option<Error> {
    if !from.1.measures_the_same_as(to.1) {
        let [from, to] = [from, to].map(|(name, unit)| format!("`{name}` ({})", unit.dimension()));
        return Some(
            Error::new(format!("{from} cannot be converted to {to}")).with_hint("use units of one dimension"),
        );
    }
    let (name, choices) = [from, to].into_iter().find_map(|(name, unit)| Some((name, unit.doubt?)))?;
    let hint = format!("use {choices}, or say what it is under `plugins.units.options.define`");
    Some(Error::new(format!("`{name}` has no one size")).with_hint(hint))
}

impl Converter for Units {
    fn dimension(&self, unit: &str) -> Option<String> {
        self.0.unit(unit).map(|unit| unit.dimension())
    }

    fn convert(&self, values: &[f64], from: &str, to: &str) -> Result<Option<Vec<f64>>> {
        let (Some(source), Some(target)) = (self.0.unit(from), self.0.unit(to)) else { return Ok(None) };
        if from == to {
            return Ok(Some(values.to_vec()));
        }
        if let Some(refusal) = refusal((from, &source), (to, &target)) {
            return Err(refusal);
        }
        let too_far = || Error::new(format!("`{from}` and `{to}` differ too much in size to convert"));
        Ok(Some(values.iter().map(source.conversion_to(&target).ok_or_else(too_far)?).collect()))
    }
}

quern_plugin::export_converter!(Units);
