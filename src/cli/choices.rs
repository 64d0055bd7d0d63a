//! The library's enums as the values of flags.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::analysis::{Field, Seat};
use crate::{Method, Player};

macro_rules! choices {
    ($kind:ty { $($variant:ident $name:literal $help:literal,)* }) => {
        impl ValueEnum for $kind {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($name).help($help)),*
                })
            }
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
