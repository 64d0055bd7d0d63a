//! Small pieces of wording that messages and reports share.

use std::fmt::Display;

/// The known name that `typed` was most likely meant to be.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let allowed = typed.chars().count().div_ceil(3);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= 4 * allowed)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// Without control characters, so that a rule file's text cannot steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// `1234567` as "1,234,567".
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 coin", "2,000 coins".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "a", "a or b", "a, b or c".
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The first so many characters, and "…" if there were more.
pub fn clipped(text: &str, most: usize) -> String {
    format!("{text:.most$}{}", if text.chars().nth(most).is_some() { "…" } else { "" })
}

/// A size in the largest binary unit that keeps it to one decimal, rounded up.
pub fn bytes(size: u64) -> String {
    let power = size.max(1).ilog(1024);
    let tenths = (u128::from(size) * 10).div_ceil(1024u128.pow(power));
    let unit = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize];
    match tenths % 10 {
        0 => format!("{} {unit}", tenths / 10),
        tenth => format!("{}.{tenth} {unit}", tenths / 10),
    }
}

/// A game's description, less whatever it says of winning if misère play overrules that.
pub fn described_play(description: &str, misere: bool) -> String {
    if !misere {
        return description.into();
    }
    let says_who_wins = |sentence: &str| {
        let mut words = sentence.split(|c: char| !c.is_alphabetic());
        words.any(|word| ["win", "wins", "winning", "lose", "loses", "losing"].contains(&word))
    };
    let rest = description.split_inclusive(". ").filter(|sentence| !says_who_wins(sentence));
    let rest = String::from_iter(rest);
    format!("{} Play is misère: whoever cannot move wins.", rest.trim_end()).trim_start().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_near_names() {
        assert_eq!(closest("coinz", ["nim", "coins"]), Some("coins"));
        assert_eq!(closest("targte", ["top", "target"]), Some("target"));
        assert_eq!(closest("chess", ["nim", "coins"]), None);
    }

    #[test]
    fn words_numbers() {
        assert_eq!(counted(1_234_567, "coin"), "1,234,567 coins");
        assert_eq!(listed([1, 2, 3], "or"), "1, 2 or 3");
        assert_eq!([bytes(0), bytes(1536), bytes(2 << 30)], ["0 bytes", "1.5 KiB", "2 GiB"]);
    }
}
