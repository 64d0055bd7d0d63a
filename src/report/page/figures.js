// Positions, drawn.

import { counted, data, make } from "./dom.js";

const MOST_STONES = 60n;
const MOST_PARTS = 40;
/** A longer ring, or one with longer values, is laid out flat. */
const RING = { places: 12, digits: 6 };

/**
 * Draws a position, or the parts of a sum side by side.
 * @param {HTMLElement} box
 * @param {number[]} parts
 * @param {number} mover
 */
export function draw(box, parts, mover = 0) {
  const drawn = parts.slice(0, MOST_PARTS).map((part) => {
    const { figures: forFirst, figuresForSecond, position } = data.nodes[part];
    const figures = (mover === 1 && figuresForSecond) || forFirst;
    const shown = figures.length > 0 ? figures.map(drawFigure) : [make("code", "", position)];
    return make("div", "part", ...shown);
  });
  box.replaceChildren(...drawn);
  if (parts.length > MOST_PARTS) box.append(`and ${counted(parts.length - MOST_PARTS, "other")}`);
}

/** @param {import("./data").Figure} figure */
function drawFigure(figure) {
  switch (figure.kind) {
    case "row":
    case "ring":
      return drawCoins(data.rows[figure.row], figure.taken, figure.kind === "ring");
    case "board":
      return drawBoard(figure.squares);
    case "heap":
      return drawHeap(BigInt(figure.size));
    default: {
      const boxes = make("div", "boxes");
      for (const value of figure.values) boxes.append(make("span", "box", value));
      if (figure.values.length === 0) boxes.append(make("span", "quiet", "empty"));
      return make("div", "named", boxes, make("span", "label", figure.name));
    }
  }
}

/**
 * @param {string[]} values
 * @param {string} taken A 1 for each place that is gone.
 * @param {boolean} isRing
 */
function drawCoins(values, taken, isRing) {
  const fits = values.length <= RING.places && values.every((text) => text.length <= RING.digits);
  const coins = make("div", isRing && fits ? "ring" : "row");
  coins.style.setProperty("--places", `${values.length}`);
  values.forEach((value, index) => {
    const coin = taken[index] === "1" ? make("s", "coin taken", value) : make("b", "coin", value);
    const label = data.isRow ? `c[${index}]` : `${index + 1}`;
    const place = make("span", "named", coin, make("span", "label", label));
    place.style.setProperty("--turn", `${index / values.length}turn`);
    coins.append(place);
  });
  return coins;
}

/** @param {string[][]} squares */
function drawBoard(squares) {
  const rows = squares.map((row) => make("tr", "", ...row.map((text) => make("td", "box", text))));
  return make("table", "squares", ...rows);
}

/** @param {bigint} size */
function drawHeap(size) {
  const count = Number(size > MOST_STONES ? MOST_STONES : size);
  const stones = make("div", "stones", ...Array.from({ length: count }, () => make("i", "stone")));
  if (size > MOST_STONES) stones.append("…");
  return make("div", "named", stones, make("span", "label", `heap of ${size}`));
}
