#include <algorithm>
#include <array>
#include <string>

#include "base/yaml_readers.hpp"
#include "gpugather/text.hpp"

namespace gpugather::yaml {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
// libyaml refuses a key of over 1,024 characters.
constexpr std::size_t max_key_bytes = 1000;

constexpr bool is_printable_ascii(char letter) { return letter >= ' ' && letter <= '~'; }

// Where a scalar without quotes stops being one: at a colon before a blank, or the end. `nowhere` if it is not simple.
std::size_t end_of_plain(std::string_view text) {
  enum class Role : std::uint8_t { ordinary, not_first, special };
  static constexpr auto roles = [] {
    std::array<Role, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
      if (!is_printable_ascii(static_cast<char>(byte)) || byte == ':' || byte == '#') table.at(byte) = Role::special;
    }
    for (const char sign : std::string_view(" ?,[]{}&*!|>'\"%@`"))
      table.at(static_cast<std::size_t>(sign)) = Role::not_first;
    return table;
  }();
  const auto role_at = [&](std::size_t at) { return roles[static_cast<unsigned char>(text[at])]; };
  if (text.empty() || role_at(0) != Role::ordinary || text == "-" || text.starts_with("- ")) return nowhere;
  std::size_t at = 1;
  for (; at < text.size(); ++at) {
    if (role_at(at) != Role::special) [[likely]] {
      continue;
    }
    if (text[at] != ':') return nowhere;
    if (at + 1 == text.size() || text[at + 1] == ' ') break;
  }
  return text[at - 1] == ' ' ? nowhere : at;
}

bool read_simple_value(std::string_view text, Value& value) {
  if (text == "{}" || text == "[]") {
    value.type = text == "{}" ? Value::Type::map : Value::Type::list;
    return true;
  }
  if (text.size() >= 2 && (text.front() == '"' || text.front() == '\'') && text.back() == text.front()) {
    const std::string_view inside = text.substr(1, text.size() - 2);
    const auto is_itself = [&](char letter) {
      return is_printable_ascii(letter) && letter != text.front() && (letter != '\\' || text.front() == '\'');
    };
    value.type = Value::Type::string;
    value.text = inside;
    return std::ranges::all_of(inside, is_itself);
  }
  if (end_of_plain(text) != text.size()) return false;
  value.text = text;
  resolve_plain(value);
  return true;
}

bool starts_item(std::string_view content) { return content.starts_with("- ") || content == "-"; }

class BlockReader {
 public:
  BlockReader(std::string_view text, int first_line) : text_(text), line_{.number = first_line - 1} { advance(); }

  std::optional<Documents> read() {
    Documents result;
    while (skip_comments() && !at_end()) {
      if (line_.content == "---" && line_.indent == 0) advance();
      if (!skip_comments() || at_end() || !read_collection(result.documents.emplace_back(), 0)) return std::nullopt;
      if (!at_end() && (line_.content != "---" || line_.indent != 0)) return std::nullopt;
    }
    return at_end() ? std::optional(std::move(result)) : std::nullopt;
  }

 private:
  struct Line {
    std::size_t start = 0;
    std::size_t next = 0;
    int number = 0;
    std::size_t indent = 0;    // an item's dash counts once it has been read
    std::string_view content;  // empty only at the end
  };

  [[nodiscard]] bool at_end() const { return line_.content.empty(); }
  [[nodiscard]] bool is_deeper_than(std::size_t indent) const { return !at_end() && line_.indent > indent; }
  [[nodiscard]] bool at_document_marker() const {
    return line_.indent == 0 && (line_.content.starts_with("---") || line_.content.starts_with("..."));
  }

  // To the next line that is not blank.
  void advance() {
    for (line_.content = {}; line_.content.empty();) {
      line_.start = line_.next;
      if (line_.start == text_.size()) return;
      const std::size_t end = std::min(text_.find('\n', line_.start), text_.size());
      std::size_t at = line_.start;
      while (at < end && text_[at] == ' ') ++at;
      line_.indent = at - line_.start;
      line_.content = text_.substr(at, end - at);
      line_.next = std::min(end + 1, text_.size());
      ++line_.number;
    }
  }

  bool skip_comments() {
    for (; line_.content.starts_with('#'); advance()) {
      if (!std::ranges::all_of(line_.content, is_printable_ascii)) return false;
    }
    return true;
  }

  static void place_at(const Line& line, Value& value) {
    value.line = line.number;
    value.column = static_cast<int>(line.indent) + 1;
  }

  bool read_collection(Value& value, std::size_t depth) {
    constexpr std::size_t usual_members = 4;
    if (depth >= max_block_depth || at_document_marker()) return false;
    const std::size_t indent = line_.indent;
    value.type = starts_item(line_.content) ? Value::Type::list : Value::Type::map;
    place_at(line_, value);
    value.children.reserve(usual_members);
    while (!at_end() && line_.indent == indent && starts_item(line_.content) == value.is_list() &&
           !at_document_marker()) {
      Value& child = value.children.emplace_back();
      if (!(value.is_list() ? read_item(child, depth) : read_member(child, depth)) || !skip_comments()) return false;
    }
    return !is_deeper_than(indent);
  }

  bool read_member(Value& member, std::size_t depth) {
    const Line first = line_;
    const std::size_t colon = end_of_plain(first.content);
    if (colon >= std::min(first.content.size(), max_key_bytes)) return false;
    advance();
    if (colon + 1 == first.content.size()) {
      if (!skip_comments()) return false;
      const bool has_list = !at_end() && line_.indent == first.indent && starts_item(line_.content);
      if ((has_list || is_deeper_than(first.indent)) && !read_collection(member, depth + 1)) return false;
    } else if (is_deeper_than(first.indent) || !read_simple_value(first.content.substr(colon + 2), member)) {
      return ask_libyaml(first, member);
    }
    // Keys are resolved like values, so `True` is `true`, and `null` is no key at all.
    Value key{.text = std::string(first.content.substr(0, colon))};
    resolve_plain(key);
    member.key = std::move(key.text);
    place_at(first, member);
    return true;
  }

  bool read_item(Value& item, std::size_t depth) {
    const Line first = line_;
    if (first.content.size() < 3 || first.content[2] == ' ') return false;
    line_.content.remove_prefix(2);
    line_.indent += 2;
    if (end_of_plain(line_.content) < line_.content.size()) return read_collection(item, depth + 1);
    place_at(line_, item);
    advance();
    return (!is_deeper_than(first.indent) && read_simple_value(first.content.substr(2), item)) ||
           ask_libyaml(first, item);
  }

  // The entry is `first` and the deeper lines after it.
  bool ask_libyaml(const Line& first, Value& child) {
    while (is_deeper_than(first.indent)) advance();
    const std::size_t start = first.start + first.indent;
    const std::string entry = std::string(first.indent, ' ').append(text_.substr(start, line_.start - start));
    std::optional<Value> parent = read_entry(entry, first.number);
    if (!parent || parent->children.size() != 1) return false;
    child = std::move(parent->children.front());
    // After a tag or an anchor, the value may be a list that is not indented.
    return !child.is_null();
  }

  std::string_view text_;
  Line line_;
};

}  // namespace

std::optional<Documents> read_blocks(std::string_view text, int first_line) {
  return BlockReader(text, first_line).read();
}

}  // namespace gpugather::yaml
