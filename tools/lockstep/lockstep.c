// The script of src/main.rs, in C. Run it in this folder.
//
// C leaves the order of a call's arguments open, so each draw is a statement of its own.

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <rumbo.h>

#define NOTHING UINT32_MAX
#define DT (1.0f / 64)
#define ALL RUMBO_ALL_LAYERS
#define ROOM 4096

static uint32_t state = 1, hash = 2166136261u, count;
static RumboWalls *walls;
static RumboPoint line[ROOM];

// Whether there is an answer. An error ends the program.
static int found(RumboStatus status) {
  if (status < RUMBO_OK) {
    fprintf(stderr, "%s\n", rumbo_message());
    exit(EXIT_FAILURE);
  }
  return status == RUMBO_OK;
}

static void check(RumboStatus status) {
  if (!found(status)) abort();
}

static float number(uint32_t bound) {
  state = state * 1664525u + 1013904223u;
  return (float)((state >> 8) % (4 * bound)) / 4;
}

static RumboPoint point(void) {
  const float x = number(256), y = number(256);
  return (RumboPoint){x, y};
}

static RumboPoint velocity(void) {
  const float x = number(128) - 64, y = number(128) - 64;
  return (RumboPoint){x, y};
}

static void word(uint32_t bits) {
  for (int shift = 0; shift < 32; shift += 8) hash = (hash ^ (bits >> shift & 255)) * 16777619u;
}

static void real(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  word(bits);
}

static void pair(RumboPoint value) {
  real(value.x);
  real(value.y);
}

static void points(void) {
  word(count);
  for (uint32_t i = 0; i < count; i++) pair(line[i]);
}

static void angles(void) {
  for (int i = 0; i < 50; i++) {
    const RumboAngle heading = rumbo_angle_from_degrees(number(720));
    const RumboAngle target = rumbo_angle_from_degrees(number(720));
    RumboAngle angle = rumbo_angle_turn_toward(heading, target, rumbo_turn_from_degrees(number(90)));
    word(angle);
    RumboPoint from = point(), to = point(), end;
    check(rumbo_angle_advance(angle, from.x, from.y, 10, &end));
    pair(end);
    word(found(rumbo_angle_between(from.x, from.y, to.x, to.y, &angle)) ? angle : NOTHING);
  }
}

static void aiming(void) {
  for (int i = 0; i < 50; i++) {
    const RumboPoint gun = point(), target = point(), moves = velocity();
    RumboAim aim;
    if (found(rumbo_aim_intercept(gun.x, gun.y, target.x, target.y, moves.x, moves.y, 50, &aim))) {
      word(aim.angle);
      real(aim.time);
      pair(aim.point);
    } else {
      word(NOTHING);
    }
  }
}

static void build_walls(void) {
  const RumboPoint border[] = {{-8, -8}, {264, -8}, {264, 264}, {-8, 264}};
  const RumboPoint rock[] = {{40, 40}, {80, 50}, {50, 90}};
  const uint8_t tiles[] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
  uint32_t id;
  check(rumbo_walls_polygon(border, 4, &walls));
  for (int i = 0; i < 16; i++) {
    const RumboPoint start = point(), span = velocity();
    check(rumbo_walls_add(walls, start.x, start.y, start.x + span.x, start.y + span.y, &id));
  }
  check(rumbo_walls_add_solid(walls, rock, 3, &id));
  check(rumbo_walls_add_tiles(walls, 160, 160, 16, 16, 3, tiles, 9, &id));
  check(rumbo_walls_set_tile(walls, id, 1, 0, 0));

  for (int i = 0; i < 50; i++) {
    RumboPoint from = point(), to = point(), end;
    RumboNearest nearest;
    RumboHit hit;
    float distance;
    check(rumbo_walls_nearest(walls, ALL, from.x, from.y, INFINITY, &nearest));
    word(nearest.wall);
    real(nearest.distance);
    pair(nearest.point);
    if (found(rumbo_walls_cast(walls, ALL, from.x, from.y, to.x, to.y, &hit))) {
      word(hit.wall);
      real(hit.distance);
      pair(hit.normal);
    } else {
      word(NOTHING);
    }
    check(rumbo_walls_slide(walls, ALL, from.x, from.y, to.x, to.y, 3, &end));
    pair(end);
    check(rumbo_walls_signed_distance(walls, ALL, from.x, from.y, &distance));
    real(distance);
  }
}

static void mover(void) {
  RumboMover *mover;
  RumboStep step;
  RumboContact contacts[8];
  check(rumbo_mover_new(128, 0, 4, &mover));
  check(rumbo_mover_set_floors(mover, 0, -1, rumbo_turn_from_degrees(45)));
  for (int i = 0; i < 100; i++) {
    check(rumbo_mover_step(mover, walls, ALL, number(512) - 256, 300, DT, &step));
    pair(step.position);
    pair(step.velocity);
    check(rumbo_mover_contacts(mover, contacts, 8, &count));
    word(count);
  }
  rumbo_mover_free(mover);
}

