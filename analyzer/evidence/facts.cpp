#include "analyzer/evidence/facts.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gpugather {

std::string_view name_of(Channel channel) {
  return std::array{"log", "event", "status"}.at(static_cast<std::size_t>(channel));
}

std::string_view name_of(CoverageState state) {
  return std::array{"complete", "partial", "failed"}.at(static_cast<std::size_t>(state));
}

bool Origin::is_container_log() const {
  if (invocation.log_kind == "container-log") return true;
  const bool is_read_by_name = invocation.calls.empty() && !pod.empty();
  return !on_host && (is_read_by_name || (!container.empty() && invocation.via != Passage::exec));
}

Facts Facts::split_off(std::size_t id_count) {
  Facts part(0, input, file);
  part.last_id_ = std::exchange(last_id_, last_id_ + static_cast<FactId>(id_count));
  part.is_part = true;
  part.in_layout = in_layout;
  part.keeps_whole_events = keeps_whole_events;
  part.rows = std::exchange(rows, {});
  part.messages = std::exchange(messages, {});
  return part;
}

FactId Facts::add_source(std::string kind, int first_line, Origin origin) {
  sources.push_back({.id = next_id(), .first_line = first_line, .kind = std::move(kind), .origin = std::move(origin)});
  return sources.back().id;
}

Source& Facts::source(FactId id) { return *std::ranges::lower_bound(sources, id, {}, &Source::id); }

void Facts::keep(int first_line, std::string_view lines) {
  std::string& run = kept[first_line];
  if (lines.size() > run.size()) run = lines;
}

}  // namespace gpugather
