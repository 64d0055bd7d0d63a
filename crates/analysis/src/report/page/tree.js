// Top-down's calls, as a tree that grows to the right and downwards.

import { counted, make, reveal, scroller, shape } from "./dom.js";

/** @import { Graph, Step } from "./data" */

/** A larger tree is drawn this many calls at a time. */
const CALLS_DRAWN = 400;
/** Sizes in the drawing, whose letters are 15 high. */
const TREE = { letter: 9.1, height: 28, row: 36, gap: 26, padding: 16 };

/**
 * @typedef {object} Call
 * @property {number} position
 * @property {boolean} isHit
 * @property {number} madeAt The step that makes it.
 * @property {number} answeredAt
 * @property {Call | undefined} caller
 * @property {number} depth
 * @property {number} row
 */

/**
 * Each call, in the order made. A first call shares its caller's row.
 * @param {Step[]} steps
 */
function listCalls(steps) {
  /** @type {Call[]} */
  const calls = [];
  /** @type {Call[]} */
  const open = [];
  let row = -1;
  steps.forEach(([what, position], index) => {
    const [step, caller] = [index + 1, open.at(-1)];
    if (what === "solve") {
      if (caller) caller.answeredAt = step;
      open.pop();
      return;
    }
    if (!caller || caller !== calls.at(-1)) row += 1;
    const isHit = what === "hit";
    const answeredAt = isHit ? step : Infinity;
    const call = { position, isHit, madeAt: step, answeredAt, caller, depth: open.length, row };
    calls.push(call);
    if (!isHit) open.push(call);
  });
  return calls;
}

export class TreeView {
  caption = make("p", { id: "tree-caption", class: "quiet" });
  box = scroller("tree", "The call tree");
  /** The calls that are drawn, and the place of the first among them all. */
  drawn = { first: -1, shapes: new Map(/** @type {[Call, Element][]} */ ([])) };

  /**
   * @param {Graph} graph
   * @param {(step: number) => void} pick
   */
  constructor(graph, pick) {
    this.graph = graph;
    this.calls = listCalls(graph.steps);
    this.pick = pick;
  }

  /** @param {number | undefined} step Top-down's step; with none, the whole tree is shown. */
  show(step) {
    const reached = step ?? Infinity;
    const made = this.calls.filter((call) => call.madeAt <= reached);
    const place = this.calls.findIndex((call) => call.madeAt === step || call.answeredAt === step);
    const first = Math.floor(Math.max(place, 0) / CALLS_DRAWN) * CALLS_DRAWN;
    if (first !== this.drawn.first) this.draw(first);
    for (const [call, drawn] of this.drawn.shapes) {
      drawn.classList.toggle("ahead", call.madeAt > reached);
      drawn.classList.toggle("open", call.answeredAt > Math.min(reached, this.graph.steps.length));
      drawn.classList.toggle("current", call === this.calls[place]);
    }
    // Most of a large drawing is blank, so the box is always kept on some call.
    const seen = this.drawn.shapes.get(this.calls[Math.max(place, 0)])?.lastElementChild;
    if (seen) reveal(this.box, seen);
    const hits = counted(made.filter((call) => call.isHit).length, "cache hit");
    const soFar = made.length < this.calls.length ? " so far" : "";
    const range = `Calls ${first + 1} to ${first + this.drawn.shapes.size} are drawn. `;
    this.caption.textContent =
      `${counted(made.length, "call")}${soFar}, with ${hits}, marked ↺. ` +
      (this.calls.length > CALLS_DRAWN ? range : "") +
      (step === undefined ? "Bottom-up makes none: choose top-down to see the tree grow." : "");
  }

  /** @param {number} first */
  draw(first) {
    const calls = this.calls.slice(first, first + CALLS_DRAWN);
    /** @type {(call: Call) => string[]} */
    const label = ({ position, isHit }) => {
      const { name, value } = this.graph.nodes[position];
      return [isHit ? `↺ ${name}` : name, ` = ${value}`];
    };
    const letters = Math.max(...calls.map((call) => label(call).join("").length));
    const width = letters * TREE.letter + TREE.padding;
    const [left, top] = [Math.min(...calls.map((call) => call.depth)), calls[0].row];
    /** @type {(call: Call) => number[]} */
    const corner = ({ depth, row }) => [(depth - left) * (width + TREE.gap), (row - top) * TREE.row];

    const shapes = new Map();
    let [right, bottom] = [0, 0];
    for (const call of calls) {
      const [[x, y], [name, value]] = [corner(call), label(call)];
      const middle = y + TREE.height / 2;
      const drawn = shape("g", { class: call.isHit ? "call hit" : "call" });
      if (call.caller) {
        const from = corner(call.caller)[1] + TREE.height / 2;
        drawn.append(shape("path", { d: `M${x - TREE.gap} ${from}h${TREE.gap / 2}V${middle}H${x}` }));
      }
      drawn.append(
        shape("rect", { x, y, width, height: TREE.height, rx: call.isHit ? TREE.height / 2 : 4 }),
        shape("text", { x: x + TREE.padding / 2, y: middle }, name, shape("tspan", {}, value)),
      );
      drawn.addEventListener("click", () => this.pick(Math.min(call.answeredAt, this.graph.steps.length)));
      shapes.set(call, drawn);
      [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + TREE.height)];
    }
    const size = { width: right + 8, height: bottom + 8 };
    const viewBox = `-4 -4 ${size.width} ${size.height}`;
    // In ems, so that it grows with the rest of the page.
    const style = `width: ${size.width / 19}em; height: ${size.height / 19}em`;
    this.box.replaceChildren(shape("svg", { viewBox, style }, ...shapes.values()));
    this.drawn = { first, shapes };
  }
}
