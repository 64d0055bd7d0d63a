//! Compiled rules as a [`Game`].

use std::cell::Cell;
use std::fmt;

use rustc_hash::FxHashMap;

use super::compile::compile;
use super::inputs::InputValue;
use super::label::{Label, Labels, Seen, Sighting};
use super::machine::{Address, Machine};
use super::positions::{Position, Positions, Sample};
use super::program::{End, Family, Program};
use super::source::Problem;
use super::syntax::Verdict;
use super::{Rules, show};
use crate::budget::{Lease, MeteredMap};
use crate::{
    Budget, Ending, Error, ErrorKind, Flow, Game, Kind, Move, MoveOf, Outcome, Result, Visit,
};

/// The most steps that the machine may spend on sampling play.
const SAMPLING_STEPS: u64 = 1 << 17;

/// A rule file with its inputs filled in, ready for any solver. [`Rules::game`] makes one.
///
/// Its lists, its positions and its loops count against the budget that it was made with.
pub struct RuleGame {
    pub(super) rules: Rules,
    pub(super) program: Program,
    pub(super) positions: Positions,
    labels: Labels,
    /// Never runs: the others are forked from it.
    original: Machine,
    /// The machines that are not running. Each call in progress has one of its own.
    idle: Cell<Option<Box<Worker>>>,
    start: Option<Position>,
    /// The heap that each start of a sum came from, where the position is not just that number.
    pub(super) heap_names: Option<MeteredMap<Position, i64>>,
    /// Whether it is played on several heaps, which add by their nim-values.
    pub(super) is_sum: bool,
    pub(super) misere: bool,
    budget: Budget,
    _syntax: Lease,
}

struct Worker {
    machine: Machine,
    /// A solver asks several things of one position, and it is unpacked only once.
    loaded: Option<Position>,
    next_idle: Option<Box<Worker>>,
}

impl RuleGame {
    /// `given` holds inputs by the place of their statement. One may be `varying`.
    pub(super) fn new(
        rules: &Rules,
        given: &FxHashMap<usize, &InputValue>,
        varying: Option<usize>,
        budget: &Budget,
    ) -> Result<Self> {
        let syntax = budget.lease(rules.0.size())?;
        let (mut program, original) = compile(&rules.0, given, varying, budget)?;
        let mut game = Self {
            rules: rules.clone(),
            positions: Positions::unpacked(&program.fields, budget),
            labels: Labels::new(std::mem::take(&mut program.spellings), budget),
            program,
            original,
            idle: Cell::new(None),
            start: None,
            heap_names: None,
            is_sum: false,
            misere: false,
            budget: budget.clone(),
            _syntax: syntax,
        };
        let number = varying.map_or(0, |place| given[&place].size());
        game.start = Some(game.start_at(number)?);

        game.idle.take();
        game.original.fuel.ration = Some(SAMPLING_STEPS);
        let sample = Sample::take(&game, &game.positions);
        game.original.fuel.ration = None;
        game.idle.take();

        let landmarks: Vec<_> = given.values().map(|value| value.size()).collect();
        sample.lay_out(&mut game.positions, &landmarks, budget);
        game.start = Some(game.start_at(number)?);
        Ok(game)
    }

    /// The same game, in which a player with no move wins. If it splits, ask this of its
    /// [`Sum`](crate::solve::Sum) instead.
    pub(crate) fn misere(self) -> Result<Self> {
        let rules = &self.rules.0;
        match rules.end_when_stuck() {
            Some(rule) if rule.verdict != Verdict::Outcome(Outcome::Win) => {
                let message =
                    "--misere makes a player with no move win, and the rules say otherwise";
                let problem = Problem::new(rule.verdict_span, message);
                Err(rules.source.error(problem.help("change this line, or leave out --misere")))
            }
            _ => Ok(Self { misere: true, ..self }),
        }
    }

    /// The start, had the varying input been `number`.
    pub(crate) fn start_at(&self, number: i64) -> Result<Position> {
        let mut worker = self.worker()?;
        let Worker { machine, loaded, .. } = &mut *worker;
        *loaded = None;
        machine.reset();
        if let Some(register) = self.program.varying {
            machine.registers[register as usize] = number;
        }
        machine.next = self.program.start;
        self.run(machine, None)?;
        let fields: Vec<_> = self.program.fields.iter().map(|field| field.register).collect();
        let start = self.positions.store(&fields, machine);
        self.rest(worker);
        start
    }

    /// The start of each heap of a sum. From now on a part is named by the heap that it began as.
    pub(crate) fn heaps(&mut self, sizes: &[i64]) -> Result<Vec<Position>> {
        let starts: Vec<_> =
            sizes.iter().map(|&size| self.start_at(size)).collect::<Result<_>>()?;
        self.is_sum = true;
        let heaps = || starts.iter().zip(sizes);
        if !heaps().all(|(&start, &size)| self.as_number(start) == Some(size)) {
            let mut names = MeteredMap::new(&self.budget);
            heaps().try_for_each(|(&start, &size)| names.insert(start, size).map(drop))?;
            self.heap_names = Some(names);
        }
        Ok(starts)
    }

    #[inline]
    fn worker(&self) -> Result<Box<Worker>> {
        let Some(mut worker) = self.idle.take() else { return self.new_worker() };
        self.idle.set(worker.next_idle.take());
        Ok(worker)
    }

    #[cold]
    fn new_worker(&self) -> Result<Box<Worker>> {
        let machine = self.original.fork(&self.budget)?;
        Ok(Box::new(Worker { machine, loaded: None, next_idle: None }))
    }

    #[inline]
    fn rest(&self, mut worker: Box<Worker>) {
        worker.next_idle = self.idle.take();
        self.idle.set(Some(worker));
    }

