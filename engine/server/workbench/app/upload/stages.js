// What the stages of an upload share.

import { get, path, post } from "../api.js";
import { h } from "../dom.js";
import { capital, counted } from "../format.js";
import { badge, disclosure, heading, notice, prose } from "../parts.js";

/** @import { Child } from "../dom.js" */

const STAGES = ["review", "mapping", "validation", "commit"];
const MOST_WARNINGS_SHOWN = 4;

/**
 * @param {string} id
 * @returns {Promise<Upload>}
 */
export function getUpload(id) {
  return get(path`/uploads/${id}`);
}

/**
 * Every edit is saved on the server at once, so none is lost by leaving the page.
 * @param {string} id
 * @param {object} edits
 * @returns {Promise<Upload>}
 */
export function edit(id, edits) {
  return post(path`/uploads/${id}/edits`, edits);
}

export async function getCatalogs() {
  /** @type {{catalogs: Catalog[]}} */
  const { catalogs } = await get("/api/harmonized/catalogs");
  return catalogs;
}

/** @param {Upload} upload */
export async function catalogOf(upload) {
  const found = (await getCatalogs()).find(({ name }) => name === upload.catalog);
  return found ?? { name: upload.catalog, dataset: "", dimensions: [], measures: [] };
}

/**
 * @param {string} id
 * @param {string} stage
 */
export function stageAddress(id, stage) {
  return path`/ui/upload/${id}/${stage}`;
}

/**
 * @param {Upload} upload
 * @param {string} stage
 * @param {Child} lead
 */
export function stageFrame(upload, stage, lead) {
  const step = (/** @type {string} */ name, /** @type {number} */ index) =>
    h(
      "a",
      { href: stageAddress(upload.id, name), "aria-current": name === stage && "step" },
      `${index + 1}. ${capital(name)}`,
    );
  return [
    heading(upload.preview.file_name, lead),
    h("nav", { class: "tabs", "aria-label": "Stages" }, STAGES.map(step)),
  ];
}

/**
 * @param {Upload} upload
 * @param {string} stage
 */
export function onward(upload, stage) {
  return h(
    "div",
    { class: "onward" },
    h("a", { class: "button primary", href: stageAddress(upload.id, stage) }, `Continue to ${stage}`),
  );
}

/** @param {SheetWarning[]} warnings */
export function warningList(warnings) {
  const lines = [...new Set(warnings.map(({ message }) => message))].map((message) =>
    h("p", { class: "small" }, prose(message)),
  );
  const more = lines.splice(MOST_WARNINGS_SHOWN);
  return (
    lines.length > 0 &&
    notice("warn", lines, more.length > 0 && disclosure(counted(more.length, "more warning"), () => more))
  );
}

/** @param {string} status */
export function statusBadge(status) {
  if (status === "preview_ready") return badge("warn", "not committed");
  return badge(status === "committed" ? "pass" : status === "failed" ? "fail" : "", status);
}

/** @param {Block} block */
export function blockName({ title, sheet, range }) {
  return [title, sheet, range].filter(Boolean).join(" · ");
}
