// The calls that tools/lockstep leaves out, through rumbo.hpp. Run it in the repository's root.
//
// The maths has its own tests. These hold that each argument and field reaches its place.

#include <array>
#include <cfloat>
#include <cmath>
#include <fstream>
#include <iostream>

#include <rumbo.hpp>

using rumbo::call, rumbo::find, rumbo::get, rumbo::list, rumbo::text;
using Points = std::vector<RumboPoint>;

constexpr uint32_t ALL = RUMBO_ALL_LAYERS, NOBODY = RUMBO_NO_ID;
static int failures = 0;

#define EXPECT(...) \
  if (!(__VA_ARGS__)) failures++, std::cerr << "line " << __LINE__ << ": " #__VA_ARGS__ "\n"

static bool at(RumboPoint point, float x, float y) { return std::hypot(point.x - x, point.y - y) < 0.01f; }
static RumboAngle angle(float degrees) { return rumbo_angle_from_degrees(degrees); }
static RumboTurn turn(float degrees) { return rumbo_turn_from_degrees(degrees); }
static bool faces(RumboAngle heading, float degrees) {
  return std::abs(rumbo_angle_turn_to(heading, angle(degrees))) < turn(0.01f);
}
static RumboSector around(float centre, float half) { return get(rumbo_sector_around, angle(centre), turn(half)); }
static rumbo::Walls room() { return get(rumbo_walls_polygon, Points{{0, 0}, {100, 0}, {100, 50}, {0, 50}}); }

template <class Work> static bool throws(RumboStatus status, const char *words, Work work) {
  try {
    work();
  } catch (const rumbo::Error &error) {
    return error.status() == status && std::string(error.what()).find(words) != std::string::npos;
  }
  return false;
}

static void angles() {
  EXPECT(rumbo_angle_to_signed_degrees(rumbo_angle_from_slot(3, 4)) == -90);
  EXPECT(rumbo_angle_to_slot(rumbo_angle_from_radians(3.1f), 8) == 4);
  EXPECT(rumbo_angle_to_radians(angle(270)) > 4.71f && rumbo_angle_to_signed_radians(angle(270)) < -1.57f);
  EXPECT(at(get(rumbo_angle_to_vector, angle(90)), 0, 1));
  EXPECT(faces(rumbo_angle_turn_one_way(0, angle(10), turn(45), 0), 315));
  EXPECT(faces(rumbo_angle_lerp(angle(350), angle(30), 0.25f), 0));
  EXPECT(faces(rumbo_angle_smooth_toward(0, angle(90), std::log(3.f), 1), 60));
  EXPECT(faces(rumbo_angle_pursue(0, 500, 0, 500, 900, turn(3), 5), 3));
  EXPECT(rumbo_turn_to_degrees(rumbo_turn_times(turn(360), 1.5f)) == 540);
  EXPECT(rumbo_turn_to_radians(rumbo_turn_from_radians(8)) == 8);

  rumbo::Servo servo = get(rumbo_servo_new, turn(20), turn(10));
  EXPECT(faces(get(rumbo_servo_turn_toward, servo, 0, angle(90), 1), 7.5f));
  EXPECT(get(rumbo_servo_speed, get(rumbo_servo_clone, servo)) == turn(10));
  call(rumbo_servo_set_speed, servo, turn(5));
  EXPECT(faces(get(rumbo_servo_track, servo, 0, angle(5), turn(5), 1), 5));

  const RumboSector front = around(0, 45), full = around(90, 180), empty = around(0, -1);
  EXPECT(get(rumbo_sector_contains, &front, angle(320)) && !get(rumbo_sector_contains, &front, angle(50)));
  EXPECT(get(rumbo_sector_clamp, &front, angle(100)) == angle(45) && !find(rumbo_sector_clamp, &empty, 0));
  EXPECT(list(rumbo_sector_spread, &full, 2) == std::vector{angle(90), angle(270)});

  RumboAngle heading = angle(90), target = 0;
  float x, y;
  call(rumbo_batch_sin_cos, &heading, 1, &y, &x);
  call(rumbo_batch_angles, &x, &y, 1, &target);
  EXPECT(at({x, y}, 0, 1) && target == heading);
  call(rumbo_batch_pursuit, &heading, &x, &y, 1, 900, 1, turn(90), 5);
  EXPECT(at({x, y}, 5, 1) && heading == 0);
  call(rumbo_batch_ring_chase, &heading, &target, 1, turn(100), 10, 20, 3, &x, &y);
  EXPECT(at({x, y}, 10, 23));
}

