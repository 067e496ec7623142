import assert from "node:assert/strict";
import { ask, assertAccessible, columnTexts, continueTo, settled, upload, workbenchTest } from "./harness.js";

const TRIAL = `Winter wheat trial;;;
;;;
Plot;Variety;Date;Grain
1;Amber;15.07.2024;6,5
2;Amber;15.07.2024;7,5
3;Birch;16.07.2024;8,25
4;Birch;16.07.2024;7,75
5;Cedar;16.07.2024;5
6;Cedar;16.07.2024;n/a
Total;;;35
`;
const MARKUP = "<img src=x onerror=alert(1)>";

async function commit(page) {
  await page.getByRole("button", { name: "Commit" }).click();
  await page.getByText(/^Committed: /).waitFor();
}

workbenchTest(
  "a file goes from upload through commit to a question, its chart and its source cell",
  async (page) => {
    await page.goto("/ui/upload");
    await assertAccessible(page);
    await upload(page, "wheat.csv", TRIAL);
    assert.deepEqual(await page.locator("td.in-header").allInnerTexts(), [
      "Plot",
      "Variety",
      "Date",
      "Grain",
    ]);
    assert.equal(await page.locator("td.in-total").first().innerText(), "Total");
    await assertAccessible(page);

    await continueTo(page, "mapping");
    await page.getByLabel("Meaning of Grain").selectOption("yield");
    await page.getByLabel("Unit of Grain").selectOption("t/ha");
    await page.waitForFunction(
      () => document.querySelector("[aria-label='Unit of Grain'] [selected]").value === "t/ha",
    );
    await page.reload();
    assert.equal(await page.getByLabel("Unit of Grain").inputValue(), "t/ha");
    await page.getByText("→ kg/ha").waitFor();
    await assertAccessible(page);

    await continueTo(page, "validation");
    assert.deepEqual(await columnTexts(page.getByRole("group", { name: "Flagged observations" }), 1), ["D9"]);
    await assertAccessible(page);
    await continueTo(page, "commit");
    await commit(page);
    await assertAccessible(page);

    await page.getByRole("link", { name: "Ask a question" }).click();
    const best = await ask(page, "Which variety has the highest average yield?");
    assert.match(await best.locator(".statement").innerText(), /Birch.*8,?000/);
    const each = await ask(page, "What is the average yield by variety?");
    const chart = await each.getByRole("img", { name: /bar chart/ }).evaluate((canvas) => {
      const { labels, datasets } = globalThis.Chart.getChart(canvas).data;
      return Object.fromEntries(labels.map((label, index) => [label, datasets[0].data[index]]));
    });
    assert.deepEqual(chart, { Amber: 7000, Birch: 8000, Cedar: 5000 });

    await best.getByRole("button", { name: /^Show cell D4:D8/ }).click();
    await settled(page);
    assert.deepEqual(await page.locator("td.wanted").allInnerTexts(), ["6,5", "7,5", "8,25", "7,75", "5"]);
    await assertAccessible(page);

    await page.goto("/ui/workspace");
    await page.getByLabel("Variety").selectOption("Amber");
    await page.getByText("7,000 kg/ha").waitFor();
    await assertAccessible(page);
    await page.getByRole("button", { name: "Details of cell D5" }).click();
    assert.equal(await page.locator("td.wanted").innerText(), "7,5");
  },
);

workbenchTest(
  "a table's bounds can be corrected, and a second copy must say what becomes of the first",
  async (page) => {
    const named = TRIAL.replace("Grain", "Yield (t/ha)");
    await upload(page, "wheat.csv", named);
    await page.locator("[data-cell=A3]").click();
    await page.locator("[data-cell=D7]").click();
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByText("4 rows of 4 columns").waitFor();
    await page.reload();
    assert.equal(await page.getByLabel("Range, with its header").inputValue(), "A3:D7");
    await page.getByRole("link", { name: "4. Commit" }).click();
    await commit(page);

    await upload(page, "wheat.csv", named.replace("6,5", "6,6"));
    await page.getByRole("link", { name: "4. Commit" }).click();
    await page.getByLabel("Replace the earlier ones").check();
    await commit(page);
    await page.goto("/ui/workspace?variety=Amber");
    await page.getByText("7,050 kg/ha").waitFor();
  },
);

workbenchTest("markup in a cell, a header and a file name stays text", async (page) => {
  const assertText = async () => {
    await settled(page);
    assert.ok(
      (await page.locator("main").innerText()).includes(MARKUP),
      `${page.url()} does not show the text`,
    );
    assert.equal(await page.locator("main img, dialog img").count(), 0);
  };
  await upload(
    page,
    `${MARKUP}.csv`,
    TRIAL.replace("Grain", "Yield (t/ha)").replace("Plot", `Plot ${MARKUP}`).replaceAll("Birch", MARKUP),
  );
  await assertText();
  for (const stage of ["mapping", "validation", "commit"]) {
    await continueTo(page, stage);
    await assertText();
  }
  await commit(page);
  for (const address of ["/ui/upload", "/ui/workspace"]) {
    await page.goto(address);
    await assertText();
  }
  await page.goto("/ui");
  const turn = await ask(page, "What is the average yield by variety?");
  assert.ok((await columnTexts(turn, 1)).includes(MARKUP));
  await assertText();
});

workbenchTest("a sheet of a million cells is shown a window at a time", async (page) => {
  const line = (row) =>
    Array.from({ length: 50 }, (_, column) => (row ? row * 100 + column : `c${column}`)).join(",");
  await upload(page, "large.csv", Array.from({ length: 20_001 }, (_, row) => line(row)).join("\n"));
  assert.equal(await page.locator(".sheet td").count(), 100 * 40);
  await page.getByLabel("Go to cell").fill("AX20001");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("[data-cell=AX20001]").innerText(), "2000049");
});

workbenchTest(
  "a file that cannot be read says why",
  async (page) => {
    await page.goto("/ui/upload");
    await page
      .getByLabel("Drop a file here")
      .setInputFiles({ name: "empty.xlsx", mimeType: "text/csv", buffer: Buffer.alloc(0) });
    assert.match(await page.getByRole("alert").innerText(), /empty\.xlsx.*empty/);
  },
  { refusals: [400] },
);

workbenchTest("blanks that may mean the value above are asked about", async (page) => {
  const plots = ["1,Amber,Spray,8", "2,Amber,,6", "3,Birch,Spray,7.5", "4,Birch,,5.5"];
  await upload(page, "wheat 2024.csv", ["Plot,Variety,Treatment,Yield (t/ha)", ...plots].join("\n"));
  await continueTo(page, "mapping");
  const question = page.getByText("Choose what its blank cells mean.");
  await question.waitFor();
  await assertAccessible(page);
  await page.getByLabel("Blank cells of Treatment").selectOption("none");
  await question.waitFor({ state: "detached" });
  await page.reload();
  assert.equal(await page.getByLabel("Blank cells of Treatment").inputValue(), "none");
  await continueTo(page, "validation");
  await continueTo(page, "commit");
  await commit(page);
});
