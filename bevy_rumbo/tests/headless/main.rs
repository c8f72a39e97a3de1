//! The plugin in an `App` with no window. One program, since linking Bevy is slow.

mod assets_reload;
mod bodies_are_never_stale;
mod chasers_arrive;
mod components_are_reflected;
mod disabled_entities_count;
mod events_reach_the_game;
mod faces_turn;
mod game;
#[cfg(feature = "gizmos")]
mod gizmos_draw;
mod levels_come_whole;
mod maps_are_shared;
mod runs_roll_back;
mod ships_follow_the_run;
mod walls_are_y_up;