static void turrets() {
  const RumboSector arc = around(0, 100);
  rumbo::Turret turret = get(rumbo_turret_new, 50, 10, 200, &arc, turn(45));
  call(rumbo_turret_set_mount, turret, 5, 0, angle(90), 0, 0);
  EXPECT(at(get(rumbo_turret_muzzle, turret), 5, 10) && at(get(rumbo_turret_shot_velocity, turret), 0, 50));
  EXPECT(call(rumbo_turret_hitscan, turret, 5, -50, std::array<RumboAim, 1>{}.data()) == RUMBO_OUT_OF_ARC);
  EXPECT(throws(RUMBO_OUT_OF_RANGE, "range", [&] { get(rumbo_turret_hitscan, turret, 5, 300); }));
  EXPECT(throws(RUMBO_PATH_ENDS, "", [&] { get(rumbo_turret_intercept_path, turret, 105, 0, Points{{105, 1}}, 30); }));

  const RumboAim aim = get(rumbo_turret_intercept, turret, 115, -20, 0, 10);
  EXPECT(at(aim.point, 115, 0) && at({aim.time, aim.distance}, 2, 110));
  EXPECT(get(rumbo_turret_turn_to, turret, 0) == turn(-90));
  call(rumbo_turret_turn_toward, turret, aim.angle, 1);
  EXPECT(faces(get(rumbo_turret_heading, turret), 45) && !get(rumbo_turret_would_hit, turret, 1));
  call(rumbo_turret_set_heading, turret, aim.angle);
  EXPECT(get(rumbo_turret_would_hit, get(rumbo_turret_clone, turret), 1));
  call(rumbo_turret_set_no_fire_zones, turret, std::array{around(270, 5)});
  EXPECT(throws(RUMBO_NO_FIRE_ZONE, "", [&] { get(rumbo_turret_hitscan, turret, 115, 0); }));
}

