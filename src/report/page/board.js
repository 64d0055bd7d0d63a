// The board, on which a person plays the perfect opponent.

import { byId, data, make, press } from "./dom.js";
import { draw } from "./figures.js";
import { after, amount, bestChoices, choices, minimises, opening, perfectChoice, prospect, scores } from "./match.js";

const SEATS = ["go-first", "go-second"];
const HINTS_LISTED = 6;

export class Board {
  /** The person's side. */
  you = 0;
  standing = opening();
  /** @type {{ before: import("./match.js").Standing, choice: import("./match.js").Choice }[]} */
  turns = [];
  /** Whether the opponent, moving again and again, has come back to a position. */
  isEndless = false;

  constructor() {
    SEATS.forEach((id, side) => byId(id).addEventListener("click", () => this.start(side)));
    byId("hint").addEventListener("click", () => this.hint());
    byId("undo").addEventListener("click", () => this.undo());
    this.start(0);
  }

  /** @param {number} side */
  start(side) {
    press(SEATS, SEATS[side]);
    this.you = side;
    this.standing = opening();
    this.turns = [];
    this.reply();
  }

  /** @param {import("./match.js").Choice} choice */
  play(choice) {
    this.turns.push({ before: this.standing, choice });
    this.standing = after(this.standing, choice);
  }

  /** Plays the opponent's moves until it is the person's turn, or the game is over. */
  reply() {
    const seen = new Set();
    this.isEndless = false;
    while (this.standing.mover !== this.you && !this.isEndless) {
      const choice = perfectChoice(this.standing);
      if (!choice) break;
      seen.add(`${this.standing.parts}`);
      this.play(choice);
      this.isEndless = choice.move.again && seen.has(`${this.standing.parts}`);
    }
    this.show();
  }

  get legal() {
    return this.isEndless ? [] : choices(this.standing);
  }

  get yourLastTurn() {
    return this.turns.findLastIndex(({ before }) => before.mover === this.you);
  }

  undo() {
    if (this.yourLastTurn < 0) return;
    this.standing = this.turns.splice(this.yourLastTurn)[0].before;
    this.reply();
  }

  hint() {
    if (this.legal.length === 0) return;
    const best = bestChoices(this.standing).map(({ text }) => text);
    for (const button of byId("moves").querySelectorAll("button")) {
      button.classList.toggle("hinted", best.includes(button.value));
    }
    const listed = best.slice(0, HINTS_LISTED).join(" or ") + (best.length > HINTS_LISTED ? " or …" : "");
    // Where positions repeat, a move may keep a win and still get no nearer to it.
    const isWon = data.kind !== "total" && prospect(this.standing, this.you) > 0n;
    const fastest = data.repeats && isWon ? ` Fastest: ${perfectChoice(this.standing)?.text}.` : "";
    byId("advice").textContent =
      best.length > 0
        ? `Best: ${listed}. With perfect play ${this.result()}.${fastest}`
        : "Every move loses against perfect play.";
  }

  /** How the game ends, if both play perfectly from here. */
  result() {
    const lead = prospect(this.standing, this.you);
    if (data.kind === "total") {
      const isEndless = data.nodes[this.standing.parts[0]].value === "endless";
      return `the total is ${isEndless ? "endless" : this.asTotal(lead)}`;
    }
    const by = data.kind === "margin" ? ` by ${amount(lead < 0n ? -lead : lead)}` : "";
    if (lead !== 0n) return lead > 0n ? `you win${by}` : `you lose${by}`;
    if (data.ties === null) return "it is a draw";
    return data.ties === this.you ? "you win the tie" : "you lose the tie";
  }

  /** @param {bigint} lead What the person has gained, less what the opponent has. */
  asTotal(lead) {
    return minimises(this.you) ? -lead : lead;
  }

  show() {
    const hadFocus = byId("moves").contains(document.activeElement);
    draw(byId("board"), this.standing.parts, this.standing.mover);
    const buttons = this.legal.map((choice) => {
      const button = make("button", "", describe(choice, this.you));
      button.value = choice.text;
      button.addEventListener("click", () => {
        this.play(choice);
        this.reply();
      });
      return button;
    });
    byId("moves").replaceChildren(...buttons);
    byId("hint").setAttribute("aria-disabled", `${buttons.length === 0}`);
    byId("undo").setAttribute("aria-disabled", `${this.yourLastTurn < 0}`);
    byId("advice").textContent = "";
    byId("standing").textContent = this.report();
    const turns = this.turns.map(({ before, choice }) => {
      const who = before.mover === this.you ? "You" : "Opponent";
      return make("li", "", `${who}: ${describe(choice, before.mover)}`);
    });
    byId("history").replaceChildren(...turns);
    if (hadFocus) (buttons[0] ?? byId("standing")).focus({ preventScroll: true });
  }

  report() {
    const last = this.turns.at(-1);
    const reply = last && last.before.mover !== this.you ? `The opponent played ${describe(last.choice, 1 - this.you)}. ` : "";
    if (this.isEndless) return `${reply}It can move for ever${data.kind === "total" ? "" : ", so it is a draw"}.`;
    const [yours, theirs] = [this.you, 1 - this.you].map((side) => scores(this.standing)[side]);
    const aim = minimises(this.you) ? "small" : "large";
    const totals = {
      margin: `You have ${amount(yours)}, and the opponent ${amount(theirs)}. `,
      total: `The total so far is ${this.asTotal(yours - theirs)}, and you want it ${aim}. `,
      outcome: "",
      nim: "",
    }[data.kind];
    return reply + totals + (this.legal.length > 0 ? "Your move." : `The game is over: ${this.result()}.`);
  }
}

/**
 * @param {import("./match.js").Choice} choice
 * @param {number} player
 */
function describe({ text, move }, player) {
  const sign = data.kind === "total" && minimises(player) ? -1n : 1n;
  return move.score === "0" ? text : `${text} (${amount(sign * BigInt(move.score))})`;
}
