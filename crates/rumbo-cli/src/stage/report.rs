//! Mistakes, as a compiler shows them.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use rumbo_stage::Diagnostic;

use super::Script;
use crate::text::printable;

/// Of a longer line, only this many characters each side of the mistake are quoted.
const CONTEXT: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Severity {
    Error,
    Warning,
}

/// With colours, which `anstream` removes where they are not wanted.
pub(super) fn render(script: &Script, severity: Severity, diagnostic: &Diagnostic) -> String {
    let span = diagnostic.span();
    let (before, rest) = script.text.split_at(span.start);
    let before = before.rsplit('\n').next().unwrap_or_default();
    let rest = rest.lines().next().unwrap_or_default();
    let (fault, after) = rest.split_at(span.len().min(rest.len()));

    let quote = |text: &str, skipped| {
        printable(&text.chars().skip(skipped).take(CONTEXT).collect::<String>().replace('\t', " "))
    };
    // Blanks stand in for what is left out, so that the column stays true.
    let skipped = before.chars().count().saturating_sub(CONTEXT);
    let (before, fault) = (" ".repeat(skipped) + &quote(before, skipped), quote(fault, 0));
    let marked = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
    let hint = diagnostic.suggestion().map(|meant| format!("did you mean `{meant}`?"));
    // Something that is missing at the end of a line needs a place to point at.
    let after = quote(if rest.is_empty() { " " } else { after }, 0);
    let snippet = Snippet::source(format!("{before}{fault}{after}"))
        .path(&script.name)
        .line_start(diagnostic.line())
        .annotation(marked.label(hint));
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    Renderer::styled().render(&[level.primary_title(diagnostic.cause()).element(snippet)])
}
