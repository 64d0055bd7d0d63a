//! The library's messages serve every front end, so each spells the options for itself.

use std::fs;
use std::path::{Path, PathBuf};

/// Each file's code, without its comments.
fn sources(path: PathBuf) -> Vec<(PathBuf, String)> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|kind| kind == "rs") => {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            vec![(path, code.collect::<Vec<_>>().join("\n"))]
        }
        Err(_) => Vec::new(),
    }
}

#[test]
fn only_the_command_names_flags_and_the_rest_can_be_spelt() {
    let crates = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("crates")).unwrap();
    let folders = crates.map(|entry| entry.unwrap().path());
    let library = folders.filter(|folder| !folder.ends_with("cli"));
    let files: Vec<_> = library.flat_map(|folder| sources(folder.join("src"))).collect();
    assert!(files.len() > 100);
    for (path, code) in files.iter().filter(|file| !file.0.ends_with("core/src/error.rs")) {
        let is_flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
        assert!(!code.split(" --").skip(1).any(is_flag), "{path:?} names a flag");
        let spelt = turnwise::spell_options(code, str::to_owned);
        assert!(!spelt.split('‹').skip(1).any(is_flag), "{path:?} names an unknown option");
    }
}
