// The table: a grid where positions have rows and columns, and otherwise a run of labelled cells.

import { data, make, reveal } from "./dom.js";

/** A sparser grid would be mostly blank. */
const LARGEST_GRID = 20000;

/**
 * How the table stands at one step.
 * @typedef {object} Moment
 * @property {(position: number) => boolean} isFilled
 * @property {Set<number>} open The positions that top-down is still solving.
 * @property {Set<number>} read
 * @property {number | undefined} current
 * @property {boolean} isDone
 */

export class TableView {
  /**
   * @param {HTMLElement} box
   * @param {(position: number) => void} pick
   */
  constructor(box, pick) {
    this.box = box;
    this.cells = data.nodes.map((node, position) => {
      const cell = make("button", "cell");
      // The arrow keys reach every cell, so none needs a tab stop.
      cell.tabIndex = -1;
      cell.title = node.name;
      cell.addEventListener("click", () => pick(position));
      return cell;
    });
    const widest = Math.max(...data.nodes.map((node) => node.value.length));
    box.style.setProperty("--digits", `${widest}`);
    box.classList.toggle("roomy", data.axes !== null && data.nodes.length <= 45 && widest <= 6);
    box.append(this.grid() ?? this.run());
  }

  grid() {
    if (!data.axes?.[0]) return undefined;
    const [rows, columns] = [0, 1].map((axis) => {
      const places = new Set(data.nodes.map((node) => node.cell?.[axis] ?? ""));
      return [...places].sort(byNumber);
    });
    if (rows.length * columns.length > LARGEST_GRID) return undefined;
    const cells = new Map(data.nodes.map((node, position) => [`${node.cell}`, this.cells[position]]));
    /** @type {(text: string, scope: string) => HTMLElement} */
    const heading = (text, scope) => Object.assign(make("th", "", text), { scope });
    const top = [data.axes.join(" \\ "), ...columns].map((text) => heading(text, "col"));
    const body = rows.map((row) => {
      const entries = columns.map((column) => make("td", "", cells.get(`${row},${column}`) ?? ""));
      return make("tr", "", heading(row, "row"), ...entries);
    });
    return make("table", "grid", make("thead", "", make("tr", "", ...top)), make("tbody", "", ...body));
  }

  run() {
    const isStrip = data.axes?.[0] === "";
    const entries = data.nodes.map((node, position) => ({
      label: isStrip ? (node.cell?.[1] ?? "") : node.position,
      cell: this.cells[position],
    }));
    if (isStrip) entries.sort((a, b) => byNumber(a.label, b.label));
    const run = make("div", isStrip ? "strip" : "list");
    run.style.setProperty("--label", `${Math.max(...entries.map(({ label }) => label.length))}`);
    for (const { label, cell } of entries) {
      run.append(make("div", "entry", cell, make("span", "label", label)));
    }
    return run;
  }

  /** @param {Moment} moment */
  show({ isFilled, open, read, current, isDone }) {
    this.cells.forEach((cell, position) => {
      const { value, onBestLine } = data.nodes[position];
      const states = {
        cell: true,
        filled: isFilled(position),
        open: open.has(position),
        read: read.has(position),
        current: position === current,
        best: isDone && onBestLine && isFilled(position),
      };
      const className = Object.entries(states).flatMap(([name, holds]) => (holds ? name : [])).join(" ");
      if (cell.className === className) return;
      cell.className = className;
      cell.textContent = states.filled ? value : states.open ? "…" : "";
    });
    if (current !== undefined) reveal(this.box, this.cells[current]);
  }
}

/**
 * @param {string} a
 * @param {string} b
 */
function byNumber(a, b) {
  return Number(BigInt(a) - BigInt(b));
}
