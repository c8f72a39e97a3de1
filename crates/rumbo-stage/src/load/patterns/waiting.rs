//! Finds the endless loops that never wait. They meet the cap on work in every tick.

use std::ops::Range;

use crate::load::checker::{Checker, Span};
use crate::shots::program::{Instruction, Pattern};

/// A `repeat = true`, and the instructions that it repeats.
pub(super) struct Endless {
    pub(super) span: Span,
    pub(super) code: Range<usize>,
}

pub(super) fn warn_of_spinning(
    check: &mut Checker,
    code: &[Instruction],
    patterns: &[Pattern],
    loops: Vec<Endless>,
) {
    let ends = patterns.iter().skip(1).map(|next| next.start as usize).chain([code.len()]);
    let (mut callers, mut waiting) = (vec![Vec::new(); patterns.len()], Vec::new());
    for (index, (pattern, end)) in patterns.iter().zip(ends).enumerate() {
        for instruction in own(code, pattern.start as usize..end) {
            match instruction {
                Instruction::Call { pattern, .. } => callers[*pattern].push(index),
                _ => waiting.extend(is_wait(instruction).then_some(index)),
            }
        }
    }
    let mut may_wait = vec![false; patterns.len()];
    while let Some(pattern) = waiting.pop() {
        may_wait[pattern] = true;
        waiting.append(&mut callers[pattern]);
    }
    for Endless { span, code: body } in loops {
        let waits = own(code, body).any(|instruction| match instruction {
            Instruction::Call { pattern, .. } => may_wait[*pattern],
            _ => is_wait(instruction),
        });
        if !waits {
            check.warn(span, "these steps repeat for ever, and none of them is a `wait`");
        }
    }
}

fn is_wait(instruction: &Instruction) -> bool {
    match instruction {
        Instruction::Wait(seconds) => seconds.constant() != Some(0.0),
        _ => matches!(instruction, Instruction::NextTick),
    }
}

/// The instructions in a range, without the steps of the shots that they fire.
fn own(code: &[Instruction], mut range: Range<usize>) -> impl Iterator<Item = &Instruction> {
    std::iter::from_fn(move || {
        let instruction = &code[range.next()?];
        if let Instruction::Shoot { skip_to, .. } = instruction {
            range.start = *skip_to as usize;
        }
        Some(instruction)
    })
}
