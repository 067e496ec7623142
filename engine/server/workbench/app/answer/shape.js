// Chooses a chart from the shape of a result.

import { exact, isNumeric, words } from "../format.js";

const MOST_BARS = 40;
const MOST_SERIES = 6;
const MOST_FIGURES = 3;
/** Beside a figure this many times its size, another would not show. */
const WIDEST_RATIO = 200;
const BREAKDOWN = "dimension,value,before,after,change";
const CHANGE_NAME = /(^|[^a-z])(change|growth)([^a-z]|$)/i;
const TIME_TYPE = /^(DATE|TIMESTAMP)/;
const TIME_NAME = /(^|_)(year|month|quarter|week|day|hour|period)(_of_|$)/i;
const KEY_NAME = /(^|_)(id|key|code|ref|row)$|[a-z]Id$/;

/**
 * @typedef {object} Figure
 * @property {"bar" | "line" | "scatter"} kind
 * @property {boolean} [isUpright] Whether bars stand on an axis of time.
 * @property {string} across The name of what runs along the axis.
 * @property {string} measure
 * @property {string[]} labels
 * @property {{name: string, values: (number | null)[]}[]} series
 */

/**
 * Null where a chart would add nothing, or would show only a part of the result.
 * @param {Pick<Answer, "columns" | "rows" | "truncated">} result
 * @returns {Figure | null}
 */
export function figureOf({ columns, rows, truncated }) {
  if (truncated || rows.length < 2) return null;
  if (columns.map(({ name }) => name).join() === BREAKDOWN) return breakdown(rows);
  const all = columns.map(({ name, type }, index) => {
    const isChange = isNumeric(type) && CHANGE_NAME.test(name);
    const isTime = TIME_TYPE.test(type) || (TIME_NAME.test(name) && !isChange);
    const cells = rows.map((row) => row[index]);
    return {
      name: words(name),
      cells,
      isTime,
      isChange,
      isMeasure: isNumeric(type) && !isTime && !KEY_NAME.test(name),
    };
  });
  const measures = all.filter((column) => column.isMeasure);
  // A column that never varies, such as a unit, tells no rows apart.
  const groups = all.filter((column) => !column.isMeasure && new Set(column.cells.map(label)).size > 1);
  groups.sort((one, other) => Number(other.isTime) - Number(one.isTime));
  const [measure, secondMeasure] = measures;
  const [axis, split] = groups;
  if (!measure || groups.length > 2) return null;
  if (!axis) {
    if (!secondMeasure || measures.length > 2) return null;
    const series = [{ name: secondMeasure.name, values: secondMeasure.cells.map(number) }];
    return {
      kind: "scatter",
      across: measure.name,
      measure: secondMeasure.name,
      labels: measure.cells.map(label),
      series,
    };
  }

  const labels = [...new Set(axis.cells.map(label))];
  if (axis.isTime && labels.every((text) => /^\d/.test(text))) {
    labels.sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  }
  const change = axis.isTime && measures.find((column) => column.isChange);
  const shown = change ? [change] : split ? [measure] : comparable(measures);
  const names = split ? [...new Set(split.cells.map(label))] : shown.map(({ name }) => name);
  if (names.length > MOST_SERIES || (!axis.isTime && labels.length > MOST_BARS)) return null;
  const place = (/** @type {string} */ name, /** @type {string} */ text) => JSON.stringify([name, text]);
  const values = new Map(
    shown.flatMap(({ name, cells }) =>
      cells.map((cell, row) => [
        place(split ? label(split.cells[row]) : name, label(axis.cells[row])),
        number(cell),
      ]),
    ),
  );
  if (values.size < rows.length * shown.length) return null;
  const series = names.map((name) => ({
    name,
    values: labels.map((text) => values.get(place(name, text)) ?? null),
  }));
  return {
    kind: axis.isTime && labels.length > 2 && !change ? "line" : "bar",
    isUpright: Boolean(change),
    across: axis.name,
    measure: new Intl.ListFormat("en-GB").format(shown.map(({ name }) => name)),
    labels,
    series,
  };
}

/**
 * "Yes" or "No" for a result that is one truth value, and otherwise null.
 * @param {Pick<Answer, "rows">} result
 */
export function verdictOf({ rows }) {
  const [cell, ...others] = rows.flat();
  if (typeof cell !== "boolean" || others.length > 0) return null;
  return cell ? "Yes" : "No";
}

/**
 * Each dimension's rows add up to the whole change, so only the first and most telling is drawn.
 * @param {Answer["rows"]} rows
 * @returns {Figure | null}
 */
function breakdown(rows) {
  const dimension = rows[0]?.[0];
  const own = rows.filter((row) => row[0] === dimension);
  if (own.length > MOST_BARS) return null;
  return {
    kind: "bar",
    across: words(label(dimension)),
    measure: "change",
    labels: own.map((row) => label(row[1])),
    series: [{ name: "change", values: own.map((row) => number(row[4])) }],
  };
}

/**
 * The first measure, and those of a few others that can share its axis.
 * @template {{cells: unknown[]}} Column
 * @param {Column[]} measures
 */
function comparable(measures) {
  const sizes = measures.map(({ cells }) =>
    cells.map(number).reduce((/** @type {number} */ most, value) => Math.max(most, Math.abs(value ?? 0)), 0),
  );
  const [first = 0] = sizes;
  const fits = (size = 0) => Math.max(size, first) <= Math.min(size, first) * WIDEST_RATIO;
  return measures.filter((_, at) => at === 0 || (measures.length <= MOST_FIGURES && fits(sizes[at])));
}

/** @param {unknown} cell */
function label(cell) {
  return cell === null ? "(none)" : exact(cell).replace(/T00:00:00Z?$/, "");
}

/** @param {unknown} cell */
function number(cell) {
  return cell === null || !Number.isFinite(Number(cell)) ? null : Number(cell);
}
