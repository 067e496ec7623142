// One answer: the words first, then a chart and the rows, with what they rest on beside them.

import { path } from "../api.js";
import { h } from "../dom.js";
import { copyButton, disclosure, failureNotice, row, stack } from "../parts.js";
import { chart } from "./chart.js";
import { correctionButton } from "./correction.js";
import { grounds } from "./grounds.js";
import { exportButtons, resultTable } from "./rows.js";
import { figureOf, verdictOf } from "./shape.js";
import { working } from "./working.js";

const LONG_STATEMENT = 120;

/**
 * @param {Answer} answer
 * @param {(reply: string) => void} [onReply] Takes the option chosen for a clarification.
 */
export async function answerCard(answer, onReply) {
  const address = path`/ui/answers/${answer.trace_id}`;
  const hasRows = answer.status === "answered" && answer.rows.length > 0;
  const figure = hasRows && figureOf(answer);
  const isOneValue = answer.trace.question && answer.rows.length === 1 && answer.columns.length === 1;
  const verdict = isOneValue && verdictOf(answer);
  const main = stack(
    verdict && answer.answer.split(/\W/)[0] !== verdict && h("p", { class: "statement" }, verdict),
    statement(answer, onReply),
    figure && (await chart(figure)),
    hasRows && !isOneValue && (await resultTable(answer)),
  );
  const hasGrounds = answer.status === "answered" || answer.checks.length > 0;
  const links = row(
    answer.trace.question &&
      answer.dataset &&
      answer.status !== "needs_clarification" &&
      correctionButton(answer),
    h("a", { class: "button textual", href: address }, "Open"),
    copyButton("Copy link", () => location.origin + address),
  );
  return h(
    "div",
    { class: "stack" },
    hasGrounds ? h("div", { class: "beside" }, main, grounds(answer)) : main,
    h(
      "div",
      { class: "answer-foot stack small" },
      h("div", { class: "row spread" }, links, hasRows && answer.trace.sql && exportButtons(answer)),
      disclosure("How this was worked out", () => working(answer)),
    ),
  );
}

/**
 * @param {Answer} answer
 * @param {(reply: string) => void} [onReply]
 */
function statement({ status, answer, error, options = [] }, onReply) {
  if (error) {
    return [
      status === "refused" &&
        h(
          "p",
          { class: "statement" },
          error.code === "not_read_only"
            ? "Quern only reads data."
            : "Quern would rather not answer than guess.",
        ),
      failureNotice(error, status === "refused" ? "warn" : "fail"),
    ];
  }
  const choices = options.map((option) =>
    h("button", { disabled: !onReply, click: () => onReply?.(option) }, option),
  );
  return [
    h(
      "p",
      { class: answer.length > LONG_STATEMENT ? "statement long" : "statement", role: "status" },
      answer,
    ),
    choices.length > 0 && h("div", { class: "row", role: "group", "aria-label": "Choices" }, choices),
  ];
}
