// The built site, served on loopback to a headless Chromium. `CHROMIUM` may name the program.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

const server = createServer(sirv(fileURLToPath(new URL("../dist", import.meta.url))));
await once(server.listen(0, "127.0.0.1").unref(), "listening");
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
export const browser = await chromium.launch({ executablePath });

// The page, as a visitor with nothing stored finds it.
export async function visit(options) {
  const page = await (await browser.newContext(options)).newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.waitForSelector("#board button");
  return page;
}
