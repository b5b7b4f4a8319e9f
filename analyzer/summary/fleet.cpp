#include "analyzer/summary/fleet.hpp"

#include <algorithm>

#include "gpugather/embedded.hpp"
#include "gpugather/redaction.hpp"

namespace gpugather {
namespace {

std::optional<std::int64_t> figure_in(const SqlValue& cell) {
  if (std::holds_alternative<std::monostate>(cell)) return std::nullopt;
  return as_integer(cell);
}

void note_leads(Database& database, Leads& leads) {
  const Table logs = database.select(
      "SELECT DISTINCT node FROM sources WHERE (kind GLOB '*-log' OR kind IN ('journal', 'audit') "
      "OR (kind = 'text' AND input NOT IN (SELECT input FROM sources WHERE in_layout))) "
      "AND file NOT GLOB '*timestamp' AND EXISTS (SELECT 1 FROM tails WHERE source = id)");
  for (const auto& row : logs.rows) leads.nodes_with_logs.insert(redact_quotation(as_text(row[0])));
  const Table facts = database.select("SELECT EXISTS (SELECT 1 FROM pods WHERE name != ''), now FROM clock");
  leads.has_pods = as_integer(facts.rows.at(0).at(0)) != 0;
  leads.newest_time = as_integer(facts.rows.at(0).at(1));
}

}  // namespace

void describe_fleet(Database& database, const std::vector<std::vector<SqlValue>>& versions,
                    const std::vector<std::vector<SqlValue>>& gpus,
                    const std::function<bool(const SqlValue& node)>& is_in_scope, Report& report) {
  std::set<std::string> with_findings;
  for (const Finding& finding : report.findings) with_findings.insert(finding.nodes.begin(), finding.nodes.end());
  std::map<std::string, NodeFacts> nodes;
  for (const auto& row : database.select(embedded_file("analyzer/summary/nodes.sql")).rows) {
    const std::string name = redact_quotation(as_text(row[0]));
    if (!is_in_scope(row[0]) || (as_integer(row[1]) == 0 && !with_findings.contains(name))) continue;
    nodes[as_text(row[0])] = {.name = name,
                              .not_ready = figure_in(row[2]) == 0,
                              .cordoned = as_integer(row[3]) != 0,
                              .capacity = figure_in(row[4]),
                              .allocatable = figure_in(row[5])};
  }
  for (const auto& row : gpus) {
    if (const auto node = nodes.find(as_text(row[0])); node != nodes.end())
      node->second.gpus.push_back(
          {redact_quotation(as_text(row[1])), static_cast<int>(std::min<std::int64_t>(as_integer(row[2]), 9999))});
  }
  std::map<std::string, std::string> masked;  // a fleet has few different versions
  for (const auto& row : versions) {
    const auto node = nodes.find(as_text(row[0]));
    if (node == nodes.end()) continue;
    const auto [version, is_new] = masked.try_emplace(as_text(row[2]));
    if (is_new) version->second = redact_quotation(version->first);
    std::string& known = node->second.versions[as_text(row[1])];
    known += (known.empty() ? "" : ", ") + version->second;
  }
  for (auto& [name, node] : nodes) report.nodes.push_back(std::move(node));
  note_leads(database, report.leads);
}

}  // namespace gpugather
