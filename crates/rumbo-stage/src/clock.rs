/// After a stall, a game carries on from where it was rather than leaping.
const LONGEST_FRAME: f64 = 0.25;
/// An `f32` frame time that is meant as a whole number of ticks is off by less than this.
const ROUNDING: f64 = 1e-6;

/// Seconds, which must not be negative, as ticks. They are rounded to 2⁻²⁰ of a tick, so that
/// 0.1 s is exactly six ticks of 60.
#[inline]
pub(crate) fn to_ticks(seconds: f64, tick_rate: f64) -> f64 {
    const PARTS: f64 = (1 << 20) as f64;
    (seconds * tick_rate * PARTS).round() / PARTS
}

/// Turns the time between frames into whole ticks, at any frame rate.
///
/// ```
/// # use rumbo_stage::Clock;
/// let mut clock = Clock::new(64);
/// assert_eq!(clock.advance(2.5 / 64.0), 2);
/// assert_eq!(clock.fraction(), 0.5);
/// assert_eq!(clock.advance(0.5 / 64.0), 1);
/// ```
#[doc(alias = "accumulator", alias = "FixedTimestep")]
#[derive(Clone, Debug, PartialEq)]
pub struct Clock {
    tick_rate: f64,
    fraction: f64,
}

impl Clock {
    /// A clock of that many ticks a second, such as [`Stage::tick_rate`](crate::Stage::tick_rate).
    #[must_use]
    pub fn new(tick_rate: u32) -> Self {
        Self { tick_rate: tick_rate.into(), fraction: 0.0 }
    }

    /// Lets `dt` seconds pass, and gives the number of ticks that are now due.
    ///
    /// A frame counts for at most a quarter of a second, or one tick if that is longer. NaN and
    /// negative times count as zero.
    #[must_use = "run this many ticks"]
    pub fn advance(&mut self, dt: f32) -> u32 {
        let ticks = f64::from(dt) * self.tick_rate;
        if ticks > 0.0 {
            let ticks = ticks.min((LONGEST_FRAME * self.tick_rate).max(1.0));
            let whole = ticks.round();
            self.fraction += if (ticks - whole).abs() < ROUNDING * whole { whole } else { ticks };
        }
        let due = self.fraction.floor();
        self.fraction -= due;
        due as u32
    }

    /// How much of the next tick has passed, from 0 to 1, for
    /// [`Ship::position_at`](crate::Ship::position_at).
    #[doc(alias = "alpha", alias = "overstep_fraction")]
    #[must_use]
    pub fn fraction(&self) -> f32 {
        self.fraction as f32
    }
}

#[cfg(test)]
mod tests {
    use super::Clock;

    #[test]
    fn any_frame_rate_gives_the_same_ticks() {
        for frames in [24, 30, 50, 60, 75, 144, 1000] {
            let mut clock = Clock::new(50);
            let ticks: u32 = (0..frames * 10).map(|_| clock.advance(1.0 / frames as f32)).sum();
            assert!((ticks as f32 + clock.fraction() - 500.0).abs() < 1e-3, "{frames}");
        }
        let mut clock = Clock::new(50);
        assert!((0..1000).all(|_| clock.advance(1.0 / 50.0) == 1));
    }

    #[test]
    fn stalls_and_nonsense_do_no_harm() {
        let mut clock = Clock::new(60);
        let ticks = [f32::NAN, -1.0, 0.0, 3600.0, f32::INFINITY].map(|dt| clock.advance(dt));
        assert_eq!((ticks, clock.fraction()), ([0, 0, 0, 15, 15], 0.0));
        assert_eq!(Clock::new(0).advance(f32::INFINITY), 0);
    }
}
