#include "analyzer/diagnosis/diagnosis.hpp"

#include <algorithm>

#include "analyzer/diagnosis/error_claims.hpp"
#include "analyzer/diagnosis/findings.hpp"
#include "analyzer/diagnosis/folding.hpp"
#include "analyzer/diagnosis/missing_evidence.hpp"
#include "analyzer/diagnosis/odd_nodes.hpp"
#include "analyzer/diagnosis/scope.hpp"
#include "analyzer/diagnosis/verdict.hpp"
#include "analyzer/fix/inventory.hpp"
#include "gpugather/redaction.hpp"

namespace gpugather {
namespace {

std::string shown_text(const SqlValue& value) {
  const std::string text = as_text(value);
  return text.empty() ? text : redact_quotation(text);
}

Placeholders common_placeholders(Database& database) {
  Placeholders values;
  for (const auto& row : database.select("SELECT name, value FROM placeholders").rows) {
    values[as_text(row[0])] = shown_text(row[1]);
  }
  return values;
}

void add_inputs_and_gaps(Report& report, Database& database) {
  database.for_each_row("SELECT input, file, kind, damage FROM input_files", [&](std::span<const SqlValue> row) {
    report.inputs.push_back(
        {static_cast<int>(as_integer(row[0])), shown_text(row[1]), as_text(row[2]), shown_text(row[3])});
  });
  for (const auto& row : database.select("SELECT what, node, reason FROM gaps").rows) {
    report.gaps.push_back({shown_text(row[0]), shown_text(row[1]), shown_text(row[2])});
  }
}

}  // namespace

Report diagnose(const RuleSet& set, Evidence& evidence, const std::set<std::string>& only_nodes) {
  Database& database = evidence.database();
  GpuPaths paths(database, set.stacks, only_nodes);
  Detection detection = detect(set, database, paths.nodes());
  database.shrink_cache();
  std::erase_if(detection.claims, [&](const Claim& claim) {
    return !only_nodes.empty() && claim.names_a_node() && !only_nodes.contains(*claim.node);
  });
  settle_error_lines(detection.claims, paths);
  std::vector<Claim> claims = fold_symptoms(std::move(detection.claims), paths);
  fold_error_rows(claims, paths);
  for (const Claim& claim : claims) {
    const bool stops_the_stage = claim.severity() == Severity::critical ||
                                 (claim.severity() == Severity::warning && claim.stage().name == "metrics");
    if (stops_the_stage && claim.confidence() != Confidence::suspect) paths.mark_broken(claim);
  }

  Report report;
  Placeholders common = common_placeholders(database);
  FixRenderer fixes(database);
  fixes.complete(common);
  report.inventory.install = describe_install(fixes.install());
  Quoter quoter(evidence);
  for (const ClaimGroup& group : rank_claims(claims))
    report.findings.push_back(make_finding(group, common, quoter, fixes));
  report.cluster_stages = paths.cluster_stages();
  report.paths = paths.groups();
  report.differences = find_differences(database, paths);
  add_inputs_and_gaps(report, database);
  add_verdict(report, database, paths, detection);
  add_scope(report, database, paths.nodes(), !only_nodes.empty());
  if (report.verdict != Verdict::problems) report.verdict_reason += count_idle_workloads(database);
  add_missing_evidence(report, set, detection, paths, common, setting_of(database));
  return report;
}

}  // namespace gpugather
