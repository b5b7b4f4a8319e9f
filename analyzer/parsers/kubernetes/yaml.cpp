#include <algorithm>
#include <set>

#include "analyzer/parsers/kubernetes/blocks.hpp"
#include "analyzer/parsers/kubernetes/documents.hpp"
#include "analyzer/parsers/kubernetes/fields.hpp"
#include "gpugather/text.hpp"

namespace gpugather::kubernetes {
namespace {

// A longer list is parsed item by item, so that memory holds one item's tree at a time.
constexpr std::size_t max_whole_list_lines = 5000;

// The key that an unindented line starts with. Capitals and `error:` begin other output.
std::string_view top_key_of(std::string_view line) {
  if (line.empty() || line[0] < 'a' || line[0] > 'z') return {};
  const std::size_t end = line.find_first_of(": \t=\"");
  if (end == std::string_view::npos || line[end] != ':' || (end + 1 < line.size() && line[end + 1] != ' ')) return {};
  const std::string_view key = line.substr(0, end);
  return key == "error" || key == "warning" ? "" : key;
}

bool is_helm_heading(std::string_view line) {
  return line.starts_with("USER-SUPPLIED VALUES:") || line.starts_with("COMPUTED VALUES:");
}
bool is_document_marker(std::string_view line) { return trim(line) == "---" && line[0] == '-'; }
bool starts_list_item(std::string_view line) { return line.starts_with("- ") || line == "-"; }

bool is_yaml_line(std::string_view line) {
  return indent_of(line) != 0 || line[0] == '#' || starts_list_item(line) || is_document_marker(line) ||
         is_elision(line) || !top_key_of(line).empty();
}

// The rest of a line that a terminal wrapped, as opposed to the heading of other output.
bool is_stray(const Lines& lines, std::size_t index) {
  return lines[index + 1].starts_with("  ") && !is_blank(lines[index + 1]) && !trim(lines[index]).ends_with(':') &&
         !contains("{[", lines[index].substr(0, 1)) && !lines[index].starts_with("Name:");
}

std::string yaml_text_of(const Lines& lines) {
  std::string text;
  // The lines are views of one text.
  if (lines.size() != 0)
    text.reserve(static_cast<std::size_t>(lines.text.back().end() - lines.text.front().begin()) + 1);
  for (const std::string_view line : lines.text) {
    if (is_yaml_line(line) && !is_elision(line)) text += line;
    text += '\n';
  }
  return text;
}

Value parse_lines(const Lines& lines, Listing& listing) {
  Documents parsed = parse_yaml(yaml_text_of(lines), lines.first);
  if (parsed.error) {
    listing.add_damage(std::min(parsed.error->line, lines.number(lines.size() - 1)),
                       "broken YAML: " + parsed.error->message);
  }
  return parsed.documents.empty() ? Value() : std::move(parsed.documents.front());
}

// After an error the rest of a document would be lost, so each top-level key is parsed by itself.
Value parse_key_by_key(const Lines& lines, Listing& listing) {
  Value document = map_at(lines.first);
  for (std::size_t begin = 0, end = 0; begin < lines.size(); begin = end) {
    for (end = begin + 1; end < lines.size() && top_key_of(lines[end]).empty();) ++end;
    Value part = parse_lines(lines.slice(begin, end), listing);
    if (part.is_map()) std::ranges::move(part.children, std::back_inserter(document.children));
  }
  return document;
}

void read_items(const Lines& items, const Value& list, Listing& listing) {
  const auto first =
      std::ranges::find_if(items.text, [](std::string_view line) { return starts_list_item(trim(line)); });
  if (first == items.text.end()) return;
  const std::size_t indent = indent_of(*first);
  const auto starts_item = [&](std::string_view line) {
    return indent_of(line) == indent && starts_list_item(line.substr(indent));
  };
  for (auto begin = static_cast<std::size_t>(first - items.text.begin()), end = begin; begin < items.size();
       begin = end) {
    for (end = begin + 1; end < items.size() && !starts_item(items[end]);) ++end;
    for (Value& item : parse_lines(items.slice(begin, end), listing).children) add_item(list, std::move(item), listing);
  }
}

void read_document(const Lines& lines, Listing& listing) {
  const auto find_line = [&](std::size_t from, auto&& test) {
    while (from < lines.size() && !test(lines[from])) ++from;
    return from;
  };
  const std::size_t items =
      find_line(0, [](std::string_view line) { return line.starts_with("items:") && trim(line) == "items:"; });
  const std::size_t kind = find_line(0, [](std::string_view line) { return line.starts_with("kind:"); });
  const bool has_items = items < lines.size();
  const bool is_bare_list = starts_list_item(lines[0]);
  // kubectl sorts keys, so a list's kind comes after its items.
  if (has_items && kind == lines.size() && lines[0].starts_with("apiVersion:")) {
    listing.add_damage(lines.number(lines.size() - 1), "the list is cut off");
  }
  if (lines.size() <= max_whole_list_lines || (!has_items && !is_bare_list)) {
    Documents parsed = parse_yaml(yaml_text_of(lines), lines.first);
    if (!parsed.error) {
      for (Value& document : parsed.documents) add_document(std::move(document), listing);
      return;
    }
  }
  if (is_bare_list) return read_items(lines, {}, listing);
  if (!has_items) return add_document(parse_key_by_key(lines, listing), listing);
  const std::size_t end = find_line(items + 1, [](std::string_view line) { return !top_key_of(line).empty(); });
  const Value list = kind < lines.size() ? parse_lines(lines.slice(kind, kind + 1), listing) : Value();
  read_items(lines.slice(items + 1, end), list, listing);
}

}  // namespace

Extent measure_yaml(const Lines& lines, const Request& request) {
  const bool is_list = starts_list_item(lines[0]) && !top_key_of(trim(lines[0].substr(1))).empty();
  if (top_key_of(lines[0]).empty() && !is_list && !is_helm_heading(lines[0])) return {};
  std::set<std::string_view> keys{top_key_of(is_list ? trim(lines[0].substr(1)) : lines[0])};
  std::size_t bytes = 0;
  std::size_t end = 1;
  for (; end < lines.size() && (is_yaml_line(lines[end]) || is_stray(lines, end)); ++end) {
    const std::string_view key =
        top_key_of(is_list && lines[end].starts_with("  ") ? lines[end].substr(2) : lines[end]);
    if (key == "apiVersion" || key == "kind" || key == "metadata" || key == "items" || key == "data") keys.insert(key);
    bytes += lines[end].size();
  }
  const bool is_typed = keys.contains("apiVersion") || keys.contains("kind");
  const bool has_body = keys.contains("metadata") || keys.contains("items") || keys.contains("data");
  if ((is_typed && has_body) || is_helm_heading(lines[0])) {
    return {lines[end] == "null" ? end + 1 : end};
  }
  if (bytes > max_fragment_bytes || (end == 1 && request.verb == Verb::unknown) || request.verb == Verb::describe)
    return {end, false};
  Documents parsed = parse_yaml(yaml_text_of(lines.slice(0, end)));
  return {end, std::ranges::any_of(parsed.documents, [&](Value& document) {
            return !document.children.empty() && place_fragment(std::move(document), request);
          })};
}

void read_yaml_items(const Lines& items, Listing& listing) { read_items(items, {}, listing); }

void read_yaml(const Lines& lines, Listing& listing) {
  if (is_helm_heading(lines[0])) {
    const Lines body = lines.from(1);
    Value values = map_at(lines.first);
    add_member(values, "kind", text_at("HelmValues", lines.first));
    const Value spec = parse_key_by_key(body, listing);
    add_member(values, "spec", spec["gpu-operator"].is_map() ? spec["gpu-operator"] : spec);
    return listing.add(std::move(values), Form::object);
  }
  std::size_t begin = 0;
  bool has_version = false;
  for (std::size_t index = 0; index <= lines.size(); ++index) {
    const std::string_view line = lines[index];
    const bool is_version = line.starts_with("apiVersion:");
    // Outputs appended to one file have no marker between them.
    if (index == lines.size() || is_document_marker(line) || (is_version && has_version)) {
      if (index > begin) read_document(lines.slice(begin, index), listing);
      begin = is_version ? index : index + 1;
      has_version = false;
    }
    has_version |= is_version;
    if (!is_yaml_line(line))
      listing.add_damage(lines.number(index), "broken YAML: a line that is not part of it was skipped");
  }
}

}  // namespace gpugather::kubernetes
