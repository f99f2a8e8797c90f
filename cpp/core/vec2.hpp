#pragma once

#include <cmath>

namespace gs {

// These take references: a copy is one 64-bit load, which stalls if x and y were just stored apart.
struct Vec2 {
  float x = 0;
  float y = 0;

  friend Vec2 operator+(const Vec2& a, const Vec2& b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec2 operator-(const Vec2& a, const Vec2& b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec2 operator*(const Vec2& a, float scale) { return {a.x * scale, a.y * scale}; }
  friend bool operator==(const Vec2& a, const Vec2& b) { return a.x == b.x && a.y == b.y; }
  Vec2& operator+=(const Vec2& other) { return *this = *this + other; }
};

inline float dot(const Vec2& a, const Vec2& b) { return a.x * b.x + a.y * b.y; }
inline float cross(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }
inline float lengthSquared(const Vec2& a) { return dot(a, a); }
inline float length(const Vec2& a) { return std::sqrt(dot(a, a)); }

// For any vector but zero. Doubles keep the squares of the largest and smallest floats in range.
inline Vec2 normalized(const Vec2& a) {
  const double scale = 1 / std::sqrt(double{a.x} * a.x + double{a.y} * a.y);
  return {static_cast<float>(a.x * scale), static_cast<float>(a.y * scale)};
}

// A direction, turned by the angle that has this cosine and sine.
inline Vec2 rotated(const Vec2& a, const Vec2& by) {
  return normalized({a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x});
}

}  // namespace gs
