// How an answer was reached: the plan, the SQL, each store's query and a timeline.

import { withQuery } from "../api.js";
import { h, svg } from "../dom.js";
import { counted, duration, exact, words } from "../format.js";
import { code, disclosure, json, quiet, row } from "../parts.js";
import { table } from "../table.js";

/** @param {Answer} answer */
export function working({ trace, dataset }) {
  const plan = trace.steps.findLast((step) => step.plan)?.plan;
  /** @type {Step[]} */
  const reads = trace.steps.filter((step) => step.kind === "native_query");
  const editable = trace.sql && !trace.params.length && withQuery("/ui/sql", { dataset, sql: trace.sql });
  return [
    trace.sql && [
      row(h("h3", {}, "SQL"), editable && h("a", { class: "small", href: editable }, "Open in the editor")),
      code(trace.sql),
      trace.params.length > 0 &&
        quiet(
          "With ",
          trace.params.map((value, index) => `$${index + 1} = ${JSON.stringify(value)}`).join(", "),
        ),
    ],
    reads.length > 0 && h("h3", {}, "Queries sent to the stores"),
    reads.map(({ source, query, rows, duration_ms }) => [
      quiet(
        [source, rows !== undefined && counted(rows, "row"), duration(duration_ms)]
          .filter(Boolean)
          .join(" · "),
      ),
      code(exact(query)),
    ]),
    trace.steps.length > 0
      ? [h("h3", {}, `Timeline, ${duration(trace.duration_ms)} in all`), timeline(trace)]
      : quiet("No step was run."),
    plan !== undefined && disclosure("The typed plan", () => json(plan)),
    disclosure("The whole trace", () => json(trace)),
  ];
}

/** @param {Trace} trace */
function timeline({ steps }) {
  const start = Math.min(...steps.map((step) => Date.parse(step.started_at)));
  const offset = (/** @type {Step} */ step) => Date.parse(step.started_at) - start;
  const whole = Math.max(...steps.map((step) => offset(step) + step.duration_ms), 0.001);
  const bar = (/** @type {Step} */ step) => {
    const width = Math.max((100 * step.duration_ms) / whole, 1);
    const shape = svg("rect", { x: Math.min((100 * offset(step)) / whole, 100 - width), width, height: 6 });
    return svg(
      "svg",
      { class: "span", viewBox: "0 0 100 6", preserveAspectRatio: "none", "aria-hidden": "true" },
      shape,
    );
  };
  return table("Timeline", steps, [
    ["Step", (step) => words(step.kind), "unbroken"],
    ["What", (step) => step.summary],
    ["When", bar],
    ["Took", (step) => duration(step.duration_ms), "number"],
  ]);
}
