// Chooses a chart from the shape of a result.

import { exact, isNumeric, words } from "../format.js";

const MOST_BARS = 40;
const MOST_SERIES = 6;
const TIME_TYPE = /^(DATE|TIMESTAMP)/;
const TIME_NAME = /(^|_)(year|month|quarter|week|day|hour)(_of_|$)/i;
const KEY_NAME = /(^|_)(id|key|code|ref|row)$|[a-z]Id$/;

/**
 * @typedef {object} Figure
 * @property {"bar" | "line" | "scatter"} kind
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
  const all = columns.map(({ name, type }, index) => {
    const isTime = TIME_TYPE.test(type) || TIME_NAME.test(name);
    const cells = rows.map((row) => row[index]);
    return {
      name: words(name),
      cells,
      isTime,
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
  const names = split ? [...new Set(split.cells.map(label))] : [measure.name];
  if (names.length > MOST_SERIES || (!axis.isTime && labels.length > MOST_BARS)) return null;
  const place = (/** @type {string} */ name, /** @type {string} */ text) => JSON.stringify([name, text]);
  const values = new Map(
    rows.map((_, row) => [
      place(split ? label(split.cells[row]) : measure.name, label(axis.cells[row])),
      number(measure.cells[row]),
    ]),
  );
  if (values.size < rows.length) return null;
  const series = names.map((name) => ({
    name,
    values: labels.map((text) => values.get(place(name, text)) ?? null),
  }));
  return {
    kind: axis.isTime && labels.length > 2 ? "line" : "bar",
    across: axis.name,
    measure: measure.name,
    labels,
    series,
  };
}

/** @param {unknown} cell */
function label(cell) {
  return cell === null ? "(none)" : exact(cell).replace(/T00:00:00Z?$/, "");
}

/** @param {unknown} cell */
function number(cell) {
  return cell === null || !Number.isFinite(Number(cell)) ? null : Number(cell);
}
