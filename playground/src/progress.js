// The bar that shows, with its Stop button, while a solve goes on.

import { byId } from "../../crates/analysis/src/report/page/dom.js";

/** Work that ends within so many milliseconds is not announced. */
const PATIENCE = 300;

export class ProgressBar {
  box = byId("work");
  bar = /** @type {HTMLProgressElement} */ (byId("progress"));
  text = byId("progress-text");
  /** @type {number | undefined} */
  timer = undefined;
  startedAt = 0;
  count = "";

  start() {
    this.startedAt = performance.now();
    this.count = "";
    this.bar.removeAttribute("value");
    this.timer = setInterval(() => this.show(), PATIENCE);
  }

  /** @param {import("./protocol").Progress} progress */
  advance({ unit, done, total }) {
    this.count = total === undefined ? `${done} ${unit}` : `${done} of ${total} ${unit}`;
    const [part, whole] = [done, total ?? ""].map((text) => Number(text.replaceAll(",", "")));
    if (whole > 0) this.bar.value = part / whole;
    else this.bar.removeAttribute("value");
  }

  show() {
    const seconds = Math.floor((performance.now() - this.startedAt) / 1000);
    this.text.textContent = `${this.count || "Solving"} · ${seconds} s`;
    this.box.hidden = false;
  }

  finish() {
    clearInterval(this.timer);
    this.box.hidden = true;
  }
}
