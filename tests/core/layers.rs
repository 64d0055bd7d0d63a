//! The shape that `docs/architecture.md` draws.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may import only those on later lines.
const LAYERS: &[&[&str]] = &[
    &["cli", "playground"],
    &["check"],
    &["catalog"],
    &["report", "input"],
    &["analysis"],
    &["solver"],
    &["coins", "heaps", "rules"],
    &["show"],
    &["solve", "formula", "code"],
];

fn sources(path: PathBuf) -> Vec<(PathBuf, String)> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|kind| kind == "rs") => {
            let text = fs::read_to_string(&path).unwrap();
            let text = if path.ends_with("formula/tests.rs") { String::new() } else { text };
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            vec![(path, code.collect::<Vec<_>>().join("\n"))]
        }
        Err(_) => Vec::new(),
    }
}

fn module(name: &str) -> Vec<(PathBuf, String)> {
    let found = sources(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name));
    assert!(!found.is_empty(), "there is no module called {name}");
    found
}

#[test]
fn imports_point_one_way() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        for name in *layer {
            let forbidden = LAYERS[..=depth].concat();
            for (path, code) in module(name) {
                for other in forbidden.iter().filter(|other| *other != name) {
                    assert!(
                        !code.contains(&format!("crate::{other}::")),
                        "{path:?} imports {other}"
                    );
                }
            }
        }
    }
}

#[test]
fn only_the_command_names_flags_and_the_rest_can_be_spelt() {
    for (path, code) in LAYERS[1..].concat().into_iter().chain(["budget"]).flat_map(module) {
        let is_flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
        assert!(!code.split(" --").skip(1).any(is_flag), "{path:?} names a flag");
        let spelt = turnwise::spell_options(&code, str::to_owned);
        assert!(!spelt.split('‹').skip(1).any(is_flag), "{path:?} names an unknown option");
    }
}
