#include "cli/collect_console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "cli/output.hpp"
#include "gpugather/redaction.hpp"
#include "gpugather/render.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

// A closed terminal or pipe must not end the run, so errors are ignored.
void show(std::string_view text) { std::cerr << text << std::flush; }

// A line for each thing and reason, however many nodes or namespaces it holds for.
std::vector<std::string> missed_lines(const std::vector<Manifest::Gap>& gaps) {
  constexpr std::size_t places_shown = 5;
  constexpr std::size_t lines_shown = 15;
  std::map<std::pair<std::string, std::string>, std::vector<const Manifest::Gap*>> groups;
  for (const Manifest::Gap& gap : gaps) {
    // Kinds that a cluster does not have are not missing from its bundle.
    if (gap.reason != "not served") groups[{gap.what == "probe" ? "host state" : gap.what, gap.reason}].push_back(&gap);
  }
  std::vector<std::string> lines;
  for (const auto& [key, group] : groups) {
    std::vector<std::string> places;
    for (const Manifest::Gap* gap : group) places.push_back(gap->node.empty() ? gap->name_space : gap->node);
    std::erase_if(places, [](const std::string& place) { return place.empty() || place == "*"; });
    places.erase(std::unique(places.begin(), places.end()), places.end());
    const std::size_t more = places.size() - std::min(places.size(), places_shown);
    places.resize(places.size() - more);
    if (more > 0) places.push_back(fmt::format("{} more", more));
    const std::string where = places.empty() ? "" : " of " + join(places, ", ");
    // These come first: they are the ones that a user has to act on.
    const bool urgent = key.first == "host state" || key.first == "clean-up";
    lines.insert(urgent ? lines.begin() : lines.end(),
                 fmt::format("  {}{} ({}): {}", key.first, where, key.second, group.front()->detail));
  }
  if (lines.size() > lines_shown) {
    const std::size_t more = lines.size() - lines_shown + 1;
    lines.resize(lines_shown);
    lines.back() = fmt::format("  and {} more, listed in manifest.json", more);
  }
  return lines;
}

}  // namespace

CollectConsole::CollectConsole(bool may_prompt, AnalyzeOptions analysis)
    : may_prompt_(may_prompt), analysis_(std::move(analysis)), on_terminal_(isatty(STDERR_FILENO) != 0) {
  start_loading_rules(analysis_);  // while the collector waits for the cluster
}

void CollectConsole::clear_bar() {
  if (bar_shown_) show(fmt::format("\r{:60}\r", ""));
  bar_shown_ = false;
}

void CollectConsole::say(const std::string& line) {
  clear_bar();
  show(printable(redact_quotation(line)) + '\n');
}

bool CollectConsole::may_start_pods() {
  if (!may_prompt_ || !on_terminal_ || isatty(STDIN_FILENO) == 0) return true;
  show("Start them? If not, the rest is still collected. [y/N] ");
  std::string answer;
  if (!std::getline(std::cin, answer)) show("\n");
  answer = to_lower(trim(answer));
  return answer == "y" || answer == "yes";
}

void CollectConsole::progress(std::size_t done, std::size_t total) {
  using namespace std::chrono_literals;
  const auto now = std::chrono::steady_clock::now();
  if (total == 0 || (done < total && now - last_progress_ < (on_terminal_ ? 100ms : 10s))) return;
  last_progress_ = now;
  const std::string count = fmt::format("{}/{} pods and nodes", done, total);
  if (!on_terminal_) return say("Collected " + count);
  constexpr std::size_t width = 24;
  show(fmt::format("\r[{:<{}}] {}", std::string(width * done / total, '#'), width, count));
  bar_shown_ = true;
}

std::vector<ExtraFile> CollectConsole::diagnose(const std::string& location,
                                                const std::vector<std::string>& aimed_nodes) {
  clear_bar();
  analysis_.inputs = {location};
  analysis_.nodes = aimed_nodes;
  std::string problem;
  try {
    Result<Report> report = analyze_with_progress(analysis_);
    if (report) {
      report_ = std::move(*report);
      // The file's name may tell more than its owner wants to send.
      for (InputCapture& capture : report_->captures) capture.name.clear();
      return {{"report.html", render(*report_, ReportFormat::html)},
              {"report.json", render(*report_, ReportFormat::json)}};
    }
    problem = report.error().message;
  } catch (const std::exception& error) {  // the bundle is worth more than its report
    problem = error.what();
  }
  say("The bundle has no report, because the analysis failed: " + problem);
  return {};
}

Result<std::vector<std::string>> CollectConsole::in_progress(const std::string& location,
                                                             const std::vector<std::string>& aimed_nodes) {
  analysis_.inputs = {location};
  analysis_.nodes = aimed_nodes;
  try {
    return analyze(analysis_).map([](Report&& report) { return std::move(report.in_progress); });
  } catch (const std::exception& error) {  // the wait always ends by collecting
    return fail(error.what());
  }
}

void CollectConsole::summarize(const Collected& collected) {
  const Manifest& manifest = collected.manifest;
  std::size_t masked = 0;
  for (const Manifest::Redaction& redaction : manifest.redactions) masked += redaction.count;
  say(fmt::format("Got {}, {} and the host state of {}; masked {}{}.", counted(collected.totals.objects, "object"),
                  counted(collected.totals.logs, "log"), counted(collected.totals.hosts, "node"),
                  counted(masked, "value"),
                  manifest.cuts.empty() ? "" : "; cut " + counted(manifest.cuts.size(), "log")));
  if (!collected.why_no_host_state.empty()) say(fmt::format("No host state: {}.", collected.why_no_host_state));
  const std::vector<std::string> missed = missed_lines(manifest.gaps);
  if (!missed.empty()) say("Missed:");
  for (const std::string& line : missed) say(line);
  if (manifest.partial) say("The bundle is partial: the run was stopped before it had everything.");
  if (report_) show('\n' + render_summary(*report_, wants_colour(STDERR_FILENO)) + '\n');
}

}  // namespace gpugather
