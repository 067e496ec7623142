// The Data page: sources and their health, tables, and links.

import { get, path } from "../api.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import {
  badge,
  disclosure,
  empty,
  failureNotice,
  field,
  heading,
  load,
  prose,
  quiet,
  row,
  section,
  stack,
} from "../parts.js";
import { paged, table } from "../table.js";
import { linkSection } from "./links.js";
import { tableProfile } from "./profile.js";

const PAGE = 25;

/** @param {PageContext} context */
export async function draw({ dataset }) {
  /** @type {DatasetDescription} */
  const described = await get(path`/datasets/${dataset}`);
  const defined = Object.entries({ ...described.metrics, ...described.terms });
  const definitions = table("Metrics and terms", defined, [
    ["Name", ([name]) => name],
    ["Means", ([, sql]) => h("code", {}, sql)],
  ]);
  return [
    heading("Data", described.description),
    section(
      "Sources",
      load(stack(), () => sourceCards(dataset), "Trying each source…"),
    ),
    section(
      "Tables",
      described.unavailable.map((failure) => failureNotice(failure, "warn")),
      await tableList(dataset, described.tables),
    ),
    section(
      "Links",
      load(stack(), () => linkSection(dataset), "Measuring the links…"),
    ),
    defined.length > 0 && section("Metrics and terms", definitions),
  ];
}

/** @param {string} dataset */
async function sourceCards(dataset) {
  /** @type {{sources: Probe[]}} */
  const { sources } = await get(path`/datasets/${dataset}/sources`);
  const card = (/** @type {Probe} */ { name, kind, error, warnings }) =>
    h(
      "div",
      { class: "card stack tight" },
      h(
        "div",
        { class: "row spread" },
        h("h3", {}, name),
        error ? badge("fail", "down") : badge("pass", "up"),
      ),
      quiet(kind),
      [error?.message, error?.hint, ...warnings].map(
        (text) => text && h("p", { class: "small" }, prose(text)),
      ),
    );
  return h("div", { class: "cards" }, sources.map(card));
}

/**
 * @param {string} dataset
 * @param {TableDescription[]} tables
 */
async function tableList(dataset, tables) {
  if (!tables.length) return empty("This dataset has no tables yet.");
  const search = h("input", { type: "search" });
  /** @param {TableDescription} described */
  const item = (described) => {
    const sizes = [
      counted(described.columns.length, "column"),
      described.estimated_rows && `about ${counted(described.estimated_rows, "row")}`,
    ];
    const summary = [
      described.name,
      h("span", { class: "quiet small" }, ` · ${sizes.filter(Boolean).join(", ")}`),
    ];
    return disclosure(summary, () => tableProfile(dataset, described));
  };
  const pages = await paged({
    size: PAGE,
    noun: "Tables",
    async draw(offset) {
      const found = tables.filter(({ name }) =>
        name.toLowerCase().includes(search.value.trim().toLowerCase()),
      );
      const content = found.length
        ? h("div", { class: "card stack" }, found.slice(offset, offset + PAGE).map(item))
        : empty("No table has that in its name.");
      return { content, total: found.length };
    },
  });
  search.addEventListener("input", () => pages.show(0));
  return [tables.length > PAGE && row(field("Find a table", search)), pages.element];
}
