// The table in which columns are given their meaning.

import { h } from "../dom.js";
import { counted, exact, words } from "../format.js";
import { badge, choice, field, form, openDialog, prose, quiet, row } from "../parts.js";
import { table } from "../table.js";
import { standsFor } from "./column-sets.js";

/** @import { ColumnSet } from "./column-sets.js" */
/** @typedef {(set: ColumnSet, change: Partial<ColumnMapping>) => Promise<void>} OnChange */
/** @typedef {(string | [string, string])[]} Options */

const ANOTHER_UNIT = "…";
const ROLES = Object.entries({
  measure: "Measure",
  dimension: "Dimension",
  date: "Date or year",
  ignore: "Ignore",
});
const DECIMALS = Object.entries({ "": "As detected", point: "1,234.5", comma: "1.234,5" });
const DATE_ORDERS = Object.entries({ "": "As detected", day_first: "Day first", month_first: "Month first" });
const TYPES = Object.entries({ "": "As detected", text: "Text", numeric: "Numbers", date: "Dates" });
const BLANKS = Object.entries({ "": "Blanks mean…", above: "Blank: as above", none: "Blank: no value" });

/** @type {Record<string, string>} */
const WARNINGS = {
  ambiguous_type: "mixed types",
  annotation_like: "looks like notes",
  date_parse_issue: "unreadable dates",
  high_missing: "many blanks",
};

/**
 * @param {ColumnSet[]} sets
 * @param {Catalog} catalog
 * @param {OnChange} onChange
 */
export function columnTable(sets, catalog, onChange) {
  /**
   * @param {ColumnSet} set
   * @param {string} label
   * @param {"semantic_role" | "canonical_measure" | "canonical_dimension" | "unit" | "type_override" | "decimal" | "date_order"} key
   * @param {Options} options
   */
  function selector(set, label, key, options) {
    const current = set[0].column[key];
    const select = choice(options, current, choose, { "aria-label": `${label} of ${nameOf(set)}` });
    /** @param {string} value */
    function choose(value) {
      if (value !== ANOTHER_UNIT) return onChange(set, { [key]: value || null });
      select.value = current ?? "";
      return askForUnit((unit) => onChange(set, { unit }));
    }
    return select;
  }

  /** @param {ColumnSet} set */
  function meaning(set) {
    const { semantic_role, measure_from } = set[0].column;
    /** @type {(items: {name: string}[]) => Options} */
    const options = (items) => [
      ["", measure_from ? `Named in ${measure_from}` : "Its own name"],
      ...items.map(({ name }) => /** @type {[string, string]} */ ([name, words(name)])),
    ];
    if (semantic_role === "dimension") {
      return selector(set, "Meaning", "canonical_dimension", options(catalog.dimensions));
    }
    return (
      semantic_role === "measure" && selector(set, "Meaning", "canonical_measure", options(catalog.measures))
    );
  }

  /** @param {ColumnSet} set */
  function unit(set) {
    const { semantic_role, canonical_measure, unit, unit_from, target_unit } = set[0].column;
    if (semantic_role !== "measure") return null;
    const measure = catalog.measures.find(({ name }) => name === canonical_measure);
    const units = new Set([measure?.unit, ...(measure?.units ?? []), unit].flatMap((name) => name ?? []));
    /** @type {Options} */
    const options = [
      ["", unit_from ? `From ${unit_from}` : "Not known"],
      ...units,
      [ANOTHER_UNIT, "Another…"],
    ];
    const target = target_unit ?? measure?.unit;
    return [selector(set, "Unit", "unit", options), target && h("span", { class: "quiet" }, ` → ${target}`)];
  }

  /** @param {ColumnSet} set */
  function reading(set) {
    const { semantic_role } = set[0].column;
    if (semantic_role === "measure") return selector(set, "Decimal mark", "decimal", DECIMALS);
    if (semantic_role === "date") return selector(set, "Date order", "date_order", DATE_ORDERS);
    return semantic_role === "dimension" && selector(set, "Type", "type_override", TYPES);
  }

  /** @param {ColumnSet} set */
  function blanks(set) {
    const { fill_down, fill_basis } = set[0].column;
    const isOpen = fill_basis === "undecided";
    if (!fill_down && !isOpen && fill_basis !== "edit") return null;
    const choose = (/** @type {string} */ value) => onChange(set, { fill_down: value === "above" });
    const current = isOpen ? "" : fill_down ? "above" : "none";
    return choice(BLANKS.slice(isOpen ? 0 : 1), current, choose, {
      "aria-label": `Blank cells of ${nameOf(set)}`,
    });
  }

  return table("Columns", sets, [
    ["Column", description],
    ["Role", (set) => selector(set, "Role", "semantic_role", ROLES)],
    ["Means", meaning],
    ["Unit", unit, "unbroken"],
    ["Read", (set) => [reading(set), blanks(set)]],
  ]);
}

/** @param {ColumnSet} set */
function namesIn(set) {
  return [...new Set(set.map(({ column }) => column.column))];
}

/** @param {ColumnSet} set */
function nameOf(set) {
  const [first, ...others] = namesIn(set);
  return others.length ? `${first} … ${others.at(-1)}` : first;
}

/** @param {ColumnSet} set */
function description(set) {
  const [{ block, column }] = set;
  const samples = [...new Set(block.sample_rows.flatMap((sample) => sample[column.column] ?? []))].slice(
    0,
    3,
  );
  const warnings = new Set(set.flatMap((member) => member.column.warnings));
  const count = namesIn(set).length;
  const stands =
    standsFor(column) &&
    (count > 1
      ? `${counted(count, "column")}, the first for ${standsFor(column)}`
      : `For ${standsFor(column)}`);
  return h(
    "div",
    { class: "column-name" },
    row(
      h("strong", {}, nameOf(set)),
      [...warnings].map((code) => badge("warn", WARNINGS[code] ?? words(code))),
    ),
    h("p", { class: "quiet small samples" }, samples.map(exact).join(" · ")),
    stands && quiet(stands),
    [column.doubt, nextStep(column)].map((text) => text && h("p", { class: "small doubt" }, prose(text))),
  );
}

/** @param {ColumnMapping} column */
function nextStep(column) {
  const { semantic_role, canonical_measure, measure_from, unit, unit_from, year, date } = column;
  if (column.fill_basis === "undecided") return "Choose what its blank cells mean.";
  if (semantic_role !== "measure" || measure_from) return null;
  if (!canonical_measure) return (year || date) && "Choose what these numbers measure.";
  return !unit && !unit_from && "Choose its unit, or averages will leave it out.";
}

/** @param {(unit: string) => Promise<void>} use */
function askForUnit(use) {
  const unit = h("input", { required: true, autofocus: true, placeholder: "lb/acre" });
  /** @returns {Promise<void>} */
  const submit = () => {
    dialog.close();
    return use(unit.value.trim());
  };
  const dialog = openDialog(
    "Another unit",
    form("Use it", submit, field("The unit that the file uses", unit)),
    "narrow",
  );
}
