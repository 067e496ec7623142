// Tool calls and model calls, by correlation ID.

import { get, withQuery } from "../api.js";
import { h } from "../dom.js";
import { duration, moment } from "../format.js";
import { badge, empty, field, json, openDialog } from "../parts.js";
import { table } from "../table.js";
import { frame } from "./frame.js";

const PAGE = 100;
const ADDRESS = "/ui/advanced/audit";

/** @param {PageContext} context */
export async function draw({ query }) {
  const correlation_id = query.get("correlation_id");
  const calls = async (/** @type {string} */ kind, /** @type {string} */ route) => {
    /** @type {{items: AuditItem[]}} */
    const { items } = await get(
      withQuery(route, { correlation_id, before: query.get("before"), limit: PAGE + 1 }),
    );
    return items.map((item) => ({ kind, item }));
  };
  const all = (await Promise.all([calls("tool", "/api/mcp/audit"), calls("model", "/api/llm/audit")])).flat();
  const shown = all
    .sort((one, other) => Date.parse(other.item.created_at) - Date.parse(one.item.created_at))
    .slice(0, PAGE);

  const wanted = h("input", { type: "search", value: correlation_id, size: 40 });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    location.assign(withQuery(ADDRESS, { correlation_id: wanted.value.trim() }));
  };
  const log = table("Calls", shown, [
    ["When", ({ item }) => moment(item.created_at), "unbroken"],
    ["Kind", ({ kind }) => kind],
    [
      "Name",
      ({ item }) =>
        h("button", { class: "textual", click: () => openDialog(item.name, json(item)) }, item.name),
      "unbroken",
    ],
    ["Caller", ({ item }) => item.caller],
    ["Outcome", ({ item }) => (item.success ? badge("pass", "ok") : badge("fail", "failed"))],
    ["Took", ({ item }) => duration(item.duration_ms), "number"],
    [
      "Correlation ID",
      ({ item }) =>
        h(
          "a",
          { href: withQuery(ADDRESS, { correlation_id: item.correlation_id }) },
          h("code", {}, item.correlation_id),
        ),
      "unbroken",
    ],
  ]);
  return [
    frame("Every tool call and model call, newest first."),
    h("form", { class: "row fields", submit }, field("Correlation ID", wanted), h("button", {}, "Filter")),
    shown.length
      ? log
      : empty(correlation_id ? "No call has this correlation ID." : "No tool or model has been called yet."),
    all.length > PAGE &&
      h(
        "a",
        { href: withQuery(ADDRESS, { correlation_id, before: shown.at(-1)?.item.created_at }) },
        "Older calls",
      ),
  ];
}
