// What an answer rests on, in plain words: its checks, assumptions and source cells.

import { h } from "../dom.js";
import { counted, percent, words } from "../format.js";
import { badge, prose, quiet } from "../parts.js";
import { showCells } from "../upload/source-cell.js";

/** @type {Record<string, string>} */
const CHECK_TITLES = {
  join_match: "Rows matched across tables",
  key_collision: "Keys stay distinct",
  fan_out: "Nothing is counted twice",
  failed_casts: "Values could be read",
  unknown_value: "Filter values exist",
  unit_mismatch: "Units agree",
  result_shape: "Shape of the result",
  truncation: "Rows left out",
  grounded: "Figures come from the data",
};
const OUTCOMES = { fail: "Failed", warn: "Warning", pass: "Passed" };
const MOST_CELLS_NAMED = 6;

/** @param {Answer} answer */
export function grounds({ checks, assumptions, sources, confidence, status }) {
  const worstFirst = Object.keys(OUTCOMES).flatMap((outcome) =>
    checks.filter((check) => check.outcome === outcome),
  );
  const tone = confidence >= 0.8 ? "pass" : confidence >= 0.5 ? "warn" : "fail";
  return h(
    "div",
    { class: "grounds stack" },
    status === "answered" &&
      h("div", { class: "row spread" }, h("h3", {}, "Confidence"), badge(tone, percent(confidence))),
    list("Checks", worstFirst.map(checkItem)),
    list(
      "Assumptions",
      assumptions.map((text) => h("li", { class: "quiet small" }, prose(text))),
    ),
    list("Sources", sources.map(sourceItem)),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 */
function list(title, items) {
  return (
    items.length > 0 &&
    h("div", { class: "stack tight" }, h("h3", {}, title), h("ul", { class: "plain" }, items))
  );
}

/** @param {Check} check */
function checkItem({ name, outcome, detail, hint }) {
  const title = h(
    "p",
    { class: "small" },
    CHECK_TITLES[name] ?? words(name),
    h("span", { class: "unseen" }, `: ${OUTCOMES[outcome]}`),
  );
  return h(
    "li",
    { class: `check ${outcome}` },
    title,
    quiet(prose(detail)),
    outcome !== "pass" && hint && quiet(prose(hint)),
  );
}

/** @param {Evidence} source */
function sourceItem({ file, sheet, upload_id, cells, cell_count }) {
  const named = cells.slice(0, MOST_CELLS_NAMED).map((cell) => {
    if (!upload_id) return h("code", {}, cell);
    const open = () => showCells({ uploadId: upload_id, file, sheet, cells: [cell, ...cells] });
    return h(
      "button",
      { class: "textual", click: open, "aria-label": `Show cell ${cell} of ${sheet ?? file}` },
      cell,
    );
  });
  const more =
    cells.length > named.length && h("span", { class: "quiet" }, `of ${counted(cell_count, "cell")}`);
  return h(
    "li",
    { class: "small" },
    h("p", {}, file, sheet && sheet !== file && ` · ${sheet}`),
    h("p", { class: "row" }, named, more),
  );
}
