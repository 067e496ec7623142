// The links of a dataset, and those that the data suggests.

import { get, path } from "../api.js";
import { h } from "../dom.js";
import { counted, percent, rounded, words } from "../format.js";
import { badge, code, copyButton, disclosure, empty, facts, prose, quiet, row } from "../parts.js";
import { table } from "../table.js";
import { diagram, linkTone } from "./diagram.js";

/** @param {string} dataset */
export async function linkSection(dataset) {
  /** @type {{links: MeasuredLink[], proposals: ProposedLink[], skipped: string[]}} */
  const { links, proposals, skipped } = await get(path`/datasets/${dataset}/links`);
  const known = table("Links", links, [
    ["From", ({ from }) => from.join(", ")],
    ["To", ({ to }) => to.join(", ")],
    ["Keys compared", comparison],
    ["Origin", ({ origin }) => words(origin), "unbroken"],
    [
      "Keys matched",
      (link) => (link.match_rate === null ? "not measured" : badge(linkTone(link), percent(link.match_rate))),
      "number",
    ],
  ]);
  return [
    links.length + proposals.length === 0 && empty("No link is declared, and none was found in the data."),
    diagram([...links, ...proposals]),
    links.length > 0 && known,
    proposals.map(proposal),
    skipped.length > 0 &&
      disclosure(`${counted(skipped.length, "part")} of the search for links was left out`, () =>
        skipped.map((why) => quiet(prose(why))),
      ),
  ];
}

/** @param {MeasuredLink} link */
function comparison({ normalize }) {
  return normalize.length ? `after ${normalize.join(", then ")}` : "as stored";
}

/** @param {ProposedLink} link */
function proposal(link) {
  const { from, to, overlap, reason, rivals, yaml } = link;
  return h(
    "article",
    { class: "card stack" },
    row(badge("warn", "proposed"), h("h3", {}, `${from.join(", ")} → ${to.join(", ")}`)),
    facts([
      [
        "Overlap",
        overlap &&
          `${rounded(overlap.matched)} of ${counted(overlap.keys, "key")} match, ${comparison(link)}`,
      ],
      ["Why", reason],
      ["Unmatched", overlap?.unmatched.join(", ")],
      [
        "Rivals",
        rivals.map((rival) => `${rival.to.join(", ")} (${percent(rival.match_rate ?? 0)})`).join("; "),
      ],
    ]),
    code(yaml),
    row(
      copyButton("Copy the YAML", () => yaml),
      quiet(
        "Put it under the dataset's ",
        h("code", {}, "links"),
        ", or run ",
        h("code", {}, "quern profile --write"),
        ".",
      ),
    ),
  );
}
