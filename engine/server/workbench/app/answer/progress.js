// Shows the steps of a question or a query as they end, with a way to cancel.

import { follow } from "../api.js";
import { fill, h } from "../dom.js";
import { errorNotice, loading, notice, row } from "../parts.js";

const MOST_STEPS_SHOWN = 6;

/**
 * Gives the answer, or null when `place` says why there is none.
 * @param {HTMLElement} place
 * @param {"/query" | "/sql"} address
 * @param {object} body
 */
export async function runIn(place, address, body) {
  const cancel = new AbortController();
  const steps = h("ol", { class: "plain quiet small" });
  fill(place, row(loading("Working…"), h("button", { click: () => cancel.abort() }, "Cancel")), steps);
  const note = (/** @type {Step} */ step) => {
    steps.append(h("li", {}, step.summary));
    if (steps.childElementCount > MOST_STEPS_SHOWN) steps.firstElementChild?.remove();
  };
  try {
    return await follow(address, body, note, cancel.signal);
  } catch (error) {
    fill(
      place,
      cancel.signal.aborted ? notice("", h("p", { role: "status" }, "Cancelled.")) : errorNotice(error),
    );
    return null;
  }
}
