#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <map>
#include <memory>

#include "base/yaml_readers.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace yaml {
namespace {

bool is_json_number(std::string_view text) {
  const auto is_digits = [](std::string_view part) {
    return !part.empty() && std::ranges::all_of(part, [](char letter) { return letter >= '0' && letter <= '9'; });
  };
  if (text.starts_with('-')) text.remove_prefix(1);
  if (!is_digits(text.substr(0, 1))) return false;
  const auto point = text.find('.');
  const std::string_view whole = text.substr(0, point);
  return is_digits(whole) && (whole.size() == 1 || whole[0] != '0') &&
         (point == std::string_view::npos || is_digits(text.substr(point + 1)));
}

Value yaml_scalar(const yaml_event_t& event) {
  Value scalar{.type = Value::Type::string,
               .text = {reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length}};
  if (event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE) resolve_plain(scalar);
  return scalar;
}

struct ValueExtent {
  std::size_t bytes = 0;
  std::size_t depth = 0;
};

ValueExtent extent_of(const Value& value) {
  ValueExtent extent{.bytes = sizeof(Value) + value.key.size() + value.text.size(), .depth = 1};
  for (const Value& child : value.children) {
    const ValueExtent inner = extent_of(child);
    extent = {.bytes = extent.bytes + inner.bytes, .depth = std::max(extent.depth, inner.depth + 1)};
  }
  return extent;
}

class YamlTreeBuilder {
 public:
  explicit YamlTreeBuilder(int first_line) : first_line_(first_line) {}

  void take(const yaml_event_t& event) {
    mark_ = event.start_mark;
    switch (event.type) {
      case YAML_SCALAR_EVENT:
        return complete(placed(yaml_scalar(event)), anchor_name(event.data.scalar.anchor));
      case YAML_SEQUENCE_START_EVENT:
        return open(Value::Type::list, event.data.sequence_start.anchor);
      case YAML_MAPPING_START_EVENT:
        return open(Value::Type::map, event.data.mapping_start.anchor);
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT:
        return close();
      case YAML_ALIAS_EVENT:
        return expand(anchor_name(event.data.alias.anchor));
      default:
        return;
    }
  }

  void stop(const yaml_mark_t& mark, std::string message) {
    result_.error = {first_line_ + static_cast<int>(mark.line), static_cast<int>(mark.column) + 1, std::move(message)};
  }

  [[nodiscard]] bool stopped() const { return result_.error.has_value(); }

  [[nodiscard]] bool has_anchors() const { return alias_bytes_ != 0; }
  [[nodiscard]] std::size_t last_line_index() const { return mark_.line; }

  Documents finish() {
    while (!open_.empty()) close();
    return std::move(result_);
  }

 private:
  struct Collection {
    Value value;
    std::string anchor;
    std::optional<Value> pending_key;
  };

  static std::string anchor_name(const yaml_char_t* anchor) {
    return anchor == nullptr ? "" : reinterpret_cast<const char*>(anchor);
  }

  [[nodiscard]] Value placed(Value value) const {
    value.line = first_line_ + static_cast<int>(mark_.line);
    value.column = static_cast<int>(mark_.column) + 1;
    return value;
  }

  void open(Value::Type type, const yaml_char_t* anchor) {
    if (open_.size() >= max_document_depth) return stop(mark_, fmt::format("nested over {} deep", max_document_depth));
    open_.push_back({.value = placed({.type = type}), .anchor = anchor_name(anchor)});
  }

  void close() {
    Collection closed = std::move(open_.back());
    open_.pop_back();
    complete(std::move(closed.value), closed.anchor);
  }

  bool may_copy(const Value& value) {
    const ValueExtent extent = extent_of(value);
    alias_bytes_ += extent.bytes;
    if (alias_bytes_ <= max_alias_bytes && open_.size() + extent.depth <= max_document_depth) return true;
    stop(mark_, fmt::format("aliases expand to over {} MiB or {} levels", max_alias_bytes >> 20, max_document_depth));
    return false;
  }

  void expand(const std::string& anchor) {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) return stop(mark_, "alias of an unknown anchor");
    if (may_copy(found->second)) complete(placed(found->second), "");
  }

  void complete(Value value, const std::string& anchor) {
    if (!anchor.empty() && !stopped() && may_copy(value)) anchors_[anchor] = value;
    if (open_.empty()) return result_.documents.push_back(std::move(value));
    Collection& parent = open_.back();
    if (parent.value.is_map()) {
      if (!parent.pending_key) {
        parent.pending_key = std::move(value);
        return;
      }
      value.key = std::move(parent.pending_key->text);
      value.line = parent.pending_key->line;
      value.column = parent.pending_key->column;
      parent.pending_key.reset();
    }
    parent.value.children.push_back(std::move(value));
  }

  int first_line_;
  yaml_mark_t mark_{};
  std::vector<Collection> open_;
  std::map<std::string, Value> anchors_;
  std::size_t alias_bytes_ = 0;
  Documents result_;
};

void feed_events(std::string_view text, YamlTreeBuilder& builder) {
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  const std::unique_ptr<yaml_parser_t, decltype(&yaml_parser_delete)> owner(&parser, yaml_parser_delete);
  yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()), text.size());
  for (bool ended = false; !ended && !builder.stopped();) {
    yaml_event_t event;
    if (yaml_parser_parse(&parser, &event) == 0) {
      builder.stop(parser.problem_mark, parser.problem != nullptr ? parser.problem : "out of memory");
      break;
    }
    ended = event.type == YAML_STREAM_END_EVENT;
    builder.take(event);
    yaml_event_delete(&event);
  }
}

}  // namespace

void resolve_plain(Value& scalar) {
  const std::string_view text = scalar.text;
  const bool is_true = text == "true" || text == "True" || text == "TRUE";
  if (text.empty() || text == "null" || text == "~") {
    scalar.type = Value::Type::null;
    scalar.text.clear();
  } else if (is_true || text == "false" || text == "False" || text == "FALSE") {
    scalar.type = Value::Type::boolean;
    scalar.text = is_true ? "true" : "false";
  } else {
    scalar.type = is_json_number(text) ? Value::Type::number : Value::Type::string;
  }
}

Documents read_any(std::string_view text, int first_line) {
  YamlTreeBuilder builder(first_line);
  if (!text.empty()) feed_events(text, builder);
  return builder.finish();
}

std::optional<Value> read_entry(std::string_view text, int first_line) {
  YamlTreeBuilder builder(first_line);
  feed_events(text, builder);
  // libyaml knows other line ends than LF, and counts an unfinished line too.
  const bool has_same_lines = builder.last_line_index() == count_newlines(text) + (text.ends_with('\n') ? 0 : 1);
  Documents parsed = builder.finish();
  if (parsed.error || parsed.documents.size() != 1 || builder.has_anchors() || !has_same_lines) return std::nullopt;
  if (extent_of(parsed.documents.front()).depth + max_block_depth >= max_document_depth) return std::nullopt;
  return std::move(parsed.documents.front());
}

}  // namespace yaml

Documents parse_yaml(std::string_view text, int first_line) {
  std::optional<Documents> blocks = yaml::read_blocks(text, first_line);
  return blocks ? std::move(*blocks) : yaml::read_any(text, first_line);
}

}  // namespace gpugather
