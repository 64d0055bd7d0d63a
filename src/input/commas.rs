//! Whether a comma between two digits parts two numbers or belongs to one.
//!
//! Digits that commas join, as in `1,500`, are a *cluster*. A cluster that cannot be one number
//! proves that commas separate. One that can is split too, but leaves a doubt, and a doubt that
//! still stands at the end is a refusal. No-break spaces between digits are judged alike.

use super::marks::Custom;
use super::number::{Mark, is_currency, is_number, is_number_with};
use super::text::{HARD_SPACE, quoted, refusal, remark};
use crate::{Error, Result};

/// Some text that may be one number or several.
struct Doubt {
    text: String,
    line: u64,
}

impl Doubt {
    fn parts(&self) -> u64 {
        self.text.split([',', HARD_SPACE]).count() as u64
    }

    fn refusal(&self) -> Error {
        ambiguity(&self.text, self.line)
    }
}

/// The refusal of text in which a comma or a space may be part of a number.
pub(super) fn ambiguity(text: &str, line: u64) -> Error {
    let gap = |c| matches!(c, ',' | ' ' | HARD_SPACE);
    let name = if text.contains(',') { "comma" } else { "space" };
    let decimal = text.contains(',') && !is_number_with(text, Mark::Point) && is_number(text);
    let (role, one) = match decimal {
        true => ("mark decimals", text.replace(['.', ' ', HARD_SPACE], "").replace(',', ".")),
        false => ("group thousands", text.replace(gap, "")),
    };
    let several =
        format!("[{}]", text.split(gap).map(without_padding).collect::<Vec<_>>().join(", "));
    let [text, one, several] = [text, &one, &several].map(quoted);
    let message = format!(
        "the {name} in {text} may {role} or separate numbers; \
         write {one} for one number, or a list like {several} for several"
    );
    refusal(line, message)
}

fn without_padding(digits: &str) -> &str {
    let zeros =
        digits.as_bytes().windows(2).take_while(|pair| pair[0] == b'0' && pair[1].is_ascii_digit());
    &digits[zeros.count()..]
}

/// What surrounds a cluster.
pub(super) struct Setting<'a> {
    /// The text that follows it.
    pub after: &'a str,
    pub in_list: bool,
    pub line: u64,
}

/// What a position has shown so far about its commas.
#[derive(Default)]
pub(super) struct Commas {
    /// A cluster has proved that commas separate.
    pub separate: bool,
    hard_spaces_separate: bool,
    pub seen_semicolon: bool,
    /// Some comma has been taken as a separator.
    pub seen_separating: bool,
    /// The first cluster that was read as one number because of a semicolon.
    decimal: Option<Doubt>,
    comma_doubt: Option<Doubt>,
    space_doubt: Option<Doubt>,
    /// The cluster that settled the matter, if it could have been a decimal such as `1,5`.
    pair: Option<Doubt>,
    /// The first number that starts with a zero just where a group of digits would.
    zero_led: Option<Doubt>,
    /// Some number has a leading zero that no grouping explains.
    padded: bool,
}

impl Commas {
    /// Whether a cluster that goes on with this character is still worth judging.
    pub(super) fn is_unsettled(&self, joint: char) -> bool {
        if joint == ',' { !self.separate } else { !self.hard_spaces_separate }
    }