    /// A worker that is about to run a routine at this position. After an error it is dropped.
    #[inline]
    fn worker_at(&self, position: Position, routine: Address) -> Result<Box<Worker>> {
        let mut worker = self.worker()?;
        if worker.loaded == Some(position) {
            worker.machine.heap.release(0);
        } else {
            worker.machine.reset();
            self.positions.load(position, &mut worker.machine)?;
            worker.loaded = Some(position);
        }
        worker.machine.next = routine;
        Ok(worker)
    }

    #[inline]
    fn run(&self, machine: &mut Machine, position: Option<Position>) -> Result<Option<u32>> {
        machine
            .run(&self.program.code)
            .map_err(|error| self.blame(error, machine.next - 1, position))
    }

    /// Adds to an error in the rules the expression and the position.
    #[cold]
    fn blame(&self, error: Error, op: Address, position: Option<Position>) -> Error {
        if error.kind() != ErrorKind::Rules {
            return error;
        }
        let problem = Problem::new(self.program.spans[op as usize], error.to_string());
        self.rules.0.source.error(problem.label(match position {
            Some(position) => format!("at {}", self.brief_text(position)),
            None => "at the start".into(),
        }))
    }

    /// The move that the machine has just yielded.
    #[inline]
    fn choice(&self, family: &Family, machine: &mut Machine) -> Result<MoveOf<Self>> {
        let sources = &self.program.sources[family.sources.clone()];
        let to = self.positions.store(sources, machine)?;
        let mut choice = Move::new(self.labels.of(family, machine)?, to);
        let fields = self.program.fields.len();
        for part in 1..family.parts {
            choice = choice.plus(self.positions.store(&sources[part * fields..], machine)?);
        }
        Ok(choice.scoring(machine.get(family.score)).again_if(machine.get(family.again) != 0))
    }

    #[cold]
    fn clash(&self, family: &Family, from: Position, moves: [&MoveOf<Self>; 2]) -> Error {
        let [one, other] = moves.map(|choice| show::effect_text(self, choice));
        let message = format!("`{}` names two different moves", self.labels.text(&moves[0].label));
        let label = format!("at {}, it leads to {one} and to {other}", self.brief_text(from));
        let problem = Problem::new(family.name, message).label(label);
        self.rules.0.source.error(problem.help("give one of the two rules another name"))
    }

    #[inline]
    fn verdict(&self, position: Position, routine: Option<Address>) -> Result<Option<Ending>> {
        let Some(routine) = routine else { return Ok(None) };
        let mut worker = self.worker_at(position, routine)?;
        let machine = &mut worker.machine;
        let ending =
            self.run(machine, Some(position))?.map(|end| match self.program.ends[end as usize] {
                End::Outcome(outcome) => Ending::Outcome(outcome),
                End::Score(score) => Ending::Score(machine.get(score)),
                End::Winner { winner, turn } => {
                    let is_mover = machine.get(turn) == winner as i64 + 1;
                    Ending::Outcome(if is_mover { Outcome::Win } else { Outcome::Loss })
                }
            });
        self.rest(worker);
        Ok(ending)
    }
}

impl Game for RuleGame {
    type Position = Position;
    type Label = Label;

    fn kind(&self) -> Kind {
        if self.misere { Kind::Unscored } else { self.rules.kind() }
    }

    fn start(&self) -> Position {
        self.start.expect("the start is found when the game is made")
    }

    #[inline]
    fn moves(&self, &position: &Position, visit: &mut impl Visit<Self>) -> Flow {
        let mut worker = self.worker_at(position, self.program.moves)?;
        let mut seen: Option<Box<Seen>> = None;
        let mut flow = Ok(());
        while flow.is_ok()
            && let Some(family) = self.run(&mut worker.machine, Some(position))?
        {
            let family = &self.program.families[family as usize];
            let choice = self.choice(family, &mut worker.machine)?;
            if family.may_repeat {
                match seen.get_or_insert_default().add(&choice, &self.budget)? {
                    Sighting::New => {}
                    Sighting::Again => continue,
                    Sighting::Clash(earlier) => {
                        return Err(self.clash(family, position, [&earlier, &choice]).into());
                    }
                }
            }
            flow = visit(choice);
        }
        self.rest(worker);
        flow
    }

    #[inline]
    fn ending(&self, &position: &Position) -> Result<Option<Ending>> {
        self.verdict(position, self.program.ending)
    }

    fn when_stuck(&self, &position: &Position) -> Result<Ending> {
        Ok(self.verdict(position, self.program.when_stuck)?.unwrap_or(match self.kind() {
            Kind::Scored => Ending::Score(0),
            _ => Ending::Outcome(if self.misere { Outcome::Win } else { Outcome::Loss }),
        }))
    }

    fn index_count(&self) -> usize {
        self.positions.index_count()
    }

    #[inline]
    fn index(&self, &position: &Position) -> Option<usize> {
        self.positions.index(position)
    }

    fn move_text(&self, _: &Position, label: &Label) -> String {
        self.labels.text(label)
    }

    fn position_text(&self, &position: &Position) -> String {
        self.fields_text(position, usize::MAX)
    }

    fn part_text(&self, &position: &Position) -> String {
        let heap = match &self.heap_names {
            Some(names) => names.get(&position).copied(),
            None => self.as_number(position),
        };
        match heap {
            Some(heap) => heap.to_string(),
            // Commas separate the moves of a line.
            None => {
                format!("({})", self.position_text(&position).replace(" = ", "=").replace(',', ""))
            }
        }
    }
}

impl fmt::Debug for RuleGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RuleGame").field("rules", &self.rules).finish_non_exhaustive()
    }
}
