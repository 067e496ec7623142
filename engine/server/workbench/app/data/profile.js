// One table's columns, with what a sample says of each.

import { get, path, withQuery } from "../api.js";
import { h, svg } from "../dom.js";
import { counted, exact, percent, rounded } from "../format.js";
import { badge, quiet, row } from "../parts.js";
import { table } from "../table.js";

const MOST_BARS = 12;
const LONGEST_VALUE = 28;

/**
 * @param {string} dataset
 * @param {TableDescription} described
 */
export async function tableProfile(dataset, { name, columns, description, primary_key }) {
  /** @type {TableProfile} */
  const profile = await get(path`/datasets/${dataset}/profiles/${name}`);
  const rows = columns.map((column) => ({
    ...column,
    found: profile.columns.find((found) => found.name === column.name),
  }));
  /** @param {(typeof rows)[number]} column */
  const title = ({ name, found }) =>
    row(
      name,
      primary_key.includes(name) ? badge("pass", "key") : found?.likely_key && badge("", "unique"),
      found?.looks_like && badge("warn", `${found.looks_like}s as text`),
    );
  const sql = `SELECT * FROM ${name
    .split(".")
    .map((part) => (/^[a-z_]\w*$/i.test(part) ? part : `"${part.replaceAll('"', '""')}"`))
    .join(".")} LIMIT 100`;
  return [
    description && h("p", {}, description),
    table(`Columns of ${name}`, rows, [
      ["Column", title, "unbroken"],
      [
        "Type",
        ({ type, unit }) => [h("code", { title: type }, shortened(type)), unit && ` ${unit}`],
        "unbroken",
      ],
      ["Empty", ({ found }) => found && percent(found.nulls / Math.max(profile.sampled_rows, 1)), "number"],
      ["Distinct", ({ found }) => found && rounded(found.distinct), "number"],
      ["Spread", ({ found }) => found && histogram(found)],
      [
        "Values",
        ({ found, derived_from }) =>
          found ? values(found) : derived_from && quiet(`read from ${derived_from}`),
        "unbroken",
      ],
    ]),
    row(
      quiet(`From ${profile.complete ? "all" : "a sample of"} ${counted(profile.sampled_rows, "row")}.`),
      h("a", { class: "small", href: withQuery("/ui/sql", { dataset, sql }) }, "See its rows"),
    ),
  ];
}

/**
 * From least to greatest for numbers and dates, and otherwise the commonest values.
 * @param {ColumnProfile} column
 */
function histogram({ histogram, frequent }) {
  const counts = histogram.length ? histogram : frequent.slice(0, MOST_BARS).map(({ count }) => count);
  const tallest = Math.max(...counts);
  if (tallest < 2) return null;
  const bars = counts.map((count, index) => {
    const height = count && Math.max((20 * count) / tallest, 1);
    return svg("rect", { x: index * 8, y: 20 - height, width: 7, height });
  });
  const label = `${histogram.length ? "Rows in each range" : "Rows for the commonest values"}: ${counts.join(", ")}`;
  return svg(
    "svg",
    { class: "histogram", viewBox: `0 0 ${MOST_BARS * 8} 20`, role: "img", "aria-label": label },
    bars,
  );
}

/** @param {ColumnProfile} column */
function values({ histogram, min, max, frequent }) {
  if (histogram.length) return `${shortened(min)} to ${shortened(max)}`;
  const commonest = frequent.slice(0, 3).map(({ value }) => shortened(value));
  return commonest.slice(0, commonest.join("").length > 2 * LONGEST_VALUE ? 2 : 3).join(" · ");
}

/** @param {unknown} value */
function shortened(value) {
  const text = exact(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text;
}
