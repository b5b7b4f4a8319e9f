#pragma once

#include <span>
#include <string_view>

#include "analyzer/parsers/kubernetes/command.hpp"
#include "gpugather/text.hpp"

// One piece can hold several outputs with no prompt between them, so it is read as a run of blocks.
namespace gpugather::kubernetes {

class Listing;

// Lines of a piece, less the indentation that all of them share.
struct Lines {
  std::span<const std::string_view> text;
  int first = 1;  // the number of the first

  [[nodiscard]] std::size_t size() const { return text.size(); }
  // Empty past the end.
  std::string_view operator[](std::size_t index) const { return index < text.size() ? text[index] : ""; }
  [[nodiscard]] int number(std::size_t index) const { return first + static_cast<int>(index); }
  [[nodiscard]] Lines from(std::size_t index) const { return {text.subspan(index), number(index)}; }
  [[nodiscard]] Lines slice(std::size_t begin, std::size_t end) const {
    return {text.subspan(begin, end - begin), number(begin)};
  }
};

// npos for a blank line.
inline std::size_t indent_of(std::string_view line) {
  std::size_t indent = 0;
  while (indent < line.size() && (line[indent] == ' ' || line[indent] == '\t')) ++indent;
  return indent < line.size() ? indent : std::string_view::npos;
}
inline bool is_blank(std::string_view line) { return indent_of(line) == std::string_view::npos; }

// People mark what they left out, and grep marks the gaps between its matches.
inline bool is_elision(std::string_view line) {
  const std::string_view text = trim(line);
  return text == "..." || text == "...." || text == "[...]" || text == "…" || text == "<snip>" || line == "--";
}

// How many lines a format's syntax spans from here, and whether they turned out to be about Kubernetes.
struct Extent {
  std::size_t lines = 0;
  bool ours = true;
};

Extent measure_yaml(const Lines& lines, const Request& request);
void read_yaml(const Lines& lines, Listing& listing);
// Whole items from the middle of a list.
void read_yaml_items(const Lines& items, Listing& listing);

Extent measure_json(const Lines& lines, const Request& request);
void read_json(const Lines& lines, Listing& listing);
// Whole items from the middle of a list, each with its comma.
void read_json_items(std::string_view items, int first_line, Listing& listing);

Extent measure_describe(const Lines& lines, const Request& request);
void read_describe(const Lines& lines, Listing& listing);

Extent measure_table(const Lines& lines, const Request& request);
void read_table(const Lines& lines, Listing& listing);

Extent measure_node_labels(const Lines& lines, const Request& request);
void read_node_labels(const Lines& lines, Listing& listing);

// A one-line answer to `get`: nothing found, an error, or the value that jsonpath picked.
Extent measure_reply(const Lines& lines, const Request& request);
void read_reply(const Lines& lines, Listing& listing);

}  // namespace gpugather::kubernetes
