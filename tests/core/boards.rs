//! Coins, pizza and termites through the catalog, by every method.

use proptest::collection::vec;
use proptest::prelude::*;
use turnwise::catalog::{Entry, Method, Options, Problem};

use crate::common::seeded;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_method_gives_the_answer_and_the_review_of_a_search(
        game in "coins|pizza|termites", mut values in vec(0..20i64, 0..12), seed: u64,
    ) {
        values.insert(seed as usize % (values.len() + 1), 0);
        let (entry, mut random) = (Entry::named(&game)?, fastrand::Rng::with_seed(seed));
        let search = entry.at(&values).solver(&Options::default().with_method(Method::TopDown))?;
        let (start, mut played, mut costs) = (search.start()?, Vec::new(), Vec::new());
        let mut position = start.clone();
        while let Some(choice) = random.choice(search.moves(&position)?) {
            let [best, got] = [search.value(&position)?, search.value_of_move(&choice)?];
            costs.push(best.margin().unwrap() - got.margin().unwrap());
            played.push(choice.label);
            position = choice.to;
        }
        for method in [Method::Auto, Method::TopDown, Method::BottomUp] {
            let mut options = Options::default().with_method(method);
            options.line = seed.is_multiple_of(2);
            let answer = entry.at(&values).solve(&options)?;
            let [first, second] = answer.scores.unwrap().map(|total| total.count);
            prop_assert_eq!(Some(first - second), search.value(&start)?.margin());
            prop_assert_eq!(answer.margin.unwrap().count, first - second);
            prop_assert_eq!(answer.best_moves, search.best_moves(&start)?.moves);
            if let Some(line) = answer.line {
                let line = Vec::from_iter(line.iter());
                prop_assert_eq!(line.len(), played.len());
                prop_assert!(entry.at(&values).review(&line, &options)?.first_mistake.is_none());
            }
            let review = entry.at(&values).review(&played, &options)?;
            let found = Vec::from_iter(review.moves.iter().map(|step| step.cost.unwrap().count));
            prop_assert_eq!(&found, &costs);
            let first = costs.iter().position(|&cost| cost > 0).map(|before| before + 1);
            prop_assert_eq!(review.first_mistake.map(|mistake| mistake.turn), first);
        }
    }
}
