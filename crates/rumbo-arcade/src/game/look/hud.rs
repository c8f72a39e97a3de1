//! The score, the lives, the boss's health, and the banners between fights.

use super::actors::Moment;
use super::colour::*;
use super::layout::STRIP;
use super::painter::{Painter, Style, text_width};
use super::screens::{FIRE, ICE, heading};
use super::sprites::Sprite;
use crate::game::counted;
use crate::game::rules::player::Plight;
use crate::game::rules::{HEIGHT, Mode, POINTS_A_LIFE, Phase, World};

const MOST_LIVES_SHOWN: u32 = 8;
const LONGEST_TITLE: usize = 34;

pub(super) fn draw(painter: &mut Painter<'_>, world: &World, best: u64, now: Moment) {
    painter.block([0.0, -STRIP], [painter.width, STRIP], CABINET);
    painter.block([0.0, -1.0], [painter.width, 1.0], NAVY);
    painter.text("SCORE", [3.0, -10.0], 1.0, &[CYAN]);
    painter.text(&format!("{:06}", world.score), [37.0, -10.0], 1.0, &[WHITE]);
    if best > 0 {
        let digits = format!("{:06}", best.max(world.score));
        let left = painter.width - 3.0 - text_width(&digits);
        painter.text("BEST", [left - 28.0, -10.0], 1.0, &[PINK]);
        painter.text(
            &digits,
            [left, -10.0],
            1.0,
            &[if world.score > best { YELLOW } else { WHITE }],
        );
    }
    let in_play = u32::from(!matches!(world.player.plight, Plight::Absent(_)));
    for life in 0..world.player.lives.saturating_sub(in_play).min(MOST_LIVES_SHOWN) {
        let place = [6.5 + 9.0 * life as f32, HEIGHT - 6.0];
        painter.sprite(Sprite::named("life").frame(0), place, Style::PLAIN);
    }
    let stage = match world.setup.mode {
        Mode::Campaign => format!("{}/{}", world.stage + 1, world.setup.missions.len()),
        Mode::Endless => format!("RANK {}", world.stage + 1),
    };
    painter.text(&stage, [painter.width - 3.0 - text_width(&stage), HEIGHT - 10.0], 1.0, &[STEEL]);
    boss_bar(painter, world);
    banner(painter, world, now);
}

fn boss_bar(painter: &mut Painter<'_>, world: &World) {
    let kinds = &world.mission.kinds;
    let bosses = || world.fleet.foes().filter(|foe| kinds[foe.kind].is_boss);
    let [left, full] = bosses().fold([0.0; 2], |[left, full], foe| {
        [left + foe.health as f32, full + kinds[foe.kind].health as f32]
    });
    if left > 0.0 {
        let (x, length) = (painter.middle() - 80.0, (160.0 * left / full).ceil());
        painter.block([x - 1.0, 3.0], [162.0, 6.0], STEEL);
        painter.block([x, 4.0], [160.0, 4.0], NAVY);
        let armoured = world.fleet.armoured(&world.mission);
        let is_armoured = bosses().all(|boss| armoured.contains(&boss.id));
        let [top, body, foot] = if is_armoured { [CYAN, BLUE, SLATE] } else { [ORANGE, RED, WINE] };
        painter.block([x, 4.0], [length, 4.0], body);
        painter.block([x, 4.0], [length, 1.0], top);
        painter.block([x, 7.0], [length, 1.0], foot);
    }
}

fn banner(painter: &mut Painter<'_>, world: &World, now: Moment) {
    let (mission, ticks) = (&world.mission, world.phase_ticks as usize);
    let typed = |painter: &mut Painter<'_>, text: &str, line: usize, colour| {
        let text: String = text.chars().take(LONGEST_TITLE).collect();
        let shown: String = text.chars().take(ticks.saturating_sub(12 + 24 * line) / 2).collect();
        let left = painter.middle() - (text_width(&text) / 2.0).floor();
        painter.outlined(&shown, [left, 140.0 + 13.0 * line as f32], colour);
    };
    let title = mission.title.as_deref().unwrap_or_default();
    match world.phase {
        Phase::Briefing if mission.has_boss() => {
            for stripe in 0..painter.width as usize / 16 + 2 {
                let x = (stripe * 16 + now.beat(40.0) % 16) as f32 - 16.0;
                painter.block([x, 102.0], [10.0, 3.0], RED);
                painter.block([painter.width - x - 10.0, 156.0], [10.0, 3.0], RED);
            }
            heading(painter, "WARNING", 116.0, if ticks % 32 < 20 { &FIRE } else { &[WINE] });
            typed(painter, title, 0, WHITE);
        }
        Phase::Briefing if mission.is_bonus => {
            heading(painter, "BONUS STAGE", 116.0, &FIRE);
            typed(painter, title, 0, WHITE);
        }
        Phase::Briefing if world.setup.mode == Mode::Endless => {
            heading(painter, &format!("RANK {}", world.stage + 1), 116.0, &ICE);
            typed(painter, title, 0, YELLOW);
            if world.stage == 0 {
                typed(painter, &format!("SEED {}", world.setup.seed), 1, STEEL);
            }
        }
        Phase::Briefing => {
            heading(painter, &format!("STAGE {}", world.stage + 1), 116.0, &ICE);
            typed(painter, title, 0, YELLOW);
        }
        Phase::Cleared { bonus } if mission.is_bonus => {
            let (kills, ships) = (world.kills, mission.stage.ship_count());
            heading(painter, if kills == ships { "PERFECT!" } else { "RESULT" }, 116.0, &FIRE);
            typed(painter, &format!("{} OF {ships}", counted(kills as u64, "HIT")), 0, WHITE);
            typed(painter, &format!("BONUS {bonus}"), 1, YELLOW);
        }
        Phase::Cleared { bonus } if ticks > 30 => {
            heading(painter, "STAGE CLEAR", 128.0, &ICE);
            if bonus > 0 {
                typed(painter, &format!("BONUS {bonus}"), 1, YELLOW);
            }
        }
        Phase::Overrun => heading(painter, "OVERRUN!", 128.0, &FIRE),
        Phase::Won => {
            heading(painter, "VICTORY!", 116.0, &FIRE);
            let ships = counted(world.player.lives.into(), "SHIP");
            typed(painter, &format!("{ships} LEFT X {POINTS_A_LIFE}"), 0, WHITE);
            typed(painter, &format!("SCORE {}", world.score), 1, YELLOW);
        }
        Phase::Lost => {
            painter.veil([0.0, 106.0], [painter.width, 50.0], SPACE, 192);
            heading(painter, "GAME OVER", 116.0, &FIRE);
            typed(painter, &format!("SCORE {}", world.score), 0, WHITE);
        }
        Phase::Fight | Phase::Cleared { .. } => match world.player.plight {
            Plight::Absent(..60) if world.player.lives > 0 => {
                painter.centred("READY", 190.0, 1.0, &[CYAN])
            }
            Plight::Pulled { .. } => painter.centred("CAPTURED!", 140.0, 1.0, &[RED]),
            _ => {}
        },
    }
}
