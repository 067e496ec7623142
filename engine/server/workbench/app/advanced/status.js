// The running settings and the installed plugins.

import { get } from "../api.js";
import { h } from "../dom.js";
import { words } from "../format.js";
import { code, figureCard, load, notice, prose, section, stack } from "../parts.js";
import { table } from "../table.js";
import { frame } from "./frame.js";

export async function draw() {
  return [
    frame("Saving a project's file reloads it. A change with a mistake is rejected whole."),
    load(stack(), reloadState),
    section("Plugins", load(stack(), pluginTable)),
  ];
}

async function reloadState() {
  /** @type {ServerStatus} */
  const { version, generation, reload_error, warnings } = await get("/status");
  const lines = warnings.map(({ file, line, message }) =>
    h("p", { class: "small" }, h("code", {}, `${file}:${line} `), prose(message)),
  );
  return [
    h(
      "div",
      { class: "cards" },
      figureCard("Last reload", reload_error ? "Rejected" : "Applied"),
      figureCard("Generation", String(generation)),
      figureCard("Version", version),
    ),
    reload_error && code(reload_error),
    lines.length > 0 && notice("warn", lines),
  ];
}

async function pluginTable() {
  /** @type {{plugins: InstalledPlugin[]}} */
  const { plugins } = await get("/plugins");
  return table("Plugins", plugins, [
    ["Name", ({ name }) => name, "unbroken"],
    ["Kinds", ({ kinds }) => words(kinds.join(", "))],
    ["Origin", ({ origin }) => words(origin), "unbroken"],
    ["Hash", ({ hash }) => h("code", { title: hash }, hash.slice(0, 12))],
    ["Grants", ({ grants }) => grants.join(", ") || "none"],
  ]);
}
