//! Numbers that may be formulas.

use std::ops::RangeInclusive;

use super::checker::{Checker, Span};
use crate::file::{At, Number, Place};
use crate::formula::{self, Binary, Formula, Mistake};
use crate::limits;

/// The names that a formula may use. One of them must be `random`.
pub(super) type Scope<'a, V> = [(&'a str, V)];

impl Checker<'_> {
    pub(super) fn formula<V: Copy>(
        &mut self,
        key: &str,
        value: &At<Number>,
        scope: &Scope<V>,
        bounds: RangeInclusive<f64>,
    ) -> Formula<V> {
        self.formula_at(key, (value, value.span()), scope, bounds)
    }

    pub(super) fn place<V: Copy>(
        &mut self,
        key: &str,
        value: &At<Place>,
        scope: &Scope<V>,
    ) -> [Formula<V>; 2] {
        let Place::Of(parts) = &**value;
        parts
            .each_ref()
            .map(|part| self.formula_at(key, (part, value.span()), scope, limits::SIGNED))
    }

    /// Only a constant can be held to its `bounds` here. The rest are clamped as they are used.
    pub(super) fn formula_at<V: Copy>(
        &mut self,
        key: &str,
        (value, span): (&Number, Span),
        scope: &Scope<V>,
        bounds: RangeInclusive<f64>,
    ) -> Formula<V> {
        let resolve = |name: &str| scope.iter().find(|(known, _)| *known == name).map(|(_, v)| *v);
        if !matches!(value, Number::Fixed(_)) {
            self.since_2(span.clone(), &format!("a range or a formula for `{key}`"));
        }
        let formula = match value {
            Number::Fixed(number) => Formula::Number(*number),
            Number::Between(ends) => {
                let [low, high] = self.range(key, *ends, span.clone(), &bounds);
                let random = resolve("random").map_or(Formula::Number(0.0), Formula::Variable);
                let more = Formula::binary(Binary::Multiply, Formula::Number(high - low), random);
                Formula::binary(Binary::Add, Formula::Number(low), more)
            }
            Number::Formula(text) => formula::parse(text, &resolve).unwrap_or_else(|mistake| {
                match mistake {
                    Mistake::Other(cause) => self.error(span.clone(), cause),
                    Mistake::UnknownName("player") if resolve("aim").is_some() => {
                        self.error(span.clone(), "in a pattern, the way to the player is `aim`");
                    }
                    Mistake::UnknownName("forever") if resolve("aim").is_some() => {
                        let cause = "a pattern has no `forever`: its shots fly on when it ends, \
                            and `repeat = true` keeps it going";
                        self.error(span.clone(), cause);
                    }
                    Mistake::UnknownName(name) => {
                        let known: Vec<&str> = scope.iter().map(|(name, _)| *name).collect();
                        self.unknown("name", name, self.narrow(span.clone(), name), &known);
                    }
                }
                Formula::Number(1.0)
            }),
        };
        match formula.constant() {
            Some(number) => Formula::Number(self.within(key, number, span, &bounds)),
            None => formula,
        }
    }
}
