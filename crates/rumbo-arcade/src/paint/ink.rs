/// A colour, and how opaque it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ink {
    rgb: [u8; 3],
    opacity: f32,
}

impl Ink {
    pub(crate) const SPACE: Self = Self::new(0x0b1020);
    pub(crate) const WHITE: Self = Self::new(0xf2f5ff);
    pub(crate) const STEEL: Self = Self::new(0x7f92c4);
    pub(crate) const GOLD: Self = Self::new(0xffd166);
    pub(crate) const CORAL: Self = Self::new(0xff6b6b);
    pub(crate) const MINT: Self = Self::new(0x5eead4);
    pub(crate) const SKY: Self = Self::new(0x60a5fa);
    pub(crate) const VIOLET: Self = Self::new(0xc084fc);

    const fn new(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self { rgb: [red, green, blue], opacity: 1.0 }
    }

    pub(crate) const fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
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