static void walls() {
  const RumboSegment segments[] = {{{0, 0}, {10, 0}}, {{0, 9}, {10, 9}}};
  rumbo::Walls two = get(rumbo_walls_new, segments);
  call(rumbo_walls_set_layers, two, 1, 4);
  call(rumbo_walls_set_one_way, two, 1, true);
  call(rumbo_walls_set_ends, two, 1, 0, 8, 20, 8);
  call(rumbo_walls_bake, two);
  const RumboWall wall = get(rumbo_walls_get, two, 1);
  EXPECT(at(wall.end, 20, 8) && wall.layers == 4 && wall.is_one_way && wall.is_enabled && wall.solid == NOBODY);
  const RumboNearest near = get(rumbo_walls_nearest, two, 4, 5, 1, INFINITY);
  EXPECT(near.wall == 1 && near.along == 0.25f && at(near.normal, 0, -1) && faces(near.angle, 90));
  EXPECT(!find(rumbo_walls_nearest, two, 4, 5, 1, 6) && list(rumbo_walls_within, two, ALL, 5, 7, 7).at(1).wall == 0);
  const auto each = list(rumbo_walls_nearest_each, two, ALL, Points{{5, 7}, {5, 90}}, 5);
  EXPECT(each.at(0).wall == 1 && each.at(1).wall == NOBODY);
  EXPECT(at(get(rumbo_walls_bounds, two, ALL).high, 20, 8));
  rumbo::Walls copy = get(rumbo_walls_clone, two);
  call(rumbo_walls_remove, two, 0);
  call(rumbo_walls_set_enabled, two, 1, false);
  EXPECT(list(rumbo_walls_all, two).at(0).id == 1 && !find(rumbo_walls_bounds, two, ALL));
  EXPECT(get(rumbo_walls_count, copy) == 2);
  EXPECT(throws(RUMBO_ERROR_BAD_ARGUMENT, "wall 0", [] { get(rumbo_walls_polyline, Points{{0, 0}, {NAN, 0}}); }));

  // A list that does not fit fills the room that there is, and no more.
  std::vector<RumboWall> one(1);
  uint32_t count = 0;
  EXPECT(rumbo_walls_all(copy.get(), one.data(), 1, &count) == RUMBO_ERROR_TOO_SMALL);
  EXPECT(count == 2 && at(one[0].end, 10, 0));

  const rumbo::Walls box = room();
  EXPECT(get(rumbo_walls_is_clear, box, ALL, 10, 20, 90, 20) && at(get(rumbo_walls_stop_short, box, ALL, 10, 20, 200, 20), 100, 20));
  const RumboHit hit = get(rumbo_walls_sweep, box, ALL, 10, 20, 200, 20, 4);
  EXPECT(hit.wall == 1 && hit.circle == NOBODY && at(hit.centre, 96, 20) && at(hit.point, 100, 20));
  EXPECT(at(list(rumbo_walls_slide_each, box, ALL, std::array{RumboSlide{{10, 20}, {30, 90}, 4}}).at(0), 30, 46));
  const RumboRicochet ball = get(rumbo_walls_ricochet, box, ALL, 90, 20, 0, 16, 4);
  EXPECT(at(ball.position, 86, 20) && faces(ball.heading, 180));
  EXPECT(list(rumbo_walls_bounces, box, ALL, 10, 10, angle(30), FLT_MAX, 0, 3).back().wall == 0);
}

static void solids() {
  rumbo::Walls walls = room();
  const RumboSolidId block = get(rumbo_walls_make_solid, walls, std::array{0u, 1u, 2u, 3u});
  call(rumbo_walls_place_solid, walls, block, 50, 0, angle(90));
  call(rumbo_walls_set_solid_layers, walls, block, 2);
  EXPECT(find(rumbo_walls_solid_at, walls, 2, 10, 90) == block && !find(rumbo_walls_solid_at, walls, 1, 10, 90));
  EXPECT(at(get(rumbo_walls_nearest_free, walls, ALL, 45, 60, 3, 20), 53, 60));
  call(rumbo_walls_set_solid_enabled, walls, block, false);
  EXPECT(!find(rumbo_walls_solid_at, walls, ALL, 10, 90));
  call(rumbo_walls_remove_solid, walls, block);

  const uint8_t tiles[] = {0, 0, 1, 1, 1, 1};
  EXPECT(throws(RUMBO_ERROR_BAD_ARGUMENT, "rows of 4", [&] { get(rumbo_walls_add_tiles, walls, 0, 0, 1, 1, 4, tiles); }));
  const RumboSolidId ground = get(rumbo_walls_add_tiles, walls, 0, 100, 10, 20, 3, tiles);
  EXPECT(get(rumbo_walls_tile, walls, ground, 2, 0) && !get(rumbo_walls_tile, walls, ground, 1, 0));

  rumbo::Mover hero = get(rumbo_mover_new, 0, 0, 2);
  call(rumbo_mover_set_floors, hero, 0, -1, turn(45));
  call(rumbo_mover_set_position, hero, 5, 110);
  const RumboStep step = get(rumbo_mover_step, hero, walls, ALL, 0, 100, 1);
  const RumboContact contact = list(rumbo_mover_contacts, hero).at(0);
  EXPECT(step.floor == contact.wall && contact.is_floor && at(contact.point, 5, 120) && !step.is_crushed);
  const RumboTile tile = get(rumbo_walls_tile_behind, walls, step.floor, 5, 120);
  EXPECT(tile.solid == ground && tile.column == 0 && tile.row == 1);
  call(rumbo_walls_set_one_way, walls, step.floor, true);
  call(rumbo_mover_drop_through, hero);
  get(rumbo_mover_step, hero, walls, ALL, 0, 10, 1);
  EXPECT(at(get(rumbo_mover_position, get(rumbo_mover_clone, hero)), 5, 128));
}

