import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { ask, assertAccessible, columnTexts, runSql, settled, workbenchTest, writeSql } from "./harness.js";

workbenchTest("an example is answered, sorted, exported and found again by its link", async (page) => {
  await page.goto("/");
  await assertAccessible(page);
  await page.getByRole("button", { name: /\?$/ }).first().click();
  await page.getByRole("heading", { name: "Confidence" }).waitFor();

  const turn = await ask(page, "What is the average rating of shops by city?");
  await turn.getByText("strip-prefix").first().waitFor();
  const sort = turn.getByRole("columnheader").last().getByRole("button");
  await sort.click();
  await sort.click();
  assert.equal((await columnTexts(turn, 1))[0], "York");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    turn.getByRole("button", { name: "Export as CSV" }).click(),
  ]);
  assert.match(readFileSync(await download.path(), "utf8"), /^York,4\.5$/m);
  await turn.getByText("How this was worked out").click();
  await turn.getByRole("heading", { name: "Queries sent to the stores" }).waitFor();
  await assertAccessible(page);

  await page.reload();
  await settled(page);
  assert.equal(await page.getByRole("article").count(), 2);
  await page.getByRole("link", { name: "Open", exact: true }).last().click();
  await page
    .getByRole("heading", { level: 1, name: "What is the average rating of shops by city?" })
    .waitFor();
  await assertAccessible(page);
});

workbenchTest(
  "a clarification is answered with a button",
  async (page) => {
    await page.goto("/ui");
    const turn = await ask(page, "What is the highest cost?");
    await assertAccessible(page);
    await turn
      .getByRole("group", { name: "Choices" })
      .getByRole("button", { name: /weight/ })
      .click();
    assert.match(await page.getByRole("article").nth(1).locator(".statement").innerText(), /1,?000/);
  },
  {
    prepare: ({ editSettings }) =>
      editSettings((text) =>
        text.replace(
          "weight: { unit: g }",
          "weight: { synonyms: [cost] }\n      shops.product.price: { synonyms: [cost] }",
        ),
      ),
  },
);

workbenchTest("a refusal is corrected, and the correction is used and can be revoked", async (page) => {
  await page.goto("/ui");
  const question = "How many emporia are there?";
  const refused = await ask(page, question);
  assert.match(await refused.getByRole("alert").innerText(), /emporia/);
  await refused.getByRole("button", { name: "This is wrong" }).click();
  await page.getByLabel("What is wrong?").fill("It did not know the word.");
  await page.getByLabel("What would be right?").fill("Emporia are shops.");
  await page.getByText("What a word means").click();
  await page.getByLabel("The word or phrase").fill("emporia");
  await page.getByLabel("Means, in other words").fill("shops");
  await assertAccessible(page);
  await page.getByRole("button", { name: "Record" }).click();
  await page.getByText(/^Recorded/).waitFor();
  await page.keyboard.press("Escape");
  assert.match(
    await (await ask(page, "How many emporia are in Leeds?")).locator(".statement").innerText(),
    /\b4\b/,
  );

  await page.goto("/ui/advanced/corrections");
  await assertAccessible(page);
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.getByText("revoked", { exact: true }).waitFor();
});

workbenchTest("the editor completes names, marks a mistake, explains, and remembers", async (page) => {
  await page.goto("/ui/sql");
  const editor = page.getByRole("textbox", { name: "SQL" });
  await editor.pressSequentially("SELECT * FROM shops.pro");
  await page.getByRole("option", { name: "product" }).click();
  assert.equal(await editor.innerText(), "SELECT * FROM shops.product");

  await runSql(page, "SELECT nme FROM shop");
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "nme");
  await assertAccessible(page);
  await writeSql(page, "SELECT name FROM shop WHERE is_open = 0");
  await page.getByRole("button", { name: "Explain" }).click();
  await page.getByText(/In the store: .*is_open/).waitFor();
  await page.getByRole("button", { name: /^SELECT nme/ }).click();
  assert.equal(await editor.innerText(), "SELECT nme FROM shop");
});

workbenchTest("100,000 rows are paged, and a long query can be cancelled", async (page) => {
  await page.goto("/ui/sql");
  await runSql(page, "SELECT n FROM range(100000) t(n) ORDER BY n");
  assert.equal(await page.locator("tbody tr").count(), 50);
  for (let turned = 1; turned <= 21; turned++) {
    await page.getByRole("button", { name: "Next" }).click();
    await page.getByText(`–${((turned + 1) * 50).toLocaleString("en")} of 100,000`).waitFor();
  }
  assert.equal((await columnTexts(page, 1))[0], "1050");

  await writeSql(page, "SELECT sum(hash(n)) FROM range(1000000000000) t(n)");
  await page.getByRole("button", { name: "Run" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText("Cancelled.").waitFor();
});
