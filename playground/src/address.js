// Keeps the address bar in step with the state, and carries the state over a reload.

import { follow, linkTo } from "./link.js";
import { restored } from "./state.js";

/** @import { State } from "./state.js" */

/** Browsers limit how often the address may change. */
const PAUSE = 400;
const KEY = `turnwise ${location.pathname}`;

export class Address {
  /** @type {number | undefined} */
  timer = undefined;
  /** Writes go one after another, since packing a link takes a moment. */
  writes = Promise.resolve(true);

  /**
   * @param {State} state
   */
  writeSoon(state) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(state), PAUSE);
  }

  /**
   * Says whether the state fits in a link. History holds it either way.
   * @param {State} state
   * @param {"replaceState" | "pushState"} how
   */
  write(state, how = "replaceState") {
    clearTimeout(this.timer);
    this.writes = this.writes.then(async () => {
      const link = await linkTo(state);
      history[how](state, "", link ?? "#");
      return link !== undefined;
    });
    return this.writes;
  }

  /** The state that the address stands for, if any. It fails on a bad link. */
  async read() {
    clearTimeout(this.timer);
    if (history.state) return restored(history.state);
    return location.hash ? follow(location.hash) : undefined;
  }
}

/**
 * @typedef {object} Keepsake What outlives a reload, which may come before the address is written.
 * @property {State} state
 * @property {string} colorScheme
 * @property {boolean} isFolded
 */

/** @param {Keepsake} keepsake */
export function keep(keepsake) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...keepsake, link: location.hash }));
  } catch {
    // Storage is full or forbidden. The address still has all but the last moment's work.
  }
}

/** @returns {Keepsake | undefined} */
export function kept() {
  try {
    const { link, state, ...looks } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return visit.type !== "navigate" && link === location.hash ? { ...looks, state: restored(state) } : undefined;
  } catch {
    return undefined;
  }
}
