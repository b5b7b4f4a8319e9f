#include "analyzer/logs/stored_input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyzer/intake/captures.hpp"
#include "analyzer/intake/intake.hpp"
#include "analyzer/logs/line_clock.hpp"
#include "analyzer/model/stack_tables.hpp"
#include "gpugather/embedded.hpp"
#include "gpugather/redaction.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

std::optional<std::int64_t> time_in(const SqlValue& cell) {
  if (std::holds_alternative<std::monostate>(cell)) return std::nullopt;
  return as_integer(cell);
}

std::string unit_of_log(std::string_view kind, std::string_view path, const std::string& program) {
  if (kind == "kernel-log") return "kernel";
  if (kind == "audit") return "audit";
  std::string_view name = path.substr(path.rfind('/') + 1);
  name = name.substr(0, std::min(name.find(".log"), name.find(".txt")));
  return name == "stdin" && !program.empty() ? program : std::string(name);
}

std::vector<StoredLog> list_stored_logs(StoredInput& input) {
  const Table table =
      input.evidence.database().select(embedded_file("analyzer/logs/logs.sql"), {{"end", to_sql(input.end)}});
  std::vector<StoredLog> logs;
  for (const std::vector<SqlValue>& row : table.rows) {
    StoredLog log{.file = as_text(row[1]),
                  .node = as_text(row[2]),
                  .namespace_name = as_text(row[3]),
                  .pod = as_text(row[4]),
                  .container = as_text(row[5]),
                  .component = as_text(row[6]),
                  .previous = as_integer(row[7]) != 0,
                  .on_host = as_text(row[6]) == "host",
                  .boot = time_in(row[11]),
                  .text = input.store.text_of(as_integer(row[0]))};
    const std::string kind = as_text(row[8]);
    const std::string host_path = as_text(row[9]);
    if (kind != "container-log" || (log.pod.empty() && log.container.empty()))
      log.unit = unit_of_log(kind, host_path.empty() ? log.file : host_path, as_text(row[10]));
    if (log.text == nullptr) continue;
    if (const bool is_from_btime = as_integer(row[12]) != 0; !is_from_btime && log.text->boot)
      log.boot = log.text->boot;
    logs.push_back(std::move(log));
  }
  return logs;
}

// Twice, since stamps without a year need the end that the others give.
void move_end_to_last_line(StoredInput& input) {
  for (const bool has_year : {true, false}) {
    const std::optional<std::int64_t> known_end = has_year ? std::nullopt : input.end;
    for (const StoredLog& log : input.logs) {
      const auto last = LineClock(known_end).read(log.text->last_stamp);
      if (!last || (has_year && lacks_year(last->time / micros_per_second))) continue;
      input.end = std::max(input.end.value_or(0), last->time / micros_per_second);
    }
  }
}

}  // namespace

Result<> store_input(const std::vector<std::string>& paths, StoredFor use, StoredInput& input) {
  Database& database = input.evidence.database();
  database.execute("CREATE TABLE whole_events (source INTEGER, line INTEGER, json TEXT)");
  const Inputs inputs{.paths = paths,
                      .make_log_tap = [&] { return input.store.make_tap(); },
                      .keeps_whole_events = use == StoredFor::serving};
  GG_TRY(read_inputs(inputs, *make_scanner({}), input.evidence));
  GG_TRY(input.store.check());
  const std::vector<FoundCapture> captures = find_captures(database);
  GG_TRY(require_one_cluster(captures, paths));
  if (use == StoredFor::serving) keep_newest(captures, database);
  add_stack_tables(database, builtin_stacks());
  input.evidence.resolve();
  input.end = time_in(database.select("SELECT now FROM clock").rows.at(0).at(0));
  input.logs = list_stored_logs(input);
  move_end_to_last_line(input);
  // Again, for the boots that are reckoned from the end.
  input.logs = list_stored_logs(input);
  return {};
}

std::vector<std::string> damage_notes(Database& database) {
  constexpr std::size_t max_notes = 5;
  const Table damage = database.select("SELECT file, message FROM damage JOIN sources ON id = source");
  std::vector<std::string> notes;
  for (const std::vector<SqlValue>& row : damage.rows) {
    if (notes.size() == max_notes) {
      notes.push_back(fmt::format("{} more parts could not be read", damage.rows.size() - max_notes));
      break;
    }
    notes.push_back(printable(redact_quotation(fmt::format("{}: {}", as_text(row[0]), as_text(row[1])))));
  }
  return notes;
}

}  // namespace gpugather
