// What `data.rs` writes. Positions are named by their place in `nodes`.

export interface Data {
  kind: "margin" | "outcome" | "nim" | "total";
  unit: { decimals: number; currency: string | null; follows: boolean };
  /** Who wins on equal totals: 0 is the first player. */
  ties: number | null;
  /** Whether it is coins in a row, whose moves name no place. */
  isRow: boolean;
  /** Whether bottom-up ran as retrograde analysis. */
  repeats: boolean;
  /** What rows and columns count. A table of one row has no row name; a list has no axes. */
  axes: [string, string] | null;
  /** The values of the coins in figures. */
  rows: string[][];
  /** In the order that bottom-up solves them. */
  nodes: Position[];
  /** The start, or each heap of a sum. */
  roots: number[];
  /** What top-down did. */
  steps: Step[];
}

export type Step = ["enter" | "hit" | "solve", number];

export interface Position {
  name: string;
  position: string;
  part: string;
  cell: [string, string] | null;
  value: string;
  /** A whole number: the margin, the nim-value, or 1, 0 or -1 for a win, a draw or a loss.
   * A total has the sign that makes more better for the player to move, and so has each score. */
  worth: string;
  conclusion: string;
  moves: Move[];
  perfect: number | null;
  onBestLine: boolean;
  figures: Figure[];
  /** If the board looks different when the second player is to move. */
  figuresForSecond: Figure[] | null;
  /** At the end, to the player who is not to move. */
  paidToOther: string;
  /** Whether the player to move wants the one total small. */
  minimises: boolean;
}

export interface Move {
  text: string;
  term: string;
  arithmetic: string;
  best: boolean;
  parts: number[];
  score: string;
  again: boolean;
}

export type Figure =
  | { kind: "row" | "ring"; row: number; taken: string }
  | { kind: "board"; squares: string[][] }
  | { kind: "heap"; size: string }
  | { kind: "number" | "list"; name: string; values: string[] };
