// A robot turns to face the nearest wall, and then a stage flies for ten seconds.
//
//   cc robot.c $(pkg-config --cflags --libs rumbo) -o robot

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <rumbo.h>

static void check(RumboStatus status) {
  if (status != RUMBO_OK) {
    fprintf(stderr, "status %d: %s\n", (int)status, rumbo_message());
    exit(EXIT_FAILURE);
  }
}

static void face_the_nearest_wall(void) {
  const RumboPoint corners[] = {{0, 0}, {400, 0}, {400, 300}, {0, 300}};
  RumboWalls *walls;
  RumboNearest nearest;
  check(rumbo_walls_polygon(corners, 4, &walls));
  check(rumbo_walls_nearest(walls, RUMBO_ALL_LAYERS, 120, 260, INFINITY, &nearest));
  rumbo_walls_free(walls);

  // Turning lands exactly, so arrival needs no epsilon.
  RumboAngle heading = rumbo_angle_from_degrees(350);
  int steps = 0;
  for (; heading != nearest.angle; steps++) {
    heading = rumbo_angle_turn_toward(heading, nearest.angle, rumbo_turn_from_degrees(3));
  }
  printf("Wall %" PRIu32 " is %.0f away. The robot faces it, at %.0f degrees, after %d steps.\n",
         nearest.wall, nearest.distance, rumbo_angle_to_degrees(heading), steps);
}

static void fly_a_stage(void) {
  RumboStage *stage;
  RumboRun *run;
  check(rumbo_stage_built_in("swoop", &stage));
  check(rumbo_stage_start(stage, 42, &run));
  rumbo_stage_free(stage);

  RumboShip ships[64];
  uint32_t count = 0;
  for (int tick = 0; tick < 600; tick++) {
    check(rumbo_run_set_player(run, 112, 260));
    check(rumbo_run_tick(run));
    check(rumbo_run_ships(run, 1, ships, 64, &count)); // A game would draw these.
  }
  printf("After 600 ticks there are %" PRIu32 " ships, and ship %" PRIu32 " is at (%.0f, %.0f).\n",
         count, ships[0].id, ships[0].position.x, ships[0].position.y);
  rumbo_run_free(run);
}

int main(void) {
  face_the_nearest_wall();
  fly_a_stage();
  return 0;
}
