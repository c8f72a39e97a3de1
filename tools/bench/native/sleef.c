// SLEEF's 3.5 ULP functions, at the machine's widest. A count is a multiple of 16.
#include <immintrin.h>
#include <sleef.h>

#include "peers.h"

#ifdef __AVX512F__
typedef __m512_u Lanes;
#define SIN_COS Sleef_sincosf16_u35avx512f
#define ATAN2 Sleef_atan2f16_u35avx512f
#else
typedef __m256_u Lanes;
#define SIN_COS Sleef_sincosf8_u35avx2
#define ATAN2 Sleef_atan2f8_u35avx2
#endif

void sleef_sin_cos(const Lanes *radians, Lanes *sines, Lanes *cosines, size_t count) {
  for (size_t i = 0; i < count * sizeof(float) / sizeof(Lanes); i++) {
    const __auto_type both = SIN_COS(radians[i]);
    sines[i] = both.x;
    cosines[i] = both.y;
  }
}

void sleef_atan2(const Lanes *xs, const Lanes *ys, Lanes *radians, size_t count) {
  for (size_t i = 0; i < count * sizeof(float) / sizeof(Lanes); i++) radians[i] = ATAN2(ys[i], xs[i]);
}
