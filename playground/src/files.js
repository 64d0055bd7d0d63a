// Opening and saving the user's files.

import { make } from "../../src/report/page/dom.js";
import { MOST_CHARACTERS } from "./state.js";

/**
 * Asks for a file. It never settles if none is chosen.
 * @returns {Promise<{ name: string, text: string }>}
 */
export function openFile() {
  return new Promise((resolve, reject) => {
    const picker = make("input", { type: "file" });
    picker.addEventListener("change", () => {
      const [file] = picker.files ?? [];
      if (file.size > MOST_CHARACTERS) return reject(new Error(`${file.name} is over 1 MiB, which is the most that the playground opens. The turnwise command has no such limit on a position.`));
      const reader = new FileReader();
      reader.onload = () => resolve({ name: file.name, text: `${reader.result}` });
      reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
      reader.readAsText(file);
    });
    picker.click();
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveFile(name, text) {
  // Browsers add ".txt" to the name of what is said to be plain text.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
