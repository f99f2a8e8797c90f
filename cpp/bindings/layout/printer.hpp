// Prints C++ records, enums and constants as the exports of a JavaScript module, or as its declarations.
#pragma once

#include <cctype>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "core/vec2.hpp"

namespace gs::layout {

inline bool declarations = false;

// `value` must read as a TypeScript type too, unless `type` is given.
inline void print(const std::string& name, const std::string& value, const std::string& type = {}) {
  if (declarations) {
    std::printf("export declare const %s: %s;\n", name.c_str(), (type.empty() ? value : type).c_str());
  } else {
    std::printf("export const %s = %s;\n", name.c_str(), value.c_str());
  }
}

inline void printNumber(const std::string& name, double value) {
  char text[32];
  std::snprintf(text, sizeof text, "%.17g", value);
  print(name, text, "number");
}

// An offset counts entries of the view that reads the field. Unless those are words the name says so, and a
// field that changes width stops TypeScript from compiling.
template <class Field, size_t kOffset>
void printField(const std::string& name) {
  constexpr size_t kUnit = std::is_same_v<Field, double> ? 8 : sizeof(Field) == 1 ? 1 : 4;
  static_assert(kOffset % kUnit == 0 && sizeof(Field) % kUnit == 0, "No view of the heap reads this field.");
  printNumber(name + (kUnit == 8 ? "_f64" : kUnit == 1 ? "_u8" : ""), kOffset / double{kUnit});
}

template <class Field>
std::string columnOf(const std::string& name, size_t offset) {
  std::string array;
  if constexpr (std::is_same_v<Field, float> || std::is_same_v<Field, Vec2>) {
    array = "Float32Array";
  } else {
    static_assert((std::is_integral_v<Field> || std::is_enum_v<Field>)&&sizeof(Field) <= 4);
    array = (std::is_signed_v<Field> ? "Int" : "Uint") + std::to_string(8 * sizeof(Field)) + "Array";
  }
  return "['" + name + "', " + (declarations ? "typeof " : "") + array + ", " + std::to_string(offset) +
         (std::is_same_v<Field, Vec2> ? ", 2], " : ", 1], ");
}

// Clang ends the signature with "[kValue = gs::Type::kName]", or with a cast if the value has no name.
template <auto kValue>
std::string nameOf() {
  const std::string_view signature = __PRETTY_FUNCTION__;
  if (signature.find("= (") != std::string_view::npos) return {};
  const size_t first = signature.rfind("::k") + 3;
  return std::string(signature.substr(first, signature.size() - 1 - first));
}

// "NoCorners" gives "no-corners".
inline std::string hyphenated(const std::string& name) {
  std::string text;
  for (const char letter : name) {
    if (std::isupper(letter) != 0 && !text.empty()) text += '-';
    text += static_cast<char>(std::tolower(letter));
  }
  return text;
}

// The enum's values must count up from 0.
template <class Enum, size_t... kValues>
void printEnum(const std::string& type, std::index_sequence<kValues...> /*candidates*/) {
  std::string names;
  int value = 0;
  for (const std::string& name : {nameOf<static_cast<Enum>(kValues)>()...}) {
    if (name.empty()) break;
    printNumber(type + '_' += name, value++);
    names += "'" + hyphenated(name) + "', ";
  }
  print(type + "_NAMES", "[" + names + "]", "readonly [" + names + "]");
}

}  // namespace gs::layout

// Applies a macro to each of up to 64 fields.
#define GS_PARENS ()
#define GS_RESCAN4(...) __VA_ARGS__
#define GS_RESCAN3(...) GS_RESCAN4(GS_RESCAN4(GS_RESCAN4(GS_RESCAN4(__VA_ARGS__))))
#define GS_RESCAN2(...) GS_RESCAN3(GS_RESCAN3(GS_RESCAN3(GS_RESCAN3(__VA_ARGS__))))
#define GS_RESCAN(...) GS_RESCAN2(GS_RESCAN2(GS_RESCAN2(GS_RESCAN2(__VA_ARGS__))))
#define GS_EACH_AGAIN() GS_EACH
#define GS_EACH(apply, Type, field, ...) \
  apply(Type, field) __VA_OPT__(GS_EACH_AGAIN GS_PARENS(apply, Type, __VA_ARGS__))

#define GS_FIELD(Type, field) printField<decltype(Type::field), offsetof(Type, field)>(#Type "_" #field);
// NOLINTNEXTLINE(bugprone-macro-parentheses): each is a term of one sum.
#define GS_COLUMN(Type, field) columnOf<decltype(Type::field)>(#field, offsetof(Type, field)) +

// Type_field for each field, and Type_WORDS.
#define RECORD(Type, ...)                         \
  GS_RESCAN(GS_EACH(GS_FIELD, Type, __VA_ARGS__)) \
  static_assert(sizeof(Type) % 4 == 0);           \
  printNumber(#Type "_WORDS", sizeof(Type) / 4.0)

// Type_COLUMNS, which lists [name, array type, byte offset, entries a row], and Type_BYTES.
#define COLUMNS(Type, ...)                                                             \
  print(#Type "_COLUMNS", "[" + GS_RESCAN(GS_EACH(GS_COLUMN, Type, __VA_ARGS__)) "]"); \
  printNumber(#Type "_BYTES", sizeof(Type))

// Type_Name for each kName, and Type_NAMES.
#define ENUM(Type) printEnum<Type>(#Type, std::make_index_sequence<64>())

#define CONSTANT(name, value) printNumber(#name, value)
