// Joins the scripts, the style and the WebAssembly into one page. `scripts/playground` runs it.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const BINDINGS = "../target/wasm/bindings";
const FOLDER = "../target/playground";
const MOST_BYTES = 4 << 20;

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} [options]
 */
function bundle(entry, options) {
  const { outputFiles } = buildSync({ entryPoints: [entry], bundle: true, minify: true, ...options, write: false });
  return outputFiles[0].text;
}

/**
 * The licences of the editor's packages ask to go wherever their code does.
 * @returns {string}
 */
function licences() {
  const { metafile } = buildSync({ entryPoints: ["src/main.js"], bundle: true, metafile: true, write: false });
  const packages = new Set(Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const texts = ["..", ...packages].map((folder) => readFileSync(`${folder}/LICENSE`, "utf8"));
  return [...new Set(texts)].join("\n");
}

const worker = bundle("src/worker.js", { alias: { "turnwise-wasm": `${BINDINGS}/turnwise_playground.js` } });
const script = bundle("src/main.js", { define: { WORKER_SOURCE: JSON.stringify(worker) } });
const solver = gzipSync(readFileSync(`${BINDINGS}/turnwise_playground_bg.wasm`), { level: 9 }).toString("base64");

/** @type {Record<string, string>} */
const slots = {
  hash: createHash("sha256").update(script).digest("base64"),
  style: `<style>${bundle("src/playground.css")}</style>`,
  scripts: [
    `<script id="licences" type="text/plain">\n${licences()}</script>`,
    `<script id="solver" type="text/plain">${solver}</script>`,
    `<script>${script}</script>`,
  ].join("\n"),
};
const page = Buffer.from(readFileSync("src/index.html", "utf8").replace(/\{\{ (\w+) \}\}/g, (_, name) => slots[name]));
if (page.length > MOST_BYTES) throw new Error(`The page has ${page.length} bytes, and may have ${MOST_BYTES}.`);
mkdirSync(FOLDER, { recursive: true });
writeFileSync(`${FOLDER}/index.html`, page);
console.log(`Wrote target/playground/index.html, of ${(page.length / 2 ** 20).toFixed(2)} MiB.`);
