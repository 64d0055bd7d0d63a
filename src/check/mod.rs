//! Making inputs to try a program on, and shrinking one that fails.
//!
//! [`Inputs`] says what a game takes, and turns a candidate into a [`Case`]. Its `Space` lists small,
//! random and smaller candidates. A [`Hunt`] tries those until it has the smallest that fails.

mod hunt;
mod inputs;
mod space;

pub(crate) use hunt::{Hunt, Trial};
pub(crate) use inputs::{Bounds, Case, Inputs, range};
