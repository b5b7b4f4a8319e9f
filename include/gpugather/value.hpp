#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpugather {

// A YAML or JSON value that knows where it was written. Maps keep their order.
struct Value {
  enum class Type : std::uint8_t { null, boolean, number, string, list, map };

  Type type = Type::null;
  int line = 0;  // from 1; for a member of a map, the line of its key
  int column = 0;
  std::string key;   // set on the members of a map
  std::string text;  // of a scalar; a boolean is "true" or "false"
  std::vector<Value> children;

  [[nodiscard]] bool is_null() const { return type == Type::null; }
  [[nodiscard]] bool is_list() const { return type == Type::list; }
  [[nodiscard]] bool is_map() const { return type == Type::map; }
  [[nodiscard]] bool is_true() const { return type == Type::boolean && text == "true"; }

  [[nodiscard]] const Value* find(std::string_view member) const;
  [[nodiscard]] Value* find(std::string_view member);
  // A null value where the member is absent, so that look-ups chain.
  [[nodiscard]] const Value& operator[](std::string_view member) const;
};

struct SyntaxError {
  int line = 0;
  int column = 0;
  std::string message;
};

// After an error, the last document holds what was read up to it.
struct Documents {
  std::vector<Value> documents;
  std::optional<SyntaxError> error;
};

inline constexpr std::size_t max_document_depth = 200;
inline constexpr std::size_t max_alias_bytes = std::size_t{16} << 20;

// `text` must be UTF-8 without control characters. Its first line gets the number `first_line`.
Documents parse_yaml(std::string_view text, int first_line = 1);

// Given each element of a document's `items`, and the members of the document that came before them.
using ItemReader = std::function<void(const Value& list, Value item)>;

// Reads every document of `text`. With `read_item`, the elements of `items` go there and are not kept.
Documents parse_json(std::string_view text, int first_line = 1, const ItemReader& read_item = {});

// On one line.
std::string to_json(const Value& value);
std::string json_string(std::string_view text);

// Of a list's items, or of this member of each.
std::vector<std::string> texts_of(const Value& list, std::string_view member = "");

}  // namespace gpugather
