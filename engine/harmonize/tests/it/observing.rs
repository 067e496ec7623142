//! From headers to observations, with the catalogs that Quern ships.

use proptest::prelude::*;
use proptest::test_runner::{TestRng, TestRunner};
use quern_config::catalogs::CatalogSettings;
use quern_config::yaml;
use quern_core::{Error, ErrorCode, Result};
use quern_harmonize::catalogs::Vocabulary;
use quern_harmonize::mapping::{Edits, Mapping, Preview};
use quern_harmonize::observations::{Harmonized, Observation, observe};
use quern_sheets::{ReadLimits, Workbook};
use quern_testkit::workbooks::{doubled, formatted, xlsx};
use serde_json::{Value as Json, json};

const TRIALS: &str = include_str!("../../../../config/catalogs/field_trials.yaml");
const WATER: &str = include_str!("../../../../config/catalogs/water_quality.yaml");

/// Stands in for the converter plugin.
fn few_units(values: &[f64], from: &str, to: &str) -> Result<Vec<f64>> {
    let factor = match (from, to) {
        ("t/ha" | "Mg ha-1", "kg/ha") => 1000.0,
        ("dt/ha", "kg/ha") | ("m", "cm") => 100.0,
        ("mm", "cm") => 0.1,
        ("µg/L", "mg/L") => 0.001,
        _ => return Err(Error::new(ErrorCode::InvalidRequest, format!("`{from}` is not `{to}`"))),
    };
    Ok(values.iter().map(|value| value * factor).collect())
}

fn catalog_in(text: &str) -> CatalogSettings {
    let file: Json = yaml::from_text(text, "catalog").unwrap();
    serde_json::from_value(file["catalogs"].as_object().unwrap().values().next().unwrap().clone()).unwrap()
}

fn read(bytes: Vec<u8>) -> Result<Workbook> {
    Workbook::read("file", bytes, &Default::default(), ReadLimits::default())
}

fn harmonized(catalog: &str, bytes: Vec<u8>, edits: Json) -> Result<Harmonized> {
    let catalog = catalog_in(catalog);
    let (vocabulary, workbook) = (Vocabulary::new(&catalog, &few_units), read(bytes)?);
    let mapping = Mapping::default().edited(
        &serde_json::from_value::<Edits>(edits).unwrap(),
        &workbook,
        &vocabulary,
    )?;
    observe(&workbook, &mapping, &vocabulary, ReadLimits::default())
}

fn observed(catalog: &str, drawing: &str, edits: Json) -> Result<Vec<String>> {
    Ok(harmonized(catalog, xlsx(drawing), edits)?.observations.iter().map(described).collect())
}

fn described(observation: &Observation) -> String {
    let about = &observation.circumstances;
    let mut parts = vec![observation.cell()];
    parts.extend(about.date.map(|date| date.to_string()).or(about.year.map(|year| year.to_string())));
    parts.extend(
        about.dimensions.iter().chain(&about.other_dimensions).map(|(name, value)| format!("{name}={value}")),
    );
    parts.push(observation.variable.to_string());
    parts.extend(observation.normalized_value.map(|value| value.to_string()));
    parts.extend(observation.quality_flags().map(|flag| flag.as_str().to_owned()));
    parts.join(" ")
}

fn trial(drawing: &str) -> Vec<String> {
    observed(TRIALS, drawing, json!({})).unwrap()
}

