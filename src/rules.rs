//! Rule files: a game stated in a few lines, the way its recurrence is written on a whiteboard.
//!
//! ```
//! use turnwise::rules::Rules;
//! use turnwise::solve::{self, Goal, Solution};
//! use turnwise::{Budget, Game, Value};
//!
//! let rules = Rules::parse("row.game", "
//!     input coins[]
//!     state i = 0, j = len(coins)
//!     move left  if i < j -> i = i + 1 score coins[i]
//!     move right if i < j -> j = j - 1 score coins[j - 1]
//! ")?;
//! let budget = Budget::default();
//! let game = rules.game(&[("coins", vec![1, 5, 233, 7].into())], &budget)?;
//! let solved = solve::top_down(&game, Goal::Result, &budget)?;
//! assert_eq!(solved.value(&game.start())?, Value::Margin(222));
//! # Ok::<(), turnwise::Error>(())
//! ```
//!
//! A file is parsed and checked once. Each set of inputs compiles it for a register machine, whose
//! positions are single 64-bit keys. A long solve compiles it again, to native code.
//! `docs/rule-files.md` describes the language.

pub use turnwise_rules::{Input, InputValue, Label, Position, RuleGame, Rules, Shape};
