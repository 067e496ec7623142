// The Upload page: a drop zone, and the files uploaded before.

import { ApiError, get, path, post, remove, withQuery } from "../api.js";
import { fill, h } from "../dom.js";
import { moment, rounded, size, words } from "../format.js";
import {
  choice,
  empty,
  errorNotice,
  field,
  form,
  heading,
  load,
  loading,
  openDialog,
  quiet,
  section,
  stack,
} from "../parts.js";
import { paged, table } from "../table.js";
import { getCatalogs, stageAddress, statusBadge } from "./stages.js";

const PAGE = 20;

export async function draw() {
  const catalogs = await getCatalogs();
  const title = heading(
    "Upload",
    "Bring a spreadsheet as it is. Titles, merged headers and several tables to a sheet are fine.",
  );
  if (!catalogs.length) {
    return [
      title,
      empty(
        "Uploads need a catalog of dimensions and measures. Add one under ",
        h("code", {}, "catalogs"),
        " in tools.yaml.",
      ),
    ];
  }
  const catalog = choice(
    catalogs.map(({ name }) => [name, words(name)]),
    null,
    () => {},
  );
  const state = stack();

  /** @param {FileList | null | undefined} files */
  async function send(files) {
    const [file, another] = files ?? [];
    if (!file) return;
    try {
      if (another) {
        throw new ApiError({
          code: "invalid_request",
          message: "Drop one file at a time.",
          hint: "`quern sheet import` takes many.",
        });
      }
      fill(state, loading(`Reading ${file.name}…`));
      const body = new FormData();
      body.set("file", file);
      /** @type {Upload} */
      const upload = await post(withQuery("/uploads", { catalog: catalog.value }), body);
      fill(state);
      location.assign(
        withQuery(stageAddress(upload.id, "review"), { again: upload.already_uploaded || null }),
      );
    } catch (error) {
      fill(state, errorNotice(error));
    }
    picker.value = "";
  }

  const picker = h("input", { type: "file", class: "unseen" });
  picker.addEventListener("change", () => send(picker.files));
  const zone = h(
    "label",
    { class: "drop stack" },
    picker,
    h("strong", {}, "Drop a file here, or choose one"),
    quiet("xlsx, xlsm, xls, ods, csv or tsv"),
  );
  // A file dropped beside the zone is taken too, instead of replacing the page.
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(name, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", name === "dragover");
      if (name === "drop") send(event.dataTransfer?.files);
    });
  }
  return [
    title,
    catalogs.length > 1 && h("div", { class: "row" }, field("Kind of data", catalog)),
    zone,
    state,
    section("Recent uploads", load(stack(), recentUploads)),
  ];
}

async function recentUploads() {
  const pages = await paged({
    size: PAGE,
    noun: "Files",
    async draw(offset) {
      /** @type {{total: number, uploads: UploadSummary[]}} */
      const { total, uploads } = await get(withQuery("/uploads", { limit: PAGE, offset }));
      return { total, content: total ? uploadTable(uploads) : empty("Nothing has been uploaded yet.") };
    },
  });
  return pages.element;
}

/** @param {UploadSummary[]} uploads */
function uploadTable(uploads) {
  return table("Recent uploads", uploads, [
    ["File", ({ id, original_filename }) => h("a", { href: stageAddress(id, "review") }, original_filename)],
    ["Status", ({ status }) => statusBadge(status)],
    ["Observations", ({ observation_count }) => rounded(observation_count), "number"],
    ["Size", ({ file_size_bytes }) => size(file_size_bytes), "number"],
    ["Uploaded", ({ uploaded_at }) => moment(uploaded_at), "unbroken"],
    [
      "Remove",
      (upload) =>
        h(
          "button",
          {
            class: "textual",
            "aria-label": `Remove ${upload.original_filename}`,
            click: () => confirmRemoval(upload),
          },
          "Remove…",
        ),
      "unbroken",
    ],
  ]);
}

/** @param {UploadSummary} upload */
function confirmRemoval({ id, status, original_filename }) {
  const withdraw = () => post(path`/uploads/${id}/withdraw`).then(() => location.reload());
  const erase = () => remove(path`/uploads/${id}`).then(() => location.reload());
  const choices = [
    status === "committed" &&
      form("Withdraw", withdraw, h("p", {}, "Take its observations out of every answer, and keep the file.")),
    form("Delete", erase, h("p", {}, "Delete the file and its observations for good.")),
  ];
  openDialog(`Remove ${original_filename}`, choices, "narrow");
}
