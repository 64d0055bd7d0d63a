// A game in progress, and perfect play in it. Nothing here touches the page.

import { data } from "./dom.js";

/**
 * How a game stands. Players are 0 and 1.
 * @typedef {object} Standing
 * @property {number[]} parts One position, unless the game is a sum.
 * @property {number} mover
 * @property {bigint[]} totals
 */

/**
 * A move in one of the parts.
 * @typedef {object} Choice
 * @property {number} place
 * @property {import("./data").Move} move
 * @property {string} text
 */

/** @returns {Standing} */
export function opening() {
  return { parts: inPlay(data.roots), mover: 0, totals: [0n, 0n] };
}

/**
 * A sum drops the parts that have no move, unless it has no others.
 * @param {number[]} parts
 */
function inPlay(parts) {
  const live = parts.filter((part) => data.nodes[part].moves.length > 0);
  return live.length > 0 ? live : parts.slice(0, 1);
}

/**
 * The legal moves. Equal parts give theirs once.
 * @param {Standing} standing
 * @returns {Choice[]}
 */
export function choices({ parts }) {
  const isSum = parts.length > 1 || data.roots.length > 1;
  return [...new Set(parts)].flatMap((part) => {
    const [node, place] = [data.nodes[part], parts.indexOf(part)];
    const from = isSum ? ` from ${node.part}` : "";
    return node.moves.map((move) => ({ place, move, text: move.text + from }));
  });
}

/**
 * @param {Standing} standing
 * @param {Choice} choice
 * @returns {Standing}
 */
export function after({ parts, mover, totals }, { place, move }) {
  return {
    parts: inPlay([...parts.slice(0, place), ...move.parts, ...parts.slice(place + 1)]),
    mover: move.again ? mover : 1 - mover,
    totals: totals.with(mover, totals[mover] + BigInt(move.score)),
  };
}

/** @param {number[]} parts */
function worthOf(parts) {
  return parts.reduce((xor, part) => xor ^ BigInt(data.nodes[part].worth), 0n);
}

/**
 * The moves that keep the result. There are none in a lost game without scores.
 * @param {Standing} standing
 */
export function bestChoices(standing) {
  const total = worthOf(standing.parts);
  return choices(standing).filter(({ place, move }) =>
    data.kind === "nim" ? total === worthOf([standing.parts[place], ...move.parts]) : move.best,
  );
}

/**
 * @param {Standing} standing
 * @returns {Choice | undefined}
 */
export function perfectChoice(standing) {
  const [legal, { parts }] = [choices(standing), standing];
  if (parts.length > 1) return bestChoices(standing)[0] ?? legal[0];
  return legal[data.nodes[parts[0]].perfect ?? 0];
}

/**
 * What perfect play from here comes to for a player: the margin of the whole game, or 1, 0 or -1.
 * @param {Standing} standing
 * @param {number} player
 */
export function prospect({ parts, mover, totals }, player) {
  const worth = worthOf(parts);
  const forMover = data.kind !== "nim" ? worth : worth === 0n ? -1n : 1n;
  return totals[player] - totals[1 - player] + (player === mover ? forMover : -forMover);
}

/**
 * Both totals, with the last payment if the game is over.
 * @param {Standing} standing
 */
export function scores(standing) {
  const { parts, mover, totals } = standing;
  if (choices(standing).length > 0) return totals;
  const toOther = BigInt(data.nodes[parts[0]].paidToOther);
  return totals.map((total, player) => total + toOther + (player === mover ? worthOf(parts) : 0n));
}

/**
 * In a game of one total, whether this player wants it small.
 * @param {number} player
 */
export function minimises(player) {
  return data.nodes[data.roots[0]].minimises === (player === 0);
}

/**
 * So many of the game's unit, exactly.
 * @param {bigint} count
 */
export function amount(count) {
  const { decimals, currency, follows } = data.unit;
  const digits = `${count < 0n ? -count : count}`.padStart(decimals + 1, "0");
  const number = decimals > 0 ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}` : digits;
  const sign = count < 0n ? "-" : "";
  if (!currency) return sign + number;
  return follows ? `${sign}${number} ${currency}` : sign + currency + number;
}
