//! The game's sounds, made from numbers.

mod synth;

use synth::Wave::{Noise, Pulse, Square, Triangle};
use synth::{Tone, tune};

use super::rules::{News, Phase, World};

macro_rules! sounds {
    ($($name:ident),*) => {
        /// Something to play once. As a number, it is its place in [`ALL`](Self::ALL).
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(missing_docs, reason = "they are named for what makes them")]
        pub enum Sound { $($name),* }

        impl Sound {
            /// Every sound.
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

sounds![
    Shot, EnemyShot, Dive, Dent, Ricochet, Pop, Prize, Blast, Wreck, Beam, Capture, Rescue,
    ExtraLife, Briefing, Alarm, Cleared, Victory, GameOver
];

impl Sound {
    /// Samples a second.
    pub const RATE: u32 = synth::RATE;

    /// In mono. They stay within ±0.4, to leave room for others.
    pub fn samples(self) -> Vec<f32> {
        synth::mix(&self.tones())
    }

    fn tones(self) -> Vec<Tone> {
        let wobbling = |vibrato, tone| vec![Tone { vibrato, ..tone }];
        let duet = |beat, melody, bass| {
            [tune(Pulse, beat, 0.16, melody), tune(Triangle, beat, 0.2, bass)].concat()
        };
        let boom = |pitch: f32, seconds, volume: f32| {
            let thump = Tone::new(Triangle, [pitch / 20.0, 35.0], seconds * 0.7, volume * 0.7);
            vec![Tone::new(Noise, [pitch, pitch / 10.0], seconds, volume), thump]
        };
        match self {
            Self::Shot => vec![Tone::new(Pulse, [1500.0, 320.0], 0.11, 0.11)],
            Self::EnemyShot => vec![Tone::new(Triangle, [620.0, 180.0], 0.1, 0.12)],
            Self::Dive => wobbling([14.0, 0.04], Tone::new(Triangle, [1300.0, 420.0], 0.7, 0.08)),
            Self::Dent => vec![Tone::new(Square, [340.0, 220.0], 0.06, 0.1)],
            Self::Ricochet => vec![Tone::new(Triangle, [1900.0, 2600.0], 0.07, 0.09)],
            Self::Pop => boom(5200.0, 0.22, 0.16),
            Self::Prize => {
                [boom(4200.0, 0.3, 0.14), tune(Pulse, 0.05, 0.13, "E6 G6 B6 E7 -")].concat()
            }
            Self::Blast => boom(2400.0, 1.8, 0.23),
            Self::Wreck => boom(3400.0, 1.0, 0.23),
            Self::Beam => wobbling([7.0, 0.3], Tone::new(Triangle, [260.0, 520.0], 2.8, 0.18)),
            Self::Capture => tune(Square, 0.12, 0.1, "A5 F5 D5 G#5 E5 C#5 G5 D#5 C5 F#4 - -"),
            Self::Rescue => duet(0.08, "D5 F#5 A5 D6 A5 D6 F#6 - -", "D3 - - A3 - - D4 - -"),
            Self::ExtraLife => tune(Square, 0.07, 0.1, "A5 E6 A6 . A5 E6 A6 - -"),
            Self::Briefing => duet(
                0.11,
                "D5 . A4 D5 F5 - E5 C5 G5 - E5 A5 - -",
                "D3 - D3 - A#2 - - C3 - - - D3 - -",
            ),
            Self::Alarm => wobbling([2.2, 0.25], Tone::new(Square, [420.0; 2], 1.8, 0.12)),
            Self::Cleared => duet(0.09, "F5 A5 C6 G5 B5 D6 E6 - - -", "F3 - - G3 - - A3 - - -"),
            Self::Victory => duet(
                0.13,
                "D5 F#5 A5 - G5 B5 D6 - A5 C#6 E6 - F#6 E6 C#6 D6 - - - -",
                "D3 - D3 - G3 - G3 - A3 - A3 - A2 - - D3 - - - -",
            ),
            Self::GameOver => {
                duet(0.2, "A4 G4 E4 F4 - D4 C#4 - D4 - - -", "D3 - - A#2 - - A2 - D2 - - -")
            }
        }
    }

    pub(super) fn of(news: &News, world: &World) -> Option<Self> {
        let kinds = &world.mission.kinds;
        Some(match *news {
            News::Fired => Self::Shot,
            News::EnemyFired => Self::EnemyShot,
            News::Dived => Self::Dive,
            News::Dented { .. } => Self::Dent,
            News::Deflected(_) => Self::Ricochet,
            News::Staggered(_) => Self::Blast,
            News::Destroyed { kind, .. } if kinds[kind].is_boss => Self::Blast,
            News::Destroyed { had_escorts: true, .. } => Self::Prize,
            News::Destroyed { .. } => Self::Pop,
            News::Wrecked(_) => Self::Wreck,
            News::BeamOpened => Self::Beam,
            News::Caught => Self::Capture,
            News::Rescued { .. } => Self::Rescue,
            News::ExtraLives(_) => Self::ExtraLife,
            News::Began(Phase::Briefing) if world.mission.has_boss() => Self::Alarm,
            News::Began(Phase::Briefing) => Self::Briefing,
            News::Began(Phase::Cleared { .. }) => Self::Cleared,
            News::Began(Phase::Won) => Self::Victory,
            News::Began(Phase::Lost) => Self::GameOver,
            News::Began(Phase::Fight | Phase::Overrun) => return None,
        })
    }

    /// Two of one sound at once would only be louder.
    pub(super) fn add(sounds: &mut Vec<Self>, sound: Self) {
        if !sounds.contains(&sound) {
            sounds.push(sound);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Sound;

    #[test]
    fn every_sound_is_audible_has_headroom_and_begins_and_ends_in_silence() {
        for sound in Sound::ALL {
            let samples = sound.samples();
            let peak = samples.iter().fold(0f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.05..=0.4).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 1e-3, "{sound:?}");
            let mean = samples.iter().sum::<f32>() / samples.len() as f32;
            assert!(mean.abs() < 0.005, "{sound:?} is off centre by {mean}");
        }
    }
}
