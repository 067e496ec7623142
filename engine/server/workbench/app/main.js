// Finds out who is calling, and draws the page that the address names.

import { ApiError, get, hasToken, keepToken } from "./api.js";
import { watchReloads } from "./banner.js";
import { chosenDataset, datasetChoice } from "./dataset.js";
import { byId, fill, h } from "./dom.js";
import { empty, field, form, heading, load, notice } from "./parts.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{draw: (context: PageContext) => Promise<Child>}} Page */

/** @type {[address: RegExp, section: string, module: () => Promise<Page>][]} */
const PAGES = [
  [/^$/, "ask", () => import("./ask/conversation.js")],
  [/^answers\/([^/]+)$/, "ask", () => import("./ask/stored.js")],
  [/^sql$/, "sql", () => import("./sql/page.js")],
  [/^data$/, "data", () => import("./data/page.js")],
  [/^upload$/, "upload", () => import("./upload/drop.js")],
  [/^upload\/([^/]+)\/review$/, "upload", () => import("./upload/review.js")],
  [/^upload\/([^/]+)\/mapping$/, "upload", () => import("./upload/mapping.js")],
  [/^upload\/([^/]+)\/validation$/, "upload", () => import("./upload/validation.js")],
  [/^upload\/([^/]+)\/commit$/, "upload", () => import("./upload/commit.js")],
  [/^workspace$/, "workspace", () => import("./workspace/page.js")],
  [/^advanced$/, "advanced", () => import("./advanced/tools.js")],
  [/^advanced\/audit$/, "advanced", () => import("./advanced/audit.js")],
  [/^advanced\/corrections$/, "advanced", () => import("./advanced/corrections.js")],
  [/^advanced\/evals$/, "advanced", () => import("./advanced/evals.js")],
  [/^advanced\/status$/, "advanced", () => import("./advanced/status.js")],
];
const PAGES_OF_A_DATASET = ["ask", "sql", "data"];

async function drawPage() {
  const address = location.pathname.replace(/^\/ui\/?|\/$/g, "");
  const [pattern, section, module] = PAGES.find(([candidate]) => candidate.test(address)) ?? [];
  if (!pattern || !section || !module) {
    return [heading("Not found"), empty("There is no page at this address.")];
  }
  document.querySelector(`[data-section=${section}]`)?.setAttribute("aria-current", "page");

  const [me, page] = await Promise.all([identify(), module()]);
  if (!me) return tokenForm();
  const id = decodeURIComponent(pattern.exec(address)?.[1] ?? "");
  const dataset = chosenDataset(me);
  if (PAGES_OF_A_DATASET.includes(section) && !id) {
    if (!dataset) {
      return [
        heading("No data yet"),
        empty("Add a source with ", h("code", {}, "quern add URL_OR_FILE"), ", then reload this page."),
      ];
    }
    fill(byId("dataset-choice"), datasetChoice(me, dataset));
  }
  return page.draw({ me, dataset, id, query: new URLSearchParams(location.search) });
}

/** @returns {Promise<Identity | null>} */
function identify() {
  return get("/me").catch((error) => {
    if (error instanceof ApiError && error.code === "unauthorized") return null;
    throw error;
  });
}

function tokenForm() {
  const token = h("input", {
    type: "password",
    required: true,
    autocomplete: "off",
    pattern: "[ -~]+",
    autofocus: true,
  });
  const signIn = async () => {
    keepToken(token.value.trim());
    location.reload();
  };
  const refused = hasToken() && notice("fail", h("p", { role: "alert" }, "That token was not accepted."));
  const lead = "This server needs an access token. It is kept in this tab only.";
  return h(
    "div",
    { class: "card stack sign-in" },
    heading("Sign in", lead),
    form("Continue", signIn, field("Token", token), refused),
  );
}

load(byId("page"), drawPage);
watchReloads(byId("banner"));
