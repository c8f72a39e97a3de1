//! A hero runs up a slope, breaks a block with its head, rides a lift and drops through a ledge.

use rumbo::{Angle, Mover, TileGrid, Turn, WallError, Walls};

const DT: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 900.0;

fn main() -> Result<(), WallError> {
    let mut walls = Walls::polyline([[0.0, 200.0], [60.0, 200.0], [140.0, 160.0], [400.0, 160.0]])?;
    walls.add_tiles(TileGrid::new([160.0, 96.0], [16.0, 16.0], [4, 1], |_, _| true)?)?;
    let lift = walls.add_solid([[260.0, 160.0], [310.0, 160.0], [310.0, 168.0], [260.0, 168.0]])?;
    let ledge = walls.add([[310.0, 80.0], [400.0, 80.0]])?; // left to right: it blocks from above
    walls.set_one_way(ledge, true)?;

    let mut hero = Mover::new([20.0, 192.0], 8.0).floors([0.0, -1.0], Turn::from_degrees(45.0));
    let (mut fall, mut lift_height) = (0.0, 0.0f32);
    // Each is one second of input, and what the hero does in it.
    let plan = [
        (165.0, "runs up the slope"),
        (0.0, "jumps"),
        (110.0, "steps on the lift"),
        (0.0, "rides it"),
        (60.0, "walks onto the ledge"),
        (0.0, "drops through it"),
    ];
    for (run, action) in plan {
        match action {
            "jumps" => fall = -330.0,
            "drops through it" => hero.drop_through(),
            _ => {}
        }
        for _ in 0..60 {
            // Walls move first.
            if action == "rides it" {
                lift_height = (lift_height + 90.0 * DT).min(80.0);
                walls.place_solid(lift, [0.0, -lift_height], Angle::ZERO)?;
            }
            let step = hero.step(&walls, [run, fall + GRAVITY * DT], DT);
            fall = step.velocity()[1];
            for bump in step.contacts().iter().filter(|contact| contact.normal()[1] > 0.7) {
                if let Some((blocks, tile)) = walls.tile_behind(bump.wall(), bump.point()) {
                    walls.set_tile(blocks, tile, false)?;
                    println!("Block {tile:?} breaks");
                }
            }
        }
        println!("The hero {action}, and is at {:.0?}", hero.position());
    }
    Ok(())
}
