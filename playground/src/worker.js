// Runs the solver away from the page. It is sent the WebAssembly, and then one request at a time.

import { initSync, Playground } from "turnwise-wasm";

/** @type {(report: import("./protocol").Report) => void} */
const report = (message) => postMessage(message);

/** @type {(unit: string, done: string, total: string | undefined) => void} */
const reportProgress = (unit, done, total) => report({ progress: { unit, done, total } });
Object.assign(globalThis, { reportProgress });

/** @type {Playground} */
let playground;

addEventListener("message", ({ data }) => {
  try {
    if (typeof data === "string") return report({ answer: playground.ask(data) });
    initSync({ module: data });
    playground = new Playground();
  } catch (error) {
    report({ crash: `${error}` });
  }
});
