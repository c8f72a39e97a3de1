// A robot turns to face the nearest wall, and then a stage flies for ten seconds.
//
//   c++ -std=c++17 robot.cpp $(pkg-config --cflags --libs rumbo) -o robot

#include <cmath>
#include <iostream>
#include <vector>

#include <rumbo.hpp>

int main() {
  const std::vector<RumboPoint> corners{{0, 0}, {400, 0}, {400, 300}, {0, 300}};
  rumbo::Walls walls = rumbo::get(rumbo_walls_polygon, corners);
  if (auto nearest = rumbo::find(rumbo_walls_nearest, walls, RUMBO_ALL_LAYERS, 120.f, 260.f, INFINITY)) {
    RumboAngle heading = rumbo_angle_from_degrees(350);
    int steps = 0;
    for (; heading != nearest->angle; steps++) {
      heading = rumbo_angle_turn_toward(heading, nearest->angle, rumbo_turn_from_degrees(3));
    }
    std::cout << "Wall " << nearest->wall << " is " << nearest->distance << " away. The robot faces it, at "
              << rumbo_angle_to_degrees(heading) << " degrees, after " << steps << " steps.\n";
  }

  rumbo::Run run = rumbo::get(rumbo_stage_start, rumbo::get(rumbo_stage_built_in, "swoop"), 42u);
  std::vector<RumboShip> ships;
  for (int tick = 0; tick < 600; tick++) {
    rumbo::call(rumbo_run_set_player, run, 112.f, 260.f);
    rumbo::call(rumbo_run_tick, run);
    rumbo::fill(ships, rumbo_run_ships, run, 1.f); // A game would draw these.
  }
  const auto [x, y] = ships.front().position;
  std::cout << "After 600 ticks there are " << ships.size() << " ships, and ship " << ships.front().id
            << " is at (" << std::round(x) << ", " << std::round(y) << ").\n";
}
