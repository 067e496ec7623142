// An answer at its own address.

import { get, path, withQuery } from "../api.js";
import { answerCard } from "../answer/card.js";
import { h } from "../dom.js";
import { moment } from "../format.js";
import { code, heading } from "../parts.js";

/** @param {PageContext} context */
export async function draw({ id }) {
  /** @type {Answer} */
  const answer = await get(path`/traces/${id}`);
  const { question, sql, steps } = answer.trace;
  const when = steps[0] && `As answered on ${moment(steps[0].started_at)}. `;
  const onward = h("a", { href: withQuery("/ui", { dataset: answer.dataset }) }, "Ask another question");
  return [
    heading(question ?? "SQL", [when, onward]),
    !question && sql && code(sql),
    h(
      "section",
      { class: "card", "aria-label": "Answer" },
      h("h2", { class: "unseen" }, "Answer"),
      await answerCard(answer),
    ),
  ];
}
