#include "analyzer/evidence/evidence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "analyzer/evidence/object_functions.hpp"
#include "analyzer/evidence/sql_functions.hpp"
#include "gpugather/embedded.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

std::int64_t file_number_of(FactId id) { return id >> 32; }

// Each batch is freed once it is in, so that a large file's rows are not in memory twice.
void move_rows(Facts::Rows& rows, const std::string& columns, Database& database) {
  constexpr std::size_t rows_per_batch = 400;
  std::vector<SqlValue> values = std::move(rows.values);
  for (std::span rest(values); !rest.empty();) {
    const std::span batch = rest.first(std::min(rest.size(), rows_per_batch * rows.width));
    database.insert(rows.table, columns, rows.width, batch);
    std::ranges::fill(batch, SqlValue());
    rest = rest.subspan(batch.size());
  }
}

// As its source spells it, which resolve/ seldom has to change.
void add_nodes(Facts::Rows& rows, const Facts& facts) {
  std::vector<SqlValue> values;
  values.reserve(rows.values.size() / rows.width * (rows.width + 1));
  for (std::span rest(rows.values); !rest.empty(); rest = rest.subspan(rows.width)) {
    const auto source = std::ranges::lower_bound(facts.sources, as_integer(rest.front()), {}, &Source::id);
    std::ranges::move(rest.first(rows.width), std::back_inserter(values));
    values.emplace_back(source->origin.node);
  }
  rows.values = std::move(values);
  ++rows.width;
}

// Only the names, and only those of a node's own programs: another program's flag may have a password stuck to it.
std::string flag_names(const Origin& origin) {
  const Call& call = origin.invocation.main();
  std::string names;
  if (!origin.on_host && !call.program.starts_with("nvidia-") && call.program != "kubectl") return names;
  for (const Flag& flag : call.flags) names += flag.name + ' ';
  return names.empty() ? names : ' ' + names;
}

void insert_source(const Source& source, const Facts& facts, Database& database) {
  const Origin& origin = source.origin;
  const Invocation& invocation = origin.invocation;
  const Call& call = invocation.main();
  const bool through_container = invocation.via == Passage::exec || invocation.via == Passage::run;
  const bool in_container =
      origin.is_container_log() || ((through_container || !origin.pod.empty()) && !invocation.entered_host);
  const bool is_cut_otherwise = origin.filtered && call.kept_lines == "";
  const bool node_in_path = !origin.node.empty() && contains(to_lower(facts.file), to_lower(origin.node));
  const std::string_view node_by = origin.node.empty() ? "" : node_in_path ? "path" : "text";
  const auto values = std::apply(
      [](const auto&... value) { return std::vector{to_sql(value)...}; },
      std::forward_as_tuple(source.id, facts.input, facts.file, source.first_line, source.kind, origin.node, node_by,
                            origin.namespace_name, origin.pod, origin.container, origin.previous, origin.command,
                            origin.host_path, origin.filtered, origin.on_host ? "host" : "", file_number_of(source.id),
                            facts.in_layout, node_in_path, call.program, invocation.verb, flag_names(origin),
                            invocation.client, name_of(invocation.via), in_container, invocation.target,
                            is_cut_otherwise ? std::nullopt : call.kept_lines));
  database.insert(
      "sources",
      "id, input, file, line, kind, node, node_by, namespace, pod, container, previous, command, host_path, filtered, "
      "component, file_id, in_layout, node_in_path, program, verb, flags, client, via, in_container, target, "
      "kept_lines",
      values.size(), values);
}

}  // namespace

Evidence::Evidence() {
  define_text_functions(database_);
  define_object_functions(database_);
  run_scripts("analyzer/evidence/schema");
  for (const auto& row : database_.select("SELECT name FROM host_tables").rows) host_tables_.insert(as_text(row[0]));
}

void Evidence::add(Facts facts) {
  if (facts.sources.empty() && !facts.is_part) return;
  if (!facts.kept.empty()) {
    const auto& [first_line, run] = *facts.kept.begin();
    const int end_line = facts.is_part ? first_line + static_cast<int>(count_newlines(run)) : 0;
    excerpts_[{facts.file_number(), facts.is_part ? first_line : 0}] = {text_.add(facts.kept), end_line};
    facts.kept.clear();
  }
  if (!facts.as_written.empty()) as_written_[facts.file_number()] = std::move(facts.as_written);
  for (const Source& source : facts.sources) insert_source(source, facts, database_);
  for (auto& [target, rows] : facts.rows) {
    const bool is_of_host = !facts.is_part && host_tables_.contains(rows.table);
    if (is_of_host) add_nodes(rows, facts);
    move_rows(rows, fmt::format("source, line, {}{}", target.second, is_of_host ? ", node" : ""), database_);
  }
}

void Evidence::resolve() { run_scripts("analyzer/evidence/resolve"); }

Evidence::ExcerptId Evidence::excerpt_at(Location at) const {
  const ExcerptId whole{file_number_of(at.source), 0};
  auto part = excerpts_.upper_bound({whole.first, at.line});
  if (part == excerpts_.begin()) return whole;
  --part;
  return part->first.first == whole.first && at.line < part->second.end_line ? part->first : whole;
}

Evidence::Excerpt Evidence::excerpt(ExcerptId id, FactId source) {
  const auto stored = excerpts_.find(id);
  const Table file = database_.select("SELECT input, file FROM sources WHERE id = :id", {{"id", source}});
  if (stored == excerpts_.end() || file.rows.empty()) return {};
  const auto written = as_written_.find(id.first);
  return {.input = static_cast<int>(as_integer(file.rows[0][0])),
          .path = as_text(file.rows[0][1]),
          .kept = text_.read(stored->second.place),
          .as_written = written != as_written_.end() && id.second == 0 ? written->second : KeptText()};
}

void Evidence::run_scripts(std::string_view folder) {
  for (const EmbeddedFile& script : embedded_files_under(folder)) {
    if (!script.path.ends_with(".sql")) continue;
    try {
      if (script.path.ends_with(".each.sql")) {
        for (const auto& row : database_.select(script.content).rows) database_.execute(as_text(row.front()));
      } else {
        database_.execute(script.content);
      }
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("{}: {}", script.path, error.what()));
    }
  }
}

}  // namespace gpugather
