//! Scenes as GIF files.

use std::path::Path;

use anyhow::{Context, Result};
use rumbo_arcade::{Canvas, Scene, Tour};

use super::gif_encoder::GifEncoder;
use crate::files;

const SIZE: [u16; 2] = [640, 480];
/// A GIF counts time in hundredths of a second, so the rate must divide 100.
const FRAMES_A_SECOND: u16 = 25;

pub(crate) fn write_tour(path: &Path, scene: Box<dyn Scene>) -> Result<()> {
    files::write(path, || {
        let mut canvas =
            Canvas::new(SIZE[0].into(), SIZE[1].into(), 1.0).context("the picture is empty")?;
        let mut tour = Tour::new(scene, canvas.size());
        let mut gif = GifEncoder::new(SIZE, rumbo_arcade::palette(), 100 / FRAMES_A_SECOND)?;
        for _ in 0..(tour.seconds() * f32::from(FRAMES_A_SECOND)).ceil() as usize {
            tour.draw(&mut canvas);
            gif.add(canvas.pixels())?;
            tour.advance(1.0 / f32::from(FRAMES_A_SECOND));
        }
        gif.finish()
    })
}
