// Tables, and moving through their pages.

import { fill, h } from "./dom.js";
import { rounded } from "./format.js";
import { action, stack } from "./parts.js";

/** @import { Child } from "./dom.js" */

/**
 * @template Row
 * @typedef {[title: string, cell: (row: Row) => Child, style?: "number" | "unbroken"]} Column
 */

/**
 * Scrolls by keyboard too.
 * @param {string} label
 * @param {Child} content
 * @param {"whole" | ""} height
 */
export function scroller(label, content, height = "") {
  return h("div", { class: `scroller ${height}`, role: "group", "aria-label": label, tabindex: 0 }, content);
}

/**
 * @template Row
 * @param {string} label
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 */
export function table(label, rows, columns) {
  const head = columns.map(([title, , style]) => h("th", { scope: "col", class: style }, title));
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      columns.map(([, cell, style]) => h("td", { class: style }, cell(row))),
    ),
  );
  return scroller(label, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)), "whole");
}

/**
 * Shows one page at a time. The controls stay in place, so that the keyboard's focus does.
 * @param {object} paging
 * @param {number} paging.size
 * @param {number} [paging.offset] Of the first page shown.
 * @param {string} [paging.noun]
 * @param {(offset: number) => Promise<{content: Child, total: number | null}>} paging.draw A null total means that more follow.
 */
export async function paged({ size, offset = 0, noun = "Rows", draw }) {
  const [page, problem, position] = [stack(), stack(), h("span", { class: "quiet small", role: "status" })];
  const previous = action("Previous", problem, () => show(Math.max(offset - size, 0)));
  const next = action("Next", problem, () => show(offset + size));
  const controls = h("div", { class: "row spread" }, position, h("div", { class: "row" }, previous, next));
  /** @param {number} wanted */
  async function show(wanted) {
    const { content, total } = await draw(wanted);
    offset = wanted;
    const last = Math.min(offset + size, total ?? Infinity);
    fill(page, content);
    fill(
      position,
      `${noun} ${rounded(offset + 1)}–${rounded(last)}`,
      total === null ? " of more" : ` of ${rounded(total)}`,
    );
    previous.disabled = offset === 0;
    next.disabled = last === total;
    controls.hidden = previous.disabled && next.disabled;
  }
  await show(offset);
  return { element: stack(page, problem, controls), show };
}
