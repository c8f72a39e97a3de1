// Plays a BulletML file with libbulletml, in the field of a converted stage.
//
//   runner FILE RANK FRAMES RAND    prints frame,x,y,degrees,speed for each shot as it is fired
//   runner FILE RANK FRAMES time    prints the shots fired, and then the nanoseconds for all frames
//                                   with a sine and cosine for each move, and with velocities kept
//
// RAND is the value of every $rand. Angles and speeds are printed as rumbo has them.

#include <bulletml/bulletmlparser.h>

#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

constexpr double WIDTH = 480, HEIGHT = 640, MARGIN = HEIGHT / 18, RADIANS = M_PI / 180;
constexpr size_t MOST_SHOTS = 10000;

struct Runner;

struct Bullet {
  double x, y, direction, speed, drift_x = 0, drift_y = 0, dx = 0, dy = 0;
  bool has_changed = true, has_vanished = false;
  std::unique_ptr<Runner> runner;
};

struct Field {
  double rank, rand;
  bool prints, keeps_velocity;
  int frame = 0;
  long fired = 0;
  // The first is the gun.
  std::vector<Bullet> bullets, fresh;
  Bullet *current = nullptr;

  void fire(BulletMLState *state, double direction, double speed);
  void tick();
};

struct Runner : BulletMLRunner {
  Field &field;

  template <class Source> Runner(Source source, Field &field) : BulletMLRunner(source), field(field) {}
  Bullet &own() { return *field.current; }
  Bullet &changed() { own().has_changed = true; return own(); }

  double getBulletDirection() override { return own().direction - 360 * std::floor(own().direction / 360); }
  double getAimDirection() override { return std::atan2(WIDTH / 2 - own().x, own().y - HEIGHT * 0.9) / RADIANS; }
  double getBulletSpeed() override { return own().speed; }
  double getBulletSpeedX() override { return own().drift_x; }
  double getBulletSpeedY() override { return own().drift_y; }
  double getDefaultSpeed() override { return 1; }
  double getRank() override { return field.rank; }
  double getRand() override { return field.prints ? field.rand : BulletMLRunner::getRand(); }
  int getTurn() override { return field.frame; }
  void createSimpleBullet(double direction, double speed) override { field.fire(nullptr, direction, speed); }
  void createBullet(BulletMLState *state, double direction, double speed) override { field.fire(state, direction, speed); }
  void doVanish() override { own().has_vanished = true; }
  void doChangeDirection(double direction) override { changed().direction = direction; }
  void doChangeSpeed(double speed) override { changed().speed = speed; }
  void doAccelX(double speed) override { changed().drift_x = speed; }
  void doAccelY(double speed) override { changed().drift_y = speed; }
};

void Field::fire(BulletMLState *state, double direction, double speed) {
  std::unique_ptr<Runner> runner(state ? new Runner(state, *this) : nullptr);
  if (bullets.size() + fresh.size() > MOST_SHOTS) return;
  fresh.push_back({current->x, current->y, direction, speed});
  fresh.back().runner = std::move(runner);
  fired++;
  if (prints) std::printf("%d,%.6f,%.6f,%.6f,%.6f\n", frame, current->x, current->y, direction - 90, speed * 60);
}

// A bullet first runs and moves in the frame after the one that fires it.
void Field::tick() {
  frame++;
  size_t kept = 0;
  for (Bullet &bullet : bullets) {
    current = &bullet;
    if (bullet.runner) bullet.runner->run();
    if (bullet.has_changed || !keeps_velocity) {
      bullet.dx = std::sin(bullet.direction * RADIANS) * bullet.speed + bullet.drift_x;
      bullet.dy = -std::cos(bullet.direction * RADIANS) * bullet.speed + bullet.drift_y;
      bullet.has_changed = false;
    }
    bool is_leaving = (bullet.x < -MARGIN && bullet.dx <= 1e-9) || (bullet.x > WIDTH + MARGIN && bullet.dx >= -1e-9) ||
                      (bullet.y < -MARGIN && bullet.dy <= 1e-9) || (bullet.y > HEIGHT + MARGIN && bullet.dy >= -1e-9);
    bullet.x += bullet.dx;
    bullet.y += bullet.dy;
    if (kept == 0 && bullet.has_vanished) bullet.runner.reset();
    if (kept > 0 && (is_leaving || bullet.has_vanished)) continue;
    if (&bullets[kept] != &bullet) bullets[kept] = std::move(bullet);
    kept++;
  }
  bullets.resize(kept);
  std::move(fresh.begin(), fresh.end(), std::back_inserter(bullets));
  fresh.clear();
}

// Gives the nanoseconds that it took.
double play(BulletMLParser &parser, Field &field, int frames) {
  field.bullets.push_back({WIDTH / 2, HEIGHT / 4, 180, 0});
  field.bullets[0].runner.reset(new Runner(&parser, field));
  auto start = std::chrono::steady_clock::now();
  while (field.frame < frames) field.tick();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

int main(int count, char **arguments) {
  if (count != 5) return std::fputs("usage: runner FILE RANK FRAMES RAND|time\n", stderr), 2;
  BulletMLParserTinyXML parser(arguments[1]);
  parser.build();
  double rank = std::atof(arguments[2]);
  int frames = std::atoi(arguments[3]);
  if (std::string(arguments[4]) != "time") {
    Field field{rank, std::atof(arguments[4]), true, true};
    play(parser, field, frames);
    return 0;
  }
  for (bool keeps_velocity : {false, true}) {
    std::vector<double> times;
    for (int round = 0; round < 3; round++) {
      Field field{rank, 0, false, keeps_velocity};
      times.push_back(play(parser, field, frames));
      if (round == 0 && !keeps_velocity) std::printf("%ld", field.fired);
    }
    std::printf(" %.0f", *std::min_element(times.begin(), times.end()));
  }
  std::puts("");
}
