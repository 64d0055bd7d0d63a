// Starts the page, and gives it its keys.

import { Board } from "./board.js";
import { byId, data } from "./dom.js";
import { draw } from "./figures.js";
import { Stepper } from "./steps.js";

draw(byId("start"), data.roots);
const stepper = new Stepper();
const board = new Board();

byId("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : prefersDark;
  style.colorScheme = isDark ? "light" : "dark";
});

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  arrowleft: () => stepper.jump(stepper.step - 1),
  arrowright: () => stepper.jump(stepper.step + 1),
  p: () => stepper.playOrPause(),
  h: () => board.hint(),
  u: () => board.undo(),
};

document.addEventListener("keydown", (event) => {
  const { key, altKey, ctrlKey, metaKey, shiftKey, target } = event;
  const action = KEYS[key.toLowerCase()];
  // With Shift, the arrow keys are left to scroll.
  if (!action || altKey || ctrlKey || metaKey || shiftKey || target === stepper.speed) return;
  event.preventDefault();
  action();
});
