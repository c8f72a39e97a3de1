// Every job takes a whole frame's inputs, so that no peer pays for a call from Rust.
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct { float x, y; } Point;
// A wall, a ray or a circle's move.
typedef struct { Point from, to; } Line;

static inline Point span_of(Line line) {
  return (Point){line.to.x - line.from.x, line.to.y - line.from.y};
}
