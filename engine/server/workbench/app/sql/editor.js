// The SQL editor: CodeMirror, with completion from the dataset's schema.

import { autocompletion, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { PostgreSQL, sql } from "@codemirror/lang-sql";
import { HighlightStyle, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { h } from "../dom.js";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--second)" },
  { tag: [tags.string, tags.number], color: "var(--accent)" },
  { tag: tags.comment, color: "var(--quiet)" },
]);

const THEME = EditorView.theme({
  "&": { border: "1px solid var(--edge)", borderRadius: "6px", background: "var(--surface)" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-1px" },
  ".cm-scroller": { font: "0.9rem/1.6 var(--mono)", maxHeight: "24rem", borderRadius: "6px" },
  ".cm-content, .cm-gutter": { minHeight: "11rem", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", background: "var(--sunken)", color: "var(--quiet)" },
  ".cm-placeholder": { color: "var(--quiet)" },
  ".cm-tooltip": { border: "1px solid var(--line)", background: "var(--surface)", color: "var(--ink)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-lintRange-error": {
    background: "var(--fail-wash)",
    textDecoration: "underline wavy var(--fail)",
    backgroundImage: "none",
  },
});

// Left to itself, Chromium types over coloured text by making an inline style, which the policy forbids.
const TYPING_OVER_A_SELECTION = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type" });
    return true;
  },
});

/**
 * @param {EditorOptions} options
 * @returns {Editor}
 */
export function createEditor({ text, example, tables, onChange, onRun }) {
  const element = h("div");
  // In a shadow root its styles are adopted, which the content security policy allows.
  const root = element.attachShadow({ mode: "open" });
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    doc: text,
    root,
    parent: root,
    extensions: [
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      sql({ dialect: PostgreSQL, schema: namespaceOf(tables), upperCaseKeywords: true }),
      [
        lineNumbers(),
        history(),
        bracketMatching(),
        closeBrackets(),
        autocompletion({ icons: false }),
        placeholder(example),
      ],
      [syntaxHighlighting(COLOURS), THEME, EditorView.lineWrapping, TYPING_OVER_A_SELECTION],
      EditorView.contentAttributes.of({ "aria-label": "SQL", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    ],
  });
  return {
    element,
    text: () => view.state.doc.toString(),
    replace(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      view.focus();
    },
    mark: (mistakes) =>
      view.dispatch(
        setDiagnostics(
          view.state,
          mistakes.map((mistake) => ({ ...mistake, severity: "error" })),
        ),
      ),
  };
}

/**
 * Each table under its full name, and under its bare one where that is unique.
 * @param {TableDescription[]} tables
 */
function namespaceOf(tables) {
  const columnsOf = (/** @type {TableDescription} */ table) =>
    table.columns.map(({ name, type }) => ({
      label: name,
      detail: type,
      type: "property",
      apply: /^[a-z_]\w*$/i.test(name) ? name : `"${name.replaceAll('"', '""')}"`,
    }));
  const sources = new Set(tables.map((table) => table.source));
  const byBareName = Map.groupBy(tables, (table) => table.name.slice(table.name.lastIndexOf(".") + 1));
  const unique = [...byBareName].flatMap(([name, [only, other]]) =>
    only && !other && !sources.has(name) ? [[name, columnsOf(only)]] : [],
  );
  return Object.fromEntries([...tables.map((table) => [table.name, columnsOf(table)]), ...unique]);
}
