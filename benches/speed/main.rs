//! Each fast method beside the plain one that it replaces, so that one run gives the ratio.

mod coins;
mod heaps;
mod input;
mod rules;

fn main() {
    divan::main();
}
