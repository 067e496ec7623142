import assert from "node:assert/strict";
import { test } from "node:test";
import { figureOf } from "../app/answer/shape.js";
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
