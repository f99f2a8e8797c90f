// The one SIMD wrapper. Arithmetic and comparison come from the compilers' vector extensions, so the
// native tests run the same kernels as the module. Only what has no operator is spelled out twice.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace gs::simd {

using F32x4 = float __attribute__((vector_size(16)));
using F64x2 = double __attribute__((vector_size(16)));
using I32x4 = int32_t __attribute__((vector_size(16)));
using U32x4 = uint32_t __attribute__((vector_size(16)));
using I64x2 = int64_t __attribute__((vector_size(16)));
using U64x2 = uint64_t __attribute__((vector_size(16)));
using U8x16 = uint8_t __attribute__((vector_size(16)));

// Loads and stores need no alignment.
template <class Vector>
inline Vector load(const void* from) {
  Vector value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class Vector>
inline void store(void* to, Vector value) {
  std::memcpy(to, &value, sizeof value);
}

inline F32x4 splat(float value) { return F32x4{value, value, value, value}; }
inline I32x4 splat(int32_t value) { return I32x4{value, value, value, value}; }

template <int kLane, class Vector>
inline Vector spread(Vector lanes) {
  return __builtin_shufflevector(lanes, lanes, kLane, kLane, kLane, kLane);
}

inline std::array<F32x4, 4> transpose(F32x4 a, F32x4 b, F32x4 c, F32x4 d) {
  const F32x4 lowAB = __builtin_shufflevector(a, b, 0, 4, 1, 5);
  const F32x4 lowCD = __builtin_shufflevector(c, d, 0, 4, 1, 5);
  const F32x4 highAB = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  const F32x4 highCD = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  return {__builtin_shufflevector(lowAB, lowCD, 0, 1, 4, 5),
          __builtin_shufflevector(lowAB, lowCD, 2, 3, 6, 7),
          __builtin_shufflevector(highAB, highCD, 0, 1, 4, 5),
          __builtin_shufflevector(highAB, highCD, 2, 3, 6, 7)};
}

// Bit i is the sign of lane i.
inline uint32_t bitmask(I32x4 lanes) {
#ifdef __wasm_simd128__
  return wasm_i32x4_bitmask(lanes);
#else
  uint32_t bits = 0;
  for (int lane = 0; lane < 4; ++lane) bits |= uint32_t{lanes[lane] < 0} << lane;
  return bits;
#endif
}

inline uint32_t signs(F32x4 lanes) { return bitmask(reinterpret_cast<I32x4>(lanes)); }

inline uint32_t bitmask(I64x2 lanes) {
#ifdef __wasm_simd128__
  return wasm_i64x2_bitmask(reinterpret_cast<v128_t>(lanes));
#else
  return uint32_t{lanes[0] < 0} | uint32_t{lanes[1] < 0} << 1;
#endif
}

// These follow WebAssembly's pmin and pmax, which are one instruction on x86.
inline F32x4 min(F32x4 a, F32x4 b) { return b < a ? b : a; }
inline F32x4 max(F32x4 a, F32x4 b) { return a < b ? b : a; }
inline F64x2 min(F64x2 a, F64x2 b) { return b < a ? b : a; }

// The same for single floats. std::min and std::max become branches in WebAssembly, which a crowd
// mispredicts.
#ifdef __wasm_simd128__
inline float min(float a, float b) { return wasm_f32x4_extract_lane(wasm_f32x4_pmin(splat(a), splat(b)), 0); }
inline float max(float a, float b) { return wasm_f32x4_extract_lane(wasm_f32x4_pmax(splat(a), splat(b)), 0); }
#else
inline float min(float a, float b) { return b < a ? b : a; }
inline float max(float a, float b) { return a < b ? b : a; }
#endif
inline float clamp(float value, float least, float most) { return min(max(value, least), most); }

inline I32x4 max(I32x4 a, I32x4 b) { return a < b ? b : a; }
inline I32x4 abs(I32x4 a) { return a < 0 ? -a : a; }

inline F32x4 abs(F32x4 a) {
#ifdef __wasm_simd128__
  return wasm_f32x4_abs(a);
#else
  return F32x4{std::abs(a[0]), std::abs(a[1]), std::abs(a[2]), std::abs(a[3])};
#endif
}

inline F32x4 sqrt(F32x4 a) {
#ifdef __wasm_simd128__
  return wasm_f32x4_sqrt(a);
#else
  return F32x4{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
#endif
}

// The operator takes the lanes apart where its count has been spread outside a loop.
inline U32x4 shiftedDown(U32x4 a, uint32_t bits) {
#ifdef __wasm_simd128__
  asm volatile("" : "+r"(bits));
#endif
  return a >> bits;
}

// The x and the y of four points that lie side by side.
inline std::array<F32x4, 2> loadPoints(const void* from) {
  const auto low = load<F32x4>(from);
  const auto high = load<F32x4>(static_cast<const char*>(from) + sizeof low);
  return {__builtin_shufflevector(low, high, 0, 2, 4, 6), __builtin_shufflevector(low, high, 1, 3, 5, 7)};
}

// The same for four that lie apart.
template <class Point>
inline std::array<F32x4, 2> gatherPoints(const Point* points, const uint32_t* indices) {
  const auto pair = [&](int lane) {
    return reinterpret_cast<F32x4>(
        U64x2{load<uint64_t>(points + indices[lane]), load<uint64_t>(points + indices[lane + 1])});
  };
  const std::array both{pair(0), pair(2)};
  return loadPoints(both.data());
}

// Rounds toward zero. The lanes must fit.
inline I32x4 truncate(F32x4 a) {
#ifdef __wasm_simd128__
  return wasm_i32x4_trunc_sat_f32x4(a);
#else
  return __builtin_convertvector(a, I32x4);
#endif
}

// For each set of lanes, the byte shuffle that moves them to the front.
alignas(16) inline constexpr auto kCompressions = [] {
  std::array<std::array<uint8_t, 16>, 16> shuffles{};
  for (int lanes = 0; lanes < 16; ++lanes) {
    for (int from = 0, to = 0; from < 16; ++from) {
      if ((lanes >> (from / 4)) & 1) shuffles[lanes][to++] = from;
    }
  }
  return shuffles;
}();

// Moves the lanes whose bits are set to the front, in order.
inline I32x4 compress(I32x4 values, uint32_t lanes) {
#ifdef __wasm_simd128__
  return wasm_i8x16_swizzle(values, load<I32x4>(&kCompressions[lanes]));
#else
  const auto bytes = load<U8x16>(&values);
  U8x16 moved{};
  for (int to = 0; to < 16; ++to) moved[to] = bytes[kCompressions[lanes][to]];
  return load<I32x4>(&moved);
#endif
}

// Adds to each number all that come before it. The count is rounded up to a multiple of four.
inline void accumulate(uint32_t* numbers, size_t count) {
  U32x4 before{};
  for (size_t at = 0; at < count; at += 4) {
    auto sums = load<U32x4>(numbers + at);
    sums += __builtin_shufflevector(U32x4{}, sums, 3, 4, 5, 6);
    sums += __builtin_shufflevector(U32x4{}, sums, 2, 3, 4, 5);
    sums += before;
    store(numbers + at, sums);
    before = spread<3>(sums);
  }
}

template <class Vector>
inline auto largestLane(Vector lanes) {
  lanes = max(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1));
  return max(lanes, __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2))[0];
}

}  // namespace gs::simd
