// Positions, drawn. Each place that a move can change says which it is, in `data-place`.

import { counted, make } from "./dom.js";

/** @import { BySide, Figure, Graph, Lists, Player } from "./data" */

const MOST_STONES = 60n;
const MOST_FIGURES = 40;
const MOST_ITEMS = 200;
const MOST_SQUARES = 2500;
/** A longer ring, or one with longer values, is laid out flat. */
const RING = { places: 12, digits: 6 };
/** How many items are kept at each end of a long run. */
const REACH = { full: 32, small: 5 };
const SQUARES = new Map([[".", "box vacant"], ["#", "box solid"]]);

/**
 * @template T
 * @param {BySide<T>} sides
 * @param {Player} mover
 */
export function forSide(sides, mover) {
  return sides[mover] ?? sides[0];
}

/**
 * Draws a position, or the parts of a sum side by side.
 * @param {Figure[][]} parts
 * @param {Lists} lists
 * @param {"full" | "small"} size
 */
export function drawing(parts, lists, size) {
  const box = make("div", `figures ${size}`);
  let room = MOST_FIGURES;
  for (const figures of parts) {
    const drawn = figures.slice(0, Math.max(room, 0)).map((figure) => drawFigure(figure, lists, REACH[size]));
    for (const figure of drawn) figure.classList.add("figure");
    if (drawn.length > 0) box.append(make("div", "part", ...drawn));
    room -= figures.length;
  }
  if (room < 0) box.append(`and ${counted(-room, "other")}`);
  return box;
}

/**
 * Draws positions of the table, each as it is when play first comes to it.
 * @param {Graph} graph
 * @param {number[]} positions
 */
export function sketch({ nodes, lists }, positions) {
  const parts = positions.map((position) => forSide(nodes[position].figures, nodes[position].mover));
  return drawing(parts, lists, "small");
}

/**
 * @param {Figure} figure
 * @param {Lists} lists
 * @param {number} reach
 */
function drawFigure(figure, lists, reach) {
  switch (figure.kind) {
    case "row":
    case "ring":
      return drawCoins(lists[figure.list], figure, reach);
    case "board":
      return drawSquares(figure.squares);
    case "heap":
      return drawHeap(BigInt(figure.size));
    case "list":
      return drawList(figure.name, figure.values, [], reach);
    case "marked":
      return drawList(figure.name, lists[figure.list], figure.marks, reach);
    case "text":
      return make("code", "", figure.text);
  }
}

/**
 * The items from `first` to `end`, with the middle of a long run left out.
 * @param {number} first
 * @param {number} end
 * @param {number} reach
 * @param {(place: number) => HTMLElement} drawItem
 * @param {string} why
 */
function abridged(first, end, reach, drawItem, why = "more") {
  /** @type {(from: number, length: number) => HTMLElement[]} */
  const items = (from, length) => Array.from({ length }, (_, offset) => drawItem(from + offset));
  const hidden = end - first - 2 * reach;
  if (hidden <= 2) return items(first, end - first);
  const gap = make("span", "gap", `${hidden.toLocaleString("en")} ${why}`);
  return [...items(first, reach), gap, ...items(end - reach, reach)];
}

/**
 * @param {string[]} values
 * @param {Extract<Figure, { taken: string }>} figure
 * @param {number} reach
 */
function drawCoins(values, { kind, taken, firstPlace }, reach) {
  const isRound = kind === "ring" && values.length <= RING.places && values.every((text) => text.length <= RING.digits);
  /** @param {number} place */
  const drawCoin = (place) => {
    const isGone = taken[place] === "1";
    const coin = make(isGone ? "s" : "b", { class: isGone ? "coin taken" : "coin", "data-place": place }, values[place]);
    const named = make("span", "named", coin, make("span", "label", `${place + firstPlace}`));
    named.style.setProperty("--turn", `${place / values.length}turn`);
    return named;
  };
  const coins = make("div", isRound ? "ring" : "row");
  coins.style.setProperty("--places", `${values.length}`);
  for (const { 0: run, index } of taken.matchAll(/0+|1+/g)) {
    const [end, isGone] = [index + run.length, run[0] === "1"];
    if (coins.childElementCount > MOST_ITEMS) {
      coins.append(...abridged(index, values.length, 0, drawCoin));
      break;
    }
    const kept = values.length <= RING.places ? values.length : isGone ? 0 : reach;
    coins.append(...abridged(index, end, kept, drawCoin, isGone ? "taken" : "more"));
  }
  return coins;
}

/**
 * @param {string} name
 * @param {string[]} values
 * @param {[string, string][]} marks The names that point into it, and where.
 * @param {number} reach
 */
function drawList(name, values, marks, reach) {
  const inside = marks.map(([, at]) => Number(at)).filter((at) => at >= 0 && at <= values.length);
  /** @param {number} place */
  const drawItem = (place) => {
    const box = make("span", place < values.length ? { class: "box", "data-place": place } : "box beyond", values[place] ?? "");
    if (marks.length === 0) return box;
    const here = marks.filter(([, at]) => Number(at) === place).map(([mark]) => mark);
    return make("span", "named", box, make("span", "mark", here.length > 0 ? `↑${here.join(",")}` : ""));
  };
  const end = Math.max(values.length, ...inside.map((at) => at + 1));
  const cuts = [...new Set([0, ...inside, end])].sort((a, b) => a - b);
  const items = cuts.slice(1).flatMap((cut, rank) => abridged(cuts[rank], cut, reach, drawItem));
  const boxes = make("div", "boxes", ...(items.length > 0 ? items : [make("span", "quiet", "empty")]));
  const label = [name, ...marks.map(([mark, at]) => `${mark} = ${at}`)].join(", ");
  return make("div", "named", boxes, make("span", "label", label));
}

/** @param {string[][]} squares */
function drawSquares(squares) {
  const count = squares.reduce((sum, row) => sum + row.length, 0);
  if (count > MOST_SQUARES) return make("span", "gap", `a board of ${counted(count, "square")}`);
  let place = 0;
  /** @param {string} text */
  const drawSquare = (text) => make("td", { class: SQUARES.get(text) ?? "box", "data-place": place++ }, text);
  const rows = squares.filter((row) => row.length > 0).map((row) => make("tr", "", ...row.map(drawSquare)));
  return rows.length > 0 ? make("table", "squares", ...rows) : make("span", "quiet", "empty");
}

/** @param {bigint} size */
function drawHeap(size) {
  const drawStone = (/** @type {unknown} */ _, /** @type {number} */ place) => make("i", { class: "stone", "data-place": place });
  const stones =
    size > MOST_STONES
      ? make("span", { class: "box pile", "data-place": 0 }, `${size}`)
      : make("div", "stones", ...Array.from({ length: Number(size) }, drawStone));
  return make("div", "named", stones, make("span", "label", size > MOST_STONES ? "heap" : `heap of ${size}`));
}
