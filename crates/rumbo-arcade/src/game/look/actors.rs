//! Ships, shots and the beam.

use rumbo::{Angle, Turn};

use super::colour::*;
use super::painter::{Painter, Style};
use super::sprites::Sprite;
use crate::game::rules::beam::{BEAM_REACH, Captive, OPENING_TICKS, TOW};
use crate::game::rules::fleet::{BARREL, Fleet, Foe};
use crate::game::rules::mission::Mission;
use crate::game::rules::player::Plight;
use crate::game::rules::weapons::Weapon;
use crate::game::rules::{PLAYER_Y, World};
use crate::shell::scene::Point;

/// Past this many, ships would hide each other, so each is a dot.
const MOST_SPRITES: usize = 400;
const MOST_SHOT_SPRITES: usize = 2000;
const WARP_IN_TICKS: f32 = 10.0;
/// The first stands in for any other kind, because a shot must never look like a ship.
const SHOT_PICTURES: [&str; 5] = ["pellet", "needle", "orb", "seed", "shell"];

/// How a kind of ship looks.
pub(super) struct Look {
    sprite: &'static Sprite,
    style: Style,
    pub(super) colour: Colour,
}

impl Look {
    pub(super) fn of(mission: &Mission, kind: usize) -> Self {
        let (name, radius) = (&mission.kinds[kind].look, mission.kinds[kind].radius);
        let sprite = Sprite::named(name);
        let ratio = 2.0 * radius / sprite.frame(0).size[0] as f32;
        let size = if ratio < 0.7 { ratio } else { ratio.round() };
        if Sprite::find(name).is_some() {
            return Self { sprite, style: Style { size, ..Style::PLAIN }, colour: sprite.colour };
        }
        let colour = [YELLOW, RED, CYAN, GREEN, PINK, BLUE, ORANGE, VIOLET][kind % 8];
        Self { sprite, style: Style { size, tint: (colour, 128), ..Style::PLAIN }, colour }
    }
}

/// From nose up.
fn turn_for(heading: Angle) -> Turn {
    Angle::from_degrees(270.0).turn_to(heading)
}

/// The moment to draw: so far through the last tick, and so many seconds into the animations.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) fraction: f32,
    pub(super) seconds: f32,
}

impl Moment {
    pub(super) fn beat(self, a_second: f32) -> usize {
        (self.seconds * a_second) as usize
    }
}

pub(super) fn fleet(painter: &mut Painter<'_>, fleet: &Fleet, mission: &Mission, now: Moment) {
    let looks: Vec<Look> = (0..mission.kinds.len()).map(|kind| Look::of(mission, kind)).collect();
    let shown = || fleet.foes().filter(|foe| mission.shows(foe.track.now, 48.0));
    if shown().nth(MOST_SPRITES).is_some() {
        return shown().for_each(|foe| {
            painter.dot(foe.track.at(now.fraction), [1.0; 2], looks[foe.kind].colour)
        });
    }
    // From the back: a formation, the parts of ships, and ships in flight.
    for layer in [(true, false), (false, true), (false, false)] {
        for foe in shown().filter(|foe| (foe.is_resting, foe.carrier.is_some()) == layer) {
            ship(painter, foe, &looks[foe.kind], mission.kinds[foe.kind].health, now);
        }
    }
    for foe in fleet.armoured(mission).into_iter().filter_map(|id| fleet.foe(id)) {
        shield(painter, foe.track.at(now.fraction), mission.kinds[foe.kind].radius + 5.0, now);
    }
}

fn shield(painter: &mut Painter<'_>, place: Point, radius: f32, now: Moment) {
    let count = 2 * radius as usize;
    for index in 0..count {
        let heading = Angle::from_slot(index, count) + Turn::HALF * (now.seconds / 3.0).fract();
        painter.dot(heading.advance(place, radius), [1.0; 2], CYAN);
    }
}

fn ship(painter: &mut Painter<'_>, foe: &Foe, look: &Look, full_health: u32, now: Moment) {
    let (place, mut style) = (foe.track.at(now.fraction), look.style);
    if !look.sprite.is_upright {
        style.turn = turn_for(foe.headings[0].lerp(foe.headings[1], now.fraction));
    }
    let entered = (f32::from(foe.age) / WARP_IN_TICKS).min(1.0);
    style.size *= entered;
    if foe.since_hit < 3 || entered < 1.0 {
        style.tint = (WHITE, 160);
    } else if foe.health * 2 <= full_health {
        style.tint = (RED, if now.beat(5.0).is_multiple_of(2) { 160 } else { 32 });
    }
    painter.sprite(
        look.sprite.frame(now.beat(if foe.is_resting { 2.5 } else { 10.0 })),
        place,
        style,
    );
    if let Some(turret) = &foe.turret {
        for (size, colour) in [(4.0, NAVY), (2.0, WHITE)] {
            for along in 0..=BARREL as usize {
                painter.dot(turret.heading().advance(place, along as f32), [size; 2], colour);
            }
        }
    }
}

