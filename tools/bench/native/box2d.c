// Box2D's dynamic tree, fully rebuilt, with its own tests of a segment.
#include <box2d/collision.h>

#include "peers.h"

typedef struct {
  b2DynamicTree tree;
  b2Segment walls[];
} Level;

typedef struct {
  const Level *level;
  b2ShapeCastInput circle;
  float share;
} Cast;

static b2Vec2 vector(Point point) { return (b2Vec2){point.x, point.y}; }

Level *box2d_new(const Line *walls, size_t count) {
  Level *level = malloc(sizeof(Level) + count * sizeof(b2Segment));
  level->tree = b2DynamicTree_Create((int)count);
  for (size_t i = 0; i < count; i++) {
    const b2Vec2 a = vector(walls[i].from), b = vector(walls[i].to);
    level->walls[i] = (b2Segment){a, b};
    b2DynamicTree_CreateProxy(&level->tree, (b2AABB){b2Min(a, b), b2Max(a, b)}, 1, i);
  }
  b2DynamicTree_Rebuild(&level->tree, true);
  return level;
}

void box2d_free(Level *level) {
  b2DynamicTree_Destroy(&level->tree);
  free(level);
}

static float shorten(Cast *cast, b2CastOutput output) {
  if (output.hit) cast->share = output.fraction;
  return cast->share;
}

static float meet_ray(const b2RayCastInput *ray, int, uint64_t wall, void *context) {
  Cast *cast = context;
  return shorten(cast, b2RayCastSegment(&cast->level->walls[wall], ray, false));
}

static float meet_circle(const b2BoxCastInput *, int, uint64_t wall, void *context) {
  Cast *cast = context;
  cast->circle.maxFraction = cast->share;
  return shorten(cast, b2ShapeCastSegment(&cast->level->walls[wall], &cast->circle));
}

void box2d_cast(const Level *level, const Line *rays, size_t count, float *shares) {
  Cast cast = {.level = level};
  for (size_t i = 0; i < count; i++) {
    const b2RayCastInput ray = {vector(rays[i].from), vector(span_of(rays[i])), 1};
    cast.share = 1;
    b2DynamicTree_RayCast(&level->tree, &ray, 1, meet_ray, &cast);
    shares[i] = cast.share;
  }
}

void box2d_sweep(const Level *level, const Line *moves, size_t count, float *shares) {
  const b2Vec2 reach = {RADIUS, RADIUS};
  Cast cast = {.level = level, .circle.proxy = {.count = 1, .radius = RADIUS}};
  for (size_t i = 0; i < count; i++) {
    const b2Vec2 from = vector(moves[i].from), span = vector(span_of(moves[i]));
    const b2BoxCastInput box = {{b2Sub(from, reach), b2Add(from, reach)}, span, 1};
    cast.circle.proxy.points[0] = from;
    cast.circle.translation = span;
    cast.share = 1;
    b2DynamicTree_BoxCast(&level->tree, &box, 1, meet_circle, &cast);
    shares[i] = cast.share;
  }
}
