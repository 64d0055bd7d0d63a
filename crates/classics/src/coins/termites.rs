//! The rules of termites: a row broken by gaps, eaten outwards from them.

use turnwise_core::show::{Figure, Lesson, Show};
use turnwise_core::{Budget, Error, Flow, Game, Kind, Move, MoveOf, Result, Unit, Visit};

use super::pizza::take_text;
use super::row::drawn;
use super::{End, Span};

/// A position is the stretches between gaps that are not yet eaten, from left to right. A move is
/// labelled with the index of its value.
#[derive(Clone, Copy)]
pub struct Termites<'a> {
    pub(super) values: &'a [i64],
}

impl<'a> Termites<'a> {
    /// `unit` is only for messages.
    pub fn new(values: &'a [i64], unit: Unit) -> Result<Self> {
        if let Some(index) = values.iter().position(|&value| value < 0) {
            return Err(Error::input(format!(
                "values in termites cannot be negative, and the one at place {} is {}",
                index + 1,
                unit.of(values[index])
            )));
        }
        if !values.is_empty() && !values.contains(&0) {
            return Err(Error::input(
                "termites start from a gap, and this row has none; put a 0 where the gap is",
            ));
        }
        Ok(Self { values })
    }

    /// Whether a stretch has a gap at this end. The ends of the whole row are not gaps.
    pub(super) fn is_open(&self, span: Span, side: End) -> bool {
        match side {
            End::Left => span.start > 0,
            End::Right => span.end < self.values.len(),
        }
    }

    /// The index of each value that can be taken from a stretch, and what that leaves of it.
    pub(super) fn takes(&self, span: Span) -> impl Iterator<Item = (usize, Span)> {
        let open = End::BOTH.into_iter().filter(move |&side| self.is_open(span, side));
        open.take(span.len()).map(move |side| span.take(side))
    }

    pub(super) fn as_move(
        &self,
        spans: &[Span],
        which: usize,
        take: (usize, Span),
    ) -> MoveOf<Self> {
        let (index, rest) = take;
        let mut after = spans.to_vec();
        after.splice(which..=which, (rest.len() > 0).then_some(rest));
        Move::new(index, after).scoring(self.values[index])
    }
}

/// Which of the stretches holds this index.
fn holding(spans: &[Span], index: usize) -> Option<usize> {
    let which = spans.partition_point(|span| span.end <= index);
    (spans.get(which)?.start <= index).then_some(which)
}

impl Game for Termites<'_> {
    type Position = Vec<Span>;
    type Label = usize;

    const IS_SCORED: Option<bool> = Some(true);

    fn kind(&self) -> Kind {
        Kind::Scored
    }

    fn start(&self) -> Vec<Span> {
        let mut start = 0;
        let spans = self.values.split(|&value| value == 0).map(|stretch| {
            let span = Span { start, end: start + stretch.len() };
            start = span.end + 1;
            span
        });
        spans.filter(|span| span.len() > 0).collect()
    }

    fn moves(&self, spans: &Vec<Span>, visit: &mut impl Visit<Self>) -> Flow {
        spans.iter().enumerate().try_for_each(|(which, &span)| {
            self.takes(span).try_for_each(|take| visit(self.as_move(spans, which, take)))
        })
    }

    fn owned_bytes(&self, spans: &Vec<Span>) -> u64 {
        (size_of::<Span>() * (spans.len() + 1)) as u64
    }

    fn move_text(&self, _: &Vec<Span>, &index: &usize) -> String {
        take_text(index)
    }

    fn position_text(&self, spans: &Vec<Span>) -> String {
        let places = spans.iter().map(|span| match span.len() {
            1 => span.end.to_string(),
            _ => format!("{}–{}", span.start + 1, span.end),
        });
        format!("{{{}}}", places.collect::<Vec<_>>().join(", "))
    }
}

impl Show for Termites<'_> {
    fn lesson(&self) -> Option<Lesson> {
        let lesson = Lesson::new(
            "f(S) is the margin of the player to move when the places in the set S \
             are left. Places count from 1.",
            &["f({}) = 0", "f(S) = max over each p in S beside a gap of c[p] − f(S without p)"],
        )
        .naming(["", ""], vec!["c[p] is the value at place p".into()]);
        Some(lesson)
    }

    fn drawing(&self, spans: &Vec<Span>) -> Vec<Figure> {
        vec![Figure::Row(drawn(self.values, |index| holding(spans, index).is_some()))]
    }

    fn read_move(&self, spans: &Vec<Span>, text: &str, _: &Budget) -> Result<Option<MoveOf<Self>>> {
        let read = || {
            let index = text.strip_prefix("take ")?.parse::<usize>().ok()?.checked_sub(1)?;
            let which = holding(spans, index)?;
            let take = self.takes(spans[which]).find(|take| take.0 == index)?;
            Some(self.as_move(spans, which, take))
        };
        Ok(read())
    }
}
