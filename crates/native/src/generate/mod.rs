//! Turns a program and its inputs into a [`Kernel`], through Cranelift.
//!
//! The [`Generator`] walks the program much as the interpreter's compiler does, but it knows the range
//! of every field, from the packing. So the [`Writer`] beneath it drops most checks, turns divisions
//! into multiplications, and keeps a short list as separate numbers. Helpers are written out in place.

mod arithmetic;
mod builtins;
mod conditions;
mod expression;
mod keys;
mod lists;
mod loops;
mod routines;
mod writer;

use std::mem::offset_of;

use cranelift_codegen::ir::{Block, Function, InstBuilder, types::I64};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use keys::Parent;
use lists::Datum;
use rustc_hash::FxHashMap;
use turnwise_core::Budget;
use turnwise_core::budget::MeteredVec;
use turnwise_core::solve::{Abort, Attempt, ValueKind};
use turnwise_language::{Binding, Id, Program};
use writer::{ANY, Number, Writer};

use super::code::{Code, Constants, Context, status};
use super::kernel::{Kernel, Traits};
use super::packing::Packing;
use super::table::Coding;

/// The numbers of the two routines.
pub(super) const MOVES: usize = 0;
pub(super) const ENDING: usize = 1;

/// Each way to write a routine, from the fastest: the most copies of a loop's body, the most items
/// of a list that are kept apart, and the most instructions. Compiling takes some 20 µs for each.
const STYLES: [(u64, u64, usize); 3] = [(64, 64, 2_000), (12, 64, 4_000), (1, 8, 12_000)];
/// Roughly what Cranelift needs for each instruction, while it compiles.
const BYTES_AN_INSTRUCTION: u64 = 1 << 10;
/// The walk recurses, and helpers may chain to any depth.
const DEEPEST: u32 = 160;

/// The rules use something that native code does not have, or are too long for it.
pub(super) struct Unsupported;

type Generated<T = ()> = Result<T, Unsupported>;

struct Generator<'g, 'f> {
    game: &'g Binding<'g>,
    program: &'g Program,
    packing: &'g Packing,
    budget: &'g Budget,
    constants: &'g mut Constants,
    code: Writer<'f>,

    context: Number,
    fuel: Variable,
    /// Takes a status, a value, a count and the fuel.
    exit: Block,
    /// Takes the count and the value of [`status::MISSED`].
    miss: Block,
    writes_names: bool,

    parent: Parent,
    player: Number,
    /// Whether it is known that there is no move.
    is_stuck: bool,
    /// By its place among the globals: its value, and whether working that out failed.
    globals: FxHashMap<usize, (Datum, Number)>,
    /// By the node that introduces the name.
    locals: FxHashMap<Id, Datum>,
    /// For each node, once it has been asked for.
    weights: Vec<Option<u32>>,

    /// The most turns of each loop around this code, and how many copies of it unrolling makes.
    turns: Vec<u64>,
    copies: u64,
    most_copies: u64,
    most_gathered: u64,
    most_instructions: usize,
    steps_left: usize,
    depth: u32,
    stack_bytes: usize,
    /// How many calls out it makes, each as slow as many instructions.
    calls: usize,
}

pub(super) fn kernel(
    game: &Binding<'_>,
    packing: Packing,
    looked_up: Option<(ValueKind, Coding)>,
    budget: &Budget,
) -> Attempt<Kernel> {
    let writes_names = game.shared_spellings.iter().any(Option::is_some);
    let splits = game.program.splits();
    let looked_up = looked_up.filter(|_| packing.places.is_some() && !writes_names && !splits);
    let table_bytes =
        looked_up.zip(packing.places).map_or(0, |((_, coding), places)| places * coding.bytes());
    let constants = Constants { _shared: game.lists.shared_items().clone(), own: Vec::new() };
    let mut code = Code::new(constants, packing.words, table_bytes).ok_or(Abort::Unsupported)?;
    let has_ending = !game.program.ends_in_turn().0.is_empty();
    let mut instructions = 0;
    for routine in [MOVES, ENDING].into_iter().take(1 + usize::from(has_ending)) {
        let written = STYLES.into_iter().find_map(|style| {
            let (mut function, target) = code.blank();
            let mut context = FunctionBuilderContext::new();
            let builder = FunctionBuilder::new(&mut function, &mut context);
            let (mut generator, [key, edges, room]) =
                Generator::new(game, &packing, budget, &mut code.constants, builder, style);
            generator.writes_names = writes_names;
            generator.unpack(key).ok()?;
            if routine == MOVES {
                generator.write_moves([edges, room], looked_up)
            } else {
                generator.write_ending()
            }
            .ok()?;
            let cost = generator.code.size() + 256 * generator.calls;
            generator.finish().finalize(target);
            Some((function, cost))
        });
        let (function, cost): (Function, _) = written.ok_or(Abort::Unsupported)?;
        let _held = budget
            .lease(BYTES_AN_INSTRUCTION * function.dfg.num_insts() as u64)
            .map_err(|_| Abort::Unsupported)?;
        budget.check()?;
        code.add(function).ok_or(Abort::Unsupported)?;
        instructions = instructions.max(cost);
    }
    let traits =
        Traits { looks_up: looked_up.is_some(), writes_names, has_ending, splits, instructions };
    Ok(Kernel::new(packing, code, traits, MeteredVec::new(budget)))
}