static void circles() {
  const RumboCircle items[] = {{{10, 20}, 2}, {{30, 20}, 3}, {{60, 20}, 4}, {{150, 20}, 5}};
  const std::array<uint32_t, 4> layers{1, 1, 2, 4};
  const rumbo::Walls box = room();
  rumbo::Circles set = get(rumbo_circles_new);
  call(rumbo_circles_rebuild_layered, set, layers.data(), items);
  const RumboNeighbour other = get(rumbo_circles_nearest, set, ALL, 0, 10, 20, INFINITY);
  EXPECT(other.index == 1 && other.distance == 17 && other.radius == 3 && at(other.centre, 30, 20));
  EXPECT(list(rumbo_circles_k_nearest, set, ALL, NOBODY, 70, 20, INFINITY, 2).back().index == 1);
  EXPECT(list(rumbo_circles_nearest_each, set, 2, Points{{0, 20}}, 99).at(0).index == 2);
  const auto others = list(rumbo_circles_nearest_others, set, ALL, 30);
  EXPECT(others.at(2).index == 1 && others.at(3).index == NOBODY);
  EXPECT(list(rumbo_circles_overlaps, set, ALL, 15).size() == 1);
  const RumboPair pair = list(rumbo_circles_overlaps_with, set, 2, set, 1, 23).at(0);
  EXPECT(pair.first == 2 && pair.second == 1);
  EXPECT(get(rumbo_circles_sweep, set, 4, NOBODY, 10, 20, 200, 20, 1).circle == 3);
  EXPECT(get(rumbo_circles_first_hit, set, 4, NOBODY, box, 1, 10, 20, 200, 20, 1).wall == 1);
  EXPECT(at(get(rumbo_circles_first_hit, set, ALL, 0, box, 1, 10, 20, 200, 20, 1).point, 27, 20));

  const RumboCone cone{{40, 20}, around(0, 10), 500};
  EXPECT(list(rumbo_circles_in_cone, set, ALL, NOBODY, &cone).size() == 2);
  EXPECT(!find(rumbo_circles_nearest_visible, set, ALL, 2, &cone, box, 1));
  EXPECT(get(rumbo_circles_nearest_visible, set, ALL, 2, &cone, box, 0).index == 3);
  EXPECT(get(rumbo_cone_sees, &cone, box, 0, 150, 20) && !get(rumbo_cone_sees, &cone, box, 1, 150, 20));
}

