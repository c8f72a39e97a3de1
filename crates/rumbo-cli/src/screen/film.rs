//! Scenes as GIF files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rumbo_arcade::{Canvas, Scene, Tour};

use super::gif_encoder::GifEncoder;
use crate::files;

const SIZE: [u16; 2] = [640, 480];
/// A GIF counts time in hundredths of a second, so the rate must divide 100.
const FRAMES_A_SECOND: u16 = 25;

/// For clap. The ending also keeps a slip of the shell from overwriting a level.
pub(crate) fn gif_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_gif = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif"));
    is_gif.then_some(path).ok_or("the name must end in .gif")
}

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
    })?;
    Ok(writeln!(io::stdout(), "Wrote {}", path.display())?)
}
