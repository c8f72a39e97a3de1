/// A colour, and how opaque it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    rgb: [u8; 3],
    opacity: f32,
}

#[expect(missing_docs, reason = "the constants are named for their colours")]
impl Ink {
    pub const SPACE: Self = Self::new(0x0b1020);
    pub const WHITE: Self = Self::new(0xf2f5ff);
    pub const STEEL: Self = Self::new(0x7f92c4);
    pub const GOLD: Self = Self::new(0xffd166);
    pub const CORAL: Self = Self::new(0xff6b6b);
    pub const MINT: Self = Self::new(0x5eead4);
    pub const SKY: Self = Self::new(0x60a5fa);
    pub const VIOLET: Self = Self::new(0xc084fc);

    const fn new(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self { rgb: [red, green, blue], opacity: 1.0 }
    }

    pub(crate) const fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }

    /// As `#rrggbb`, without its opacity.
    pub fn hex(self) -> String {
        let [red, green, blue] = self.rgb;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    pub(super) fn color(self) -> tiny_skia::Color {
        let [red, green, blue] = self.rgb;
        tiny_skia::Color::from_rgba8(red, green, blue, (self.opacity * 255.0 + 0.5) as u8)
    }
}

/// Fewer than 256 colours that cover what scenes draw: each ink, fading into the background.
pub fn palette() -> Vec<[u8; 3]> {
    const SHADES: u16 = 32;
    let inks = [Ink::WHITE, Ink::STEEL, Ink::GOLD, Ink::CORAL, Ink::MINT, Ink::SKY, Ink::VIOLET];
    let shade = |ink: Ink, amount: u16| {
        [0, 1, 2].map(|i| {
            ((u16::from(ink.rgb[i]) * amount + u16::from(Ink::SPACE.rgb[i]) * (SHADES - amount))
                / SHADES) as u8
        })
    };
    let shades =
        inks.into_iter().flat_map(|ink| (1..=SHADES).map(move |amount| shade(ink, amount)));
    [Ink::SPACE.rgb].into_iter().chain(shades).collect()
}
