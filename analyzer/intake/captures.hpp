#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "analyzer/evidence/database.hpp"

// The whole captures among the inputs: gpugather's bundles, and the folders of must-gather.sh.
namespace gpugather {

struct FoundCapture {
  int input = 0;
  std::string root;  // the start of its files' paths
  std::int64_t time = 0;
  std::string cluster_id;
  std::string context;
  std::string server;
  bool is_ours = false;
  bool is_local = false;
  std::set<std::string> aimed_nodes;  // also those that a selector led to
  std::set<std::string> aimed_namespaces;

  // Only where there are several captures.
  bool is_superseded = false;
  std::set<std::string> probed_nodes;
  std::set<std::string> node_names;
  std::set<std::string> node_uids;
  std::set<std::string> policy_uids;
  std::vector<std::pair<std::int64_t, std::string>> host_sources;  // with their node
  std::vector<std::int64_t> sources;
};

// Oldest first. The evidence must not be resolved yet.
std::vector<FoundCapture> find_captures(Database& database);

// The file or folder that holds a capture, and as few others as may be.
std::filesystem::path location_of(const FoundCapture& capture, const std::vector<std::string>& inputs);
std::string shown_name(const std::filesystem::path& path);

// Fails only if the captures show that they are of different clusters.
[[nodiscard]] Result<> require_one_cluster(const std::vector<FoundCapture>& captures,
                                           const std::vector<std::string>& inputs);
// Takes out of the evidence what a newer capture has read again.
void keep_newest(const std::vector<FoundCapture>& captures, Database& database);

// Takes these sources, and every row that came from them, out of evidence that is not resolved yet.
void forget_sources(Database& database, const std::vector<std::int64_t>& sources);

}  // namespace gpugather
