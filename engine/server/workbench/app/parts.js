// The small pieces that pages are made of, with their loading, empty and error states.

import { ApiError } from "./api.js";
import { fill, h } from "./dom.js";
import { capital } from "./format.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {"pass" | "warn" | "fail" | ""} Tone */

/** @param {Child[]} children */
export const stack = (...children) => h("div", { class: "stack" }, children);

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, children);

/** @param {Child[]} children */
export const quiet = (...children) => h("p", { class: "quiet small" }, children);

/** @param {Child[]} children */
export const empty = (...children) => h("p", { class: "empty" }, children);

/** @param {string} text */
export const loading = (text = "Loading…") => h("p", { class: "loading", role: "status" }, text);

/** @param {string} text */
export const code = (text) => h("pre", { tabindex: 0 }, text);

/** @param {unknown} value */
export const json = (value) => code(JSON.stringify(value, null, 2));

/**
 * @param {Tone} tone
 * @param {string} text
 */
export const badge = (tone, text) => h("span", { class: `badge ${tone}` }, text);

/**
 * @param {Tone} tone
 * @param {Child[]} children
 */
export const notice = (tone, ...children) => h("div", { class: `notice stack tight ${tone}` }, children);

/**
 * @param {string} label
 * @param {Child[]} control
 */
export const field = (label, ...control) => h("label", { class: "field" }, h("span", {}, label), control);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const section = (title, ...children) => h("section", { class: "stack" }, h("h2", {}, title), children);

/**
 * @param {string} title
 * @param {Child} [lead]
 */
export function heading(title, lead) {
  document.title = `${title} · Quern`;
  return h("div", { class: "stack tight" }, h("h1", {}, title), lead && h("p", { class: "quiet" }, lead));
}

/**
 * @param {string} label
 * @param {string} figure
 * @param {Child} [note]
 */
export function figureCard(label, figure, note) {
  return h("div", { class: "card" }, quiet(label), h("p", { class: "figure" }, figure), note && quiet(note));
}

/** @param {[string, Child][]} pairs Those with no value are left out. */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => (value ?? "") !== "" && value !== false);
  return h(
    "dl",
    { class: "facts" },
    known.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

/**
 * Shows what the server puts in backticks as code.
 * @param {string} text
 */
export function prose(text) {
  // A sentence that starts with a name, such as a file's, keeps that name's case.
  const sentence = /^[a-z]+[ ,]/.test(text) ? capital(text) : text;
  return sentence
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? h("code", {}, part) : breakable(part)));
}

/**
 * Lets a long `source.table.column` wrap at its dots.
 * @param {string} text
 */
function breakable(text) {
  return text.split(/(?<=[a-z\d]\.)(?=[a-z])/i).flatMap((part, index) => (index ? [h("wbr"), part] : part));
}

/**
 * @param {Failure} failure
 * @param {Tone} tone
 */
export function failureNotice({ message, hint }, tone = "fail") {
  return notice(
    tone,
    h("p", { role: "alert" }, prose(message)),
    hint && h("p", { class: "small" }, prose(hint)),
  );
}

/**
 * What the server refused is shown. Anything else is a fault here, and reaches the console too.
 * @param {unknown} error
 */
export function errorNotice(error) {
  if (error instanceof ApiError) return failureNotice(error);
  console.error(error);
  return failureNotice({ code: "internal", message: String(error), hint: "Reload the page to try again." });
}

/**
 * Shows what `draw` gives once it is ready, unless something newer has taken its place.
 * @template {HTMLElement} E
 * @param {E} place
 * @param {() => Promise<Child>} draw
 * @param {string} [waiting]
 */
export function load(place, draw, waiting) {
  const placeholder = loading(waiting);
  fill(place, placeholder);
  draw()
    .catch((error) => [
      errorNotice(error),
      row(h("button", { click: () => load(place, draw, waiting) }, "Try again")),
    ])
    .then((content) => placeholder.parentNode === place && fill(place, content));
  return place;
}

/**
 * A button for work that takes a while. Its failure is shown in `place`.
 * @param {string} label
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} work
 * @param {Attributes} attributes
 */
export function action(label, place, work, attributes = {}) {
  const button = h("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", () => busy(button, place, work));
  return button;
}

/**
 * A form whose last control is its submit button.
 * @param {string} label
 * @param {() => Promise<unknown>} work
 * @param {Child[]} controls
 */
export function form(label, work, ...controls) {
  const [button, problem] = [h("button", { class: "primary" }, label), stack()];
  const element = h("form", { class: "stack" }, controls, problem, row(button));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    busy(button, problem, work);
  });
  return element;
}

/**
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} work
 */
async function busy(button, place, work) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  fill(place);
  await work().catch((error) => fill(place, errorNotice(error)));
  button.ariaBusy = null;
}

/**
 * @param {(string | [value: string, label: string])[]} options
 * @param {string | null | undefined} chosen
 * @param {(value: string) => void} onChange
 * @param {Attributes} attributes
 */
export function choice(options, chosen, onChange, attributes = {}) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  const select = h(
    "select",
    attributes,
    pairs.map(([value, label]) => h("option", { value, selected: value === (chosen ?? "") }, label)),
  );
  select.addEventListener("change", () => onChange(select.value));
  return select;
}

/**
 * Draws its content when it is first opened.
 * @param {Child} summary
 * @param {() => Child | Promise<Child>} draw
 */
export function disclosure(summary, draw) {
  const content = stack();
  const details = h("details", {}, h("summary", {}, summary), content);
  details.addEventListener("toggle", () => load(content, async () => draw()), { once: true });
  return details;
}

/**
 * @param {string} title
 * @param {Child} content
 * @param {"narrow" | ""} width
 */
export function openDialog(title, content, width = "") {
  const dialog = h("dialog", { class: width, "aria-label": title });
  dialog.addEventListener("close", () => dialog.remove());
  const close = h("button", { click: () => dialog.close() }, "Close");
  fill(dialog, stack(h("div", { class: "row spread" }, h("h2", {}, title), close), content));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} label
 * @param {[address: string, name: string][]} pages
 */
export function tabs(label, pages) {
  const link = (/** @type {[string, string]} */ [href, name]) =>
    h("a", { href, "aria-current": href === location.pathname && "page" }, name);
  return h("nav", { class: "tabs", "aria-label": label }, pages.map(link));
}

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const button = h("button", { class: "textual", "aria-live": "polite" }, label);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      fill(button, "Copied");
      setTimeout(() => fill(button, label), 1500);
    } catch {
      // Browsers offer the clipboard only on loopback and over HTTPS.
      openDialog(label, code(text()), "narrow");
    }
  });
  return button;
}