static void routes() {
  const rumbo::Walls box = room();
  rumbo::Router router = get(rumbo_router_with_memory_limit, 1 << 20);
  call(rumbo_router_bake, router, box, ALL, 2);
  EXPECT(throws(RUMBO_UNREACHABLE, "no way", [&] { get(rumbo_router_route, router, box, ALL, 10, 20, 200, 20, 2); }));
  const Points goals{{900, 20}, {200, 20}};
  const rumbo::Route near = get(rumbo_router_plan, router, box, ALL, 10, 20, goals, 2, true);
  EXPECT(get(rumbo_route_goal, near) == 1 && get(rumbo_route_length, near) == 88);
  EXPECT(get(rumbo_route_shortfall, near) == RUMBO_UNREACHABLE);
  rumbo::Search search = get(rumbo_search_new, 10, 20, goals, 2, true);
  std::optional<rumbo::Route> route;
  for (int frame = 0; frame < 1000 && !route; frame++) route = find(rumbo_search_advance, search, router, box, ALL, 1);
  EXPECT(at(list(rumbo_route_points, route.value()).back(), 98, 20));

  rumbo::Follower guard = get(rumbo_follower_new, 2, 1);
  call(rumbo_follower_set_speed, guard, 30);
  RumboProgress progress = get(rumbo_follower_step, guard, router, box, ALL, 10, 20, 90, 20, 1);
  EXPECT(at(progress.position, 40, 20) && !progress.has_arrived && progress.shortfall == RUMBO_OK);
  EXPECT(at(list(rumbo_follower_ahead, get(rumbo_follower_clone, guard)).back(), 90, 20));
  call(rumbo_follower_set_turn_rate, guard, turn(10));
  call(rumbo_follower_set_heading, guard, angle(90));
  EXPECT(faces(get(rumbo_follower_step, guard, router, box, ALL, 40, 20, 90, 20, 1).heading, 80));

  rumbo::Field field = get(rumbo_field_with_area, 2, 8, 0, 0, 50, 50);
  call(rumbo_field_update, field, box, ALL, Points{{90, 20}, {20, 20}});
  const RumboFlow flow = get(rumbo_field_flow, field, 20, 24);
  EXPECT(flow.goal == 1 && flow.distance == 4 && at(flow.direction, 0, -1) && at(flow.next, 20, 20));
}

static void crowds() {
  const rumbo::Walls box = room();
  rumbo::Crowd crowd = get(rumbo_crowd_new);
  get(rumbo_crowd_add, crowd, 90, 40, 2, 1);
  EXPECT(get(rumbo_crowd_add, crowd, 0, 0, 3, 1) == 1);
  call(rumbo_crowd_swap_remove, crowd, 0);
  call(rumbo_crowd_set_position, crowd, 0, 20, 30);
  call(rumbo_crowd_set_speed, crowd, 0, 8);

  const auto velocity = [&](auto wish, auto &&...arguments) {
    rumbo::Crowd copy = get(rumbo_crowd_clone, crowd);
    call(wish, copy, 0, arguments..., 0.5f);
    call(rumbo_crowd_step, copy, box, ALL, 0.125f);
    const RumboAgent agent = list(rumbo_crowd_agents, copy).at(0);
    call(rumbo_crowd_step, copy, box, ALL, 0.125f);
    EXPECT(agent.radius == 3 && agent.speed == 8 && at(list(rumbo_crowd_agents, copy).at(0).velocity, 0, 0));
    return agent.velocity;
  };
  EXPECT(at(velocity(rumbo_crowd_seek, 90, 30), 4, 0));
  EXPECT(at(velocity(rumbo_crowd_arrive, 40, 30, 40), 2, 0));
  EXPECT(at(velocity(rumbo_crowd_flee, 20, 40, 20), 0, -2));
  EXPECT(at(velocity(rumbo_crowd_pursue, 60, 25, 0, 1), 4, 0));
  EXPECT(at(velocity(rumbo_crowd_separate, Points{{30, 30}}, 20), -2, 0));
  EXPECT(at(velocity(rumbo_crowd_align, Points{{0, 6}}), 0, 3));
  EXPECT(at(velocity(rumbo_crowd_cohere, Points{{20, 10}}, 40), 0, -2));
  rumbo::Wander wander = get(rumbo_wander_new, 3, turn(90)), twin = get(rumbo_wander_clone, wander);
  const RumboPoint drift = velocity(rumbo_crowd_wander, wander, 0.125f);
  EXPECT(std::hypot(drift.x, drift.y) > 3.9f && at(velocity(rumbo_crowd_wander, twin, 0.125f), drift.x, drift.y));
}

