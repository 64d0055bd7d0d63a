//! The library's enums as the values of flags.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use turnwise_analysis::{Field, Method, Seat};
use turnwise_core::Player;

/// An enum of the library's that a flag names. Clap's own trait cannot be implemented for it here.
pub(crate) trait Choice: Copy + Send + Sync + 'static {
    /// Each value, with its name and its help.
    const ALL: &[(Self, &str, &str)];

    fn parser() -> impl TypedValueParser<Value = Self> {
        let values = Self::ALL.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help));
        PossibleValuesParser::new(values).try_map(|given| {
            let found = Self::ALL.iter().find(|choice| choice.1 == given);
            found.map(|choice| choice.0).ok_or("it is not among the choices")
        })
    }
}

macro_rules! choices {
    ($kind:ty { $($variant:ident $name:literal $help:literal,)* }) => {
        impl Choice for $kind {
            const ALL: &[(Self, &str, &str)] = &[$((Self::$variant, $name, $help)),*];
        }
    };
}

choices!(Method {
    Auto "auto" "The fastest exact one",
    TopDown "top-down" "Memoised search",
    BottomUp "bottom-up" "A table, or retrograde analysis",
    AlphaBeta "alpha-beta" "Search that skips the moves which cannot change the answer",
});

choices!(Player {
    First "first" "The one who moves at the start",
    Second "second" "The other",
});

choices!(Seat {
    Human "human" "Reads moves from standard input",
    Perfect "perfect" "A best move, the same each time",
    Greedy "greedy" "The largest score now",
    Random "random" "Any legal move",
    Parity "parity" "All the odd places or all the even ones; for the first player of an even row of coins",
});

choices!(Field {
    Margin "margin" "The first player's total minus the second's",
    Score "score" "The first player's total",
    Winner "winner" "first, second or draw",
    Wins "wins" "true only if the first player wins",
    Result "result" "1, 0 or -1, for the first player",
    NimValue "nim-value" "The nim-value of an impartial game",
    Total "total" "The one total of a game with `first minimises` or `maximises`",
});
