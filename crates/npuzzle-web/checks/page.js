import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { browser, visit } from "./browser.js";

after(() => browser.close());
const says = (page, text) => page.locator("#status", { hasText: text }).waitFor();
const tile = (page, number) => page.locator("#board button").nth(number - 1);

async function load(page, text, answer = "Moves: 0") {
  await page.fill("#text", text);
  await page.click("#load");
  await says(page, answer);
}

test("the module is under a megabyte", () => {
  assert(statSync(new URL("../dist/npuzzle_bg.wasm", import.meta.url)).size < 1e6);
});

test("a player shuffles, follows hints, and watches the solution", async () => {
  const page = await visit();
  await page.selectOption("#size", "5x5");
  await page.selectOption("#distance", "10");
  await says(page, "Moves: 0");
  await page.click("#hint");
  await says(page, "To go: 10 moves, optimal");
  await page.click(".hinted");
  await page.click("#solve");
  await says(page, "Solution: 9 moves, optimal");
  await page.waitForSelector("#stop:disabled");
  assert.equal(await page.locator(".home").count(), 24);
});

test("a pasted board is played by keys, and a bad one gets the library's message", async () => {
  const page = await visit();
  await load(page, "113456780", "tile 1 appears twice, and 2 is missing");
  await load(page, "213456780", "cannot be solved. The width is odd");
  await load(page, "123456708\n123456780", "Error: line 2");
  await load(page, "Goal: 123804765\nStart: 283104765");
  await page.click("#hint");
  await says(page, "To go: 4 moves, optimal");
  await load(page, "1 2 3\n_ 5 6\n4 7 8");
  await tile(page, 3).click();
  for (const key of ["Right", "Up", "Up", "Left", "Left"]) await page.keyboard.press(`Arrow${key}`);
  await says(page, "Solved in 3 moves");
});

test("a search is stopped, and the next one answers", async () => {
  const page = await visit();
  await page.selectOption("#distance", "");
  await page.selectOption("#size", "10x10");
  await says(page, "Moves: 0");
  const ended = new Promise((resolve) => page.workers().at(-1).on("close", resolve));
  await page.evaluate(() => ["solve", "stop"].forEach((id) => document.getElementById(id).click()));
  await Promise.all([ended, says(page, "Stopped")]);
  await page.click("#solve");
  await says(page, "not proved optimal");
});

test("tables are kept for the next visit, and damaged ones are refused", async () => {
  const page = await visit();
  await load(page, "fe169b4c0a73d852");
  await page.click("#solve");
  await says(page, "52 moves, optimal");
  const damage = async () => {
    const cache = await caches.open("npuzzle-tables");
    const [first] = await cache.keys();
    return first && cache.put(first, new Response("npuzzle pdb\n")).then(() => true);
  };
  while (!(await page.evaluate(damage))) await page.waitForTimeout(50);
  const warning = page.waitForEvent("console");
  await page.reload();
  assert.match((await warning).text(), /will be built again: the file is damaged/);
  await load(page, "fe169b4c0a73d852");
  await page.click("#solve");
  await says(page, "52 moves, optimal");
});

test("it fits a phone, takes touches, and speaks Chinese", async () => {
  const viewport = { width: 320, height: 640 };
  const page = await visit({ viewport, isMobile: true, hasTouch: true, locale: "zh-CN" });
  await load(page, "123456708", "步数：0");
  await tile(page, 8).tap();
  await says(page, "完成！共 1 步");
  await page.tap("#language");
  await says(page, "Solved in 1 move!");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
});
