// The table: a grid where positions have rows and columns, and otherwise a run of labelled cells.

import { button, make, reveal, scroller } from "./dom.js";

/** @import { Graph } from "./data" */

/** A sparser grid would be mostly blank. */
const LARGEST_GRID = 20000;

/**
 * How the table stands at one step.
 * @typedef {object} Moment
 * @property {(position: number) => boolean} isFilled
 * @property {Set<number>} read
 * @property {number | undefined} current
 * @property {Set<number>} [open] The positions that top-down is still solving.
 * @property {boolean} [showsBestLine]
 */

export class TableView {
  /**
   * @param {Graph} graph
   * @param {string} id
   * @param {(position: number) => void} pick
   */
  constructor(graph, id, pick) {
    this.graph = graph;
    // The arrow keys reach every cell, so none needs a tab stop.
    this.cells = graph.nodes.map(({ name }, position) => button({ class: "cell", tabindex: -1, title: name }, "", () => pick(position)));
    this.element = scroller(id, "The table", asGrid(graph, this.cells) ?? asRun(graph, this.cells));
    const widest = Math.max(...graph.nodes.map((node) => node.value.length));
    this.element.style.setProperty("--digits", `${widest}`);
    this.element.classList.add("table");
    this.element.classList.toggle("roomy", graph.axes !== null && graph.nodes.length <= 45 && widest <= 6);
  }

  /** @param {Moment} moment */
  show({ isFilled, read, current, open, showsBestLine }) {
    const { kind, nodes } = this.graph;
    this.cells.forEach((cell, position) => {
      const { value, worth, onBestLine } = nodes[position];
      const filled = isFilled(position);
      const states = {
        cell: true,
        filled,
        won: filled && kind === "nim" && worth !== "0",
        lost: filled && kind === "nim" && worth === "0",
        open: open?.has(position),
        read: read.has(position),
        current: position === current,
        best: filled && showsBestLine && onBestLine,
      };
      const className = Object.entries(states).flatMap(([name, holds]) => (holds ? name : [])).join(" ");
      if (cell.className === className) return;
      cell.className = className;
      cell.textContent = filled ? value : states.open ? "…" : "";
    });
    if (current !== undefined) reveal(this.element, this.cells[current]);
  }
}

/**
 * Says what the looks of cells mean.
 * @param {Graph} graph
 * @param {Record<string, string>} meanings By class.
 */
export function tableKey(graph, meanings) {
  const outcomes = { "filled won": "the player to move wins", "filled lost": "loses: the nim-value is 0" };
  const entries = Object.entries({ ...meanings, ...(graph.kind === "nim" && outcomes) });
  return make("ul", "key", ...entries.map(([look, meaning]) => make("li", "", make("span", `cell ${look}`), meaning)));
}

/**
 * @param {Graph} graph
 * @param {HTMLElement[]} cells
 */
function asGrid({ axes, nodes }, cells) {
  if (!axes?.[0]) return undefined;
  const [rows, columns] = [0, 1].map((axis) => [...new Set(nodes.map((node) => node.cell?.[axis] ?? ""))].sort(byNumber));
  if (rows.length * columns.length > LARGEST_GRID) return undefined;
  const placed = new Map(nodes.map((node, position) => [`${node.cell}`, cells[position]]));
  const top = [axes.join(" \\ "), ...columns].map((text) => make("th", { scope: "col" }, text));
  const body = rows.map((row) => {
    const entries = columns.map((column) => make("td", "", placed.get(`${row},${column}`) ?? ""));
    return make("tr", "", make("th", { scope: "row" }, row), ...entries);
  });
  return make("table", "grid", make("thead", "", make("tr", "", ...top)), make("tbody", "", ...body));
}

/**
 * @param {Graph} graph
 * @param {HTMLElement[]} cells
 */
function asRun({ axes, nodes }, cells) {
  const isStrip = axes?.[0] === "";
  const entries = nodes.map((node, position) => ({ label: isStrip ? (node.cell?.[1] ?? "") : node.position, cell: cells[position] }));
  if (isStrip) entries.sort((a, b) => byNumber(a.label, b.label));
  const run = make("div", isStrip ? "strip" : "list");
  run.style.setProperty("--label", `${Math.max(...entries.map(({ label }) => label.length))}`);
  for (const { label, cell } of entries) run.append(make("div", "entry", cell, make("span", "label", label)));
  return run;
}

/**
 * @param {string} a
 * @param {string} b
 */
function byNumber(a, b) {
  return Number(BigInt(a) - BigInt(b));
}
