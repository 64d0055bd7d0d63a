// The page's data, and the few ways in which elements are made. Text is only ever set as text.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @type {import("./data").Data} */
export const data = JSON.parse(byId("data").textContent);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * Marks one button of a group as the one that is chosen.
 * @param {string[]} ids
 * @param {string} chosen
 */
export function press(ids, chosen) {
  for (const id of ids) byId(id).setAttribute("aria-pressed", `${id === chosen}`);
}

/**
 * Scrolls a box, and never the page, until something inside it can be seen.
 * @param {HTMLElement} box
 * @param {Element} inner
 */
export function reveal(box, inner) {
  const [outer, rect] = [box.getBoundingClientRect(), inner.getBoundingClientRect()];
  const margin = 48;
  /** @type {(before: number, after: number) => number} */
  const shift = (before, after) => Math.min(before - margin, Math.max(after + margin, 0));
  box.scrollBy(
    shift(rect.left - outer.left, rect.right - outer.right),
    shift(rect.top - outer.top, rect.bottom - outer.bottom),
  );
}

/**
 * "1 call", "2,000 calls".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
