#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/evidence/evidence.hpp"
#include "analyzer/logs/log_store.hpp"

namespace gpugather {

// One container's run, one service's log on one host, or loose text.
struct StoredLog {
  std::string file;
  std::string node;
  std::string namespace_name;
  std::string pod;
  std::string container;
  std::string component;
  std::string unit;  // of any but a container's log, where a line names none: kernel, audit, or its file's name
  bool previous = false;
  bool on_host = false;
  std::optional<std::int64_t> boot;  // the Unix time that its kernel counts from
  const LogStore::Text* text = nullptr;
};

// An input with all of its logs. The evidence is resolved, but has no matches and no model.
struct StoredInput {
  Evidence evidence;
  LogStore store;
  std::vector<StoredLog> logs;      // in input order
  std::optional<std::int64_t> end;  // the newest Unix time in it
};

enum class StoredFor : std::uint8_t {
  searching,  // the logs of every capture
  serving     // one state of the cluster, with whole events
};

[[nodiscard]] Result<> store_input(const std::vector<std::string>& paths, StoredFor use, StoredInput& input);

// A line for each of the first few parts that could not be read.
std::vector<std::string> damage_notes(Database& database);

}  // namespace gpugather
