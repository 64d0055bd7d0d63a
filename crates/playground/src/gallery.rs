//! The games to choose from, and what the page must know of the one that is open.

use serde_json::{Value as Json, json};
use turnwise_catalog::{About, Entry};
use turnwise_core::Kind;

pub(crate) fn card(entry: &Entry) -> Json {
    let About { name, description, position, example, .. } = entry.about();
    let example = example.strip_prefix(&format!("turnwise solve {name}")).unwrap_or_default();
    json!({
        "name": name,
        "description": description,
        "wants": position,
        "example": example.trim(),
        "rules": entry.rule_text(),
        "isBuiltIn": entry.rules().is_none(),
        "kind": match entry.kind() {
            Kind::Scored => "scored",
            Kind::Total => "total",
            Kind::Impartial => "impartial",
            _ => "unscored",
        },
    })
}
