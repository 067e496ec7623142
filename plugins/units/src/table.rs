//! The named units, in kilograms, metres, seconds and kelvins. Each size is its legal definition.

use crate::unit::{Fraction, Powers, Unit};

const MASS: Powers = [1, 0, 0, 0];
const LENGTH: Powers = [0, 1, 0, 0];
const AREA: Powers = [0, 2, 0, 0];
const VOLUME: Powers = [0, 3, 0, 0];
const TIME: Powers = [0, 0, 1, 0];
const TEMPERATURE: Powers = [0, 0, 0, 1];
const RATIO: Powers = [0; 4];

const POUND: u128 = 45_359_237;
const US_GALLON: u128 = 3_785_411_784;
const UK_GALLON: u128 = 454_609;

/// `digits` × 10^−`places`
const fn exactly(powers: Powers, digits: u128, places: u32) -> Unit {
    Unit::new(powers, Fraction(digits, 10_u128.pow(places)))
}

const fn part_of(unit: Unit, parts: u128) -> Unit {
    Unit { size: Fraction(unit.size.0, unit.size.1 * parts), ..unit }
}

const fn doubtful(powers: Powers, choices: &'static str) -> Unit {
    Unit { doubt: Some(choices), ..exactly(powers, 1, 0) }
}

const fn scale(size: Fraction, zero: u32) -> Unit {
    Unit { zero, ..Unit::new(TEMPERATURE, size) }
}

/// Each unit's spellings, parted by spaces. A plural in `s` need not be listed.
pub(crate) static UNITS: &[(&str, Unit)] = &[
    ("µg μg ug mcg microgram", exactly(MASS, 1, 9)),
    ("mg milligram", exactly(MASS, 1, 6)),
    ("g gram gramme", exactly(MASS, 1, 3)),
    ("dag dkg decagram", exactly(MASS, 1, 2)),
    ("kg kilo kilogram kilogramme", exactly(MASS, 1, 0)),
    ("dt q quintal decitonne", exactly(MASS, 100, 0)),
    ("t Mg tonne metric_ton metric_tonne megagram", exactly(MASS, 1000, 0)),
    ("oz ounce", part_of(exactly(MASS, POUND, 8), 16)),
    ("lb pound", exactly(MASS, POUND, 8)),
    ("st stone", exactly(MASS, 14 * POUND, 8)),
    ("short_ton us_ton", exactly(MASS, 2000 * POUND, 8)),
    ("long_ton uk_ton", exactly(MASS, 2240 * POUND, 8)),
    ("ton", doubtful(MASS, "`t`, `short ton` or `long ton`")),
    ("nm nanometre nanometer", exactly(LENGTH, 1, 9)),
    ("µm μm um micron micrometre micrometer", exactly(LENGTH, 1, 6)),
    ("mm millimetre millimeter", exactly(LENGTH, 1, 3)),
    ("cm centimetre centimeter", exactly(LENGTH, 1, 2)),
    ("dm decimetre decimeter", exactly(LENGTH, 1, 1)),
    ("m metre meter", exactly(LENGTH, 1, 0)),
    ("km kilometre kilometer", exactly(LENGTH, 1000, 0)),
    ("in inch inches", exactly(LENGTH, 254, 4)),
    ("ft foot feet", exactly(LENGTH, 3048, 4)),
    ("yd yard", exactly(LENGTH, 9144, 4)),
    ("mi mile", exactly(LENGTH, 1_609_344, 3)),
    ("nmi nautical_mile", exactly(LENGTH, 1852, 0)),
    ("sqm", exactly(AREA, 1, 0)),
    ("sqft", exactly(AREA, 9_290_304, 8)),
    ("ha hectare", exactly(AREA, 10_000, 0)),
    ("ac acre", exactly(AREA, 40_468_564_224, 7)),
    ("µl μl µL μL ul microlitre microliter", exactly(VOLUME, 1, 9)),
    ("ml mL cc millilitre milliliter", exactly(VOLUME, 1, 6)),
    ("cl cL centilitre centiliter", exactly(VOLUME, 1, 5)),
    ("dl dL decilitre deciliter", exactly(VOLUME, 1, 4)),
    ("l L litre liter", exactly(VOLUME, 1, 3)),
    ("hl hL hectolitre hectoliter", exactly(VOLUME, 1, 1)),
    ("megalitre megaliter", exactly(VOLUME, 1000, 0)),
    ("ML Ml", doubtful(VOLUME, "`mL` or `megalitre`")),
    ("us_gal us_gallon", exactly(VOLUME, US_GALLON, 12)),
    ("us_pint", part_of(exactly(VOLUME, US_GALLON, 12), 8)),
    ("us_fl_oz", part_of(exactly(VOLUME, US_GALLON, 12), 128)),
    ("uk_gal uk_gallon imperial_gallon", exactly(VOLUME, UK_GALLON, 8)),
    ("uk_pint imperial_pint", part_of(exactly(VOLUME, UK_GALLON, 8), 8)),
    ("uk_fl_oz", part_of(exactly(VOLUME, UK_GALLON, 8), 160)),
    ("gal gallon", doubtful(VOLUME, "`US gal` or `UK gal`")),
    ("pt pint", doubtful(VOLUME, "`US pint` or `UK pint`")),
    ("fl_oz", doubtful(VOLUME, "`US fl oz` or `UK fl oz`")),
    ("ns nanosecond", exactly(TIME, 1, 9)),
    ("µs μs microsecond", exactly(TIME, 1, 6)),
    ("ms millisecond", exactly(TIME, 1, 3)),
    ("s sec second", exactly(TIME, 1, 0)),
    ("min minute", exactly(TIME, 60, 0)),
    ("h hr hour", exactly(TIME, 3600, 0)),
    ("d day", exactly(TIME, 86_400, 0)),
    ("wk week", exactly(TIME, 604_800, 0)),
    ("month yr year", doubtful(TIME, "days")),
    ("kph kmh", Unit::new([0, 1, -1, 0], Fraction(5, 18))),
    ("mph", exactly([0, 1, -1, 0], 44_704, 5)),
    ("kn knot", Unit::new([0, 1, -1, 0], Fraction(463, 900))),
    ("K kelvin", scale(Fraction(1, 1), 0)),
    ("C °C ºC ℃ degC celsius degrees_celsius degrees_c", scale(Fraction(1, 1), 27_315)),
    ("F °F ºF ℉ degF fahrenheit degrees_fahrenheit degrees_f", scale(Fraction(5, 9), 45_967)),
    ("% percent pct", exactly(RATIO, 1, 2)),
    ("‰ permille", exactly(RATIO, 1, 3)),
    ("ppm", exactly(RATIO, 1, 6)),
    ("ppb", exactly(RATIO, 1, 9)),
    ("fraction", exactly(RATIO, 1, 0)),
];
