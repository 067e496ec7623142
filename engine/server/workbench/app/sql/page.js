// The SQL page: an editor, its result or explanation, and the statements run before.

import { ApiError, get, path, post, withQuery } from "../api.js";
import { answerCard } from "../answer/card.js";
import { runIn } from "../answer/progress.js";
import { fill, h } from "../dom.js";
import { moment } from "../format.js";
import { action, code, empty, heading, load, prose, quiet, row, section, stack } from "../parts.js";
import { createEditor } from "./editor.js";
import { locate } from "./mistake.js";

/** @param {PageContext} context */
export async function draw({ dataset, query }) {
  const draftKey = `quern.sql.${dataset}`;
  /** @type {DatasetDescription} */
  const { tables } = await get(path`/datasets/${dataset}`);
  const result = h(
    "section",
    { class: "card stack", "aria-label": "Result" },
    empty("Run a statement to see its rows and checks here."),
  );
  const past = stack();
  const runButton = h("button", { class: "primary", click: run }, "Run");
  const editor = createEditor({
    text: query.get("sql") ?? localStorage.getItem(draftKey) ?? "",
    example: `SELECT * FROM ${tables[0]?.name ?? "source.table"} LIMIT 10`,
    tables,
    onChange: (text) => localStorage.setItem(draftKey, text),
    onRun: run,
  });
  // From here on the draft is the truth, also after a reload.
  localStorage.setItem(draftKey, editor.text());
  history.replaceState(null, "", withQuery("/ui/sql", { dataset }));

  async function run() {
    if (runButton.disabled) return;
    const sql = editor.text();
    runButton.disabled = true;
    const answer = await runIn(result, "/sql", { sql, dataset });
    runButton.disabled = false;
    editor.mark(answer?.error && sql === editor.text() ? locate(sql, answer.error) : []);
    if (answer) fill(result, h("h2", { class: "unseen" }, "Result"), await answerCard(answer));
    load(past, () => earlierStatements(dataset, editor));
  }

  async function explain() {
    const sql = editor.text();
    editor.mark([]);
    try {
      fill(result, explanation(await post("/sql/explain", { sql, dataset })));
    } catch (error) {
      if (error instanceof ApiError && sql === editor.text()) editor.mark(locate(sql, error));
      throw error;
    }
  }

  const controls = row(
    runButton,
    action("Explain", result, explain),
    quiet("Ctrl+Enter runs. Ctrl+Space completes a name."),
  );
  return [
    heading("SQL", "One read-only statement in DuckDB's dialect, across every store of the dataset."),
    h(
      "div",
      { class: "beside" },
      stack(editor.element, controls),
      section(
        "History",
        load(past, () => earlierStatements(dataset, editor)),
      ),
    ),
    result,
  ];
}

/** @param {Explanation} explained */
function explanation({ reads, local_sql, assumptions }) {
  const notes = (/** @type {string} */ lead, /** @type {string[]} */ items) =>
    items.map((item) => quiet(h("strong", {}, lead), item));
  return [
    h("h2", {}, "How this would run"),
    reads.map((read) => [
      h("h3", {}, `${read.name}: ${read.tables.join(", ")}`),
      code(read.query),
      notes("In the store: ", read.pushed),
      notes("In Quern: ", read.local),
    ]),
    h("h3", {}, "Then, in Quern"),
    code(local_sql),
    assumptions.map((assumption) => quiet(prose(assumption))),
  ];
}

/**
 * @param {string} dataset
 * @param {Editor} editor
 */
async function earlierStatements(dataset, editor) {
  /** @type {{traces: TraceSummary[]}} */
  const { traces } = await get(withQuery("/traces", { dataset, limit: 100 }));
  const statements = traces.filter(
    (trace, index) => !trace.question && traces.findIndex((other) => other.sql === trace.sql) === index,
  );
  const item = (/** @type {TraceSummary} */ { sql, created_at, status }) =>
    sql &&
    h(
      "li",
      {},
      h(
        "button",
        { click: () => editor.replace(sql) },
        h("code", {}, sql.slice(0, 200)),
        h("span", { class: "quiet small" }, moment(created_at), status !== "answered" && ` · ${status}`),
      ),
    );
  return statements.length
    ? h("ul", { class: "plain history" }, statements.map(item))
    : quiet("Statements that you run are listed here.");
}
