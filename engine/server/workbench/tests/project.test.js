import assert from "node:assert/strict";
import { assertAccessible, workbenchTest } from "./harness.js";

const TOKEN = "a-token-of-some-length";

workbenchTest(
  "a rejected reload is a banner with its file and line, until the next good save",
  async (page, { editSettings }) => {
    await page.goto("/ui/advanced/status");
    await page.getByRole("cell", { name: "strip-prefix" }).waitFor();
    editSettings((text) => `sorces: {}\n${text}`);
    const banner = page.locator("#banner").getByText(/config\/tools\.yaml:1:1: unknown key `sorces`/);
    await banner.waitFor();
    await assertAccessible(page);
    editSettings((text) => text.replace("sorces: {}\n", ""));
    await banner.waitFor({ state: "detached" });
  },
);

workbenchTest(
  "the Data page shows a source that is down, a profile, and a proposed link with its YAML",
  async (page) => {
    await page.goto("/ui/data");
    await page.locator(".card", { hasText: "gone.db" }).getByText("down").waitFor();
    await page.locator("summary", { hasText: "ratings.review" }).click();
    await page
      .getByRole("img", { name: /^Rows in each range/ })
      .first()
      .waitFor();
    assert.match(
      await page.getByRole("article").locator("pre").innerText(),
      /ratings\.review\.shop_ref.*shops\.shop\.shop_id.*strip-prefix/s,
    );
    assert.equal(await page.locator(".diagram .link").count(), 4);
    await assertAccessible(page);
  },
  {
    prepare: ({ editSettings }) =>
      editSettings((text) =>
        text
          .replace(/.*from: ratings.review.shop_ref.*\n/, "")
          .replace("sources:\n", "sources:\n  gone: { kind: sqlite, database: gone.db }\n")
          .replace("sources: [", "sources: [gone, "),
      ),
  },
);

workbenchTest(
  "a tool is run from its form, and found in the audit log by its correlation ID",
  async (page) => {
    await page.goto("/ui/advanced");
    await page.getByLabel("Tool").first().selectOption("sql");
    await page.getByRole("textbox", { name: /^sql/ }).fill("SELECT 41 + 1 AS answer");
    await page.getByRole("button", { name: "Run tool" }).click();
    await page.locator("pre", { hasText: "42" }).waitFor();
    await assertAccessible(page);
    await page.getByRole("link", { name: "Audit" }).click();
    await page.getByRole("table").getByRole("link").click();
    await page.waitForURL("**/audit?correlation_id=*");
    await assertAccessible(page);
    assert.equal(await page.locator("tbody tr").count(), 1);
  },
);

workbenchTest("two eval runs are compared", async (page, { write, run }) => {
  await page.goto("/ui/advanced/evals");
  await page.getByText("There are no runs yet").waitFor();
  for (const count of [3, 4]) {
    write(
      "york.yaml",
      `version: 1\ncases: [{ id: york, question: "How many shops are in York?", rows: [[${count}]] }]`,
    );
    run("eval", "york.yaml");
  }
  await page.reload();
  assert.match(await page.getByRole("row", { name: /York/ }).innerText(), /right\s+wrong/);
  await assertAccessible(page);
});

workbenchTest(
  "a server that needs a token asks for one",
  async (page) => {
    await page.goto("/ui/data");
    await assertAccessible(page);
    await page.getByLabel("Token").fill("not-the-right-token");
    await page.keyboard.press("Enter");
    await page.getByText("That token was not accepted.").waitFor();
    await page.getByLabel("Token").fill(TOKEN);
    await page.keyboard.press("Enter");
    await page.locator("summary", { hasText: "shops.shop" }).waitFor();
  },
  {
    prepare: ({ editSettings }) =>
      editSettings(
        (text) =>
          `${text}\nauth: { tokens: { reader: { token: ${TOKEN}, scopes: [query], datasets: [retail] } } }\n`,
      ),
    refusals: [401],
  },
);

workbenchTest("/docs lists the routes with their scopes, and sends a request", async (page) => {
  await page.goto("/docs");
  const route = page.locator("#operations-answers-post_sql");
  await route.getByText("/sql", { exact: true }).click();
  await route.getByText('Needs the "query" scope.').waitFor();
  await route.locator("textarea").fill('{"dataset": "retail", "sql": "SELECT 41 + 1 AS n"}');
  await route.getByRole("button", { name: "Execute" }).click();
  await route.locator(".live-responses-table").getByText('"answered"').waitFor();
});
