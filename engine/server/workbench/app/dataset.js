// Which dataset the pages are about.

import { h } from "./dom.js";
import { choice } from "./parts.js";

const LAST_CHOSEN = "quern.dataset";

/**
 * The one in the address, or else the last one chosen, or else the first.
 * @param {Identity} me
 */
export function chosenDataset(me) {
  const wanted = [new URLSearchParams(location.search).get("dataset"), localStorage.getItem(LAST_CHOSEN)];
  const dataset = wanted.find((name) => name && me.datasets.includes(name)) ?? me.datasets[0] ?? "";
  localStorage.setItem(LAST_CHOSEN, dataset);
  return dataset;
}

/**
 * @param {Identity} me
 * @param {string} dataset
 */
export function datasetChoice(me, dataset) {
  const label = h("span", { class: "quiet small" }, "Dataset");
  if (me.datasets.length === 1) return h("p", { class: "row" }, label, dataset);
  const open = (/** @type {string} */ name) => location.assign(`?${new URLSearchParams({ dataset: name })}`);
  return h("label", { class: "row" }, label, choice(me.datasets, dataset, open));
}
