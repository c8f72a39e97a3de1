//! A recursive-descent parser for formulas.

use super::{Binary, Formula, Unary};
use crate::limits;

const UNARY: [Unary; 5] = [Unary::Abs, Unary::Floor, Unary::Sqrt, Unary::Sin, Unary::Cos];
const BINARY: [Binary; 2] = [Binary::Min, Binary::Max];
/// From the loosest to the tightest.
const OPERATORS: [&[Binary]; 2] =
    [&[Binary::Add, Binary::Subtract], &[Binary::Multiply, Binary::Divide, Binary::Remainder]];

pub(crate) enum Mistake<'a> {
    UnknownName(&'a str),
    Other(String),
}

pub(crate) fn parse<'a, V: Copy>(
    text: &'a str,
    resolve: &dyn Fn(&str) -> Option<V>,
) -> Result<Formula<V>, Mistake<'a>> {
    // This also bounds the depth of the recursion.
    let most = limits::FORMULA_CHARACTERS;
    if text.chars().filter(|character| !character.is_whitespace()).nth(most).is_some() {
        return Err(Mistake::Other(format!(
            "the formula is longer than the limit of {most} characters"
        )));
    }
    let mut parser = Parser { rest: text.trim(), resolve };
    let formula = parser.chain(0)?;
    if parser.rest.is_empty() { Ok(formula) } else { Err(parser.expected("an operator")) }
}

struct Parser<'a, 'r, V> {
    rest: &'a str,
    resolve: &'r dyn Fn(&str) -> Option<V>,
}

impl<'a, V: Copy> Parser<'a, '_, V> {
    fn chain(&mut self, precedence: usize) -> Result<Formula<V>, Mistake<'a>> {
        let Some(operators) = OPERATORS.get(precedence) else { return self.operand() };
        let mut left = self.chain(precedence + 1)?;
        while let Some(&operator) = operators.iter().find(|operator| self.eat(operator.name())) {
            left = Formula::binary(operator, left, self.chain(precedence + 1)?);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Formula<V>, Mistake<'a>> {
        if self.eat("-") {
            return Ok(match self.operand()? {
                Formula::Number(number) => Formula::Number(-number),
                inner => Formula::Unary(Unary::Negate, inner.into()),
            });
        }
        if self.eat("+") {
            return self.operand();
        }
        if self.eat("(") {
            return self.up_to(")");
        }
        let is_in_word = |next: char| next.is_alphanumeric() || "_$.".contains(next);
        let word =
            &self.rest[..self.rest.find(|next| !is_in_word(next)).unwrap_or(self.rest.len())];
        let is_number = word.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        let number = word.parse().ok().filter(|number: &f64| is_number && number.is_finite());
        if word.is_empty() || is_number && number.is_none() {
            return Err(self.expected("a number or a name"));
        }
        self.rest = self.rest[word.len()..].trim_start();
        match number {
            Some(number) => Ok(Formula::Number(number)),
            None if self.eat("(") => self.call(word),
            None => (self.resolve)(word).map(Formula::Variable).ok_or(Mistake::UnknownName(word)),
        }
    }

    fn call(&mut self, name: &str) -> Result<Formula<V>, Mistake<'a>> {
        if let Some(&function) = UNARY.iter().find(|known| known.name() == name) {
            return Ok(Formula::Unary(function, self.up_to(")")?.into()));
        }
        if let Some(&function) = BINARY.iter().find(|known| known.name() == name) {
            return Ok(Formula::binary(function, self.up_to(",")?, self.up_to(")")?));
        }
        let known = [&UNARY.map(Unary::name)[..], &BINARY.map(Binary::name)].concat();
        Err(Mistake::Other(format!("unknown function `{name}`; there are {}", known.join(", "))))
    }

    fn up_to(&mut self, end: &str) -> Result<Formula<V>, Mistake<'a>> {
        let inner = self.chain(0)?;
        if self.eat(end) { Ok(inner) } else { Err(self.expected(&format!("`{end}`"))) }
    }

    fn eat(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expected(&self, what: &str) -> Mistake<'a> {
        Mistake::Other(match self.rest {
            "" => format!("the formula ends where it needs {what}"),
            rest => format!("the formula needs {what} at `{rest}`"),
        })
    }
}
