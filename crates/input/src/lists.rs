//! Reads a list of lists, such as a graph's neighbours.

use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Error, Result};

use crate::cursor::whole_number;
use crate::message::{quoted, refusal};
use crate::text::normalize;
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
    let text = normalize(text);
    let unplaced = |error: Error| error.reworded(|message| super::unplaced(message, &text));
    lists(&mut Tokens::new(&text, 1), budget).map_err(unplaced)
}

fn lists(tokens: &mut Tokens, budget: &Budget) -> Result<Vec<Vec<i64>>> {
    let (mut lists, pacer) = (MeteredVec::new(budget), budget.pacer("numbers", None));
    let mut held = budget.lease(0)?;
    items(tokens.next(), tokens, |first, tokens| {
        let mut list = MeteredVec::new(budget);
        items(Some(first), tokens, |token, _| {
            pacer.tick(1).and(list.push(whole_number(token.text, token.line)?))
        })?;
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

fn unexpected(token: Option<Token>, expected: &str) -> Error {
    let found = token.map_or("the end".into(), |token| quoted(token.text));
    let cure = "write a list of lists, as in [[1],[0,2],[1]]";
    let message = format!("expected {expected}, but found {found}; {cure}");
    token.map_or(Error::input(&message), |token| refusal(token.line, &message))
}
