// The third stage: what a commit would store, and what looks wrong in it.

import { ApiError, path, post } from "../api.js";
import { h } from "../dom.js";
import { capital, rounded } from "../format.js";
import { failureNotice, figureCard, load, quiet, row, section } from "../parts.js";
import { flagName, observationTable, statusCards } from "../workspace/observations.js";
import { catalogOf, getUpload, onward, stageAddress, stageFrame, warningList } from "./stages.js";

/** @import { Child } from "../dom.js" */

const MOST_FLAGGED_SHOWN = 10;

/** @param {PageContext} context */
export async function draw({ id }) {
  const upload = await getUpload(id);
  const catalog = await catalogOf(upload);
  const findings = afterValidating(
    upload,
    ({ observation_count, by_status, by_flag, warnings, flagged, samples }) => {
      const flags = Object.entries(by_flag).filter(([, count]) => count > 0);
      const valid = samples.filter(({ validation_status }) => validation_status === "valid");
      const shown = flagged.slice(0, MOST_FLAGGED_SHOWN);
      return [
        h(
          "div",
          { class: "cards" },
          figureCard("Observations", rounded(observation_count)),
          statusCards(by_status),
        ),
        warningList(warnings),
        shown.length > 0 &&
          section(
            "Flagged",
            quiet(
              flags.map(([flag, count]) => `${capital(flagName(flag))}: ${rounded(count)}.`).join(" "),
              ` The first ${shown.length} are below.`,
            ),
            observationTable("Flagged observations", shown, catalog),
          ),
        valid.length > 0 &&
          section("A sample of the valid", observationTable("Sample observations", valid, catalog)),
        onward(upload, "commit"),
      ];
    },
  );
  return [
    stageFrame(
      upload,
      "validation",
      "Nothing is stored yet. Flagged rows are kept and marked, never dropped.",
    ),
    findings,
  ];
}

/**
 * Tries the commit without storing anything. A mapping that cannot be committed leads back to its stage.
 * @param {Upload} upload
 * @param {(found: Validation) => Child} drawFindings
 */
export function afterValidating({ id }, drawFindings) {
  const validate = async () => {
    try {
      return drawFindings(await post(path`/uploads/${id}/validate`));
    } catch (error) {
      if (!(error instanceof ApiError) || error.code === "unreachable") throw error;
      return [
        failureNotice(error),
        row(h("a", { class: "button primary", href: stageAddress(id, "mapping") }, "Back to mapping")),
      ];
    }
  };
  return load(h("div", { class: "stack loose" }), validate, "Checking every row…");
}