    /// How to read the cluster as one number, or `None` to split it.
    pub(super) fn judge(&mut self, cluster: &str, setting: Setting) -> Result<Option<Custom>> {
        let Setting { after, in_list, line } = setting;
        let doubt = || Doubt { text: cluster.into(), line };
        let (grouped, decimal) =
            (is_number_with(cluster, Mark::Point), is_number_with(cluster, Mark::Comma));
        let next = after.trim_start_matches([' ', '\t', HARD_SPACE]);
        let by_semicolons = (self.seen_semicolon || next.starts_with(';')) && !self.seen_separating;
        let sign = cluster.chars().chain(next.chars().take(1)).find(|&c| is_currency(c));
        let writes_points = sign.is_some_and(|sign| "$£¥₹₩".contains(sign));

        if !grouped && !decimal {
            self.hard_spaces_separate |= !cluster.contains(',');
            self.separate |= !cluster.contains(HARD_SPACE);
            // With both kinds of joint, a part such as `1 500` in `1 500,2 250` may be one number.
            let spaced = |part: &&str| part.contains(HARD_SPACE) && is_number(part);
            let joined = |part: &&str| part.contains(',') && is_number(part);
            let mut parts =
                cluster.split(',').filter(spaced).chain(cluster.split(HARD_SPACE).filter(joined));
            return parts.next().map_or(Ok(None), |part| Err(ambiguity(part, line)));
        }
        if grouped && writes_points && cluster.starts_with(|c| c == '-' || is_currency(c)) {
            return Ok(Some(Custom::Points));
        }
        if decimal && by_semicolons {
            self.decimal.get_or_insert_with(doubt);
            return Ok(Some(Custom::Commas));
        }
        if !grouped && sign.is_some() && !writes_points {
            return Ok(Some(Custom::Commas));
        }
        let in_cents = cluster.rsplit(',').next().is_some_and(|digits| digits.len() == 2);
        let wrapped = next
            .strip_prefix(',')
            .is_some_and(|rest| rest.trim_start_matches(' ').starts_with(['\n', '\r']));
        if cluster.contains(HARD_SPACE) {
            self.space_doubt.get_or_insert_with(doubt);
        } else if in_list && (wrapped || !grouped) {
            self.separate = true;
        } else if grouped || in_cents || cluster.contains('.') {
            self.comma_doubt.get_or_insert_with(doubt);
        } else {
            self.separate = true;
            self.pair = Some(doubt()).filter(|_| !in_list);
        }
        Ok(None)
    }

    /// Notes a number that has a leading zero, and the text just before it.
    pub(super) fn leading_zero(&mut self, before: &str, word: &str, line: u64) {
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        let previous = before
            .strip_suffix(|c| c == ',' || (digits == 3 && matches!(c, ' ' | HARD_SPACE)))
            .filter(|previous| previous.ends_with(|c: char| c.is_ascii_digit()));
        match previous {
            Some(_) if self.zero_led.is_some() => {}
            Some(previous) => {
                let start = previous.trim_end_matches(|c: char| c.is_ascii_digit()).len();
                self.zero_led = Some(Doubt { text: format!("{}{word}", &before[start..]), line });
            }
            None => self.padded = true,
        }
    }

    /// Refuses what is still in doubt, in a position of `count` values.
    ///
    /// `lone_cluster_is_list` says whether `100,200,300` is a list when it is the whole position.
    pub(super) fn settle(
        self,
        count: u64,
        lone_cluster_is_list: bool,
        counted: bool,
    ) -> Result<Option<String>> {
        if let Some(decimal) = self.decimal.filter(|_| self.seen_separating) {
            return Err(decimal.refusal());
        }
        let is_list = |doubt: &Doubt| {
            let may_be_heap = is_number_with(&doubt.text, Mark::Point) && !lone_cluster_is_list;
            counted || (doubt.parts() == count && !doubt.text.contains('.') && !may_be_heap)
        };
        let zero_led = self.zero_led.filter(|_| !self.padded);
        let doubts = [
            self.comma_doubt.filter(|_| !self.separate),
            self.space_doubt.filter(|_| !self.hard_spaces_separate),
        ];
        let stands = |doubt: &Doubt| {
            !is_list(doubt) || zero_led.as_ref().is_some_and(|zero| doubt.text.contains(&zero.text))
        };
        if let Some(doubt) = doubts.into_iter().flatten().find(stands).or(zero_led) {
            return Err(doubt.refusal());
        }
        Ok(self.pair.filter(|_| count > 2 && !counted).map(|Doubt { text, line }| {
            let advice = "if it is a decimal, write a point; to read one column, use ‹column›";
            remark(line, format_args!("read {} as two numbers; {advice}", quoted(&text)))
        }))
    }
}
