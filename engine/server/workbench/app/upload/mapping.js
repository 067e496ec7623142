// The second stage: what each column means. Tables with the same columns are mapped together.

import { path, post } from "../api.js";
import { fill, h } from "../dom.js";
import { capital, counted, words } from "../format.js";
import {
  action,
  choice,
  disclosure,
  empty,
  errorNotice,
  field,
  form,
  notice,
  quiet,
  row,
  stack,
} from "../parts.js";
import { editsOf, groupsOf, standsFor } from "./column-sets.js";
import { columnTable } from "./columns.js";
import { blockName, catalogOf, edit, getUpload, onward, stageFrame } from "./stages.js";

/** @typedef {(edits: object) => Promise<void>} Save */

const MOST_OPEN = 4;
const MOST_NAMED = 5;

/** @param {PageContext} context */
export async function draw({ id }) {
  let upload = await getUpload(id);
  const catalog = await catalogOf(upload);
  const [content, state] = [h("div", { class: "stack loose" }), h("div", { role: "status" })];
  /** @type {Map<string, boolean>} */
  const unfolded = new Map();
  const joinsWide = h("input", {
    type: "checkbox",
    checked: true,
    change: () => keepingFocus(content, redraw),
  });
  let saving = Promise.resolve();

  /** @type {Save} */
  function save(edits) {
    saving = saving.then(async () => {
      try {
        upload = await edit(id, edits);
        fill(state, h("span", { class: "quiet small" }, "Saved."));
      } catch (error) {
        fill(state, errorNotice(error));
      }
      keepingFocus(content, redraw);
    });
    return saving;
  }

  /**
   * @param {string} key
   * @param {string} summary
   * @param {boolean} startsOpen
   * @param {() => import("../dom.js").Child} drawInside
   */
  function fold(key, summary, startsOpen, drawInside) {
    const open = unfolded.get(key) ?? startsOpen;
    const inside = stack(open && drawInside());
    const details = h("details", { open }, h("summary", {}, summary), inside);
    details.addEventListener("toggle", () => {
      unfolded.set(key, details.open);
      if (details.open && !inside.firstChild) fill(inside, drawInside());
    });
    return details;
  }

  function redraw() {
    const included = upload.preview.blocks.filter((block) => block.commit_decision === "commit");
    const groups = groupsOf(included, joinsWide.checked).map(({ blocks, sets }, index) => {
      const [first, ...others] = blocks;
      const title =
        blockName(first) + (others.length ? `, and ${counted(others.length, "more table")} like it` : "");
      const inside = () => [
        columnTable(sets, catalog, (set, change) => save({ columns: editsOf(set, change) })),
        fold(`whole ${first.block_id}`, "Values that hold for a whole table", false, () =>
          blocks.map((block) => wholeBlock(block, catalog, save)),
        ),
      ];
      return h("div", { class: "card" }, fold(first.block_id, title, index < MOST_OPEN, inside));
    });
    const needsYear = upload.preview.year_override !== null || included.some((block) => block.needs_year);
    const isWide = included.some((block) => block.type_suggestions.filter(standsFor).length > 1);
    fill(
      content,
      savedMappings(upload, save),
      needsYear && yearOfFile(upload, save),
      groups.length ? groups : empty("No table is included. Go back to the review to include one."),
      isWide && h("label", { class: "row" }, joinsWide, "Map a wide table's columns together"),
    );
  }

  redraw();
  const next = onward(upload, "validation");
  next.prepend(state);
  // An edit that is still on its way must arrive before the next stage reads it.
  next.querySelector("a")?.addEventListener("click", function (event) {
    event.preventDefault();
    saving.then(() => location.assign(this.href));
  });
  const lead =
    "Measures are the numbers to analyse; dimensions say what they belong to. Check the suggestions.";
  return [
    stageFrame(upload, "mapping", lead),
    content,
    disclosure("Keep this mapping for the next file of this shape", () => keepMapping(id)),
    next,
  ];
}

/**
 * @param {HTMLElement} place
 * @param {() => void} redraw
 */
function keepingFocus(place, redraw) {
  const focusable = () =>
    /** @type {HTMLElement[]} */ ([...place.querySelectorAll("select, input, button, summary")]);
  const at = focusable().findIndex((control) => control === document.activeElement);
  const scrolls = [...place.querySelectorAll(".scroller")].map((scroller) => scroller.scrollLeft);
  redraw();
  place
    .querySelectorAll(".scroller")
    .forEach((scroller, index) => (scroller.scrollLeft = scrolls[index] ?? 0));
  focusable()[at]?.focus({ preventScroll: true });
}

/**
 * @param {number | null} year
 * @param {(year: number | null) => void} onChange
 */
function yearInput(year, onChange) {
  const input = h("input", { type: "number", min: 1800, max: 2100, value: year });
  input.addEventListener(
    "change",
    () => input.reportValidity() && onChange(input.value ? Number(input.value) : null),
  );
  return input;
}

/**
 * @param {Upload} upload
 * @param {Save} save
 */
function yearOfFile({ preview: { year_override, blocks } }, save) {
  const input = yearInput(year_override, (year) => save({ year_override: year }));
  const columns = blocks
    .filter((block) => block.needs_year && block.commit_decision === "commit")
    .flatMap((block) => block.type_suggestions);
  const undated = columns.filter(
    ({ semantic_role, year, date }) => semantic_role === "measure" && !year && !date,
  );
  const names = [...new Set(undated.map(({ column }) => column))];
  const listed = names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? " and others" : "");
  const why =
    names.length > 0 &&
    h(
      "p",
      {},
      "There is no date for ",
      h("strong", {}, listed),
      ". Give the year of the data, or another role to what is not a measure.",
    );
  return notice(why ? "warn" : "", why, row(field("Year, for tables without dates", input)));
}

/**
 * @param {Block} block
 * @param {Catalog} catalog
 * @param {Save} save
 */
function wholeBlock(block, catalog, save) {
  const change = (/** @type {object} */ values) =>
    save({ blocks: [{ block_id: block.block_id, ...values }] });
  const inColumns = new Set(block.type_suggestions.map((column) => column.canonical_dimension));
  const dimensions = catalog.dimensions
    .filter(({ name }) => !inColumns.has(name))
    .map(({ name }) => {
      const input = h("input", { value: block.dimensions[name], size: 12 });
      input.addEventListener("change", () =>
        change({ dimensions: { ...block.dimensions, [name]: input.value.trim() } }),
      );
      return field(capital(words(name)), input);
    });
  const year = field(
    "Year",
    yearInput(block.year ?? block.inferred_year, (year) => change({ year })),
  );
  return [quiet(blockName(block)), h("div", { class: "row fields" }, year, dimensions)];
}

/**
 * @param {Upload} upload
 * @param {Save} save
 */
function savedMappings({ saved_mappings }, save) {
  const name = choice(saved_mappings, null, () => {}, { "aria-label": "Saved mapping" });
  const use = action("Use it", stack(), () => save({ saved_mapping: name.value }));
  return saved_mappings.length > 0 && notice("pass", row("A saved mapping fits this file:", name, use));
}

/** @param {string} id */
function keepMapping(id) {
  const [name, done] = [h("input", { required: true }), h("p", { class: "quiet small", role: "status" })];
  const keep = () =>
    post(path`/uploads/${id}/mapping`, { name: name.value }).then(() => fill(done, `Kept as ${name.value}.`));
  return [form("Keep mapping", keep, row(field("Name", name))), done];
}