pub(super) fn shots(painter: &mut Painter<'_>, world: &World, now: Moment) {
    let bolt = Sprite::named("bolt").frame(0);
    world
        .shots
        .iter()
        .for_each(|shot| painter.sprite(bolt, shot.track.at(now.fraction), Style::PLAIN));
    for shot in &world.enemy_shots {
        let name = match shot.weapon {
            Weapon::Snipe => "needle",
            Weapon::Burst => "orb",
            _ => "pellet",
        };
        let turn = turn_for(Angle::from_vector(shot.velocity).unwrap_or_default());
        let style = Style { turn, ..Style::PLAIN };
        enemy_shot(painter, Sprite::named(name), shot.track.at(now.fraction), style, now);
    }
    stage_shots(painter, &world.fleet, &world.mission, now);
}

/// With a dark rim, so that it shows against ships and blasts.
fn enemy_shot(painter: &mut Painter<'_>, sprite: &Sprite, place: Point, style: Style, now: Moment) {
    let frame = sprite.frame(now.beat(8.0));
    let style = if sprite.is_upright { Style { turn: Turn::ZERO, ..style } } else { style };
    let size = style.size + 2.0 / frame.size[0] as f32;
    painter.sprite(frame, place, Style { size, tint: (SPACE, 256), ..style });
    painter.sprite(frame, place, style);
}

fn stage_shots(painter: &mut Painter<'_>, fleet: &Fleet, mission: &Mission, now: Moment) {
    let sprite =
        |kind| Sprite::named(if SHOT_PICTURES.contains(&kind) { kind } else { SHOT_PICTURES[0] });
    let sprites: Vec<&Sprite> = mission.stage.patterns().kinds().map(sprite).collect();
    let shots = fleet.shots(mission, now.fraction);
    let is_crowded = shots.len() > MOST_SHOT_SPRITES;
    for (shot, place) in
        shots.filter(|&(shot, place)| mission.shows(place, 16.0 + shot.radius() * mission.scale))
    {
        let sprite = sprites[shot.kind_index()];
        if is_crowded {
            painter.dot(place, [2.0; 2], sprite.colour);
        } else {
            // It never looks smaller than it is.
            let across = 2.0 * shot.radius() * mission.scale;
            let size = (across / sprite.frame(0).size[0] as f32).clamp(1.0, 64.0);
            let style =
                Style { turn: turn_for(shot.heading() + mission.turn), size, ..Style::PLAIN };
            enemy_shot(painter, sprite, place, style, now);
        }
    }
}

pub(super) fn beam(painter: &mut Painter<'_>, world: &World, now: Moment) {
    let Some(beam) = world.beam else { return };
    let Some([x, y]) = world.fleet.foe(beam.ship).map(|foe| foe.track.at(now.fraction)) else {
        return;
    };
    let (top, length) = (y.max(0.0) + 6.0, PLAYER_Y - y.max(0.0) + 4.0);
    let open = (beam.ticks as f32 / OPENING_TICKS as f32).min(1.0);
    for row in 0..(length * open) as usize {
        let half = (3.0 + (BEAM_REACH - 3.0) * row as f32 / length).round();
        // Bands climb toward the ship.
        let band = (row + now.beat(40.0)) / 3;
        let (colour, share) = [(CYAN, 192), (BLUE, 96), (VIOLET, 160), (BLUE, 64)][band % 4];
        painter.veil([x - half, top + row as f32], [2.0 * half, 1.0], colour, share);
    }
}

pub(super) fn player(painter: &mut Painter<'_>, world: &World, now: Moment) {
    let (player, frame) = (&world.player, Sprite::named("player").frame(now.beat(15.0)));
    let spinning = Style { turn: Turn::FULL * (now.seconds * 2.0).fract(), ..Style::PLAIN };
    match world.captive {
        Some(Captive::HeldBy(captor)) => {
            if let Some(foe) = world.fleet.foe(captor) {
                let heading = foe.headings[0].lerp(foe.headings[1], now.fraction);
                // In the formation it is held above, out of the line of fire.
                let behind = if foe.is_resting { Angle::from_degrees(90.0) } else { heading };
                let style = Style { turn: turn_for(heading), tint: (RED, 160), size: 1.0 };
                painter.sprite(frame, behind.advance(foe.track.at(now.fraction), -TOW), style);
            }
        }
        Some(Captive::Freed(track)) => painter.sprite(frame, track.at(now.fraction), spinning),
        None => {}
    }
    let style = match player.plight {
        Plight::Absent(_) => return,
        Plight::Pulled { .. } => spinning,
        Plight::Flying => Style::PLAIN,
    };
    for &hull in player.hulls() {
        let place = player.track.shifted(hull).at(now.fraction);
        painter.sprite(frame, place, style);
        if player.shield > 40 || player.shield % 8 >= 4 {
            shield(painter, place, 12.0, now);
        }
    }
}
