// Shows cells highlighted in the sheet that they came from.

import { download, path } from "../api.js";
import { h } from "../dom.js";
import { action, load, openDialog, quiet, stack } from "../parts.js";
import { holds, parseArea } from "./address.js";
import { sheetGrid } from "./grid.js";

/** @typedef {{uploadId: string, file: string, sheet: string | null, cells: string[]}} Place The first cell is the one looked for. */

/** @param {Place} place */
export function showCells(place) {
  openDialog(`Cell ${place.cells[0]} of ${place.file}`, cellsInSheet(place));
}

/** @param {Place} place */
export function cellsInSheet({ uploadId, file, sheet, cells }) {
  const [wanted, ...others] = cells.flatMap((cell) => parseArea(cell) ?? []);
  const classOf = (/** @type {number} */ row, /** @type {number} */ column) =>
    wanted && holds(wanted, row, column)
      ? "wanted"
      : others.some((area) => holds(area, row, column))
        ? "also-used"
        : "";
  const problem = stack();
  const save = action(
    "Download the original",
    problem,
    () => download(path`/uploads/${uploadId}/original`, file),
    { class: "textual small" },
  );
  const note = quiet(
    sheet ? `Sheet ${sheet}, as uploaded.` : "The file as uploaded.",
    others.length > 0 && " Other cells that the answer used are tinted.",
  );
  const grid = load(
    stack(),
    async () => (await sheetGrid({ uploadId, sheet: { sheet }, classOf, start: wanted })).element,
  );
  return stack(h("div", { class: "row spread" }, note, save), problem, grid);
}