static const std::string STAGE = R"(
rumbo = 2
size = [200, 100]
tick_rate = 10
max_shots = 50
data = { title = "Café" }
kinds = { chief = "C" }
formation = [{ at = [30, 20], spacing = [0, 0], grid = "C" }]
wave = [{ slots = "C", path = "hold" }]
path.hold.steps = [{ emit = "hello" }, { wait_for = "go" }, { fire = "burst" }, { wait_for = "again" }]
path.spare.steps = [{ wait = 1 }]
pattern.burst = { params = { n = 1 }, steps = [{ shot = "ball", ring = "n", heading = 0, speed = "200 * rank" }] }
)";

static void stages() {
  EXPECT(throws(RUMBO_ERROR_BAD_FILE, "2:", [] { get(rumbo_stage_parse, "rumbo = 2\nsize = ?"); }));
  EXPECT(throws(RUMBO_ERROR_BAD_ID, "swoop", [] { get(rumbo_stage_built_in, "swop"); }));
  const char *xml = "<bulletml><action label='top'><fire><bullet/></fire></action></bulletml>";
  EXPECT(at(get(rumbo_stage_size, get(rumbo_stage_from_bulletml, xml)), 480, 640));
  const rumbo::Stage stage = get(rumbo_stage_parse, STAGE);
  EXPECT(get(rumbo_stage_tick_rate, stage) == 10 && faces(get(rumbo_stage_direction, stage), 90));
  EXPECT(get(rumbo_stage_ship_count, stage) == 1 && get(rumbo_stage_kind_count, stage) == 1);
  EXPECT(text(rumbo_stage_kind, stage, 0) == "chief" && text(rumbo_stage_data, stage) == R"({"title":"Café"})");
  EXPECT(text(rumbo_stage_warnings, stage).find("spare") != std::string::npos);

  rumbo::Clock clock = get(rumbo_clock_new, 10);
  EXPECT(get(rumbo_clock_advance, clock, 0.25f) == 2 && get(rumbo_clock_fraction, clock) == 0.5f);

  rumbo::Run run = get(rumbo_stage_start, stage, 1);
  RumboShots *shots = get(rumbo_run_shots, run);
  EXPECT(!find(rumbo_run_ship, run, 0));
  call(rumbo_run_tick, run);
  const auto events = list(rumbo_run_events, run);
  EXPECT(events.at(0).what == RUMBO_EVENT_SPAWNED && events.at(1).what == RUMBO_EVENT_LANDED);
  EXPECT(events.at(2).what == RUMBO_EVENT_EMITTED && text(rumbo_run_event_name, run, 1).empty());
  EXPECT(text(rumbo_run_event_name, run, 2) == "hello" && at(events.at(2).position, 30, 20));
  EXPECT(text(rumbo_run_waiting_for, run, 0) == "go" && get(rumbo_run_ship, run, 0).leader == NOBODY);

  const rumbo::Run saved = get(rumbo_run_clone, run);
  const auto differs = [&](auto change, auto... arguments) {
    call(change, run, arguments...);
    const bool result = get(rumbo_run_checksum, run) != get(rumbo_run_checksum, saved);
    call(rumbo_run_clone_from, run, saved);
    return result;
  };
  EXPECT(differs(rumbo_run_set_attacks_paused, true) && differs(rumbo_run_signal, "go"));
  EXPECT(!differs(rumbo_run_remove_player) && !differs(rumbo_run_clone_from, run.get()));
  call(rumbo_run_signal_ship, run, 0, "go");
  call(rumbo_run_set_rank, run, 1);
  const rumbo::Walls box = room();
  for (int tick = 0; tick < 9 && list(rumbo_shots_stopped, shots).empty(); tick++) call(rumbo_run_tick_among, run, box, ALL);
  const RumboShot shot = list(rumbo_shots_stopped, shots).at(0);
  EXPECT(shot.ship == 0 && shot.speed == 200 && shot.radius == 2 && at(shot.position, 98, 20));
  EXPECT(throws(RUMBO_ERROR_BAD_ARGUMENT, "run's", [&] { call(rumbo_shots_tick, shots); }));
  rumbo_shots_free(shots);
  call(rumbo_shots_tick, get(rumbo_shots_clone, shots));

  auto bytes = list(rumbo_run_save, run);
  EXPECT(get(rumbo_run_ticks, get(rumbo_stage_resume, stage, bytes)) == get(rumbo_run_ticks, run));
  bytes.pop_back();
  EXPECT(throws(RUMBO_ERROR_BAD_FILE, "", [&] { get(rumbo_stage_resume, stage, bytes); }));
  EXPECT(at(get(rumbo_run_kill, run, 0).position, 30, 20) && !find(rumbo_run_kill, run, 0));
  call(rumbo_run_tick, run);
  EXPECT(get(rumbo_run_is_cleared, run) && list(rumbo_run_events, run).at(0).what == RUMBO_EVENT_CLEARED);
}

