//! Reads a list of lists, such as a graph's neighbours.

use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Error, Result};

use crate::message::{quoted, refusal};
use crate::number::{Flaw, Mark, Number};
use crate::text::tidy;
use crate::tokens::{Kind, Token, Tokens};

/// Reads a list of lists of whole numbers, in brackets of any kind.
///
/// ```
/// # mod turnwise { pub use {turnwise_core::*, turnwise_input as input}; }
/// let graph = turnwise::input::read_lists("[[1], [0, 2], []]", &Default::default())?;
/// assert_eq!(graph, [vec![1], vec![0, 2], vec![]]);
/// # Ok::<(), turnwise::Error>(())
/// ```
pub fn read_lists(text: &str, budget: &Budget) -> Result<Vec<Vec<i64>>> {
    let text = tidy(text);
    let unplaced = |error: Error| error.reworded(|message| super::unplaced(message, &text));
    lists(&mut Tokens::new(&text, 1), budget).map_err(unplaced)
}

fn lists(tokens: &mut Tokens, budget: &Budget) -> Result<Vec<Vec<i64>>> {
    let (mut lists, pacer) = (MeteredVec::new(budget), budget.pacer("numbers", None));
    let mut held = budget.lease(0)?;
    items(tokens.next(), tokens, |first, tokens| {
        let mut list = MeteredVec::new(budget);
        items(Some(first), tokens, |token, _| pacer.tick(1).and(list.push(whole_number(token)?)))?;
        pacer.tick(1)?;
        held.grow(size_of_val(&list[..]) as u64)?;
        lists.push(list.to_vec())
    })?;
    match tokens.find(|token| !token.is(";")) {
        Some(extra) => Err(unexpected(Some(extra), "nothing more")),
        None => Ok(lists.into_vec()),
    }
}

/// Reads the list that `open` opens, calling `item` with the first token of each item.
fn items<'a>(
    open: Option<Token<'a>>,
    tokens: &mut Tokens<'a>,
    mut item: impl FnMut(Token<'a>, &mut Tokens<'a>) -> Result<()>,
) -> Result<()> {
    let closer = open.and_then(Token::closer).ok_or_else(|| unexpected(open, "a list"))?;
    let mut after_item = false;
    loop {
        match tokens.next() {
            Some(token) if token.text.starts_with(closer) => return Ok(()),
            Some(token) if token.is(",;") && after_item => after_item = false,
            Some(token) if token.kind != Kind::Close => {
                item(token, tokens)?;
                after_item = true;
            }
            other => return Err(unexpected(other, &format!("`{closer}`"))),
        }
    }
}

fn whole_number(token: Token) -> Result<i64> {
    let padded = matches!(token.text.as_bytes(), [b'0', b'0'..=b'9', ..]);
    match Number::parse(token.text, Mark::Point) {
        Ok(_) if padded => {
            Err(unexpected(Some(token), "a number with no leading zero or thousands comma"))
        }
        Ok(number) if number == Number::whole(number.units) => Ok(number.units),
        Ok(_) | Err(Flaw::NotANumber) => Err(unexpected(Some(token), "a whole number")),
        Err(flaw) => Err(flaw.refusal(token.text, token.line)),
    }
}

fn unexpected(token: Option<Token>, expected: &str) -> Error {
    let found = token.map_or("the end".into(), |token| quoted(token.text));
    let cure = "write a list of lists, as in [[1],[0,2],[1]]";
    let message = format!("expected {expected}, but found {found}; {cure}");
    token.map_or(Error::input(&message), |token| refusal(token.line, &message))
}
