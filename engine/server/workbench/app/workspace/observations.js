// Observations as a table, and one of them down to its cell.

import { h } from "../dom.js";
import { capital, rounded, words } from "../format.js";
import { badge, facts, figureCard, openDialog } from "../parts.js";
import { table } from "../table.js";
import { cellsInSheet } from "../upload/source-cell.js";

/** @import { Column } from "../table.js" */

const TONES = /** @type {const} */ ({ valid: "pass", warning: "warn", invalid: "fail" });

/** @type {Record<string, string>} */
const FLAGS = {
  outlier_candidate: "outside the plausible range",
  duplicate_candidate: "may be a duplicate",
  missing_measure_value: "has no value",
  missing_required_dimension: "lacks a required dimension",
  missing_observation_date: "has no date",
  missing_unit: "has no unit",
};

/** @param {string} flag */
export function flagName(flag) {
  return FLAGS[flag] ?? words(flag);
}

/** @param {Record<string, number>} counts */
export function statusCards({ valid = 0, warning = 0, invalid = 0 }) {
  return [
    figureCard("Valid", rounded(valid)),
    figureCard("With a warning", rounded(warning), "kept and used"),
    figureCard("Invalid", rounded(invalid), "kept, but not averaged"),
  ];
}

/**
 * @param {string} label
 * @param {Observation[]} observations
 * @param {Catalog} catalog
 */
export function observationTable(label, observations, catalog) {
  const used = catalog.dimensions.filter(({ name }) => observations.some((observation) => observation[name]));
  /** @type {Column<Observation>[]} */
  const dimensions = used.map(({ name }) => [
    capital(words(name)),
    (observation) => String(observation[name] ?? ""),
    "unbroken",
  ]);
  const open = (/** @type {Observation} */ observation) =>
    h(
      "button",
      {
        class: "textual",
        "aria-label": `Details of cell ${observation.source_cell}`,
        click: () => showObservation(observation, catalog),
      },
      observation.source_cell,
    );
  return table(label, observations, [
    ["Cell", open, "unbroken"],
    ["Date", when, "unbroken"],
    ...dimensions,
    ["Measure", ({ variable }) => words(variable), "unbroken"],
    [
      "Value",
      (it) =>
        it.normalized_value === null
          ? amount(it.value, it.unit)
          : amount(it.normalized_value, it.normalized_unit),
      "number",
    ],
    ["Status", status, "unbroken"],
  ]);
}

/**
 * @param {Observation} observation
 * @param {Catalog} catalog
 */
function showObservation(observation, catalog) {
  const {
    upload_session_id: uploadId,
    source_file: file,
    source_sheet: sheet,
    source_cell: cell,
  } = observation;
  const dimensions = [
    ...catalog.dimensions.map(({ name }) => [name, observation[name]]),
    ...Object.entries(observation.dimensions_json ?? {}),
  ];
  const details = facts([
    ["As written", amount(observation.value, observation.unit)],
    ["Normalised", amount(observation.normalized_value, observation.normalized_unit)],
    ["Date", when(observation)],
    ...dimensions.map(
      ([name, value]) =>
        /** @type {[string, string]} */ ([capital(words(String(name))), String(value ?? "")]),
    ),
    ["Status", status(observation)],
    ["From", `${file}, column ${observation.source_column}`],
  ]);
  openDialog(`${capital(words(observation.variable))} in cell ${cell}`, [
    details,
    cellsInSheet({ uploadId, file, sheet, cells: [cell] }),
  ]);
}

/** @param {Observation} observation */
function when({ observation_date, observation_year }) {
  return observation_date ?? observation_year;
}

/** @param {Observation} observation */
function status({ validation_status, quality_flags }) {
  return [
    badge(TONES[validation_status], validation_status),
    h("span", { class: "quiet small" }, ` ${quality_flags.map(flagName).join("; ")}`),
  ];
}

/**
 * @param {number | null} value
 * @param {string | null} unit
 */
function amount(value, unit) {
  return value === null
    ? ""
    : `${value.toLocaleString("en", { maximumFractionDigits: 6 })} ${unit ?? ""}`.trim();
}
