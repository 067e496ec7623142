// Tells of a rejected reload, or a server that has gone, on every page.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { notice } from "./parts.js";

const EVERY_MS = 2000;

/** @param {HTMLElement} place */
export function watchReloads(place) {
  let shown = "";
  async function look() {
    if (!document.hidden) {
      const [title, detail] = await trouble();
      if (title + detail !== shown) {
        fill(place, title && notice("warn", h("strong", {}, title), h("p", { class: "small" }, detail)));
      }
      shown = title + detail;
    }
    setTimeout(look, EVERY_MS);
  }
  look();
}

/** @returns {Promise<[title: string, detail: string]>} */
async function trouble() {
  try {
    /** @type {Health} */
    const { reload_error } = await get("/health");
    return reload_error
      ? [
          "The last change to the project was rejected. The settings before it are still in use.",
          reload_error,
        ]
      : ["", ""];
  } catch {
    return ["The server cannot be reached.", "This notice goes when it is back."];
  }
}
