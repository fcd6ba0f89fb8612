// The pages that reports and kits are written as, opened from a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { BINARY, PHONE, WIDE, openPage } from "./support.mjs";

/** Runs a command that writes `page.html`, and opens that. It must fetch nothing, and raise no error. */
async function opened(t, device, args, input = "") {
  const folder = mkdtempSync(join(tmpdir(), "houserules-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const env = { ...process.env, HOUSERULES_STATE: join(folder, "state") };
  execFileSync(BINARY, args.split(" "), { cwd: folder, env, input });

  const page = await openPage(t, device);
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
  t.after(() => assert.deepEqual(troubles, []));
  await page.goto(pathToFileURL(join(folder, "page.html")).href);
  return page;
}

const stones = (game) => game.locator(".board [data-cell] use").count();

for (const [name, device] of Object.entries({ WIDE, PHONE })) {
  test(`a review's games are stepped through, each by itself, on a screen that is ${name}`, async (t) => {
    const page = await opened(t, device, "review tic-tac-toe --bot search:9 --games 200 --seed 1 --html page.html");
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    const typical = page.locator("#typical");
    await typical.getByRole("button", { name: "Next" }).click();
    await page.keyboard.press("ArrowRight");
    assert.equal(await stones(typical), 2);

    await page.getByRole("link", { name: "See a game that shows it." }).first().click();
    const drawn = page.locator("#draws");
    await drawn.getByRole("button", { name: "Last" }).click();
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual([await stones(drawn), await stones(typical)], [8, 2]);
  });
}

test("an exported game is stepped through", async (t) => {
  const page = await opened(t, WIDE, "play tic-tac-toe", "a1\nb2\nc3\nexport page.html\n");
  await page.keyboard.press("End");
  assert.equal(await stones(page), 3);
  await page.getByText("x plays place a1").click();
  assert.equal(await stones(page), 1);
});

for (const [variant, sheets] of Object.entries({ strategio: 4, stratego: 3, hearts: 8 })) {
  test(`the kit of ${variant} is ${sheets} sheets of A4 or of Letter, with nothing cut off`, async (t) => {
    const page = await opened(t, WIDE, `print ${variant} -o page.html`);
    for (const format of ["A4", "Letter"]) {
      const pdf = String(await page.pdf({ format }));
      assert.equal(pdf.match(/\/Type \/Page\b/g).length, sheets, format);
    }
    await page.emulateMedia({ media: "print" });
    const overflows = (sheets) => sheets.filter((sheet) => sheet.scrollWidth > sheet.clientWidth + 1).length;
    assert.equal(await page.locator(".sheet").evaluateAll(overflows), 0);
  });
}
