// Writes a page with the real binary, and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** A relative path counts from the root of the repository. */
const TURNWISE = resolve(ROOT, process.env.TURNWISE ?? "target/debug/turnwise");

let browser;
let folder;

function findChromium() {
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : ["chromium", "chromium-browser"];
  const places = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => places.map((place) => resolve(place, name))).find(existsSync);
  assert.ok(found, "install Chromium, or set CHROMIUM to its path");
  return found;
}

before(async () => {
  folder = mkdtempSync(join(tmpdir(), "turnwise-"));
  const args = ["--disable-gpu", "--disable-quic"];
  browser = await chromium.launch({ executablePath: findChromium(), args });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/**
 * Explains a position, and hands `visit` the page and what `--json` says. Fails on any console
 * message, error, dialog or request. `rules` is the text of `my.game`.
 */
export async function withPage({ position, rules = "", ...browserOptions }, visit) {
  writeFileSync(join(folder, "my.game"), rules);
  const args = ["explain", ...position.split(" "), "--html", "page.html", "--json"];
  const explained = JSON.parse(execFileSync(TURNWISE, args, { cwd: folder, maxBuffer: 1 << 26 }));
  const url = pathToFileURL(join(folder, "page.html")).href;

  const page = await browser.newPage(browserOptions);
  const faults = [];
  page.on("console", (message) => faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`error: ${error.stack}`));
  page.on("dialog", (dialog) => {
    faults.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  page.on("request", (request) => request.url() === url || faults.push(`request: ${request.url()}`));
  try {
    await page.goto(url);
    await visit(page, explained);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}
