// Stepping through the two solvers' recorded runs.

import { byId, counted, data, make, press } from "./dom.js";
import { draw } from "./figures.js";
import { TableView } from "./table.js";
import { TreeView } from "./tree.js";

/** @typedef {"top-down" | "bottom-up"} Order */

/** @type {Order[]} */
const ORDERS = ["top-down", "bottom-up"];

/** One solver's steps, which count from 1. */
class Run {
  /** @param {import("./data").Step[]} steps */
  constructor(steps) {
    this.steps = steps;
    this.filledAt = data.nodes.map(() => Infinity);
    steps.forEach(([what, position], index) => {
      if (what === "solve") this.filledAt[position] = index + 1;
    });
  }

  /**
   * The calls that are open after a step, from the outermost.
   * @param {number} step
   */
  stack(step) {
    const entered = this.steps.slice(0, step).filter(([what]) => what === "enter");
    return entered.map(([, position]) => position).filter((open) => this.filledAt[open] > step);
  }
}

export class Stepper {
  runs = {
    "top-down": new Run(data.steps),
    "bottom-up": new Run(data.nodes.map((_, position) => ["solve", position])),
  };
  /** @type {Order} */
  order = "bottom-up";
  step = 0;
  /** @type {number | undefined} */
  timer = undefined;
  slider = /** @type {HTMLInputElement} */ (byId("slider"));
  speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  table = new TableView(byId("table"), (position) => this.pick(position));
  tree = new TreeView(byId("tree"), byId("tree-caption"), (step) => this.choose("top-down", step));

  constructor() {
    for (const order of ORDERS) byId(order).addEventListener("click", () => this.choose(order, 0));
    byId("back").addEventListener("click", () => this.jump(this.step - 1));
    byId("forward").addEventListener("click", () => this.jump(this.step + 1));
    byId("run").addEventListener("click", () => this.playOrPause());
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    this.jump(this.last);
  }

  get run() {
    return this.runs[this.order];
  }

  get last() {
    return this.run.steps.length;
  }

  /**
   * @param {Order} order
   * @param {number} step
   */
  choose(order, step) {
    this.order = order;
    press(ORDERS, order);
    this.jump(step);
  }

  /**
   * Goes to the step that fills a cell. Only bottom-up fills them all.
   * @param {number} position
   */
  pick(position) {
    const order = this.run.filledAt[position] <= this.last ? this.order : "bottom-up";
    this.choose(order, this.runs[order].filledAt[position]);
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.show(Math.max(0, Math.min(step, this.last)));
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
    byId("run").textContent = "Play";
  }

  playOrPause() {
    if (this.timer !== undefined) return this.pause();
    /** @param {number} step */
    const advance = (step) => {
      this.show(step);
      if (step === this.last) return this.pause();
      this.timer = setTimeout(() => advance(step + 1), Number(this.speed.value));
    };
    byId("run").textContent = "Pause";
    advance(this.step === this.last ? 0 : this.step + 1);
  }

  /** @param {number} step */
  show(step) {
    this.step = step;
    this.slider.max = `${this.last}`;
    this.slider.value = `${step}`;
    byId("count").textContent = `Step ${step} of ${this.last}`;

    const [what, current] = this.run.steps[step - 1] ?? [];
    const stack = this.run.stack(step);
    /** @param {number} position */
    const isFilled = (position) => this.run.filledAt[position] <= step;
    // A cache hit is one read by the call that is open, so it is that call's working that shows.
    const subject = (what === "hit" ? stack.at(-1) : undefined) ?? current;
    const reads = showWorking(subject, isFilled);
    const read = new Set(what === "solve" ? reads : []);
    this.table.show({ isFilled, open: new Set(stack), read, current, isDone: step === this.last });
    this.tree.show(this.order === "top-down" ? step : undefined);
    byId("narration").textContent = this.narrate(stack, read.size);
  }

  /**
   * @param {number[]} stack
   * @param {number} reads
   */
  narrate(stack, reads) {
    if (this.step === 0) {
      return this.order === "top-down"
        ? "The memo is empty. Top-down begins by asking for the starting position."
        : "The table is empty. Bottom-up begins where the game is over.";
    }
    const [what, position] = this.run.steps[this.step - 1];
    const { name, value, worth, moves } = data.nodes[position];
    const isLeftOver = this.order === "bottom-up" && data.repeats && data.kind === "outcome" && worth === "0" && moves.length > 0;
    const asker = stack.length > 0 ? data.nodes[stack[stack.length - 1]].name : "the sum";
    const sentence = {
      enter: `Call ${name}, at depth ${stack.length}. It is not in the memo yet.`,
      hit: `Cache hit: ${asker} asks for ${name}, which is in the memo as ${value}.`,
      solve: isLeftOver
        ? `${name} was never found to be won or lost, so it is a draw.`
        : `Fill in ${name}, ${reads > 0 ? `from ${counted(reads, "cell")}` : "a base case"}.`,
    }[what];
    return this.step === this.last && stack.length > 0
      ? `${sentence} The next call is to a position that is still being solved, so top-down stops.`
      : sentence;
  }
}

/**
 * Shows a position's arithmetic as far as it is known, and returns the cells that it reads.
 * @param {number | undefined} position
 * @param {(position: number) => boolean} isFilled
 */
function showWorking(position, isFilled) {
  const node = position === undefined ? undefined : data.nodes[position];
  const isSolved = position !== undefined && isFilled(position);
  draw(byId("position"), position === undefined ? data.roots : [position]);
  byId("conclusion").textContent = isSolved ? (node?.conclusion ?? "") : "";

  const reads = [];
  const rows = document.createDocumentFragment();
  let isSettled = false;
  for (const move of node?.moves ?? []) {
    const isRead = !isSettled && move.parts.every(isFilled);
    if (isRead) reads.push(...move.parts);
    // A search for an outcome stops at the first winning move.
    if (isRead && move.best && data.kind === "outcome" && node?.worth === "1") isSettled = true;
    const isBest = isSolved && isRead && move.best && data.roots.length === 1;
    const unread = isSolved && node?.worth === "1" ? "not needed" : "not known yet";
    const result = isRead ? make("span", "", `= ${move.arithmetic}`) : make("span", "quiet", unread);
    const cells = [
      make("th", "", `${move.text}:`),
      make("td", "", make("span", "", move.term), " ", result),
      make("td", "", isBest ? "← best" : ""),
    ];
    rows.append(make("tr", isBest ? "best" : "", ...cells));
  }
  byId("working").replaceChildren(rows);
  return reads;
}
