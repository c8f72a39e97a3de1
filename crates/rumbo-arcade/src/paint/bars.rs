//! The strips of text above and below every scene.

use super::{Canvas, Ink};

pub(crate) const BAR_HEIGHT: f32 = 30.0;
const MARGIN: f32 = 10.0;
const TEXT_TOP: f32 = 8.0;
const DOT: f32 = 2.0;
/// Leaves room for the captions, however thin the subject is.
const LEAST_CAPTIONED: [f32; 2] = [640.0, 120.0];

impl Canvas {
    /// A blank picture with room for a subject of that size, and for [bars](Self::bars) of text.
    pub fn captioned([width, height]: [f32; 2]) -> Option<Self> {
        let size =
            [width.max(LEAST_CAPTIONED[0]), height.max(LEAST_CAPTIONED[1]) + 2.0 * BAR_HEIGHT];
        let mut canvas = Self::new(size[0] as u32, size[1] as u32, 1.0)?;
        canvas.clear();
        Some(canvas)
    }

    /// Draws what is happening along the top, and what the user can do along the bottom.
    pub fn bars(&mut self, status: &str, hint: &str) {
        let [width, height] = self.size();
        for (top, text, ink) in [(0.0, status, Ink::WHITE), (height - BAR_HEIGHT, hint, Ink::STEEL)]
        {
            self.block([0.0, top], [width, BAR_HEIGHT], Ink::SPACE);
            self.block([0.0, top], [width, BAR_HEIGHT], Ink::STEEL.faded(0.125));
            let dot =
                if self.text_width(text, DOT) <= width - 2.0 * MARGIN { DOT } else { DOT / 2.0 };
            self.text(text, [MARGIN, top + TEXT_TOP + (DOT - dot) * 3.5], dot, ink);
        }
    }

    /// A word or two, large, across the middle.
    pub(crate) fn banner(&mut self, text: &str, ink: Ink) {
        const LARGE: f32 = 2.0 * DOT;
        let [width, height] = self.size();
        self.block([0.0, height / 2.0 - 7.0 * LARGE], [width, 14.0 * LARGE], Ink::SPACE.faded(0.8));
        let left = (width - self.text_width(text, LARGE)) / 2.0;
        self.text(text, [left, height / 2.0 - 3.5 * LARGE], LARGE, ink);
    }

    /// Text at the top right, just below the bar.
    pub(crate) fn corner_label(&mut self, text: &str, ink: Ink) {
        let left = self.size()[0] - MARGIN - self.text_width(text, DOT);
        self.text(text, [left, BAR_HEIGHT + TEXT_TOP], DOT, ink);
    }
}
