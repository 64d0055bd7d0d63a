//! The parts of an explanation that the terminal and the page word alike.

use serde::Serialize;
use turnwise_core::words::{counted, grouped};

use crate::Answer;
use crate::explain::{Addition, Approach, Basis, Explanation, RunReport, Strategy};

/// Stands where there is no figure.
const NONE: &str = "–";

/// A small table, and what it shows.
#[derive(Serialize)]
pub(crate) struct Section {
    pub(crate) heading: &'static str,
    pub(crate) listing: Listing,
    pub(crate) paragraphs: Vec<String>,
}

/// Its first column names the rows, and the others hold figures.
#[derive(Serialize)]
pub(crate) struct Listing {
    pub(crate) headings: &'static [&'static str],
    pub(crate) rows: Vec<Vec<String>>,
}

impl Section {
    /// The sum, the methods and the strategies, where the game has them.
    pub fn all(explanation: &Explanation) -> [Option<Self>; 3] {
        let Explanation { answer, sum, methods, strategies, repeats, .. } = explanation;
        let methods = Self::of_methods(methods, repeats.then_some(answer.total.is_some()));
        let strategies = (!strategies.is_empty()).then(|| Self::of_strategies(strategies));
        [sum.as_ref().map(Self::of_sum), Some(methods), strategies]
    }

    fn of_sum(Addition { parts, more_parts, xor }: &Addition) -> Self {
        let bits = parts.iter().fold(*xor | 1, |bits, part| bits | part.nim_value);
        let width = bits.ilog2() as usize + 1;
        let row = |name: &str, value: u64| {
            vec![name.into(), value.to_string(), format!("{value:0width$b}")]
        };
        let mut rows: Vec<_> = parts.iter().map(|part| row(&part.name, part.nim_value)).collect();
        rows.extend(more_parts.then(|| vec!["…".into(); 3]));
        rows.push(row("xor", *xor));
        let verdict = match xor {
            0 => "Here it is 0, and every move changes it, so the first player loses.",
            _ => "Here it is not 0, so the first player wins, by any move that makes it 0.",
        };
        let paragraphs = vec![format!(
            "Each heap is solved alone. Together they are worth the XOR of their nim-values: the \
             sum in binary, with no carrying. A heap with no move adds nothing. {verdict}"
        )];
        let listing = Listing { headings: &["heap", "nim-value", "in binary"], rows };
        Self { heading: "Adding the heaps", listing, paragraphs }
    }

    /// If positions repeat, `repeats` says whether the game is one of a total.
    fn of_methods(runs: &[RunReport; 3], repeats: Option<bool>) -> Self {
        let figure = |count: Option<u64>| count.map_or(NONE.into(), grouped);
        let row = |RunReport { method, counts, .. }: &RunReport| {
            let calls = match counts.calls {
                _ if counts.more_calls => "over 10^38".into(),
                calls => calls.map_or(NONE.into(), grouped),
            };
            let method = match method {
                Approach::PlainRecursion => "plain recursion",
                Approach::TopDown => "top-down",
                Approach::BottomUp => "bottom-up",
            };
            let basis = match counts.basis {
                Basis::Measured => "measured",
                Basis::Computed => "computed",
                Basis::StoppedAtRepeat => "until a repeat",
                Basis::NeverEnds => "never ends",
                Basis::NotMeasured => "not measured",
            };
            let [positions, hits, depth] =
                [counts.positions, counts.cache_hits, counts.depth].map(figure);
            vec![method.into(), positions, calls, hits, depth, basis.into()]
        };
        let mut paragraphs: Vec<_> = runs.iter().map(|run| describe(run, repeats)).collect();
        paragraphs.extend(difference(runs));
        if runs.iter().any(|run| run.counts.basis == Basis::NotMeasured) {
            let bounds = "Runs are measured only within the memory limit, and up to about a million \
                moves or a heap of about a million. The answer above is exact all the same.";
            paragraphs.push(bounds.into());
        }
        let headings = &["method", "positions", "calls", "cache hits", "greatest depth", "counts"];
        let listing = Listing { headings, rows: runs.iter().map(row).collect() };
        Self { heading: "Three ways to run it, and their time and space", listing, paragraphs }
    }

