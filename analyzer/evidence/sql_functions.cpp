#include "analyzer/evidence/sql_functions.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <stdexcept>

#include "gpugather/text.hpp"
#include "gpugather/version_order.hpp"

namespace gpugather {
namespace {

bool is_sql_null(const SqlValue& value) { return std::holds_alternative<std::monostate>(value); }

const RE2& cached_pattern(const SqlValue& pattern) {
  // Patterns can come from the evidence, so the cache is bounded.
  constexpr std::size_t max_cached = 2000;
  thread_local std::map<std::string, RE2> patterns;
  if (patterns.size() > max_cached) patterns.clear();
  const std::string text = as_text(pattern);
  const RE2& compiled = patterns.try_emplace(text, text, RE2::Quiet).first->second;
  if (!compiled.ok()) throw std::invalid_argument("bad pattern: " + compiled.error());
  return compiled;
}

SqlValue sql_regexp(std::span<const SqlValue> arguments) {
  if (is_sql_null(arguments[1])) return {};
  return to_sql(RE2::PartialMatch(as_text(arguments[1]), cached_pattern(arguments[0])));
}

SqlValue sql_capture(std::span<const SqlValue> arguments) {
  std::string group;
  return RE2::PartialMatch(as_text(arguments[0]), cached_pattern(arguments[1]), &group) ? SqlValue(group) : SqlValue();
}

SqlValue sql_version_compare(std::span<const SqlValue> arguments) {
  const std::string left = as_text(arguments[0]);
  const std::string right = as_text(arguments[1]);
  return has_version(left) && has_version(right) ? to_sql(compare_versions(left, right)) : SqlValue();
}

SqlValue sql_seconds(std::span<const SqlValue> arguments) {
  static const RE2 amount_and_unit(R"((\d+(?:\.\d+)?)(ms|[smhdwy]))");
  static const std::map<std::string, double> seconds_per_unit{{"ms", 0.001}, {"s", 1},      {"m", 60},      {"h", 3600},
                                                              {"d", 86400},  {"w", 604800}, {"y", 31536000}};
  const std::string text = as_text(arguments[0]);
  re2::StringPiece rest(text);
  double total = 0;
  double amount = 0;
  std::string unit;
  while (!rest.empty() && RE2::Consume(&rest, amount_and_unit, &amount, &unit))
    total += amount * seconds_per_unit.at(unit);
  return text.empty() || !rest.empty() ? SqlValue() : SqlValue(total);
}

// Swapping two neighbours counts as one edit, and letter case as none. NULL for texts too long to be names.
SqlValue sql_edit_distance(std::span<const SqlValue> arguments) {
  constexpr std::size_t longest = 100;
  const std::string from = to_lower(as_text(arguments[0]));
  const std::string to = to_lower(as_text(arguments[1]));
  if (from.size() > longest || to.size() > longest) return {};
  std::vector edits(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t row = 0; row <= from.size(); ++row) {
    for (std::size_t column = 0; column <= to.size(); ++column) {
      std::size_t& least = edits[row][column] = row + column;
      if (row == 0 || column == 0) continue;
      least = std::min({edits[row - 1][column] + 1, edits[row][column - 1] + 1,
                        edits[row - 1][column - 1] + (from[row - 1] == to[column - 1] ? 0 : 1)});
      if (row > 1 && column > 1 && from[row - 1] == to[column - 2] && from[row - 2] == to[column - 1]) {
        least = std::min(least, edits[row - 2][column - 2] + 1);
      }
    }
  }
  return to_sql(edits.back().back());
}

}  // namespace

void define_text_functions(Database& database) {
  database.define_function("regexp", 2, sql_regexp);
  database.define_function("capture", 2, sql_capture);
  database.define_function("version_compare", 2, sql_version_compare);
  database.define_function("edit_distance", 2, sql_edit_distance);
  database.define_function("seconds", 1, sql_seconds);
}

}  // namespace gpugather