#[test]
fn a_header_gives_its_measure_and_unit() {
    let cases = [
        ("yield_kg_ha", "yield 2"),
        ("yield_t/ha", "yield 2000"),
        ("Yield (t/ha)", "yield 2000"),
        ("YIELD [T/HA]", "yield 2000"),
        ("Grain yield, dt/ha", "yield 200"),
        ("Yield t/ha at 14% moisture", "yield 2000"),
        ("Yield (Mg ha–1)", "yield 2000"),
        ("Termés (t/ha)", "yield 2000"),
        ("Dry yield (t/ha)", "yield 2000"),
        ("moisture_pct", "moisture 2"),
        ("Moisture %", "moisture 2"),
        ("Harvest moisture (%)", "moisture 2"),
        ("PlantHeight (m)", "plant_height 200"),
        ("plant_height_cm", "plant_height 2"),
        ("height in mm", "plant_height 0.2"),
        ("Yield", "yield missing_unit"),
        ("Yield (kg/plot)", "yield missing_unit"),
        ("yield_kg_parc", "yield missing_unit"),
        ("Straw yield (t/ha)", "Straw yield (t/ha)"),
        ("Yield SD (t/ha)", "Yield SD (t/ha)"),
        ("Soil moisture (%)", "Soil moisture (%)"),
    ];
    let found = cases.map(|(header, _)| {
        trial(&format!("date|plot|{header}\n2024-07-01|P1|2"))
            .join(";")
            .replace("C2 2024-07-01 plot_id=P1 ", "")
    });
    let wrong: Vec<_> = cases.iter().zip(found).filter(|((_, expected), found)| expected != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn wide_tables_are_unpivoted() {
    assert_eq!(
        trial("Yield (t/ha)\ncultivar|2022|2023\nApex|5.5|6"),
        ["B3 2022 variety=Apex yield 5500", "C3 2023 variety=Apex yield 6000"]
    );
    assert_eq!(
        trial("variety|Yield 2022 (t/ha)|Yield 2023 (t/ha)\nApex|5.5|6"),
        ["B2 2022 variety=Apex yield 5500", "C2 2023 variety=Apex yield 6000"]
    );
    assert_eq!(
        trial("Yield in t/ha, 2021\nfajta|n_0_a|n_40_b\nApex|3|4"),
        [
            "B3 2021 variety=Apex treatment=n_0 replicate=a yield 3000",
            "C3 2021 variety=Apex treatment=n_40 replicate=b yield 4000"
        ]
    );
    assert_eq!(
        trial("Yield (t/ha) by variety, 2021\nsite|Apex|Nova\nHill|3|4"),
        ["B3 2021 location=Hill variety=Apex yield 3000", "C3 2021 location=Hill variety=Nova yield 4000"]
    );
    assert_eq!(
        trial("year|variety|Yield (t/ha)|<\n^|^|Rep 1|Rep 2\n2021|Apex|3|4"),
        ["C3 2021 variety=Apex replicate=1 yield 3000", "D3 2021 variety=Apex replicate=2 yield 4000"]
    );
}

#[test]
fn units_may_stand_in_a_column_a_row_or_a_cell() {
    assert_eq!(
        trial("year|plot|trait|value|unit\n2021|1|yield|5|t/ha\n2021|1|height|0.8|m"),
        ["D2 2021 plot_id=1 yield 5000", "D3 2021 plot_id=1 plant_height 80"]
    );
    assert_eq!(trial("year|plot|yield\n||t/ha\n2021|1|5"), ["C3 2021 plot_id=1 yield 5000"]);
    assert_eq!(
        trial("year|plot|yield (kg/ha)\n2021|1|5000\n2021|2|6 t/ha"),
        ["C2 2021 plot_id=1 yield 5000", "C3 2021 plot_id=2 yield 6000"]
    );
    assert_eq!(trial("year|plot|moisture\n2021|1|14.1%"), ["C2 2021 plot_id=1 moisture 14.1"]);
}

#[test]
fn titles_sparse_labels_and_totals_are_understood() {
    let found = trial("Site: Hill, 2020\nvariety|rep|yield_t_ha\nApex|1|3\n|2|4\nNova|1|5\n|2|6\nMean||4.5");
    assert_eq!(
        (found.len(), found[3].as_str()),
        (4, "C6 2020 location=Hill variety=Nova replicate=2 yield 6000")
    );
    assert_eq!(
        trial("year|variety|yield_t_ha\n2020|Apex|3\n2020|Nova|4\n\nSummary\nvariety|Mean yield\nApex|3")
            .len(),
        2
    );
}

#[test]
fn blanks_that_the_layout_does_not_explain_are_asked_about() {
    let plots = "year|plot|variety|treatment|yield_t_ha\n2017|1|Apex|Spray|8\n2017|2|Apex||6\n2017|3|Nova|Spray|7\n2017|4|Nova||5";
    let treated = |edits| {
        observed(TRIALS, plots, edits).map(|found| found.iter().filter(|row| row.contains("Spray")).count())
    };
    let error = treated(json!({})).unwrap_err();
    assert!(error.message.contains("`treatment`") && error.message.contains("D3"), "{error}");
    assert!(error.hint.unwrap().contains("`fill_down`"));
    let mut edit =
        json!({"column": "treatment", "semantic_role": "dimension", "canonical_dimension": "treatment"});
    assert!(treated(json!({"columns": [edit]})).is_err());
    for (fills, expected) in [(true, 4), (false, 2)] {
        edit["fill_down"] = json!(fills);
        assert_eq!(treated(json!({"columns": [edit]})), Ok(expected));
    }
}

#[test]
fn a_doubt_stops_an_import_unless_its_column_is_ignored() {
    let imported =
        |columns| harmonized(TRIALS, doubled([""; 3]), json!({"year_override": 2020, "columns": columns}));
    assert!(imported(json!([])).unwrap_err().message.contains("the first in C2"));
    assert_eq!(imported(json!([{"column": "b", "semantic_role": "ignore"}])).unwrap().observations.len(), 3);
    let error = observed(TRIALS, "date|plot|yield_t_ha\n01/02/2024|1|3", json!({})).unwrap_err();
    assert!(error.hint.unwrap().contains("date_order"));
}

#[test]
fn a_duration_is_a_measure_in_seconds() {
    let found = harmonized(TRIALS, formatted("Soaked", &[(1.25, "[h]:mm")]), json!({})).unwrap().observations;
    assert_eq!((found[0].value, found[0].unit.as_deref()), (Some(108_000.0), Some("s")));
}

#[test]
fn a_small_value_keeps_its_digits() {
    assert_eq!(
        observed(WATER, "Sampled|Site|NO3 (µg/L)\n2024-03-01|S1|0.0004", json!({})).unwrap(),
        ["C2 2024-03-01 station=S1 nitrate 0.0000004"]
    );
}

#[test]
fn each_part_of_a_sheet_keeps_its_own_site_and_year() {
    let titled = trial("2020\nSite: Hill\nvariety|yield_t_ha\nApex|3\nNova|4\nSite: Vale\nApex|5\nNova|6");
    assert_eq!(titled[0], "B4 2020 location=Hill variety=Apex yield 3000");
    assert_eq!(titled[2], "B7 2020 location=Vale variety=Apex yield 5000");
    let in_sections =
        trial("2020\nvariety|yield_t_ha|Notes\nSite: Hill\nApex|3|ok\nNova|4\nSite: Vale\nApex|5\nNova|6");
    assert_eq!(in_sections[0], "B4 2020 variety=Apex location=Hill yield 3000");
    assert_eq!(in_sections[2], "B7 2020 variety=Apex location=Vale yield 5000");
}

#[test]
fn a_date_column_of_day_numbers_is_read_as_dates() {
    assert_eq!(trial("date|plot|yield_t_ha\n45474|1|3"), ["C2 2024-07-01 plot_id=1 yield 3000"]);
}

#[test]
fn each_flag_marks_its_row_and_no_row_is_dropped() {
    let rows = "date|plot|yield_t_ha\n2024-07-01|P1|25\n2024-07-01|P2|25.001\n2024-07-01|P3|lost\n2024-07-01||4\nsoon|P5|4\n2024-07-01|P6|4\n2024-07-01|P6|5";
    let expected = [
        "C2 2024-07-01 plot_id=P1 yield 25000",
        "C3 2024-07-01 plot_id=P2 yield 25001 outlier_candidate",
        "C4 2024-07-01 plot_id=P3 yield missing_measure_value",
        "C5 2024-07-01 yield 4000 missing_required_dimension",
        "C6 plot_id=P5 yield 4000 missing_observation_date",
        "C7 2024-07-01 plot_id=P6 yield 4000 duplicate_candidate",
        "C8 2024-07-01 plot_id=P6 yield 5000 duplicate_candidate",
    ];
    assert_eq!(trial(rows), expected);
}

#[test]
fn edits_are_applied_or_refused_with_their_cause() {
    let edited = |edits| observed(TRIALS, "who|mass\nApex|3", edits);
    let columns = json!([
        {"block_id": "S1_B1", "column": "who", "semantic_role": "dimension", "canonical_dimension": "variety"},
        {"column": "mass", "semantic_role": "measure", "canonical_measure": "yield", "unit": "t_ha"},
    ]);
    assert_eq!(
        edited(json!({"columns": columns, "year_override": 2020})).unwrap(),
        ["B2 2020 variety=Apex yield 3000"]
    );
    let refusals = [
        (json!({}), "no date column"),
        (json!({"year_override": 20}), "not a year"),
        (
            json!({"columns": [{"column": "mass", "semantic_role": "measure", "canonical_measure": "yield", "unit": "cm"}]}),
            "does not fit `yield`",
        ),
        (
            json!({"columns": [{"column": "mass", "semantic_role": "dimension", "unit": "cm"}]}),
            "belongs to the role `measure`",
        ),
        (
            json!({"columns": [{"column": "mass", "semantic_role": "measure", "canonical_measure": "yeld"}]}),
            "no measure `yeld`",
        ),
        (json!({"columns": [{"column": "mas", "semantic_role": "ignore"}]}), "no column `mas`"),
        (json!({"blocks": [{"block_id": "S1_B1", "skip": true}]}), "nothing to import"),
    ];
    for (edits, expected) in refusals {
        let error = edited(edits).unwrap_err();
        assert!(error.message.contains(expected), "{error}");
    }
}

#[test]
fn another_catalog_brings_its_own_names_and_rules() {
    assert_eq!(
        observed(
            WATER,
            "Sampled|Site|Where|NO3 (µg/L)\n2024-03-01|S1|top|2500\n2024-03-01||bed|900",
            json!({})
        )
        .unwrap(),
        [
            "D2 2024-03-01 station=S1 layer=surface nitrate 2.5",
            "D3 2024-03-01 layer=bottom nitrate 0.9 missing_required_dimension"
        ]
    );
}

#[test]
fn a_unit_in_a_cell_or_its_format_is_converted_without_a_false_alarm() {
    let imported = |bytes| {
        let found = harmonized(TRIALS, bytes, json!({})).unwrap();
        let values: Vec<f64> = found.observations.iter().filter_map(|one| one.normalized_value).collect();
        (values, found.warnings.into_iter().map(|warning| warning.message).collect::<String>())
    };
    assert_eq!(
        imported(formatted("Height (cm)", &[(90.0, "0"), (1.1, "0.0\" m\"")])),
        (
            vec![90.0, 110.0],
            "S1_B1: column `Height (cm)`: cells that show `m` were read in that unit, not in `cm`".to_owned()
        )
    );
    assert_eq!(
        imported(xlsx("date|plot|Yield\n2024-07-01|P1|8.2 t/ha\n2024-07-01|P2|7900 kg/ha")),
        (vec![8200.0, 7900.0], String::new())
    );
}

#[test]
fn any_sheet_has_a_preview_that_survives_being_stored() {
    let cells = [
        "",
        "",
        "1",
        "2020",
        "2021",
        "3.5",
        "plot",
        "yield",
        "Total",
        "Site: x",
        "2024-01-02",
        "NA",
        "kg/ha",
    ];
    let sheets =
        prop::collection::vec(prop::collection::vec(prop::sample::select(cells.to_vec()), 0..8), 1..16);
    let catalog = catalog_in(TRIALS);
    let vocabulary = Vocabulary::new(&catalog, &few_units);
    let check = |rows: Vec<Vec<&str>>| {
        let text: String = rows.iter().map(|row| row.join("\t") + "\n").collect();
        let Ok(workbook) = read(text.into_bytes()) else { return Ok(()) };
        let stored =
            json!(Mapping::default().suggested(&workbook, &vocabulary).preview(&workbook, &vocabulary, true));
        let opened: Preview = serde_json::from_str(&stored.to_string()).unwrap();
        prop_assert_eq!(opened.blocks.len(), workbook.blocks().len());
        prop_assert_eq!(json!(opened), stored);
        Ok(())
    };
    let settings = ProptestConfig { cases: 400, failure_persistence: None, ..ProptestConfig::default() };
    let seed = TestRng::deterministic_rng(settings.rng_algorithm);
    TestRunner::new_with_rng(settings, seed).run(&sheets, check).unwrap();
}
