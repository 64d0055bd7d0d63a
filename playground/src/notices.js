// What the page says when something is refused or done.

import { button, byId, make } from "../../crates/analysis/src/report/page/dom.js";
import { Abandoned, Refusal } from "./engine.js";

const HEADINGS = {
  memory: "That needs more memory",
  limit: "That is past a limit",
  rules: "The rules have an error",
  input: "That cannot be used as it is",
  stopped: "Stopped",
};

/**
 * A card in place of an answer.
 * @param {unknown} error Anything but a refusal is thrown on.
 * @param {() => unknown} retry
 */
export function refusalCard(error, retry) {
  if (!(error instanceof Refusal)) throw error;
  const { kind, message } = error;
  const text = make(message.includes("\n") ? "pre" : "p", "scroll", message);
  const notice = make("section", { class: `card refusal ${kind}`, role: "alert" }, make("h2", "", HEADINGS[kind]), text);
  if (kind === "memory") notice.append(make("p", "quiet", "The memory limit is under Options, and goes up to 2 GiB. The turnwise command can have more."));
  if (kind === "stopped") notice.append(make("p", "", button({ id: "retry" }, "Try again", retry)));
  return notice;
}

/**
 * Fills a box with what `produce` gives, or with why it was refused.
 * @param {HTMLElement} box
 * @param {() => Promise<(Node | string)[]>} produce
 */
export async function fill(box, produce) {
  box.ariaBusy = "true";
  try {
    box.replaceChildren(...(await produce()));
  } catch (error) {
    if (error instanceof Abandoned) return;
    box.replaceChildren(refusalCard(error, () => fill(box, produce)));
  }
  box.ariaBusy = "false";
}

/**
 * Says something across the top of the page, until it is dismissed.
 * @param {string} text
 */
export function announce(text) {
  const banner = byId("banner");
  banner.replaceChildren(make("p", "", text), button({ class: "slight" }, "Dismiss", () => banner.replaceChildren()));
  banner.scrollIntoView({ block: "nearest" });
}

/**
 * Copies text, and has the button say so for a moment.
 * @param {string} text
 * @param {HTMLElement} pressed
 */
export async function copy(text, pressed) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return announce("The browser does not let this page copy. Select the text or the address, and copy that.");
  }
  pressed.dataset.label ??= pressed.textContent;
  pressed.textContent = "Copied";
  setTimeout(() => (pressed.textContent = pressed.dataset.label ?? ""), 1500);
}
