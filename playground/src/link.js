// A state as the end of an address: `#`, the format's version, a dot, and the state's JSON, packed.

import { pack, unpack } from "./packing.js";
import { restored, stored } from "./state.js";

/** @import { State } from "./state.js" */

const VERSION = 1;
/** Every browser takes an address of this length. */
const LONGEST = 60_000;

/**
 * None, if the state is too large for a link.
 * @param {State} state
 */
export async function linkTo(state) {
  const link = `#${VERSION}.${await pack(JSON.stringify(stored(state)))}`;
  return link.length <= LONGEST ? link : undefined;
}

/**
 * The error's message says what is wrong with the link.
 * @param {string} link
 */
export async function follow(link) {
  const [, version, packed] = link.match(/^#(\d+)\.(.*)$/) ?? [];
  if (Number(version) > VERSION) throw new Error("it was made by a later version of the playground");
  if (Number(version) !== VERSION) throw new Error("it is not a link that the playground made");
  if (link.length > LONGEST) throw new Error("it is longer than a link can be");
  let fields;
  try {
    fields = await unpack(packed).json();
  } catch (cause) {
    throw new Error("it is damaged, or was cut short when it was copied", { cause });
  }
  return restored(Object(fields));
}
