//! Alpha-beta against the full solve, on games too large for its table.

use turnwise::solve::{self, Goal, Solution};
use turnwise::{Budget, Ending, ErrorKind, Flow, Game, Kind, Move, Outcome, Result, Visit};

/// Layers of positions, joined at random.
struct Maze {
    kind: Kind,
    seed: u64,
}

impl Maze {
    fn dice(&self, &(layer, place): &(u64, u64)) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed << 32 | layer << 16 | place)
    }
}

impl Game for Maze {
    type Position = (u64, u64);
    type Label = u8;

    fn kind(&self) -> Kind {
        self.kind
    }

    fn start(&self) -> (u64, u64) {
        (9, 0)
    }

    fn moves(&self, position: &(u64, u64), visit: &mut impl Visit<Self>) -> Flow {
        let mut dice = self.dice(position);
        (0..dice.u8(3..6)).try_for_each(|label| {
            let to = (position.0.saturating_sub(1 + dice.u64(..5) / 4), dice.u64(..300));
            let score = if self.kind == Kind::Scored { dice.i64(-20..50) } else { 0 };
            visit(Move::new(label, to).scoring(score).again_if(dice.u8(..5) == 0))
        })
    }

    fn ending(&self, position: &(u64, u64)) -> Result<Option<Ending>> {
        let roll = self.dice(position).usize(..7);
        Ok((position.0 == 0).then(|| match self.kind {
            Kind::Scored => Ending::Score(roll as i64 - 3),
            _ => Ending::Outcome([Outcome::Win, Outcome::Draw, Outcome::Loss][roll % 3]),
        }))
    }
}

#[test]
fn a_tiny_table_gives_the_same_answers() {
    for seed in 0..60 {
        let game = Maze { kind: [Kind::Scored, Kind::Unscored][seed as usize % 2], seed };
        let (start, tiny) = (game.start(), Budget::default().with_memory(6 << 10));
        let refusal = solve::bottom_up(&game, Goal::Result, &tiny).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Memory);
        let whole = solve::bottom_up(&game, Goal::Result, &Budget::default()).unwrap();
        for budget in [tiny, Budget::default()] {
            let pruned = solve::alpha_beta(&game, &budget).unwrap();
            assert_eq!(pruned.value(&start).unwrap(), whole.value(&start).unwrap());
            let [found, expected] =
                [&pruned, &whole].map(|solved| solved.best_moves(&start).unwrap());
            assert_eq!(found.labels, expected.labels);
            assert_eq!(pruned.scores().unwrap(), whole.scores().unwrap());
            assert_eq!(pruned.method(), "alpha-beta");
        }
    }
}
