#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gpugather/report.hpp"
#include "gpugather/result.hpp"

namespace gpugather {

struct RulesInWaiting;

struct AnalyzeOptions {
  std::vector<std::string> inputs;  // files, folders, or "-" for standard input
  std::vector<std::string> nodes;   // report on these only
  std::vector<std::string> rule_folders;
  std::vector<std::string> skipped_rules;
  bool with_state = false;  // fills Report::state
  std::function<void(std::uint64_t bytes_read)> on_progress;
  std::shared_ptr<const RulesInWaiting> rules;  // of start_loading_rules, if it was called
};

// Loads the rules that these options name on another thread, for any number of analyses with them.
void start_loading_rules(AnalyzeOptions& options);

[[nodiscard]] Result<Report> analyze(const AnalyzeOptions& options);

}  // namespace gpugather
