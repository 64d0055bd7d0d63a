//! Whether a comma or a no-break space between two digits parts two numbers or belongs to one.
//!
//! Digits that are so joined, as in `1,500`, are a *cluster*. A row's first lines must prove that
//! its commas separate, or that they mark decimals. Failing that, only money is read.

use crate::layout::Start;
use crate::marks::MarkHint;
use crate::number::Mark::{Comma, Point};
use crate::number::{is_currency, is_number, is_number_with};
use crate::text::{HARD_SPACE, Line, is_blank, words};
use crate::{Error, Format, Result, quoted, refusal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Commas {
    Separate,
    MarkDecimals,
    Unproved,
}

impl Commas {
    pub fn of(lines: &[Line], start: &mut Start, format: &Format) -> Self {
        let with_commas = lines.iter().filter(|line| line.text.contains(','));
        let is_decimal = |cell: &str| cell.contains(',') && is_number_with(cell.trim(), Comma);
        let mut first_cells = with_commas.clone().take(1).flat_map(|line| line.text.split(';'));
        if lines.iter().any(|line| line.text.contains(';')) && first_cells.any(is_decimal) {
            return Self::MarkDecimals;
        }
        let is_cluster =
            |run: &&str| run.contains(',') && !run.starts_with('\'') && !run.contains('"');
        let mut clusters = with_commas.clone().flat_map(|&line| {
            let runs = line.text.split(|c| is_blank(c) || c == ';');
            runs.map(|run| run.trim_matches(',')).filter(is_cluster).map(move |run| (run, line))
        });
        let has_money = || lines.iter().any(|line| line.text.contains(is_currency));
        if clusters.clone().any(|(cluster, _)| !is_number(cluster.trim_matches(['(', ')']))) {
            return Self::Separate;
        } else if clusters.clone().next().is_none() || has_money() {
            return Self::Unproved;
        }
        let count = lines.iter().flat_map(|line| words(line.text)).count();
        let has_header =
            !start.is_column() && lines[0].text.trim().parse().ok() == count.checked_sub(1);
        let is_list = |(cluster, _): (&str, Line)| {
            let is_grouped = is_number_with(cluster, Point);
            let is_alone = words(cluster).count() == count && !cluster.contains('.');
            let may_be_one = is_grouped && (format.heaps || count == 2 && start.is_column());
            if start.list.is_some() { is_alone || !is_grouped } else { is_alone && !may_be_one }
        };
        // Code wraps a long list after a comma.
        let wraps = |line: &Line| {
            let last = line.text.trim_end().rsplit(is_blank).next().unwrap_or("");
            start.list.is_some() && last.strip_suffix(',').is_some_and(|last| last.contains(','))
        };
        let is_counted = format.counted.unwrap_or(has_header);
        if is_counted || clusters.clone().any(is_list) || with_commas.clone().any(wraps) {
            return Self::Separate;
        }
        // `1,5` is written neither as thousands nor as cents are.
        let has_cents = |run: &str| run.rsplit(',').next().is_some_and(|end| end.len() == 2);
        let is_pair = |run: &str| !has_cents(run) && !is_number_with(run, Point);
        let has_points = clusters.clone().any(|(cluster, _)| cluster.contains('.'));
        let pair = clusters.find(|(cluster, _)| !has_points && is_pair(cluster));
        let Some((pair, line)) = pair else { return Self::Unproved };
        let cure = "if it is a decimal, write a point; to read one column, use ‹column›";
        note!(start.notes, line.number, "read {} as two numbers; {cure}", quoted(pair));
        Self::Separate
    }

    /// How to read a cluster as one number, or `None` if it can only be a list.
    pub fn judge(self, around: [&str; 3], line: u64) -> Result<Option<MarkHint>> {
        let [before, cluster, after] = around;
        let [grouped, decimal] = [Point, Comma].map(|mark| is_number_with(cluster, mark));
        let (gaps, has_comma) = ([' ', HARD_SPACE], cluster.contains(','));
        let leading = cluster.chars().take(2).chain(before.trim_end_matches(gaps).chars().last());
        let trailing = [cluster.chars().last(), after.trim_start_matches(gaps).chars().next()];
        let writes_points = |sign| "$£¥₹₩".contains(sign);
        let sign = leading.clone().chain(trailing.into_iter().flatten()).find(|&c| is_currency(c));
        let may_be_one = grouped || decimal || self == Self::MarkDecimals && has_comma;
        let spaced = cluster.split(',').find(|part| part.contains(HARD_SPACE) && is_number(part));
        match sign {
            _ if grouped && leading.clone().any(writes_points) => Ok(Some(MarkHint::Points)),
            _ if decimal && self == Self::MarkDecimals => Ok(Some(MarkHint::Commas)),
            Some(sign) if decimal && !grouped && !writes_points(sign) => Ok(Some(MarkHint::Commas)),
            Some(_) if grouped && (!has_comma || cluster.contains('.')) => Ok(Some(MarkHint::Cell)),
            _ if may_be_one => Err(ambiguity(cluster, line)),
            _ => spaced.map_or(Ok(None), |part| Err(ambiguity(part, line))),
        }
    }
}

/// The refusal of text in which a comma or a space may be part of a number.
pub(crate) fn ambiguity(text: &str, line: u64) -> Error {
    let gaps = [',', ' ', HARD_SPACE];
    let name = if text.contains(',') { "comma" } else { "space" };
    let (role, one) = match is_number(text) && !is_number_with(text, Point) {
        true => ("mark decimals", text.replace(['.', ' ', HARD_SPACE], "").replace(',', ".")),
        false => ("group thousands", text.replace(gaps, "")),
    };
    let unpadded = |part: &str| part.parse().map_or(part.into(), |number: u64| number.to_string());
    let parts: Vec<String> = text.split(gaps).take(20).map(unpadded).collect();
    let [text, one, several] = [text, &one, &format!("[{}]", parts.join(", "))].map(quoted);
    let cure = format!("write {one} for one number, or a list like {several} for several");
    refusal(line, format!("the {name} in {text} may {role} or separate numbers; {cure}"))
}
