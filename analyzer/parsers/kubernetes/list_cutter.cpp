#include "analyzer/parsers/kubernetes/list_cutter.hpp"

#include <re2/re2.h>

#include <string>
#include <utility>

#include "analyzer/parsers/kubernetes/blocks.hpp"

namespace gpugather::kubernetes {

std::optional<ListCutter> ListCutter::for_start(std::string_view text) {
  static const RE2 yaml_header(R"(^((?:\n|---\n)*(?:(?:apiVersion|kind): \S+\n)+items:\n)( *)- )");
  static const RE2 json_header(R"(^(\n*\{\n(?: +"\w+": (?:"[^"\n]*"|\{[^{}]*\}),\n)* +"items": \[\n)( +)\{\n( +))");
  constexpr std::size_t max_header_bytes = 1024;
  const std::string_view start = text.substr(0, max_header_bytes);
  std::string header;
  std::string item_indent;
  std::string member_indent;
  ListCutter cutter;
  cutter.is_json_ = RE2::PartialMatch(start, json_header, &header, &item_indent, &member_indent);
  if (!cutter.is_json_ && !RE2::PartialMatch(start, yaml_header, &header, &item_indent)) return std::nullopt;
  const std::string kind_line = '\n' + (cutter.is_json_ ? member_indent + "\"kind\": " : item_indent + "  kind: ");
  if (!contains(text, kind_line)) return std::nullopt;
  cutter.header_bytes_ = header.size();
  cutter.indent_ = item_indent.size();
  return cutter;
}

bool ListCutter::starts_item(std::string_view items, std::size_t at) const {
  const std::string_view line = items.substr(at + indent_);
  return is_json_ ? line.starts_with("{\n") && items.substr(0, at).ends_with("},\n") : line.starts_with("- ");
}

std::size_t ListCutter::cut(std::string_view items, std::size_t least) {
  while (!has_ended_) {
    const std::size_t end = items.find('\n', searched_);
    if (end == std::string_view::npos) break;
    const std::size_t at = std::exchange(searched_, end + 1);
    const std::size_t indent = indent_of(items.substr(at, end - at));
    if (indent > indent_) continue;
    const bool is_start = indent == indent_ && starts_item(items, at);
    if (is_start && at >= least) {
      searched_ = 0;
      return at;
    }
    const bool is_brace = is_json_ && indent == indent_ && (items[at + indent] == '{' || items[at + indent] == '}');
    has_ended_ = !is_start && !is_brace;
  }
  return 0;
}

}  // namespace gpugather::kubernetes
