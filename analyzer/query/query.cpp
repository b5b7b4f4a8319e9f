#include "gpugather/query.hpp"

#include <algorithm>
#include <cmath>

#include "analyzer/model/prepared_evidence.hpp"
#include "analyzer/query/masking.hpp"
#include "analyzer/rulebook/rule_set.hpp"
#include "gpugather/redaction.hpp"
#include "gpugather/render.hpp"
#include "gpugather/text.hpp"
#include "gpugather/value.hpp"

namespace gpugather {
namespace {

Table list_tables(Database& database) {
  Table listing{.columns = {"table", "columns"}};
  const Table tables = database.select(
      "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%' ORDER BY name");
  for (const std::vector<SqlValue>& row : tables.rows) {
    const Table empty = database.select("SELECT * FROM " + as_text(row[0]) + " LIMIT 0");
    listing.rows.push_back({row[0], join(empty.columns, ", ")});
  }
  return listing;
}

std::string as_aligned_table(const Table& table) {
  // One long cell must not widen every row.
  constexpr std::size_t max_padded_width = 80;
  std::vector<std::vector<std::string>> lines{table.columns};
  for (const std::vector<SqlValue>& row : table.rows) {
    std::vector<std::string>& cells = lines.emplace_back();
    for (const SqlValue& value : row)
      cells.push_back(std::holds_alternative<std::monostate>(value) ? "NULL" : as_text(value));
  }
  std::vector<std::size_t> widths(table.columns.size());
  for (std::vector<std::string>& cells : lines) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      cells[column] = printable(cells[column]);
      widths[column] = std::max(widths[column], std::min(count_characters(cells[column]), max_padded_width));
    }
  }
  std::string text;
  for (const std::vector<std::string>& cells : lines) {
    std::string line;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      line += cells[column];
      line.append(2 + widths[column] - std::min(widths[column], count_characters(cells[column])), ' ');
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

// `printable` would escape the line ends and tabs too, which JSON can carry.
std::string printable_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    std::vector<std::string> fields;
    for (const std::string_view field : split(line, '\t')) fields.push_back(printable(field));
    lines.push_back(join(fields, "\t"));
  }
  return join(lines, "\n");
}

std::string as_json_rows(const Table& table) {
  std::string json = "[";
  for (const std::vector<SqlValue>& row : table.rows) {
    Value object{.type = Value::Type::map};
    for (std::size_t column = 0; const SqlValue& cell : row) {
      const auto* real = std::get_if<double>(&cell);
      Value value{.type = Value::Type::number,
                  .key = printable(table.columns[column++]),
                  .text = printable_lines(as_text(cell))};
      if (std::holds_alternative<std::string>(cell)) value.type = Value::Type::string;
      if (std::holds_alternative<std::monostate>(cell) || (real != nullptr && !std::isfinite(*real)))
        value.type = Value::Type::null;
      object.children.push_back(std::move(value));
    }
    json += (json.size() > 1 ? ",\n  " : "\n  ") + to_json(object);
  }
  return json + (table.rows.empty() ? "]\n" : "\n]\n");
}

Result<Table> select_masked(Evidence& evidence, const std::string& sql) {
  mask_tables_read_by(evidence, sql);
  Result<Table> table = evidence.database().query(sql);
  if (!table) return fail(printable(table.error().message) + "; without SQL, query lists the tables and their columns");
  for (std::vector<SqlValue>& row : table->rows) {
    for (SqlValue& cell : row) {
      if (auto* text = std::get_if<std::string>(&cell)) *text = redact_quotation(*text);
    }
  }
  return table;
}

}  // namespace

Result<std::string> run_query(const std::string& input, const std::string& sql, QueryFormat format) {
  const auto rules = load_rules({});
  GG_TRY(rules);
  Evidence evidence;
  GG_TRY(read_inputs({.paths = {input}}, *make_scanner(rules->signatures()), evidence));
  mask_log_text(evidence);
  prepare_for_rules(evidence, rules->stacks);
  const Result<Table> table = trim(sql).empty() ? list_tables(evidence.database()) : select_masked(evidence, sql);
  return table.map(format == QueryFormat::json ? as_json_rows : as_aligned_table);
}

}  // namespace gpugather
