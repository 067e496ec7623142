// A window onto a sheet as it was uploaded. Only the cells in the window are ever fetched.

import { ApiError, get, path, withQuery } from "../api.js";
import { fill, h } from "../dom.js";
import { rounded } from "../format.js";
import { action, errorNotice, row, stack } from "../parts.js";
import { scroller } from "../table.js";
import { holds, parseArea } from "./address.js";

const ROWS = 100;
const COLUMNS = 40;
/** How many rows above a wanted cell stay in view. */
const LEAD = 20;

/**
 * @param {object} options
 * @param {string} options.uploadId
 * @param {{sheet: string | null} | {sheet_index: number}} options.sheet
 * @param {(row: number, column: number) => string} options.classOf
 * @param {(address: string) => void} [options.onPick]
 * @param {Area | null} [options.start] The cell to bring into view.
 */
export async function sheetGrid({ uploadId, sheet, classOf, onPick, start }) {
  const [table, problem] = [h("table", { class: "sheet" }), stack()];
  const position = h("span", { class: "quiet small", role: "status" });
  const frame = scroller("Cells of the sheet", table);
  let at = { row: 1, column: 1 };
  const move = (/** @type {string} */ label, /** @type {number} */ rows, /** @type {number} */ columns) =>
    action(label, problem, () => show(at.row + rows, at.column + columns));
  const [up, down] = [move("Rows above", -ROWS, 0), move("Rows below", ROWS, 0)];
  const [left, right] = [move("Columns left", 0, -COLUMNS), move("Columns right", 0, COLUMNS)];

  /**
   * @param {number} firstRow
   * @param {number} firstColumn
   */
  async function show(firstRow, firstColumn) {
    const wanted = { row: Math.max(firstRow, 1), column: Math.max(firstColumn, 1) };
    /** @type {CellWindow} */
    const cells = await get(
      withQuery(path`/uploads/${uploadId}/cells`, { ...sheet, ...wanted, rows: ROWS, columns: COLUMNS }),
    );
    at = wanted;
    fill(table, drawCells(cells, classOf));
    frame.scrollTo(0, 0);
    const lastRow = Math.min(at.row + ROWS - 1, cells.row_count);
    fill(
      position,
      `Rows ${rounded(Math.min(at.row, lastRow))}–${rounded(lastRow)} of ${rounded(cells.row_count)}`,
    );
    [up.disabled, down.disabled] = [at.row === 1, lastRow >= cells.row_count];
    [left.disabled, right.disabled] = [at.column === 1, at.column + COLUMNS > cells.column_count];
    up.hidden = down.hidden = up.disabled && down.disabled;
    left.hidden = right.hidden = left.disabled && right.disabled;
    jump.hidden = up.hidden && left.hidden;
  }

  /** @param {Area} cell */
  async function reveal({ top, left: column }) {
    await show(top > ROWS ? top - LEAD : 1, column > COLUMNS ? column - LEAD / 2 : 1);
    const found = table.tBodies[0]?.rows[top - at.row]?.cells[column - at.column + 1];
    // The first time, the grid has no size until it is on the page.
    const once = new ResizeObserver(() => {
      if (!frame.clientWidth) return;
      if (found) {
        frame.scrollTo(found.offsetLeft - frame.clientWidth / 2, found.offsetTop - frame.clientHeight / 2);
      }
      once.disconnect();
    });
    once.observe(frame);
  }

  const address = h("input", {
    "aria-label": "Go to cell",
    placeholder: "Go to cell",
    size: 9,
    required: true,
  });
  const jump = h("form", {}, address);
  jump.addEventListener("submit", (event) => {
    event.preventDefault();
    const cell = parseArea(address.value);
    const wrong = new ApiError({
      code: "invalid_request",
      message: "That is not a cell's address.",
      hint: "Write one such as C7.",
    });
    fill(problem);
    (cell ? reveal(cell) : Promise.reject(wrong)).catch((error) => fill(problem, errorNotice(error)));
  });
  table.addEventListener(
    "click",
    ({ target }) => target instanceof HTMLElement && target.dataset.cell && onPick?.(target.dataset.cell),
  );
  await (start ? reveal(start) : show(1, 1));
  const element = stack(
    frame,
    problem,
    h("div", { class: "row spread" }, position, row(up, down, left, right, jump)),
  );
  return { element, reveal, redraw: () => show(at.row, at.column) };
}

/**
 * @param {CellWindow} cells
 * @param {(row: number, column: number) => string} classOf
 */
function drawCells({ row: firstRow, column: firstColumn, letters, rows, merges }, classOf) {
  const merged = merges.flatMap((range) => parseArea(range) ?? []);
  const body = rows.map((cells, rowOffset) => {
    const number = firstRow + rowOffset;
    const mergedHere = merged.filter(({ top, bottom }) => number >= top && number <= bottom);
    const drawn = letters.map((letter, offset) => {
      const [cell, column] = [cells[offset], firstColumn + offset];
      const merge = mergedHere.find((area) => holds(area, number, column));
      const classes = [
        classOf(number, column),
        cell?.type === "number" && "number",
        merge && column < merge.right && "joins-right",
        merge && number < merge.bottom && "joins-below",
      ];
      return h(
        "td",
        { class: classes.filter(Boolean).join(" "), "data-cell": letter + number, title: cell?.text },
        cell?.text,
      );
    });
    return h("tr", {}, h("th", { scope: "row" }, number), drawn);
  });
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, h("span", { class: "unseen" }, "Row")),
    letters.map((letter) => h("th", { scope: "col" }, letter)),
  );
  return [h("thead", {}, head), h("tbody", {}, body)];
}