static void circles(void) {
  static RumboPair pairs[ROOM];
  RumboCircle items[100];
  RumboNeighbour within[100], nearest;
  RumboCircles *circles;
  for (int i = 0; i < 100; i++) {
    items[i].centre = point();
    items[i].radius = number(12);
  }
  check(rumbo_circles_new(&circles));
  check(rumbo_circles_rebuild(circles, items, 100));
  for (int i = 0; i < 20; i++) {
    const RumboPoint at = point();
    check(rumbo_circles_nearest(circles, ALL, RUMBO_NO_ID, at.x, at.y, INFINITY, &nearest));
    word(nearest.index);
    real(nearest.distance);
    check(rumbo_circles_within(circles, ALL, RUMBO_NO_ID, at.x, at.y, 20, within, 100, &count));
    word(count);
    for (uint32_t j = 0; j < count; j++) word(within[j].index);
  }
  check(rumbo_circles_overlaps(circles, ALL, 0, pairs, ROOM, &count));
  word(count);
  for (uint32_t i = 0; i < count; i++) {
    word(pairs[i].first);
    word(pairs[i].second);
  }
  rumbo_circles_free(circles);
}

static void sight(void) {
  for (int i = 0; i < 20; i++) {
    RumboCone cone = {.eye = point(), .range = 150};
    check(rumbo_sector_around(rumbo_angle_from_degrees(number(360)), rumbo_turn_from_degrees(60), &cone.sector));
    const RumboPoint target = point();
    RumboBool seen;
    check(rumbo_cone_sees_circle(&cone, walls, ALL, target.x, target.y, 30, &seen));
    word((uint32_t)seen);
    check(rumbo_cone_outline(&cone, walls, ALL, line, ROOM, &count));
    points();
  }
}

static void routes(void) {
  RumboRouter *router;
  RumboRoute *route;
  check(rumbo_router_new(&router));
  for (int i = 0; i < 20; i++) {
    const RumboPoint from = point(), to = point();
    if (found(rumbo_router_route(router, walls, ALL, from.x, from.y, to.x, to.y, 3, &route))) {
      check(rumbo_route_points(route, line, ROOM, &count));
      points();
      rumbo_route_free(route);
    } else {
      word(NOTHING);
    }
  }
  rumbo_router_free(router);
}

static void stage(void) {
  static RumboEvent events[ROOM];
  static RumboShip ships[ROOM];
  static RumboShot flying[ROOM];
  RumboStage *stage;
  RumboRun *run;
  RumboShots *shots;
  RumboKill kill;
  uint64_t checksum;
  check(rumbo_stage_built_in("patterns", &stage));
  check(rumbo_stage_start(stage, 7, &run));
  check(rumbo_run_shots(run, &shots));
  for (int tick = 0; tick < 600; tick++) {
    const RumboPoint player = point();
    check(rumbo_run_set_player(run, player.x, player.y));
    if (tick == 500) word((uint32_t)found(rumbo_run_kill(run, 0, &kill)));
    check(rumbo_run_tick(run));
    check(rumbo_run_events(run, events, ROOM, &count));
    word(count);
    if (tick % 50 == 49) {
      check(rumbo_run_ships(run, 1, ships, ROOM, &count));
      for (uint32_t i = 0; i < count; i++) {
        word(ships[i].id);
        pair(ships[i].position);
        word(ships[i].heading);
      }
      check(rumbo_shots_all(shots, flying, ROOM, &count));
      word(count);
      for (uint32_t i = 0; i < count; i++) pair(flying[i].position);
    }
  }
  check(rumbo_run_checksum(run, &checksum));
  word((uint32_t)checksum);
  word((uint32_t)(checksum >> 32));
  rumbo_run_free(run);
  rumbo_stage_free(stage);
}

static void level(void) {
  RumboLoader *loader;
  RumboLevel *level;
  RumboWalls *outline;
  RumboNearest nearest;
  RumboObject objects[8];
  check(rumbo_loader_new(&loader));
  check(rumbo_loader_open(loader, "level.tmx", &level));
  check(rumbo_level_walls(level, &outline));
  check(rumbo_walls_count(outline, &count));
  word(count);
  for (int i = 0; i < 20; i++) {
    const RumboPoint at = point();
    check(rumbo_walls_nearest(outline, ALL, at.x, at.y, INFINITY, &nearest));
    pair(nearest.point);
  }
  check(rumbo_level_objects(level, objects, 8, &count));
  for (uint32_t i = 0; i < count; i++) pair(objects[i].position);
  rumbo_walls_free(outline);
  rumbo_level_free(level);
  rumbo_loader_free(loader);
}

static void crowd(void) {
  RumboField *field;
  RumboCrowd *crowd;
  RumboAgent agents[60];
  RumboAgentId id;
  check(rumbo_field_new(2, 8, &field));
  check(rumbo_field_update(field, walls, ALL, &(RumboPoint){128, 128}, 1));
  check(rumbo_crowd_new(&crowd));
  for (int i = 0; i < 60; i++) {
    const RumboPoint at = point();
    check(rumbo_crowd_add(crowd, at.x, at.y, 2, 48, &id));
  }
  for (int i = 0; i < 200; i++) {
    check(rumbo_crowd_follow(crowd, RUMBO_EVERY_AGENT, field, 1));
    check(rumbo_crowd_step(crowd, walls, ALL, DT));
  }
  check(rumbo_crowd_agents(crowd, agents, 60, &count));
  for (uint32_t i = 0; i < count; i++) pair(agents[i].position);
  rumbo_crowd_free(crowd);
  rumbo_field_free(field);
}

static void part(const char *name, void (*calls)(void)) {
  calls();
  printf("%s %08" PRIx32 "\n", name, hash);
}

int main(void) {
  part("angles", angles);
  part("aiming", aiming);
  part("walls", build_walls);
  part("mover", mover);
  part("circles", circles);
  part("sight", sight);
  part("routes", routes);
  part("stage", stage);
  part("level", level);
  part("crowd", crowd);
  rumbo_walls_free(walls);
  return 0;
}
