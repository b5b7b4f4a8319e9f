#include <re2/re2.h>

#include "analyzer/parsers/kubernetes/blocks.hpp"
#include "analyzer/parsers/kubernetes/documents.hpp"
#include "gpugather/text.hpp"

namespace gpugather::kubernetes {
namespace {

// The lines are views of one text, so a run of them is too.
std::string_view text_of_lines(const Lines& lines) {
  return {lines.text.front().data(), lines.text.back().data() + lines.text.back().size()};
}

std::size_t count_json_lines(const Lines& lines) {
  int depth = 0;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = lines[index];
    // A document that was cut off ends where other text begins.
    if (index > 0 && indent_of(line) == 0 && !contains("{}[]\".", line.substr(0, 1))) return index;
    bool in_string = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
      const char letter = line[at];
      if (letter == '\\') ++at;
      if (letter == '"') in_string = !in_string;
      if (!in_string)
        depth += static_cast<int>(letter == '{' || letter == '[') - static_cast<int>(letter == '}' || letter == ']');
    }
    if (depth <= 0) return index + 1;
  }
  return lines.size();
}

// What grep leaves of a JSON object: some of its members, without the braces.
std::size_t count_loose_members(const Lines& lines) {
  static const RE2 member(R"(\s*"[^"]+": [^{\[].*)");
  std::size_t count = 0;
  while (RE2::FullMatch(lines[count], member)) ++count;
  return count;
}

Value object_of_loose_members(const Lines& lines) {
  Value object{.type = Value::Type::map, .line = lines.first};
  for (std::size_t index = 0; index < lines.size(); ++index) {
    // The parser keeps the member, whether a comma or the end follows it.
    Documents parsed = parse_json("{" + std::string(lines[index]), lines.number(index));
    for (Value& member : parsed.documents.front().children) object.children.push_back(std::move(member));
  }
  return object;
}

}  // namespace

Extent measure_json(const Lines& lines, const Request& request) {
  static const RE2 opening(R"(^(?:\[\s*)?(?:\{\s*(?:"|$)|$))");
  static const RE2 object_start(
      R"re(^\[?\s*\{\s*"(?:apiVersion|kind|metadata|items|selfLink)"(?s:.*)"(?:metadata|[iI]tems|data)"\s*:)re");
  if (const std::size_t members = request.structured ? count_loose_members(lines) : 0; members > 0) {
    return {members, place_fragment(object_of_loose_members(lines.slice(0, members)), request).has_value()};
  }
  if ((!lines[0].starts_with('{') && !lines[0].starts_with('[')) || !RE2::PartialMatch(lines[0], opening)) return {};
  const std::size_t count = count_json_lines(lines);
  const std::string_view text = text_of_lines(lines.slice(0, count));
  const std::string_view head = text.substr(0, 2000);
  // The API server's audit records and gpugather's manifest have a kind too.
  if (contains(head, "\"audit.k8s.io/") || contains(head, "Manifest\"")) return {count, false};
  if (RE2::PartialMatch(head, object_start)) return {count};
  const bool may_be_log_record = count == 1 && lines.size() > 1 && request.verb == Verb::unknown;
  if (may_be_log_record || text.size() > max_fragment_bytes) return {count, false};
  Documents parsed = parse_json(text);
  return {count, !parsed.documents.empty() && place_fragment(std::move(parsed.documents.front()), request)};
}

void read_json_items(std::string_view items, int first_line, Listing& listing) {
  const std::string list = R"({"items":[)" + std::string(items.substr(0, items.rfind(','))) + "]}";
  const Documents parsed = parse_json(
      list, first_line, [&](const Value& holder, Value item) { add_item(holder, std::move(item), listing); });
  if (parsed.error) listing.add_damage(parsed.error->line, parsed.error->message);
}

void read_json(const Lines& lines, Listing& listing) {
  if (trim(lines[0]).starts_with('"')) return add_document(object_of_loose_members(lines), listing);
  bool had_items = false;
  Documents parsed = parse_json(text_of_lines(lines), lines.first, [&](const Value& list, Value item) {
    had_items = true;
    add_item(list, std::move(item), listing);
  });
  if (parsed.error) listing.add_damage(parsed.error->line, parsed.error->message);
  if (had_items) return;
  for (Value& document : parsed.documents) add_document(std::move(document), listing);
}

}  // namespace gpugather::kubernetes
