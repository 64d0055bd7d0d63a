// The side of the page where the game is set: its position, its rules and the options.

import { byId } from "../../crates/analysis/src/report/page/dom.js";
import { RuleEditor } from "./editor.js";
import { openFile, saveFile } from "./files.js";
import { titleOf } from "./gallery.js";
import { announce } from "./notices.js";
import { DEFAULTS, MOST_CHARACTERS } from "./state.js";

/** @import { Card, Setup } from "./protocol" */
/** @import { Refusal } from "./engine.js" */
/** @import { State } from "./state.js" */

const select = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (byId(id));
const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @typedef {object} Listener
 * @property {(changes: Partial<Setup>) => void} edit
 * @property {(changes: Partial<State>) => void} replace For a change that Back should be able to undo.
 * @property {(bytes: number[]) => Promise<string>} decode
 */

export class Panel {
  position = /** @type {HTMLTextAreaElement} */ (byId("position-text"));
  game = "";
  /**
   * The bundled game's own rules, once they are known.
   * @type {string | undefined}
   */
  original = undefined;

  /** @param {Listener} listener */
  constructor({ edit, replace, decode }) {
    this.editor = new RuleEditor(byId("editor"), (rules) => edit({ rules: rules === this.original ? null : rules }));
    this.position.addEventListener("input", () => edit({ position: this.position.value }));
    this.position.addEventListener("paste", (event) => {
      if ((event.clipboardData?.getData("text").length ?? 0) <= MOST_CHARACTERS) return;
      event.preventDefault();
      announce("That is over 1 MiB, which is the most that the position box takes. The turnwise command has no such limit.");
    });
    for (const id of ["layout", "counted", "ties"]) select(id).addEventListener("change", () => edit({ [id]: select(id).value }));
    for (const id of ["misere", "wins"]) input(id).addEventListener("change", () => edit({ [id]: input(id).checked }));
    input("column").addEventListener("input", () => edit({ column: input("column").value }));
    select("memory").addEventListener("change", () => edit({ memory: Number(select("memory").value) }));

    /** @type {(id: string, use: (text: string, name: string) => void) => void} */
    const opens = (id, use) =>
      byId(id).addEventListener("click", () =>
        openFile()
          .then(async ({ name, bytes }) => use(await decode(bytes), name))
          .catch((error) => announce(error.message || "The file was not opened.")),
      );
    opens("open-position", (position) => replace({ position }));
    opens("open-rules", (text, game) => {
      // It is another game, so what was said of the last one's play goes.
      const { ties, misere, wins, ranges, guess } = DEFAULTS;
      // The editor's line ends are the ones that an error's place must count.
      replace({ game, rules: this.editor.view.state.toText(text).toString(), ties, misere, wins, ranges, guess });
    });
    byId("save-rules").addEventListener("click", () => saveFile(this.game.replace(/(\.game)?$/, ".game"), this.editor.text));
    byId("restore").addEventListener("click", () => replace({ rules: null }));
    // On a phone the answer comes below this panel, and should not be far.
    if (matchMedia("(width < 60rem)").matches) byId("rules-section").removeAttribute("open");
  }

  /**
   * Shows a setup that did not come from these controls.
   * @param {Setup} setup
   */
  load({ rules, position, layout, counted, column, ties, misere, wins, memory }) {
    this.original = undefined;
    this.editor.text = rules ?? "";
    this.position.value = position;
    input("column").value = column;
    for (const [id, value] of Object.entries({ layout, counted, ties, memory })) select(id).value = `${value}`;
    for (const [id, value] of Object.entries({ misere, wins })) input(id).checked = value;
    for (const id of ["description", "wants"]) byId(id).textContent = "";
    if (misere || column || layout !== "one" || counted !== "auto" || (rules !== null && ties !== "draw")) byId("options").setAttribute("open", "");
  }

  /**
   * @param {Setup} setup
   * @param {boolean} isBundled Whether that name alone gives a game.
   */
  name({ game, rules }, isBundled) {
    const isEdited = isBundled && rules !== null;
    this.game = game;
    byId("title").textContent = titleOf(game) + (isEdited ? ", edited" : "");
    byId("restore").hidden = !isEdited;
    document.title = `${titleOf(game)} · turnwise playground`;
  }

  /**
   * @param {Setup} setup
   * @param {Card} card
   */
  describe({ game, rules }, card) {
    if (rules === null) this.editor.text = this.original = card.rules;
    byId("description").textContent = card.description;
    byId("wants").textContent = card.wants === "none" ? "This game needs no position." : `Give ${card.wants}.`;
    const suits = {
      ties: card.kind === "scored" && !(rules === null && game === "predict-the-winner"),
      misere: card.kind === "impartial" || card.kind === "unscored",
      wins: card.kind === "impartial",
    };
    for (const [id, suited] of Object.entries(suits)) byId(id).closest("label")?.toggleAttribute("hidden", !suited);
    this.blame();
  }

  /** @param {Refusal} [refusal] With none, the rules are cleared of blame. */
  blame(refusal) {
    const place = refusal?.place;
    const [what, ...details] = refusal?.message.split("\n") ?? [];
    const message = [what, ...details.flatMap((line) => line.match(/^\s*= help: (.*)/)?.[1] ?? [])].join(": ");
    this.editor.underline(place ? { place, message } : undefined);
    byId("rule-fault").textContent = place ? message : "";
  }
}
