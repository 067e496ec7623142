// The last stage: storing the observations, and saying what becomes of earlier ones.

import { path, post, withQuery } from "../api.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { form, notice, quiet, row, stack } from "../parts.js";
import { catalogOf, getUpload, stageFrame } from "./stages.js";
import { afterValidating } from "./validation.js";

const ON_OVERLAP = {
  replace: "Replace the earlier ones with these",
  keep_both: "Keep both, since they are different measurements",
};

/** @param {PageContext} context */
export async function draw({ id }) {
  const upload = await getUpload(id);
  const catalog = await catalogOf(upload);
  const outcome = stack(upload.status === "committed" && committed(id, upload.observation_count, catalog));
  const decision = afterValidating(upload, ({ observation_count, overlaps }) => {
    const options = Object.entries(ON_OVERLAP).map(([value, label]) => ({
      label,
      input: h("input", { type: "radio", name: "overlap", value, required: true }),
    }));
    const commit = async () => {
      /** @type {{harmonized_rows: number}} */
      const stored = await post(path`/uploads/${id}/commit`, {
        on_overlap: options.find(({ input }) => input.checked)?.input.value,
      });
      fill(decision);
      fill(outcome, committed(id, stored.harmonized_rows, catalog))
        .querySelector("a")
        ?.focus();
    };
    const again =
      upload.status === "committed" ? " They take the place of those that this file gave before." : "";
    const overlap = overlaps.length > 0 && [
      notice(
        "warn",
        overlaps.map((it) =>
          h(
            "p",
            {},
            it.is_earlier_copy
              ? `This looks like a new copy of ${it.file_name}.`
              : `${it.file_name} already gave ${counted(it.observations, "observation")} of the same things.`,
          ),
        ),
      ),
      h(
        "fieldset",
        { class: "stack" },
        h("legend", {}, "What should happen?"),
        options.map(({ label, input }) => h("label", { class: "row" }, input, label)),
      ),
    ];
    const summary = h(
      "p",
      {},
      `${counted(observation_count, "observation")} will be stored, all or none.${again}`,
    );
    return h(
      "div",
      { class: "card" },
      form(
        again ? "Commit again" : "Commit",
        commit,
        summary,
        overlap,
        quiet("An upload can be withdrawn later."),
      ),
    );
  });
  return [
    stageFrame(
      upload,
      "commit",
      "Committed observations can be asked about, and joined with any other data.",
    ),
    outcome,
    decision,
  ];
}

/**
 * @param {string} id
 * @param {number} count
 * @param {Catalog} catalog
 */
function committed(id, count, catalog) {
  return [
    notice("pass", h("p", { role: "status" }, `Committed: ${counted(count, "observation")}.`)),
    row(
      h(
        "a",
        { class: "button primary", href: withQuery("/ui", { dataset: catalog.dataset }) },
        "Ask a question",
      ),
      h(
        "a",
        {
          class: "button",
          href: withQuery("/ui/workspace", { catalog: catalog.name, upload_session_id: id }),
        },
        "See them in the workspace",
      ),
    ),
  ];
}