static void shots() {
  rumbo::Shots shots = get(rumbo_shots_new, STAGE, 1);
  EXPECT(get(rumbo_shots_tick_rate, shots) == 10 && get(rumbo_shots_max_shots, shots) == 50);
  EXPECT(get(rumbo_shots_kind_count, shots) == 1 && text(rumbo_shots_kind, shots, 0) == "ball");
  EXPECT(throws(RUMBO_ERROR_BAD_ID, "burst", [&] { get(rumbo_shots_fire, shots, "bust", 0, 0, 0); }));
  for (int stopped = 0; stopped < 20; stopped++) call(rumbo_shots_stop, shots, get(rumbo_shots_fire, shots, "burst", 0, 0, 0));
  const RumboGunId gun = get(rumbo_shots_fire_with, shots, "burst", "n", std::array{4.f}, 0, 0, 0);
  EXPECT(gun == 20 && get(rumbo_shots_is_firing, shots, gun) && !get(rumbo_shots_is_firing, shots, 0));
  call(rumbo_shots_move_gun, shots, gun, 60, 25, 0);
  call(rumbo_shots_set_rank, shots, 0.25);
  call(rumbo_shots_tick, shots);
  EXPECT(list(rumbo_shots_fired, shots).size() == 4);
  call(rumbo_shots_tick_among, shots, room(), ALL);
  const RumboShot hit = get(rumbo_shots_hit, shots, 66, 25, 66, 25, 1);
  EXPECT(hit.id == 0 && hit.ship == NOBODY && at(hit.position, 65, 25) && at(hit.last_move, 5, 0));
  EXPECT(get(rumbo_shots_graze, shots, 60, 32, 60, 32, 1) == 1 && faces(list(rumbo_shots_grazed, shots).at(0).heading, 90));
  EXPECT(get(rumbo_shots_graze, shots, 60, 32, 60, 32, 1) == 0);
  call(rumbo_shots_remove, shots, hit.id);
  EXPECT(get(rumbo_shots_clear_within, shots, 60, 30, 1) == 1);
  call(rumbo_shots_set_bounds, shots, 0, 22, 200, 100);
  call(rumbo_shots_tick, shots);
  EXPECT(get(rumbo_shots_clear, shots) == 1 && get(rumbo_shots_is_idle, shots));
}

static void aimed_shots() {
  const char *toml = "rumbo = 2\nsize = [99, 99]\npattern.aimed.steps = [{ shot = 'ball' }]";
  rumbo::Shots shots = get(rumbo_shots_new, toml, 1);
  const auto heading = [&] {
    get(rumbo_shots_fire, shots, "aimed", 50, 50, angle(10));
    call(rumbo_shots_tick, shots);
    return list(rumbo_shots_fired, shots).at(0).heading;
  };
  call(rumbo_shots_set_player, shots, 20, 50);
  EXPECT(faces(heading(), 180));
  call(rumbo_shots_remove_player, shots);
  EXPECT(faces(heading(), 10));
}

