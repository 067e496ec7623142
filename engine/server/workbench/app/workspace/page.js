// The Workspace: committed observations, filtered. The address holds the filters.

import { download, get, withQuery } from "../api.js";
import { h } from "../dom.js";
import { capital, counted, rounded, words } from "../format.js";
import { action, choice, empty, field, figureCard, heading, load, row, stack } from "../parts.js";
import { paged } from "../table.js";
import { getCatalogs } from "../upload/stages.js";
import { flagName, observationTable, statusCards } from "./observations.js";

const PAGE = 50;
const MOST_MEASURE_CARDS = 8;
const OBSERVATIONS = "/api/harmonized/observations";

/** @typedef {Record<string, string>} Filters */

/** @param {PageContext} context */
export async function draw({ query }) {
  const title = heading(
    "Workspace",
    "Every committed observation, in common units, with the cell that it came from.",
  );
  const nothing = empty(
    "There are no observations yet. ",
    h("a", { href: "/ui/upload" }, "Upload a spreadsheet"),
    " to start.",
  );
  const catalogs = await getCatalogs();
  const catalog = catalogs.find(({ name }) => name === query.get("catalog")) ?? catalogs[0];
  if (!catalog) return [title, nothing];
  /** @type {QueryMetadata} */
  const known = await get(withQuery("/api/harmonized/query-metadata", { catalog: catalog.name }));
  const open = (/** @type {string} */ name) => location.assign(withQuery("", { catalog: name }));
  const catalogChoice =
    catalogs.length > 1 &&
    field(
      "Kind of data",
      choice(
        catalogs.map(({ name }) => [name, words(name)]),
        catalog.name,
        open,
      ),
    );
  if (!known.available_variables.length) return [title, row(catalogChoice), nothing];

  /** @type {Filters} */
  const filters = { ...Object.fromEntries(query), catalog: catalog.name };
  const results = h("div", { class: "stack loose" });
  const refresh = () => load(results, () => drawResults({ ...filters }, catalog));
  const set = (/** @type {string} */ name, /** @type {string} */ value) => {
    filters[name] = value;
    history.replaceState(null, "", withQuery("/ui/workspace", filters));
    refresh();
  };
  const among = (
    /** @type {string} */ label,
    /** @type {string} */ name,
    /** @type {string[]} */ values,
    nameOf = (/** @type {string} */ value) => value,
  ) =>
    values.length > 0 &&
    field(
      label,
      choice(
        [["", "All"], ...values.map((value) => /** @type {[string, string]} */ ([value, nameOf(value)]))],
        filters[name],
        (value) => set(name, value),
      ),
    );
  const day = (/** @type {string} */ label, /** @type {string} */ name) => {
    const input = h("input", { type: "date", value: filters[name] });
    input.addEventListener("change", () => set(name, input.value));
    return field(label, input);
  };
  const controls = h(
    "div",
    { class: "row fields filters", role: "search", "aria-label": "Filters" },
    catalogChoice,
    among("Measure", "variable", known.available_variables, words),
    catalog.dimensions.map(({ name }) => among(capital(words(name)), name, known.dimensions[name] ?? [])),
    among("Status", "validation_status", known.available_validation_statuses),
    among("Flag", "quality_flag", known.available_quality_flags, flagName),
    day("From", "observation_date_from"),
    day("To", "observation_date_to"),
    h(
      "a",
      { class: "button", href: withQuery("/ui/workspace", { catalog: catalog.name }) },
      query.has("upload_session_id") ? "Show all files" : "Clear",
    ),
  );
  return [title, controls, refresh()];
}

/**
 * @param {Filters} filters
 * @param {Catalog} catalog
 */
async function drawResults(filters, catalog) {
  /** @type {ObservationSummary} */
  const summary = await get(withQuery("/api/harmonized/summary", filters));
  if (!summary.total) return empty("No observation passes these filters.");
  const averages = summary.variables
    .slice(0, MOST_MEASURE_CARDS)
    .map(
      ({ variable, average, normalized_unit }) =>
        average !== null &&
        figureCard(`Average ${words(variable)}`, `${rounded(average)} ${normalized_unit ?? ""}`),
    );
  const pages = await paged({
    size: PAGE,
    async draw(offset) {
      /** @type {{total: number, items: Observation[]}} */
      const { total, items } = await get(withQuery(OBSERVATIONS, { ...filters, limit: PAGE, offset }));
      return { total, content: observationTable("Observations", items, catalog) };
    },
  });
  const problem = stack();
  const exports = Object.entries({ csv: "CSV", xlsx: "Excel" }).map(([format, name]) =>
    action(`Export as ${name}`, problem, () =>
      download(withQuery(OBSERVATIONS, { ...filters, format }), `observations.${format}`),
    ),
  );
  const ask = h(
    "a",
    { class: "button", href: withQuery("/ui", { dataset: catalog.dataset }) },
    "Ask about this data",
  );
  const count = figureCard(
    "Observations",
    rounded(summary.total),
    `from ${counted(summary.uploads, "file")}`,
  );
  return [
    h("div", { class: "cards" }, count, statusCards(summary.by_status), averages),
    pages.element,
    row(ask, exports),
    problem,
  ];
}
