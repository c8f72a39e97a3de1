//! A swarm closes in on a turret, which shoots the nearest enemy that it can see past a wall.

use std::error::Error;

use rumbo::{Angle, Circles, Impact, Sector, ViewCone, Walls};

const TURRET: [f32; 2] = [0.0, 0.0];
const ENEMY_RADIUS: f32 = 4.0;
/// In units a tick. A shot goes ten times an enemy's radius, and still cannot skip one.
const ENEMY_SPEED: f32 = 0.5;
const SHOT_SPEED: f32 = 40.0;

fn main() -> Result<(), Box<dyn Error>> {
    let walls = Walls::new([[[40.0, -30.0], [40.0, 30.0]]])?;
    let view = ViewCone::new(TURRET, Sector::FULL, 250.0);
    let place = |slot| Angle::from_slot(slot, 60).advance(TURRET, 200.0 + slot as f32);
    let mut enemies: Vec<[f32; 2]> = (0..60).map(place).collect();
    let mut shots: Vec<([f32; 2], Angle)> = Vec::new();
    let (mut circles, mut pairs) = (Circles::default(), Vec::new());

    for tick in 0..=360 {
        for enemy in &mut enemies {
            let heading = Angle::between(*enemy, TURRET).unwrap_or_default();
            *enemy = walls.slide(*enemy, heading.advance(*enemy, ENEMY_SPEED), ENEMY_RADIUS);
        }
        circles.rebuild(enemies.iter().map(|&enemy| (enemy, ENEMY_RADIUS)))?;

        // Seeing a shoulder is not enough to hit the centre.
        let is_exposed = |id: usize| walls.sweep(TURRET, enemies[id], 1.0).is_none();
        if tick % 10 == 0
            && let Some(target) = circles.query().filter(is_exposed).nearest_visible(view, &walls)
        {
            shots.extend(Angle::between(TURRET, target.centre()).map(|aim| (TURRET, aim)));
        }
        // Ids are places in this frame's list, so the dead stay in it until the frame ends.
        let mut is_alive = vec![true; enemies.len()];
        shots.retain_mut(|(shot, aim)| {
            let from = std::mem::replace(shot, aim.advance(*shot, SHOT_SPEED));
            let impact =
                circles.query().filter(|id| is_alive[id]).first_hit(&walls, from, *shot, 1.0);
            if let Some(Impact::Circle(hit)) = impact {
                is_alive[hit.index()] = false;
            }
            impact.is_none() && view.contains(*shot)
        });
        if tick % 60 == 0 {
            circles.overlaps(&mut pairs);
            println!("Tick {tick:3}: {} enemies, {} pairs touching", circles.len(), pairs.len());
        }
        let mut is_alive = is_alive.into_iter();
        enemies.retain(|_| is_alive.next() == Some(true));
    }
    Ok(())
}
