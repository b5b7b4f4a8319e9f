#include "analyzer/intake/manifest_reader.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <array>
#include <map>

#include "gpugather/manifest.hpp"
#include "gpugather/text.hpp"
#include "gpugather/time.hpp"

namespace gpugather {
namespace {

Recognition recognise_manifest(const Piece& head) {
  return starts_manifest(head.text) ? Recognition::whole : Recognition::none;
}

// A row of `bundles`.
class BundleRun {
 public:
  explicit BundleRun(const Manifest& manifest) : run_(manifest.run.begin(), manifest.run.end()) {}

  static constexpr std::string_view
      table = "bundles",
      columns = "time, cluster_id, context, server, nodes, selector, namespaces, since, read_only, local";
  [[nodiscard]] auto values() const {
    const std::string since = text("since");
    return std::tuple(parse_rfc3339(text(run_.contains("cluster_time") ? "cluster_time" : "started")),
                      text("cluster_id"), text("context"), text("server"), text("nodes"), text("selector"),
                      text("namespaces"), parse_integer(since.substr(0, since.find('s'))), text("read_only") == "true",
                      text("local") == "true");
  }

 private:
  [[nodiscard]] std::string text(const std::string& name) const { return run_.contains(name) ? run_.at(name) : ""; }

  std::map<std::string, std::string> run_;
};

void parse_manifest(const Piece& piece, Facts& facts) {
  const ReadManifest read = read_manifest(piece.text, piece.first_line);
  const auto at = [&](int line) { return Location{piece.source, line}; };
  if (read.error) facts.add(at(read.error->line), Damage{"broken JSON: " + read.error->message});
  if (read.format > bundle_format) {
    return facts.add(at(read.format_line),
                     Damage{fmt::format("the bundle has format {} and this gpugather knows format {}, so it may miss "
                                        "evidence; use a newer gpugather",
                                        read.format, bundle_format)});
  }
  const BundleRun run(read.manifest);
  // `redact` writes a manifest for any input, without a collection behind it.
  if (std::get<0>(run.values())) facts.add(at(read.format_line), run);
  if (read.manifest.partial) facts.add(at(read.partial_line), Damage{"the collection was cut short"});
  for (const Manifest::Scope& scope : read.manifest.collected) {
    const CoverageState state = scope.complete ? CoverageState::complete : CoverageState::partial;
    facts.add(at(scope.line), Coverage{scope.what, state, scope.node, scope.name_space});
  }
  for (const Manifest::Gap& gap : read.manifest.gaps) {
    if (gap.what != "file") {
      // A kind that the server does not have is known to be absent.
      const CoverageState state = gap.reason == "not served" ? CoverageState::complete : CoverageState::failed;
      const std::string reason = gap.detail.empty() ? gap.reason : gap.reason + ": " + gap.detail;
      facts.add(at(gap.reason_line), Coverage{gap.what, state, gap.node, gap.name_space, reason});
    } else if (gap.reason == "damaged" || gap.reason == "refused") {
      // The bundle is a redacted copy, and its original had this damage.
      facts.add(at(gap.detail_line), Damage{gap.detail, gap.reason == "refused"});
    }
  }
}

Recognition recognise_gather_trace(const Piece& head) {
  const bool is_trace = head.text.starts_with('+') && contains(head.text, " get clusterversion/version");
  return is_trace ? Recognition::part : Recognition::none;
}

std::string_view what_a_command_gathers(std::string_view command) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 9> subjects{{
      {" logs ", "log"},
      {"nvidia-bug-report", "bug-report"},
      {" clusterpolic", "ClusterPolicy"},
      {" nvidiadrivers", "NVIDIADriver"},
      {" hyperconverged", "HyperConverged"},
      {" kubevirts", "KubeVirt"},
      {" node", "Node"},
      {" pod", "Pod"},
      {" ds", "DaemonSet"},
  }};
  if (contains(command, " exec ") && !contains(command, "nvidia-bug-report")) return {};
  for (const auto& [word, what] : subjects) {
    if (contains(command, word)) return what;
  }
  return {};
}

void parse_gather_trace(const Piece& piece, Facts& facts) {
  static const RE2 namespace_flag(R"( -n (\S+))");
  std::string_view command;
  for (std::size_t index = 0; const std::string_view line : split_lines(piece.text)) {
    const Location at = piece.at(index++);
    if (line.starts_with('+') && (contains(line, "+ kubectl ") || contains(line, "+ oc "))) command = line;
    const bool is_error = line.starts_with("Error from server") || line.starts_with("error: ") ||
                          line.starts_with("Unable to connect") || line.starts_with("The connection to the server");
    if (!is_error) continue;
    // These are answers: there is no earlier run, no such kind, or no log yet.
    const bool is_answer = contains(line, "previous terminated container") ||
                           contains(line, "doesn't have a resource type") || contains(line, "is waiting to start");
    const std::string_view what = what_a_command_gathers(command);
    if (is_answer || what.empty()) continue;
    Coverage failure{.what = std::string(what), .state = CoverageState::failed, .reason = std::string(line)};
    RE2::PartialMatch(command, namespace_flag, &failure.namespace_name);
    facts.add(at, failure);
  }
}

}  // namespace

std::span<const Format> manifest_formats() {
  static constexpr std::array<Format, 2> formats{{{"gpugather-manifest", recognise_manifest, parse_manifest},
                                                  {"must-gather-trace", recognise_gather_trace, parse_gather_trace}}};
  return formats;
}

}  // namespace gpugather