impl<'g, 'f> Generator<'g, 'f> {
    /// Also returns the routine's arguments after the context.
    fn new(
        game: &'g Binding<'g>,
        packing: &'g Packing,
        budget: &'g Budget,
        constants: &'g mut Constants,
        builder: FunctionBuilder<'f>,
        (most_copies, most_gathered, most_instructions): (u64, u64, usize),
    ) -> (Self, [Number; 3]) {
        let mut code = Writer::new(builder);
        let entry = code.builder.current_block().expect("a writer starts in its first block");
        let [context, key, edges, room] =
            std::array::from_fn(|place| Number::new(code.builder.block_params(entry)[place], ANY));
        let fuel =
            code.pure(writer::Pure::Load, context, (offset_of!(Context, fuel) as i64).into(), ANY);
        let [exit, miss] = [4, 2].map(|parameters| {
            let block = code.builder.create_block();
            (0..parameters).for_each(|_| _ = code.builder.append_block_param(block, I64));
            block
        });
        code.builder.set_cold_block(miss);
        let generator = Self {
            game,
            program: game.program,
            packing,
            budget,
            constants,
            fuel: code.variable(fuel),
            code,
            context,
            exit,
            miss,
            writes_names: false,
            parent: Parent::default(),
            player: 1.into(),
            is_stuck: false,
            globals: FxHashMap::default(),
            locals: FxHashMap::default(),
            weights: vec![None; game.program.nodes.len()],
            turns: Vec::new(),
            copies: 1,
            most_copies,
            most_gathered,
            most_instructions,
            steps_left: 1 << 19,
            depth: 0,
            stack_bytes: 0,
            calls: 0,
        };
        (generator, [key, edges, room])
    }

    /// Writes the three ways out.
    fn finish(mut self) -> FunctionBuilder<'f> {
        let parameter = |code: &Writer<'_>, block, place: usize| {
            Number::new(code.builder.block_params(block)[place], ANY)
        };
        let code = &mut self.code;
        code.enter(code.failure);
        let fuel = code.get(self.fuel, ANY);
        code.branch(1.into(), self.exit, &[status::FAILED.into(), 0.into(), 0.into(), fuel]);
        code.enter(self.miss);
        let [count, value] = [0, 1].map(|place| parameter(code, self.miss, place));
        let fuel = code.get(self.fuel, ANY);
        code.branch(1.into(), self.exit, &[status::MISSED.into(), value, count, fuel]);
        code.enter(self.exit);
        let offsets =
            [offset_of!(Context, value), offset_of!(Context, count), offset_of!(Context, fuel)];
        for (place, offset) in (1..).zip(offsets) {
            code.store(self.context, offset, parameter(code, self.exit, place));
        }
        let status = code.value(parameter(code, self.exit, 0));
        code.builder.ins().return_(&[status]);
        code.builder.seal_all_blocks();
        self.code.builder
    }

    fn step(&mut self, steps: usize) -> Generated {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(Unsupported)?;
        if self.code.size() <= self.most_instructions { Ok(()) } else { Err(Unsupported) }
    }

    fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> Generated<T>) -> Generated<T> {
        self.depth += 1;
        let written = if self.depth <= DEEPEST { write(self) } else { Err(Unsupported) };
        self.depth -= 1;
        written
    }
}
