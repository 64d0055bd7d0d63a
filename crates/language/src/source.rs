//! The text of a rule file, and errors that point into it.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use turnwise_core::{Error, ErrorKind};

/// A stretch of a rule file, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// Drops a byte-order mark, and ends every line in the same way.
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        Self { name: name.into(), text: text.replace("\r\n", "\n").replace('\r', "\n") }
    }

    pub fn at(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The text of a span on one line, without its comments.
    pub fn quote(&self, span: Span) -> String {
        let mut text = String::new();
        for line in self.at(span).lines() {
            let mut rest = without_comment(line).trim();
            text += if text.is_empty() || rest.is_empty() { "" } else { " " };
            while let Some(first) = rest.chars().next() {
                let (piece, after) = rest.split_at(quoted_length(rest).unwrap_or(first.len_utf8()));
                text += if first.is_whitespace() { " " } else { piece };
                rest = if first.is_whitespace() { after.trim_start() } else { after };
            }
        }
        text
    }

    /// The opening comment, up to the first line that is not part of it.
    pub fn description(&self) -> String {
        let lines = self.text.trim_start().lines().map_while(|line| line.trim().strip_prefix('#'));
        turnwise_core::words::printable(
            &lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "),
        )
    }

    /// What follows `# key:` on a line of its own, as in `# Example: rows=4 columns=7`.
    pub fn remark(&self, key: &str) -> Option<&str> {
        let mut comments = self.text.lines().filter_map(|line| line.strip_prefix('#'));
        comments.find_map(|text| Some(text.trim().strip_prefix(key)?.strip_prefix(':')?.trim()))
    }

    /// The problem as a compiler would show it: the line, with a mark under the place.
    #[cold]
    pub fn error(&self, problem: Diagnostic) -> Error {
        let Details { kind, message, span, label, earlier, help } = *problem.0;
        let mark = AnnotationKind::Primary.span(span.range()).label(label);
        let earlier =
            earlier.map(|(span, why)| AnnotationKind::Context.span(span.range()).label(why));
        let snippet = Snippet::source(&self.text).path(&self.name).annotation(mark);
        let report = (Level::ERROR.no_name().primary_title(message))
            .element(snippet.annotations(earlier))
            .elements(help.map(|help| Level::HELP.message(help)));
        Error::new(kind, Renderer::plain().render(&[report])).placed(&self.name, span.range())
    }
}

/// The length of the character or the text that `rest` opens with, if it does and that is closed.
pub(crate) fn quoted_length(rest: &str) -> Option<usize> {
    let (bytes, mut at) = (rest.as_bytes(), 1);
    let quote = bytes.first().filter(|quote| matches!(quote, b'"' | b'\''))?;
    while bytes.get(at)? != quote {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

pub fn without_comment(line: &str) -> &str {
    let mut at = 0;
    while let Some(gap) = line[at..].find(['#', '"', '\'']) {
        match quoted_length(&line[at + gap..]) {
            Some(length) => at += gap + length,
            None if line[at + gap..].starts_with('#') => return &line[..at + gap],
            None => break,
        }
    }
    line
}

/// Something wrong at a place in a rule file.
// Boxed, to keep the frames of the recursive passes small.
#[derive(Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Span,
    label: Option<String>,
    earlier: Option<(Span, &'static str)>,
    help: Option<String>,
}

pub(crate) type Checked<T = ()> = Result<T, Diagnostic>;

impl Diagnostic {
    #[cold]
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        let (kind, message) = (ErrorKind::Rules, message.into());
        Self(Box::new(Details { kind, message, span, label: None, earlier: None, help: None }))
    }

    #[cold]
    pub fn too_deep(span: Span) -> Self {
        let limit = crate::MAX_NESTING;
        Self::new(span, format!("this is nested more than {limit} deep"))
            .help("give the inner parts names of their own with `let`")
            .at_limit()
    }

    /// Makes it a limit that was reached, and not a fault in the rules.
    pub fn at_limit(mut self) -> Self {
        self.0.kind = ErrorKind::Limit;
        self
    }

    /// Words beside the mark.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// A second place that the problem involves.
    pub fn because(mut self, span: Span, why: &'static str) -> Self {
        self.0.earlier = Some((span, why));
        self
    }

    /// The cure.
    pub fn help(self, help: impl Into<String>) -> Self {
        self.maybe_help(Some(help))
    }

    pub fn maybe_help(mut self, help: Option<impl Into<String>>) -> Self {
        self.0.help = help.map(Into::into).or(self.0.help);
        self
    }
}

/// "did you mean `heap`?", if a known name is near.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    // Comparing two names takes the product of their lengths.
    let near = (typed.len() <= 64).then(|| turnwise_core::words::closest(typed, known))??;
    Some(format!("did you mean `{near}`?"))
}
