// What the Advanced pages share.

import { heading, tabs } from "../parts.js";

/** @param {string} lead */
export function frame(lead) {
  return [
    heading("Advanced", lead),
    tabs("Advanced pages", [
      ["/ui/advanced", "Tools"],
      ["/ui/advanced/audit", "Audit"],
      ["/ui/advanced/corrections", "Corrections"],
      ["/ui/advanced/evals", "Evals"],
      ["/ui/advanced/status", "Plugins and reload"],
    ]),
  ];
}
