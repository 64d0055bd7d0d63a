//! Each fast method beside the plain one that it replaces, so that one run gives the ratio.

mod by_hand;
mod coins;
mod heaps;
mod input;
mod pruning_by_hand;
mod rules;

fn main() {
    divan::main();
}
