// Calls the server, with the token that it may need.

import { h } from "./dom.js";

const TOKEN = "quern.token";

export class ApiError extends Error {
  /** @param {Failure} failure */
  constructor({ code, message, hint }) {
    super(message);
    this.code = code;
    this.hint = hint;
  }
}

/** @param {string} token */
export function keepToken(token) {
  sessionStorage.setItem(TOKEN, token);
}

export function hasToken() {
  return sessionStorage.getItem(TOKEN) !== null;
}

/**
 * A template tag that encodes each value as one segment of a path.
 * @param {TemplateStringsArray} parts
 * @param {(string | number)[]} values
 */
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/**
 * @param {string} address
 * @param {Record<string, string | number | boolean | null | undefined>} parameters Empty ones are left out.
 */
export function withQuery(address, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return query.size ? `${address}?${query}` : address;
}

/**
 * @template T
 * @param {string} address
 * @returns {Promise<T>}
 */
export async function get(address) {
  return (await send(address, {})).json();
}

/**
 * @template T
 * @param {string} address
 * @param {object} [body] Sent as JSON, unless it is a form.
 * @returns {Promise<T>}
 */
export async function post(address, body) {
  return (await send(address, posting(body))).json();
}

/** @param {string} address */
export async function remove(address) {
  await send(address, { method: "DELETE" });
}

/**
 * Saves a reply as a file. A plain link could not carry the token.
 * @param {string} address
 * @param {string} name
 */
export async function download(address, name) {
  const href = URL.createObjectURL(await (await send(address, {})).blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Runs a question or a statement, and reports each step as it ends.
 * @param {"/query" | "/sql"} address
 * @param {object} body
 * @param {(step: Step) => void} onStep
 * @param {AbortSignal} signal Hanging up cancels the work on the server.
 * @returns {Promise<Answer>}
 */
export async function follow(address, body, onStep, signal) {
  const request = posting(body);
  const response = await send(address, {
    ...request,
    signal,
    headers: { ...request.headers, accept: "text/event-stream" },
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  /** @type {Answer | undefined} */
  let answer;
  let unread = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const events = (unread + chunk.value).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) {
      const [, name, data = ""] = /^event: ?(\w+)\ndata: ?(.*)$/s.exec(event) ?? [];
      if (name === "step") onStep(JSON.parse(data));
      if (name === "answer") answer = JSON.parse(data);
    }
  }
  if (answer) return answer;
  throw new ApiError({
    code: "unreachable",
    message: "The server stopped before it answered.",
    hint: "Try again.",
  });
}

/**
 * @param {object} [body]
 * @returns {{method: string, body?: BodyInit, headers?: Record<string, string>}}
 */
function posting(body) {
  if (body === undefined || body instanceof FormData) return { method: "POST", body };
  return { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json" } };
}

/**
 * @param {string} address
 * @param {RequestInit} request
 */
async function send(address, request) {
  const headers = new Headers(request.headers);
  if (hasToken()) headers.set("authorization", `Bearer ${sessionStorage.getItem(TOKEN)}`);
  const response = await fetch(address, { ...request, headers }).catch((cause) => {
    if (request.signal?.aborted) throw cause;
    throw new ApiError({
      code: "unreachable",
      message: "The server cannot be reached.",
      hint: "Is `quern serve` still running?",
    });
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({}));
  throw new ApiError(
    reply.error?.message
      ? reply.error
      : { code: "failed", message: `The server replied with status ${response.status}.` },
  );
}
