//! BulletML's formulas, rewritten in a stage's names and units.

use crate::formula::{self, Binary, Mistake, Unary};

pub(super) type Formula = formula::Formula<Name>;

/// A frame is a tick at this rate.
pub(super) const FRAMES: f64 = 60.0;
const MOST_FRAMES: f64 = 1e6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Name {
    /// `$1` is `p1`.
    Parameter(u32),
    Word(&'static str),
}

pub(super) const RANDOM: Name = Name::Word("random");

pub(super) fn parse(text: &str) -> Result<Formula, String> {
    let resolve = |name: &str| match name.strip_prefix('$')? {
        "rand" => Some(RANDOM),
        "rank" => Some(Name::Word("rank")),
        digit => digit.parse().ok().filter(|number| (1..=9).contains(number)).map(Name::Parameter),
    };
    formula::parse(text, &resolve).map_err(|mistake| match mistake {
        Mistake::UnknownName(name) => {
            format!("unknown `{name}`; there are $rand, $rank and $1 to $9")
        }
        Mistake::Other(cause) => cause,
    })
}

pub(super) fn word(name: &'static str) -> Formula {
    Formula::Variable(Name::Word(name))
}

/// Drops the noise that arithmetic leaves in the last places, as in 66.00000000000001.
fn tidy(number: f64) -> Formula {
    Formula::Number((number * 1e9).round() / 1e9 + 0.0)
}

/// With no brackets round `right`, if that is a sum itself.
pub(super) fn sum(left: Formula, right: Formula) -> Formula {
    match (left.constant(), right.constant(), right) {
        (Some(left), Some(right), _) => tidy(left + right),
        (_, Some(0.0), _) => left,
        (.., Formula::Binary(operator @ (Binary::Add | Binary::Subtract), sides)) => {
            let [first, second] = *sides;
            Formula::binary(operator, sum(left, first), second)
        }
        (.., right) => Formula::binary(Binary::Add, left, right),
    }
}

pub(super) fn times(factor: f64, formula: Formula) -> Formula {
    match formula.constant() {
        Some(number) => tidy(factor * number),
        None => Formula::binary(Binary::Multiply, Formula::Number(factor), formula),
    }
}

/// libbulletml drops the fraction of a number of frames.
pub(super) fn whole_frames(frames: Formula) -> Formula {
    match frames.constant() {
        Some(frames) => Formula::Number(frames.floor().clamp(0.0, MOST_FRAMES)),
        None => Formula::Unary(Unary::Floor, frames.into()),
    }
}

pub(super) fn seconds(frames: Formula) -> Formula {
    match whole_frames(frames) {
        // Twentieths are short decimals.
        Formula::Number(frames) if frames % 3.0 == 0.0 => Formula::Number(frames / FRAMES),
        frames => Formula::binary(Binary::Divide, frames, Formula::Number(FRAMES)),
    }
}

/// libbulletml runs a `repeat` at least once.
pub(super) fn laps(times: Formula) -> Formula {
    match times.constant() {
        Some(times) => Formula::Number(times.floor().clamp(1.0, MOST_FRAMES)),
        None => Formula::binary(Binary::Max, Formula::Number(1.0), times),
    }
}

/// As a TOML value.
pub(super) fn written(formula: &Formula) -> String {
    match formula {
        Formula::Number(number) => number.to_string(),
        _ => format!("\"{}\"", text(formula, 0)),
    }
}

/// In brackets, if its operator binds less tightly than `tightness`.
fn text(formula: &Formula, tightness: u8) -> String {
    let (own, text) = match formula {
        Formula::Number(number) => return number.to_string(),
        Formula::Variable(Name::Word(word)) => return (*word).to_owned(),
        Formula::Variable(Name::Parameter(number)) => return format!("p{number}"),
        Formula::Unary(Unary::Negate, inner) => return format!("-{}", text(inner, 3)),
        Formula::Unary(function, inner) => {
            return format!("{}({})", function.name(), text(inner, 0));
        }
        Formula::Binary(operator, sides) => match (operator, &**sides) {
            (Binary::Min | Binary::Max, [left, right]) => {
                return format!("{}({}, {})", operator.name(), text(left, 0), text(right, 0));
            }
            (Binary::Add, [left, Formula::Number(right)]) if *right < 0.0 => {
                (1, format!("{} - {}", text(left, 1), -right))
            }
            (_, [left, right]) => {
                let own = if matches!(operator, Binary::Add | Binary::Subtract) { 1 } else { 2 };
                (own, format!("{} {} {}", text(left, own), operator.name(), text(right, own + 1)))
            }
        },
    };
    if own < tightness { format!("({text})") } else { text }
}
