// Embree, with each wall as an upright quad and every query at z = 0.
#include <embree4/rtcore.h>

#include "peers.h"

// With tall quads, a box's area follows its outline, which is the right cost in 2D.
static const float HEIGHT = 1000;

typedef struct {
  RTCDevice device;
  RTCScene scene;
  Line walls[];
} Level;

Level *embree_new(const Line *walls, size_t count) {
  Level *level = malloc(sizeof(Level) + count * sizeof(Line));
  level->device = rtcNewDevice("threads=1,frequency_level=simd512");
  level->scene = rtcNewScene(level->device);
  RTCGeometry quads = rtcNewGeometry(level->device, RTC_GEOMETRY_TYPE_QUAD);
  float(*corners)[3] = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, 4 * count);
  uint32_t *indices = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, 16, count);
  for (uint32_t i = 0; i < 4 * count; i++) {
    const Line wall = level->walls[i / 4] = walls[i / 4];
    const Point end = (i + 1) & 2 ? wall.to : wall.from;
    corners[i][0] = end.x;
    corners[i][1] = end.y;
    corners[i][2] = i & 2 ? HEIGHT : -HEIGHT;
    indices[i] = i;
  }
  rtcCommitGeometry(quads);
  rtcAttachGeometry(level->scene, quads);
  rtcReleaseGeometry(quads);
  rtcSetSceneBuildQuality(level->scene, RTC_BUILD_QUALITY_HIGH);
  rtcCommitScene(level->scene);
  return level;
}

void embree_free(Level *level) {
  rtcReleaseScene(level->scene);
  rtcReleaseDevice(level->device);
  free(level);
}

void embree_cast(const Level *level, const Line *rays, size_t count, float *shares) {
  for (size_t i = 0; i < count; i++) {
    const Point from = rays[i].from, span = span_of(rays[i]);
    struct RTCRayHit query = {
        .ray = {.org_x = from.x, .org_y = from.y, .dir_x = span.x, .dir_y = span.y, .tfar = 1, .mask = ~0u},
        .hit.geomID = RTC_INVALID_GEOMETRY_ID,
    };
    rtcIntersect1(level->scene, &query, NULL);
    shares[i] = query.ray.tfar;
  }
}

void embree_cast_packets(const Level *level, const Line *rays, size_t count, float *shares) {
  for (size_t first = 0; first < count; first += 16) {
    _Alignas(64) int is_used[16] = {0};
    struct RTCRayHit16 query = {0};
    for (size_t lane = 0; lane < 16 && first + lane < count; lane++) {
      const Point from = rays[first + lane].from, span = span_of(rays[first + lane]);
      is_used[lane] = -1;
      query.ray.org_x[lane] = from.x;
      query.ray.org_y[lane] = from.y;
      query.ray.dir_x[lane] = span.x;
      query.ray.dir_y[lane] = span.y;
      query.ray.tfar[lane] = 1;
      query.ray.mask[lane] = ~0u;
      query.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
    }
    rtcIntersect16(is_used, level->scene, &query, NULL);
    for (size_t lane = 0; lane < 16 && is_used[lane]; lane++) shares[first + lane] = query.ray.tfar[lane];
  }
}

typedef struct {
  const Line *walls;
  Point closest;
} Search;

static bool measure(struct RTCPointQueryFunctionArguments *arguments) {
  Search *search = arguments->userPtr;
  struct RTCPointQuery *query = arguments->query;
  const Line wall = search->walls[arguments->primID];
  const Point span = span_of(wall), to = {query->x - wall.from.x, query->y - wall.from.y};
  const float along = (to.x * span.x + to.y * span.y) / (span.x * span.x + span.y * span.y);
  const float share = along > 0 ? (along < 1 ? along : 1) : 0;
  const Point gap = {share * span.x - to.x, share * span.y - to.y};
  const float squared = gap.x * gap.x + gap.y * gap.y;
  if (squared >= query->radius * query->radius) return false;
  query->radius = sqrtf(squared);
  search->closest = (Point){query->x + gap.x, query->y + gap.y};
  return true;
}

void embree_nearest(const Level *level, const Point *points, size_t count, Point *closest) {
  struct RTCPointQueryContext context;
  rtcInitPointQueryContext(&context);
  for (size_t i = 0; i < count; i++) {
    struct RTCPointQuery query = {.x = points[i].x, .y = points[i].y, .radius = INFINITY};
    Search search = {.walls = level->walls};
    rtcPointQuery(level->scene, &query, &context, measure, &search);
    closest[i] = search.closest;
  }
}
