// The first stage: the sheet as a grid, with the tables that were found drawn on it.

import { ApiError, withQuery } from "../api.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { choice, empty, errorNotice, field, form, notice, quiet, row, stack } from "../parts.js";
import { holds, parseArea, rangeBetween } from "./address.js";
import { sheetGrid } from "./grid.js";
import { blockName, edit, getUpload, onward, stageFrame, warningList } from "./stages.js";

const NEW_TABLE = "new";

/** @param {PageContext} context */
export async function draw({ id, query }) {
  let upload = await getUpload(id);
  const { sheets } = upload.preview;
  const sheet_index = Number(query.get("sheet") ?? upload.preview.blocks[0]?.sheet_index ?? 1);
  const blocksHere = () => upload.preview.blocks.filter((block) => block.sheet_index === sheet_index);
  let blocks = blocksHere();
  /** @type {Block | undefined} */
  let chosen = blocks[0];
  /** @type {Area | null} */
  let corner = null;
  const range = h("input", { required: true, placeholder: "A4:F60" });
  const [panel, saved] = [
    h("div", { class: "card stack" }),
    h("p", { class: "quiet small", role: "status" }),
  ];

  const grid = await sheetGrid({
    uploadId: id,
    sheet: { sheet_index },
    classOf: (number, column) => cellClass(blocks, chosen, number, column),
    onPick(address) {
      const cell = parseArea(address);
      if (corner && cell) range.value = rangeBetween(corner, cell);
      fill(saved, corner ? `Save to use ${range.value}.` : `From ${address}. Now click the opposite corner.`);
      corner = corner ? null : cell;
    },
  });

  /** @param {object} edits */
  async function save(edits) {
    const area = parseArea(range.value);
    upload = await edit(id, edits);
    blocks = blocksHere();
    chosen = blocks.find((block) => area && holds(areaOf(block), area.bottom, area.left)) ?? blocks[0];
    await grid.redraw();
    drawPanel();
    fill(saved, "Saved.");
    range.focus();
  }

  /** @param {string} blockId */
  function choose(blockId) {
    chosen = blocks.find((block) => block.block_id === blockId);
    (chosen ? grid.reveal(areaOf(chosen)) : grid.redraw()).catch((error) => fill(saved, errorNotice(error)));
    drawPanel();
    panel.querySelector("select")?.focus();
  }

  function drawPanel() {
    const block = chosen;
    range.value = block?.range ?? "";
    const [headers, totals] = [
      h("input", { value: block?.header_rows.join(", ") }),
      h("input", { value: block?.summary_rows.join(", ") }),
    ];
    const include = h("input", { type: "checkbox", checked: block?.commit_decision === "commit" });
    const changed = (/** @type {HTMLInputElement} */ input) =>
      input.value === input.defaultValue ? undefined : rowNumbers(input.value);
    const submit = async () => {
      // Where Quern asks which rows are totals, the list as it stands is an answer too.
      const isAsked = block?.warnings.some((note) => note.code === "possible_total" && note.required_step);
      const summary_rows = isAsked ? rowNumbers(totals.value) : changed(totals);
      const bounds = { header_rows: changed(headers), summary_rows };
      const sheet =
        sheets.find((candidate) => candidate.sheet_index === sheet_index)?.sheet_name ?? undefined;
      if (!block) {
        return save({
          read: {
            tables: {
              [`table_${sheet_index}_${range.value.replace(":", "_")}`]: {
                sheet,
                range: range.value,
                ...bounds,
              },
            },
          },
        });
      }
      const skip = include.checked === include.defaultChecked ? undefined : !include.checked;
      return save({
        blocks: [
          {
            block_id: block.block_id,
            range: range.value === block.range ? undefined : range.value,
            ...bounds,
            skip,
          },
        ],
      });
    };
    /** @type {[string, string][]} */
    const options = blocks.map((each) => [each.block_id, blockName({ ...each, sheet: null })]);
    fill(saved);
    fill(
      panel,
      field(
        `${counted(blocks.length, "table")} on this sheet`,
        choice([...options, [NEW_TABLE, "Add one that was missed…"]], block?.block_id ?? NEW_TABLE, choose),
      ),
      block &&
        quiet(
          `${counted(block.data_row_count, "row")} of ${counted(block.headers.length, "column")}`,
          block.commit_decision === "skip_summary_block" && ". It looks like a summary, so it is left out.",
        ),
      warningList(block?.warnings.filter(({ code }) => code !== "mapping") ?? []),
      form(
        "Save",
        submit,
        field("Range, with its header", range, quiet("Or click two opposite corners.")),
        h("div", { class: "pair" }, field("Header rows", headers), field("Total rows", totals)),
        block && h("label", { class: "row" }, include, "Include this table"),
      ),
      saved,
    );
  }

  drawPanel();
  /** @type {[string, string][]} */
  const sheetOptions = sheets.map((sheet) => [
    String(sheet.sheet_index),
    `${sheet.sheet_name} (${counted(sheet.detected_block_count, "table")})`,
  ]);
  const sheetChoice =
    sheets.length > 1 &&
    field(
      "Sheet",
      choice(sheetOptions, String(sheet_index), (sheet) => location.assign(withQuery("", { sheet }))),
    );
  const legend = row(
    Object.entries({ header: "Header", data: "Data", total: "Totals, kept apart" }).map(([kind, name]) =>
      h("span", { class: `key in-${kind} small` }, name),
    ),
  );
  return [
    stageFrame(
      upload,
      "review",
      "Check that the outlined tables are the right ones. Most files need no change.",
    ),
    query.has("again") &&
      notice(
        "pass",
        h("p", {}, "This very file was uploaded before, so this is that upload. Nothing is counted twice."),
      ),
    warningList(upload.preview.warnings),
    !upload.preview.blocks.length && empty("No table was found. Give its range to add one."),
    h(
      "div",
      { class: "beside" },
      stack(h("div", { class: "row fields spread" }, sheetChoice, legend), grid.element),
      panel,
    ),
    onward(upload, "mapping"),
  ];
}

/**
 * @param {Block} block
 * @returns {Area}
 */
function areaOf({ row_start, row_end, col_start, col_end }) {
  return { top: row_start, bottom: row_end, left: col_start, right: col_end };
}

/**
 * @param {Block[]} blocks
 * @param {Block | undefined} chosen
 * @param {number} number
 * @param {number} column
 */
function cellClass(blocks, chosen, number, column) {
  const block = blocks.find((candidate) => holds(areaOf(candidate), number, column));
  if (!block) return "";
  const kind = block.header_rows.includes(number)
    ? "header"
    : block.summary_rows.includes(number) || block.commit_decision !== "commit"
      ? "total"
      : "data";
  const edges = Object.entries(areaOf(block)).filter(
    ([side, place]) => place === (side === "top" || side === "bottom" ? number : column),
  );
  return [`in-${kind}`, block === chosen ? "chosen" : "", ...edges.map(([side]) => `edge-${side}`)].join(" ");
}

/** @param {string} text */
function rowNumbers(text) {
  const numbers = text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
  if (numbers.every((number) => Number.isInteger(number) && number > 0)) return numbers;
  throw new ApiError({
    code: "invalid_request",
    message: `\`${text}\` is not a list of rows.`,
    hint: "Write row numbers with commas between them, such as 3, 4.",
  });
}
