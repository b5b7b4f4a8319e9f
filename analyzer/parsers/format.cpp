#include "analyzer/parsers/format.hpp"

namespace gpugather {

void add_readings(std::span<const Format> formats, const Piece& head, std::vector<Reading>& readings) {
  const bool is_container_log = head.origin.is_container_log();
  for (const Format& format : formats) {
    if (is_container_log && !format.reads_container_logs) continue;
    const Recognition recognition = format.recognise(head);
    if (recognition != Recognition::none) readings.push_back({format.kind, recognition, format.parse});
    if (recognition == Recognition::sole) break;
  }
}

}  // namespace gpugather
