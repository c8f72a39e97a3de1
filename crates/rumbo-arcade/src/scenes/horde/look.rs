use rumbo::SolidId;
use rumbo_nav::Agent;

use super::keep::Keep;
use super::siege::{RAT_RADIUS, Siege, Walker};
use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::figures;

pub(super) fn draw(canvas: &mut Canvas, camera: &Camera, siege: &Siege, shows_route: bool) {
    draw_keep(canvas, camera, &siege.keep);
    let rats = siege.horde.agents().iter().map(Agent::position).map(|at| camera.to_window(at));
    canvas.dots(rats, camera.length(RAT_RADIUS * 0.9), Ink::CORAL);
    for tower in &siege.defence.towers {
        let [at, muzzle] =
            [tower.turret.position(), tower.turret.muzzle()].map(|it| camera.to_window(it));
        canvas.dots([at], camera.length(9.0), Ink::SKY);
        canvas.line([at, muzzle], camera.length(4.0), Ink::WHITE);
    }
    let shells = siege.defence.shells.iter().map(|shell| camera.to_window(shell.position));
    canvas.dots(shells, camera.length(2.5), Ink::WHITE);
    siege.flashes.draw(canvas, camera);
    figures::star(canvas, camera.to_window(siege.star()), camera.length(11.0), Ink::WHITE);
    siege.guards.iter().for_each(|guard| draw_walker(canvas, camera, guard, true, Ink::GOLD));
    draw_walker(canvas, camera, &siege.player, shows_route, Ink::MINT);
    figures::signpost(canvas, camera, camera.to_window(siege.star()), Ink::WHITE);
}

fn draw_walker(canvas: &mut Canvas, camera: &Camera, walker: &Walker, shows_route: bool, ink: Ink) {
    let at = camera.to_window(walker.position);
    if shows_route {
        let corners = walker.follower.ahead().map(|corner| camera.to_window(corner));
        let legs = [at].into_iter().chain(corners.clone()).zip(corners);
        canvas.lines(legs.map(Into::into), canvas.hairline(), ink.faded(0.6));
    }
    figures::robot(canvas, at, walker.follower.heading(), camera.length(walker.radius), ink);
}

fn draw_keep(canvas: &mut Canvas, camera: &Camera, keep: &Keep) {
    canvas.clear();
    draw_tiles(canvas, camera, keep, keep.rock, 0.0, Ink::STEEL.faded(0.25));
    draw_tiles(canvas, camera, keep, keep.crates, 1.0, Ink::GOLD.faded(0.4));
    for (wall, ends) in
        keep.walls.iter().filter(|&(wall, _)| keep.walls.solid_of(wall) != Some(keep.crates))
    {
        let (width, ink) = match (keep.doors.contains(&wall), keep.walls.is_enabled(wall)) {
            (true, true) => (4.0, Ink::VIOLET),
            (true, false) => (4.0, Ink::VIOLET.faded(0.25)),
            (false, _) => (1.5, Ink::STEEL),
        };
        let [a, b] = ends.map(|end| camera.to_window(end));
        // Most walls lie along the grid, and a block costs far less than a line.
        if a[0] == b[0] || a[1] == b[1] {
            let corner = [0, 1].map(|axis| a[axis].min(b[axis]) - width / 2.0);
            canvas.block(corner, [0, 1].map(|axis| (a[axis] - b[axis]).abs() + width), ink);
        } else {
            canvas.line([a, b], width, ink);
        }
    }
}

fn draw_tiles(
    canvas: &mut Canvas,
    camera: &Camera,
    keep: &Keep,
    solid: SolidId,
    inset: f32,
    ink: Ink,
) {
    let Some(grid) = keep.walls.tiles(solid) else { return };
    let [columns, rows] = grid.size();
    let corner = |tile: [usize; 2], inset: f32| {
        let world =
            [0, 1].map(|axis| grid.origin()[axis] + tile[axis] as f32 * grid.cell()[axis] + inset);
        camera.to_window(world).map(f32::round)
    };
    for tile @ [column, row] in (0..columns * rows).map(|index| [index % columns, index / columns])
    {
        if grid.is_solid(tile) {
            let (low, high) = (corner(tile, inset), corner([column + 1, row + 1], -inset));
            canvas.block(low, [high[0] - low[0], high[1] - low[1]], ink);
        }
    }
}
