// The Ask page: questions and their follow-ups.

import { get, path } from "../api.js";
import { answerCard } from "../answer/card.js";
import { runIn } from "../answer/progress.js";
import { fill, h } from "../dom.js";
import { heading, load, quiet, row, stack } from "../parts.js";

/** @typedef {{session: string | null, turns: {question: string, trace: string}[]}} Conversation */

/** @param {PageContext} context */
export async function draw({ dataset }) {
  const key = `quern.conversation.${dataset}`;
  /** @type {Conversation} */
  const conversation = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? { session: null, turns: [] };
  const turns = h("div", { class: "stack loose" });
  const question = h("input", {
    "aria-label": "Question",
    placeholder: "Ask in plain words",
    required: true,
    autocomplete: "off",
    autofocus: true,
  });
  const send = h("button", { class: "primary" }, "Ask");
  const restart = h("button", { hidden: !conversation.turns.length }, "New conversation");
  const examples = stack();

  /** @param {string} text */
  function addTurn(text) {
    const place = stack();
    // Only the latest clarification can still be replied to.
    turns
      .querySelectorAll("[aria-label=Choices] button")
      .forEach((option) => option.setAttribute("disabled", ""));
    turns.append(h("article", { class: "card stack turn" }, h("h2", {}, text), place));
    return place;
  }

  /** @param {string} text */
  async function ask(text) {
    if (send.disabled || !text.trim()) return;
    const place = addTurn(text);
    [send.disabled, examples.hidden, restart.hidden, question.value] = [true, true, false, ""];
    place.parentElement?.scrollIntoView({ block: "nearest" });
    const answer = await runIn(place, "/query", {
      question: text,
      dataset,
      session_id: conversation.session,
    });
    send.disabled = false;
    if (answer) {
      conversation.session = answer.session_id ?? conversation.session;
      conversation.turns.push({ question: text, trace: answer.trace_id });
      sessionStorage.setItem(key, JSON.stringify(conversation));
      fill(place, await answerCard(answer, ask));
      place.parentElement?.scrollIntoView({ block: "start" });
    }
    if (answer?.status !== "answered" && answer?.status !== "needs_clarification") question.value ||= text;
    question.focus({ preventScroll: true });
  }

  for (const turn of conversation.turns) {
    const onReply = turn === conversation.turns.at(-1) ? ask : undefined;
    load(addTurn(turn.question), async () => answerCard(await get(path`/traces/${turn.trace}`), onReply));
  }
  if (!conversation.turns.length) load(examples, () => exampleButtons(dataset, ask), "Looking at the data…");
  restart.addEventListener("click", () => {
    sessionStorage.removeItem(key);
    location.reload();
  });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    ask(question.value);
  };
  const lead = "Quern answers from your data and shows its evidence, or says what it does not know.";
  return [
    h("div", { class: "row spread" }, heading("Ask", lead), restart),
    turns,
    h("form", { class: "composer", submit }, question, send),
    examples,
  ];
}

/**
 * @param {string} dataset
 * @param {(question: string) => void} ask
 */
async function exampleButtons(dataset, ask) {
  /** @type {{questions: string[]}} */
  const { questions } = await get(path`/datasets/${dataset}/examples`);
  const browse = quiet(
    "See what there is to ask about under ",
    h("a", { href: "/ui/data" }, "Data"),
    ", or ",
    h("a", { href: "/ui/upload" }, "upload a spreadsheet"),
    ".",
  );
  return [
    questions.length > 0 && quiet("For example"),
    row(questions.map((text) => h("button", { click: () => ask(text) }, text))),
    browse,
  ];
}
