//! A thief slides along a wall and past a window, where a guard can see but not shoot.

use rumbo::{Angle, Sector, Turn, ViewCone, WallError, Walls};

const GLASS: u32 = 1 << 1;
const RADIUS: f32 = 4.0;

fn main() -> Result<(), WallError> {
    let mut walls = Walls::new([[[50.0, -90.0], [50.0, -10.0]], [[50.0, 10.0], [50.0, 30.0]]])?;
    let window = walls.add([[50.0, -10.0], [50.0, 10.0]])?;
    walls.set_layers(window, GLASS)?;
    let opaque = walls.query().layers(!GLASS);

    let guard = [0.0, 0.0];
    let view = ViewCone::new(guard, Sector::around(Angle::ZERO, Turn::from_degrees(45.0)), 200.0);
    let mut lit = Vec::new();
    view.outline(opaque, &mut lit);
    println!("The guard's view is a polygon of {} corners.", lit.len());

    let mut thief = [60.0, -40.0];
    for _ in 0..8 {
        thief = walls.slide(thief, [thief[0] - 4.0, thief[1] + 10.0], RADIUS);
        let state = match (view.sees_circle(opaque, thief, RADIUS), walls.is_clear(guard, thief)) {
            (false, _) => "hidden",
            (true, false) => "seen, but behind cover",
            (true, true) => "in the line of fire",
        };
        println!("At ({:.0}, {:.0}) the thief is {state}.", thief[0], thief[1]);
    }
    Ok(())
}
