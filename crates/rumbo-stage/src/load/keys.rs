//! Tables in which one key, such as `fly` or `sway`, decides which others belong.

use super::checker::{Checker, Span};

/// Each key's name, and where its value is if the table has it.
macro_rules! keys {
    ($table:expr => $($key:ident),*) => {
        &[$((stringify!($key), $table.$key.as_ref().map(|value| value.span()))),*]
    };
}
pub(super) use keys;

type Keys = [(&'static str, Option<Span>)];

impl Checker<'_> {
    /// The one of `choices` that the table at `span` has.
    pub(super) fn one_of(
        &mut self,
        what: &str,
        span: Span,
        choices: &Keys,
    ) -> Option<&'static str> {
        let mut present = choices.iter().filter_map(|(key, span)| Some((*key, span.clone()?)));
        match (present.next(), present.next()) {
            (Some((key, _)), None) => return Some(key),
            (Some((first, _)), Some((second, span))) => {
                self.error(span, format!("{what} cannot have both `{first}` and `{second}`"));
            }
            (None, _) => {
                let keys: Vec<&str> = choices.iter().map(|(key, _)| *key).collect();
                self.error(span, format!("{what} needs one of `{}`", keys.join("`, `")));
            }
        }
        None
    }

    /// Of `options`, only those in `allowed` may go with the key `main`.
    pub(super) fn only(&mut self, main: &str, allowed: &[&str], options: &Keys) {
        for (key, span) in options {
            if let Some(span) = span.clone().filter(|_| !allowed.contains(key)) {
                self.error(span, format!("`{key}` does not go with `{main}`"));
            }
        }
    }

    /// The value of `key`, which must go with the key `main` of the table at `span`.
    pub(super) fn needs<'v, T>(
        &mut self,
        (main, span): (&str, Span),
        key: &str,
        value: &'v Option<T>,
    ) -> Option<&'v T> {
        if value.is_none() {
            self.error(span, format!("`{main}` needs a `{key}`"));
        }
        value.as_ref()
    }
}
