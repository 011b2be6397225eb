// The page of `puyo review`.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Sandbox } from "./harness.js";
import { reached } from "./table.js";

const sandbox = new Sandbox();
after(() => sandbox.close());

test("a review opens before its first remark, with the better move drawn", async () => {
  // Only the second pair has reds, and it is put far from the others.
  const level = 'game = "puyo"\nboard = "RR...."\npairs = "BY RR GB"\ngoals.chain = 1';
  sandbox.play("lost", level, ["6N", "5N", "4N"]);
  sandbox.popcade("puyo review lost.pop --html review.html");
  await sandbox.visit("review.html", async (page) => {
    await reached(page, 1);
    assert.match(String(await page.locator(".caption").textContent()), /^Move 2, /);
    assert.equal(await page.locator(".timeline .flag").count(), 1);
    for (const style of ["played", "hint", "landing"]) {
      assert.equal(await page.locator(`.highlights .${style}`).count(), 2, style);
    }
    await page.keyboard.press("End");
    await reached(page, 3);
    assert.equal(await page.locator(".highlights .hint").count(), 0);
    await page.keyboard.press("p");
    await reached(page, 1);
    await page.keyboard.press("Home");
    await reached(page, 0);
    await page.locator(".remarks button").click();
    await reached(page, 1);
  });
});
