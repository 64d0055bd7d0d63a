//! The manual's table of built-ins is the code's.

#[test]
fn it_has_a_row_for_each_built_in() {
    let manual = include_str!("../../../docs/rule-files.md");
    for builtin in turnwise_language::BUILTINS {
        let row = format!("| `{builtin:?}` | {} |", builtin.help);
        assert!(manual.contains(&row), "{row}");
    }
}
