// Corrections, to approve for everyone or to revoke.

import { get, path, post, remove } from "../api.js";
import { h } from "../dom.js";
import { moment } from "../format.js";
import { action, badge, code, empty, facts, load, quiet, row, stack } from "../parts.js";
import { frame } from "./frame.js";

const TONES = /** @type {const} */ ({ pending: "warn", approved: "pass", revoked: "" });

/** @param {PageContext} context */
export async function draw({ me }) {
  const list = stack();
  const refresh = () => load(list, drawList);

  async function drawList() {
    /** @type {{corrections: Correction[]}} */
    const { corrections } = await get("/corrections");
    return corrections.length
      ? corrections.toReversed().map(card)
      : empty("There are no corrections. “This is wrong”, under an answer, records one.");
  }

  /** @param {Correction} correction */
  function card({ id, question, status, caller, dataset, created_at, wrong, approach, sql }) {
    const problem = stack();
    const approve =
      status === "pending" &&
      me.scopes.includes("admin") &&
      action("Approve", problem, () => post(path`/corrections/${id}/approve`).then(refresh));
    const revoke =
      status !== "revoked" && action("Revoke", problem, () => remove(path`/corrections/${id}`).then(refresh));
    return h(
      "article",
      { class: "card stack" },
      row(h("h2", {}, question || approach), badge(TONES[status], status)),
      facts([
        ["What was wrong", wrong],
        ["What is right", approach],
      ]),
      sql && code(sql),
      h(
        "div",
        { class: "row spread" },
        quiet(`${caller} · ${dataset} · ${moment(created_at)}`),
        row(approve, revoke),
      ),
      problem,
    );
  }

  return [frame("A correction serves only its author until an admin approves it."), refresh()];
}
