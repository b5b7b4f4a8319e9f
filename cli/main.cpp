#include <fmt/core.h>

#include <filesystem>

#include "cli/commands.hpp"
#include "gpugather/rules.hpp"
#include "gpugather/text.hpp"

// For jemalloc. With an arena for each thread, the report could not reuse what the readers had allocated.
const char* malloc_conf = "narenas:1";

namespace {

std::string describe_version() {
  const std::string rules = gpugather::list_rules({}).value();
  return fmt::format("gpugather {} (commit {}, {} rules)", GPUGATHER_VERSION, GPUGATHER_COMMIT,
                     gpugather::split_lines(rules).size());
}

}  // namespace

int main(int argc, char** argv) {
  using namespace gpugather;
  std::vector<std::string> arguments(argv + 1, argv + argc);
  if (std::filesystem::path(argv[0]).filename() == "gather") arguments = must_gather_arguments(arguments);
  const std::vector<std::string> shell_command = take_shell_command(arguments);
  return run_command_line(arguments, describe_version, [&](Command root) {
    add_collect_command(root);
    add_analyze_command(root);
    add_redact_command(root);
    add_query_command(root);
    add_logs_command(root);
    add_shell_command(root, shell_command);
    add_rules_command(root);
    add_diff_command(root);
  });
}
