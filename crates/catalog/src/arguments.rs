//! A rule file's inputs among the words of a command or a text box.

/// Takes out each `name=value`, mending a list that the shell split at its spaces.
pub fn separate_inputs(arguments: Vec<String>) -> (Vec<(String, String)>, Vec<String>) {
    let (mut inputs, mut words) = (Vec::<(String, String)>::new(), Vec::new());
    let (mut open_brackets, mut is_unfinished) = (0, false);
    for argument in arguments {
        let is_name = |name: &str| {
            name.starts_with(|c: char| c.is_alphabetic() || c == '_')
                && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        match (argument.split_once('='), inputs.last_mut()) {
            // Several in one argument are left to the reader.
            (Some((name, value)), _)
                if is_name(name) && !value.replace("..=", "..").contains('=') =>
            {
                open_brackets = 0;
                inputs.push((name.into(), value.into()));
            }
            (_, Some((_, value))) if is_unfinished => *value += &format!(" {argument}"),
            _ => {
                words.push(argument);
                continue;
            }
        }
        open_brackets += argument.matches('[').count() as isize;
        open_brackets -= argument.matches(']').count() as isize;
        is_unfinished = open_brackets > 0 || argument.ends_with([',', '=']);
    }
    (inputs, words)
}
