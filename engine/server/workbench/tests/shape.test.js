import assert from "node:assert/strict";
import { test } from "node:test";
import { figureOf, verdictOf } from "../app/answer/shape.js";
import { locate } from "../app/sql/mistake.js";
import { parseArea, rangeBetween } from "../app/upload/address.js";

function figure(header, rows, truncated = false) {
  const columns = header
    .split(", ")
    .map((column) => ({ name: column.split(" ")[0], type: column.split(" ")[1] }));
  return figureOf({ columns, rows, truncated });
}

test("the chart follows the result's shape", () => {
  const groups = [
    ["a", 1],
    ["b", 2],
  ];
  assert.equal(figure("city VARCHAR, total DOUBLE", groups).kind, "bar");
  assert.equal(
    figure("price DOUBLE, weight BIGINT", [
      [1, 2],
      [3, 4],
    ]).kind,
    "scatter",
  );
  const years = figure("shop VARCHAR, year BIGINT, total DECIMAL(9,2)", [
    ["a", 2021, "1.50"],
    ["b", 2020, "2.00"],
    ["a", 2022, null],
  ]);
  assert.deepEqual([years.kind, years.labels], ["line", ["2020", "2021", "2022"]]);
  assert.deepEqual(years.series, [
    { name: "a", values: [null, 1.5, null] },
    { name: "b", values: [2, null, null] },
  ]);
});

const MONTHS = ["2024-01-01", "2024-02-01", "2024-03-01"];
const byMonth = (...columns) => MONTHS.map((month, row) => [month, ...columns.map((cells) => cells[row])]);
const drawn = ({ kind, series }) => [kind, ...series.map(({ name }) => name)];

test("a change over time is bars around zero, and a running total a line", () => {
  const change = figure(
    "month DATE, total DOUBLE, change_on_last_month DOUBLE",
    byMonth([5, 3, 4], [null, -2, 1]),
  );
  assert.deepEqual([change.kind, change.isUpright], ["bar", true]);
  assert.deepEqual(change.series, [{ name: "change on last month", values: [null, -2, 1] }]);
  for (const name of ["running_total", "exchange_rate"]) {
    assert.equal(figure(`month DATE, ${name} DOUBLE`, byMonth([1, 2, 3])).kind, "line");
  }
  const shops = ["a", "b"].flatMap((shop) => byMonth([shop, shop, shop], [1, -2, 3]));
  assert.deepEqual(drawn(figure("month DATE, shop VARCHAR, growth DOUBLE", shops)), ["bar", "a", "b"]);
  assert.deepEqual(drawn(figure("month DATE, shop VARCHAR, average DOUBLE", shops)), ["line", "a", "b"]);
});

test("figures of like size stand side by side", () => {
  const rows = byMonth([900, 800, 700], [950, 700, 710], [50, -100, 10]);
  const figures = "budget DOUBLE, actual DOUBLE, difference DOUBLE";
  assert.deepEqual(drawn(figure(`month DATE, ${figures}`, rows)), ["line", "budget", "actual", "difference"]);
  const bars = figure(`shop VARCHAR, ${figures}`, rows);
  assert.deepEqual([bars.kind, bars.measure], ["bar", "budget, actual and difference"]);
  assert.deepEqual(bars.series[2].values, [50, -100, 10]);
  const shares = byMonth([900, 800, 700], [0.4, 0.3, 0.3]);
  assert.deepEqual(drawn(figure("shop VARCHAR, total DOUBLE, share DOUBLE", shares)), ["bar", "total"]);
  const years = [2023, 2024].map((year) => [year, 7]);
  assert.deepEqual(drawn(figure("year BIGINT, total DOUBLE", years)), ["bar", "total"]);
});

test("a breakdown shows the change by its first dimension", () => {
  const { kind, across, labels, series } = figure(
    "dimension VARCHAR, value VARCHAR, before DOUBLE, after DOUBLE, change DOUBLE",
    [
      ["ship_city", "York", 9, 2, -7],
      ["ship_city", null, 1, 3, 2],
      ["kind", "tea", 10, 5, -5],
    ],
  );
  assert.deepEqual(
    [kind, across, labels, series[0].values],
    ["bar", "ship city", ["York", "(none)"], [-7, 2]],
  );
});

test("one truth value is a yes or a no, with no chart", () => {
  assert.equal(figure("holds BOOLEAN", [[true]]), null);
  const results = [[[true]], [[false]], [[null]], [[1]], [[true, 2]], []];
  assert.deepEqual(
    results.map((rows) => verdictOf({ rows })),
    ["Yes", "No", null, null, null, null],
  );
});

test("there is no chart of keys, of repeated labels or of a part of the result", () => {
  assert.equal(
    figure("name VARCHAR, shop_id BIGINT", [
      ["a", 1],
      ["b", 2],
    ]),
    null,
  );
  assert.equal(
    figure("city VARCHAR, total DOUBLE", [
      ["a", 1],
      ["a", 2],
      ["b", 3],
    ]),
    null,
  );
  assert.equal(
    figure(
      "city VARCHAR, total DOUBLE",
      [
        ["a", 1],
        ["b", 2],
      ],
      true,
    ),
    null,
  );
});

test("a mistake is found by its position, or else by its name", () => {
  const marked = (sql, message) => locate(sql, { message }).map(({ from, to }) => sql.slice(from, to));
  assert.deepEqual(marked("SELECT '😀',\n  '😀' FORM t", "syntax error (line 2, column 7)"), ["FORM"]);
  assert.deepEqual(marked("SELECT a.b, ab FROM t", "there is no column `a.b`"), ["a.b"]);
  assert.deepEqual(marked("SELECT 1", "the time ran out"), []);
});

test("every column's letters are read and written back", () => {
  for (let column = 1; column <= 16_384; column++) {
    const cell = { top: 7, bottom: 7, left: column, right: column };
    assert.deepEqual(parseArea(rangeBetween(cell, cell)), cell);
  }
  assert.equal(parseArea("XFD1").left, 16_384);
  assert.deepEqual(["", "A0", "7", "A1:", "AAAA1"].map(parseArea), Array(5).fill(null));
});