    fn of_strategies(strategies: &[Strategy]) -> Self {
        let row = |Strategy { strategy, scores, cost, .. }: &Strategy| {
            let figures = [scores.map(|both| both[0]), scores.map(|both| both[1]), *cost];
            let figures = figures.map(|figure| figure.map_or(NONE.into(), |one| one.to_string()));
            [(*strategy).into()].into_iter().chain(figures).collect()
        };
        let plans: Vec<&str> = strategies.iter().map(|strategy| &*strategy.plan).collect();
        let headings = &["first player", "total", "opponent", "margin given away"];
        let listing = Listing { headings, rows: strategies.iter().map(row).collect() };
        let paragraphs = vec![plans.join(" ")];
        Self { heading: "Shortcuts, against a perfect opponent", listing, paragraphs }
    }
}

/// In a scored game: a sentence, then the sum that gives each player's total.
pub(crate) fn from_margin_to_totals(answer: &Answer) -> Option<[String; 3]> {
    let (margin, [first, second]) = answer.margin.zip(answer.scores)?;
    let both = margin.unit.of(first.count + second.count);
    let lead = margin.unit.of(margin.count.abs());
    let [own, other] = if margin.count < 0 { ['−', '+'] } else { ['+', '−'] };
    let sentence = format!(
        "The margin, {margin}, is the first player's total minus the second's. With best play the \
         two come to {both} together, so:"
    );
    let half = |name, sign, total| format!("{name:6} = ({both} {sign} {lead}) / 2 = {total}");
    Some([sentence, half("first", own, first), half("second", other, second)])
}

pub(crate) fn on_repeats(explanation: &Explanation) -> Option<&'static str> {
    explanation.repeats.then_some(match explanation.answer.total {
        None => {
            "Positions can repeat here, so a value may depend on itself. Whatever neither side can \
             force to a win is a draw."
        }
        Some(_) => {
            "Positions can repeat here, so a value may depend on itself. Play that the minimiser \
             cannot bring to an end is endless, which counts as more than any total."
        }
    })
}

fn describe(run: &RunReport, repeats: Option<bool>) -> String {
    let how = match (run.method, run.counts.basis) {
        (_, Basis::NeverEnds) => {
            return "Plain recursion follows the moves round a cycle, and never ends.".into();
        }
        (_, Basis::StoppedAtRepeat) => {
            return "Top-down stops when it asks for a position that it is still solving: the memo \
                    has no value to give. It leaves the game to bottom-up."
                .into();
        }
        (Approach::PlainRecursion, _) => {
            "Plain recursion remembers nothing, so it solves a position again each time that it \
             gets there."
        }
        (Approach::TopDown, _) => {
            "Top-down is the same recursion with a memo. It starts from this position, solves \
             only what that needs, and looks up whatever it meets again: a cache hit."
        }
        (Approach::BottomUp, _) if repeats == Some(true) => {
            "Bottom-up works back from the ends, the least total first, as Dijkstra's algorithm \
             does. The minimiser needs one move to be known, and the maximiser all of them. A heap \
             keeps that order, and adds a logarithm to the time."
        }
        (Approach::BottomUp, _) if repeats.is_some() => {
            "Bottom-up works back from the ends (retrograde analysis). A position is won once one \
             move is known to win, and lost once all are known to lose; the rest are draws."
        }
        (Approach::BottomUp, _) => {
            "Bottom-up makes no calls. It starts from the ends, and fills in each position after \
             all those that it moves to."
        }
    };
    let unrun = " It was not run: its counts are computed exactly from the graph of positions.";
    let remark = if run.counts.basis == Basis::Computed { unrun } else { "" };
    format!("{how}{remark} Time: {}. Space: {}.", run.time, run.space)
}

/// How the two real runs differed, if both finished.
fn difference([_, top_down, bottom_up]: &[RunReport; 3]) -> Option<String> {
    let top_down = Some(top_down.counts).filter(|counts| counts.basis == Basis::Measured)?;
    let (needed, all) = (top_down.positions?, bottom_up.counts.positions?);
    let (are_same, needed, all) = (needed == all, grouped(needed), counted(all, "position"));
    let positions = match are_same {
        true => format!("Here both solve the same {all}, in different orders."),
        false => format!("Here top-down needs only {needed} of the {all} that bottom-up solves."),
    };
    let depth = counted(top_down.depth?, "call");
    Some(format!("{positions} Top-down has a stack {depth} deep; bottom-up has none."))
}