static std::vector<uint8_t> read(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

static void levels() {
  const std::string path = "crates/rumbo-levels/tests/fixtures/keep.tmx";
  rumbo::Loader loader = get(rumbo_loader_new);
  EXPECT(throws(RUMBO_ERROR_BAD_FILE, "nowhere.tmx", [&] { get(rumbo_loader_open, loader, "nowhere.tmx"); }));
  EXPECT(throws(RUMBO_ERROR_BAD_ID, "one-way", [&] { call(rumbo_loader_option, loader, "oneway", ""); }));
  EXPECT(throws(RUMBO_ERROR_BAD_ARGUMENT, "`x`", [&] { call(rumbo_loader_option, loader, "tile", "x"); }));
  EXPECT(!text(rumbo_level_notes, get(rumbo_loader_open, loader, path)).empty());
  call(rumbo_loader_option, loader, "layer", "Stone");
  call(rumbo_loader_option, loader, "layer", "Obstacles");
  call(rumbo_loader_option, loader, "layer-bits", "6:name=door");

  rumbo::Loading loading = get(rumbo_loader_begin, loader, path, read(path));
  call(rumbo_loading_skip, loading, "it is lost");
  EXPECT(throws(RUMBO_ERROR_BAD_FILE, "it is lost", [&] { get(rumbo_loading_finish, loading); }));
  EXPECT(throws(RUMBO_ERROR_BAD_ARGUMENT, "finished", [&] { get(rumbo_loading_finish, loading); }));
  loading = get(rumbo_loader_begin, loader, path, read(path));
  for (std::string wanted; !(wanted = text(rumbo_loading_wanted, loading)).empty();) {
    call(rumbo_loading_supply, loading, read(wanted));
  }
  const rumbo::Level level = get(rumbo_loading_finish, loading);
  rumbo::Walls walls = get(rumbo_level_walls, level);

  const RumboObjectId id = list(rumbo_level_find_objects, level, RUMBO_TEXT_NAME, "door").at(0);
  const RumboObject door = get(rumbo_level_object, level, id);
  EXPECT(door.shape == RUMBO_SHAPE_RECTANGLE && at(door.size, 8, 32) && at(door.centre, 208, 64) && door.wall_count == 4);
  EXPECT(get(rumbo_walls_get, walls, door.first_wall).layers == 6 && list(rumbo_level_object_points, level, id).size() == 4);
  EXPECT(text(rumbo_level_wall_text, level, door.first_wall, RUMBO_TEXT_LAYER) == "Obstacles");
  EXPECT(text(rumbo_level_object_text, level, id, RUMBO_TEXT_ID) == "1" && get(rumbo_level_layer_count, level) == 3);
  EXPECT(find(rumbo_level_find_layer, level, "Obstacles") == door.layer && !find(rumbo_level_find_layer, level, "?"));
  EXPECT(text(rumbo_level_layer_text, level, 0, RUMBO_TEXT_NAME) == "Stone");
  EXPECT(at(list(rumbo_level_cells, level, 0).at(1).centre, 24, 8));
  EXPECT(get(rumbo_walls_tile, walls, get(rumbo_level_add_tiles, level, 0, walls), 12, 1));

  const std::string svg = R"(<svg data-map="a"><rect id="r" width="1" height="1" data-hp="2.5" data-key="gold"/></svg>)";
  loading = get(rumbo_loader_begin, get(rumbo_loader_new), "a.svg", std::vector<uint8_t>(svg.begin(), svg.end()));
  const rumbo::Level drawing = get(rumbo_loading_finish, loading);
  EXPECT(get(rumbo_level_object_number, drawing, 0, "hp") == 2.5 && !find(rumbo_level_object_number, drawing, 0, "key"));
  EXPECT(text(rumbo_level_object_string, drawing, 0, "key") == "gold");
  EXPECT(text(rumbo_level_properties, drawing) == R"({"map":"a"})");
}

int main() {
  for (auto part : {angles, turrets, walls, solids, circles, routes, crowds, stages, shots, aimed_shots, levels}) part();
  return failures != 0;
}
