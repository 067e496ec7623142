// "This is wrong": records a correction, which Quern uses from then on.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { disclosure, field, form, notice, openDialog, quiet, stack } from "../parts.js";

/** @param {Answer} answer */
export function correctionButton(answer) {
  return h(
    "button",
    { class: "textual", click: () => openDialog("Correct this answer", correctionForm(answer), "narrow") },
    "This is wrong",
  );
}

/** @param {Answer} answer */
function correctionForm({ trace_id }) {
  const [wrong, approach] = [
    h("textarea", { rows: 2, required: true }),
    h("textarea", { rows: 2, required: true }),
  ];
  const [phrase, meaning, sql] = [h("input"), h("input"), h("textarea", { rows: 4, spellcheck: "false" })];
  const record = async () => {
    const definition =
      phrase.value || meaning.value ? { kind: "phrase", name: phrase.value, means: meaning.value } : null;
    await post("/corrections", {
      trace_id,
      wrong: wrong.value,
      approach: approach.value,
      sql: sql.value || null,
      definition,
    });
    fill(
      place,
      notice(
        "pass",
        h(
          "p",
          { role: "status" },
          "Recorded. It serves your own questions now, and everyone's once an admin approves it.",
        ),
      ),
    );
  };
  const place = stack(
    form(
      "Record",
      record,
      field("What is wrong?", wrong),
      field("What would be right?", approach),
      quiet("Your words guide a language model. Without one, Quern learns from either of these:"),
      disclosure("What a word means", () => [
        field("The word or phrase", phrase),
        field("Means, in other words", meaning),
      ]),
      disclosure("The right SQL", () => field("SQL", sql)),
    ),
  );
  return place;
}
