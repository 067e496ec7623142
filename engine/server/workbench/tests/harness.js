// A real server on a fresh demo project, and a real browser that tolerates no console error.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../../../target"));
const BINARY = process.env.QUERN_TEST_BINARY ?? join(TARGET, "debug/quern");
const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const OFFLINE = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
// Generous, since it only ends a test that has already failed.
const PATIENCE_MS = 180_000;

let browser;
before(async () => {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    BROWSER_NAMES.map((name) => join(folder, name)),
  );
  const executablePath = process.env.QUERN_TEST_BROWSER ?? candidates.find(existsSync);
  assert.ok(executablePath, "no Chromium was found: install it, or name one in QUERN_TEST_BROWSER");
  browser = await chromium.launch({ executablePath, args: OFFLINE });
});
after(() => browser?.close());

function demoProject() {
  const folder = mkdtempSync(join(tmpdir(), "quern-workbench-"));
  const options = { cwd: folder, env: { ...process.env, QUERN_MODEL_URL: undefined, QUERN_LOG: "error" } };
  const run = (...args) => execFileSync(BINARY, args, options);
  run("init", ".");
  // A debug build compiles components slowly, so all tests use one cache of compiled code.
  for (const path of [join(TARGET, "tmp/plugins-v1"), join(folder, ".quern/cache")]) {
    mkdirSync(path, { recursive: true });
  }
  symlinkSync(join(TARGET, "tmp/plugins-v1"), join(folder, ".quern/cache/plugins-v1"));
  const settings = join(folder, "config/tools.yaml");
  const editSettings = (change) => writeFileSync(settings, change(readFileSync(settings, "utf8")));
  const write = (name, text) => writeFileSync(join(folder, name), text);
  return { folder, options, run, write, editSettings };
}

/** `prepare` changes the project before it is served. `refusals` are the HTTP statuses that the test provokes. */
export function workbenchTest(name, body, { prepare, refusals = [] } = {}) {
  test(name, async (t) => {
    const project = demoProject();
    prepare?.(project);
    const server = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0", "--json"], {
      ...project.options,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(server, "exit");
    t.after(async () => {
      server.kill("SIGKILL");
      await exited;
      rmSync(project.folder, { recursive: true });
    });
    const [line] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
    const { url } = JSON.parse(line);
    assert.ok(url, `the server did not start: ${line}`);

    const context = await browser.newContext({ baseURL: url, viewport: { width: 1200, height: 800 } });
    t.after(() => context.close());
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const errors = [];
    const isProvoked = (text) =>
      refusals.some((status) => text.includes(`responded with a status of ${status}`));
    page.on(
      "console",
      (message) => message.type() === "error" && !isProvoked(message.text()) && errors.push(message.text()),
    );
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on(
      "request",
      (request) => request.url().includes(url) || errors.push(`a request left the server: ${request.url()}`),
    );
    try {
      await body(page, project);
    } catch (failure) {
      t.diagnostic(`console: ${errors.join("\n")}\npage: ${await page.locator("body").innerText()}`);
      throw failure;
    }
    assert.deepEqual(errors, []);
  });
}

export async function settled(page) {
  await page.locator("h1").waitFor();
  await page.waitForFunction(() => !document.querySelector(".loading, [aria-busy]"));
}

/** Checks the page as it stands: wide and light, then at a phone's width and dark. */
export async function assertAccessible(page) {
  await settled(page);
  await page.evaluate(axe.source);
  for (const [width, colorScheme] of [
    [375, "dark"],
    [1200, "light"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
    const { violations } = await page.evaluate(() =>
      globalThis.axe.run({ preload: false, resultTypes: ["violations"] }),
    );
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${page.url()} ${colorScheme} ${id}: ${nodes[0].html}`),
      [],
    );
  }
}

export async function ask(page, question) {
  await page.getByRole("textbox", { name: "Question" }).fill(question);
  await page.keyboard.press("Enter");
  const turn = page
    .getByRole("article")
    .filter({ has: page.getByRole("heading", { name: question }) })
    .last();
  await turn.getByText("How this was worked out").waitFor();
  return turn;
}

export async function upload(page, name, text) {
  await page.goto("/ui/upload");
  await page
    .getByLabel("Drop a file here")
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
  await page.waitForURL("**/review*");
  await settled(page);
}

export async function continueTo(page, stage) {
  await page.getByRole("link", { name: `Continue to ${stage}` }).click();
  await page.waitForURL(`**/${stage}`);
  await settled(page);
}

export async function writeSql(page, sql) {
  await page.getByRole("textbox", { name: "SQL" }).press("ControlOrMeta+a");
  await page.keyboard.insertText(sql);
}

export async function runSql(page, sql) {
  await writeSql(page, sql);
  await page.keyboard.press("Control+Enter");
  await page.getByText("How this was worked out").waitFor();
  await settled(page);
}

export const columnTexts = (place, index) => place.locator(`tbody tr > :nth-child(${index})`).allInnerTexts();
