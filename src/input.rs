//! The one reader: bytes in, exact numbers out.
//!
//! It takes a position as people bring it: bare numbers, a list pasted from code or from a judge's
//! example, or a spreadsheet's column. It gives the clean result, or an error that names the cause,
//! the line and the cure; where it had to choose, it says so in a note.
//!
//! ```
//! use turnwise::input::{Format, read};
//!
//! let (format, budget) = (Format::default(), Default::default());
//! let reading = read("Coin;Value\na;1,50 €\nb;2 €".as_bytes(), &format, &budget)?;
//! assert_eq!(reading.values, [150, 200]);
//! assert_eq!(reading.unit.of(150).to_string(), "1.50 €");
//!
//! assert!(read("1,500 2,250".as_bytes(), &format, &budget).is_err());
//! # Ok::<(), turnwise::Error>(())
//! ```

pub use turnwise_input::{Format, Reading, read, read_lists, read_words};
