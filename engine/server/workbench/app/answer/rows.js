// A result's rows: a page at a time, sorted by any column, and exported.

import { download, get, path, withQuery } from "../api.js";
import { fill, h } from "../dom.js";
import { exact, isNumeric, rounded } from "../format.js";
import { action, disclosure, code, quiet, row, stack } from "../parts.js";
import { paged, scroller } from "../table.js";

const PAGE = 50;
const LONGEST_CELL = 240;
const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {Answer} answer */
export async function resultTable(answer) {
  const body = h("tbody");
  const sortNote = stack();
  const rowsAt = answer.truncated ? remoteRows(answer) : null;
  let rows = answer.rows;
  let isSorted = false;

  const headers = answer.columns.map(({ name, type }, index) => {
    const header = h("th", { scope: "col", class: isNumeric(type) && "number", title: type });
    const sort = () => {
      const direction = header.ariaSort === "ascending" ? "descending" : "ascending";
      headers.forEach((other) => (other.ariaSort = other === header ? direction : null));
      rows = answer.rows.toSorted((one, other) =>
        compare(one[index], other[index], isNumeric(type), direction === "ascending"),
      );
      isSorted = true;
      fill(
        sortNote,
        answer.truncated &&
          quiet(
            `Only the first ${rounded(rows.length)} rows are sorted. To sort them all, ask for an order.`,
          ),
      );
      return pages.show(0);
    };
    return fill(header, h("button", { class: "textual", click: sort }, name));
  });
  const grid = scroller("Result", h("table", {}, h("thead", {}, h("tr", {}, headers)), body));

  /** @param {number} offset */
  async function draw(offset) {
    const { found, total } =
      rowsAt && !isSorted
        ? await rowsAt(offset)
        : { found: rows.slice(offset, offset + PAGE), total: rows.length };
    fill(
      body,
      found.map((cells) =>
        h(
          "tr",
          {},
          answer.columns.map(({ type }, index) => cell(cells[index], isNumeric(type))),
        ),
      ),
    );
    grid.scrollTop = 0;
    return { content: grid, total };
  }
  const pages = await paged({ size: PAGE, draw });
  return stack(pages.element, sortNote);
}

/** @param {Answer} answer */
export function exportButtons({ trace_id }) {
  const problem = stack();
  const save = (/** @type {string} */ format) =>
    download(withQuery(path`/results/${trace_id}`, { format }), `result.${format}`);
  const formats = Object.entries({ csv: "CSV", jsonl: "JSON Lines", parquet: "Parquet" });
  const buttons = formats.map(([format, name]) =>
    action(name, problem, () => save(format), { class: "textual", "aria-label": `Export as ${name}` }),
  );
  return stack(row(h("span", { class: "quiet" }, "Export"), buttons), problem);
}

/**
 * The first page is the answer's own. All later ones come from one reading that the server keeps.
 * @param {Answer} answer
 */
function remoteRows(answer) {
  /** @type {ResultPage[]} */
  const fetched = [];
  return async (/** @type {number} */ offset) => {
    if (offset === 0 && !fetched.length && answer.rows.length >= PAGE) {
      return { found: answer.rows.slice(0, PAGE), total: null };
    }
    let last = fetched.at(-1);
    while (!last || (last.next_cursor && last.offset + last.rows.length < offset + PAGE)) {
      last = /** @type {ResultPage} */ (
        await get(withQuery(path`/results/${answer.trace_id}`, { cursor: last?.next_cursor }))
      );
      fetched.push(last);
    }
    return {
      found: fetched.flatMap((page) => page.rows).slice(offset, offset + PAGE),
      total: last.row_count,
    };
  };
}

/**
 * @param {unknown} value
 * @param {boolean} isNumber
 */
function cell(value, isNumber) {
  if (value === null) return h("td", { class: `quiet ${isNumber ? "number" : ""}` }, "null");
  const text = exact(value);
  if (typeof value === "number" && /\.\d{7}/.test(text) && Math.abs(value) >= 0.1) {
    return h("td", { class: "number" }, h("abbr", { title: text }, value.toFixed(4)));
  }
  if (text.length > LONGEST_CELL) {
    return h(
      "td",
      {},
      disclosure(`${text.slice(0, LONGEST_CELL / 3)}…`, () => code(text)),
    );
  }
  return h("td", { class: isNumber ? "number" : text.length < 24 && "unbroken" }, text);
}

/**
 * Nulls come last either way.
 * @param {unknown} one
 * @param {unknown} other
 * @param {boolean} asNumbers
 * @param {boolean} ascending
 */
function compare(one, other, asNumbers, ascending) {
  if (one === null || other === null) return Number(one === null) - Number(other === null);
  const order = (asNumbers && Number(one) - Number(other)) || collator.compare(exact(one), exact(other));
  return ascending ? order : -order;
}
