#include "gpugather/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace gpugather {
namespace {

void append_json_string(std::string& json, std::string_view text) {
  json += '"';
  const auto needs_escape = [](char letter) {
    return letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ';
  };
  while (!text.empty()) {
    const auto plain = static_cast<std::size_t>(std::ranges::find_if(text, needs_escape) - text.begin());
    json += text.substr(0, plain);
    if (plain == text.size()) break;
    const char letter = text[plain];
    if (letter == '"' || letter == '\\' || letter == '\n') {
      (json += '\\') += letter == '\n' ? 'n' : letter;
    } else {
      json += fmt::format("\\u{:04x}", static_cast<int>(letter));
    }
    text.remove_prefix(plain + 1);
  }
  json += '"';
}

void append_json(std::string& json, const Value& value) {
  if (value.type == Value::Type::string) return append_json_string(json, value.text);
  if (!value.is_list() && !value.is_map()) {
    json += value.is_null() ? "null" : value.text;
    return;
  }
  json += value.is_map() ? '{' : '[';
  for (const Value& child : value.children) {
    if (&child != value.children.data()) json += ',';
    if (value.is_map()) {
      append_json_string(json, child.key);
      json += ':';
    }
    append_json(json, child);
  }
  json += value.is_map() ? '}' : ']';
}

}  // namespace

const Value* Value::find(std::string_view member) const {
  if (!is_map()) return nullptr;
  for (const Value& child : children) {
    if (child.key == member) return &child;
  }
  return nullptr;
}

Value* Value::find(std::string_view member) { return const_cast<Value*>(std::as_const(*this).find(member)); }

const Value& Value::operator[](std::string_view member) const {
  static const Value absent;
  const Value* found = find(member);
  return found != nullptr ? *found : absent;
}

std::string to_json(const Value& value) {
  std::string json;
  append_json(json, value);
  return json;
}

std::string json_string(std::string_view text) {
  std::string json;
  append_json_string(json, text);
  return json;
}

std::vector<std::string> texts_of(const Value& list, std::string_view member) {
  std::vector<std::string> texts;
  texts.reserve(list.children.size());
  for (const Value& item : list.children) texts.push_back((member.empty() ? item : item[member]).text);
  return texts;
}

}  // namespace gpugather
