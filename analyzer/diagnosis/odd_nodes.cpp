#include "analyzer/diagnosis/odd_nodes.hpp"

#include <algorithm>

#include "gpugather/redaction.hpp"

namespace gpugather {
namespace {

constexpr std::size_t max_differences = 12;
// With more values among the working nodes, a property names a node rather than describes it.
constexpr std::size_t max_working_values = 3;

struct NodeProperty {
  std::string family;
  std::int64_t rank = 0;
  std::map<std::string, std::string> value_by_node;
};

// `comparable` are the nodes on which the property's absence is known to be one.
std::optional<Difference> difference_in(const std::string& name, const NodeProperty& property,
                                        const std::set<std::string>& comparable, const GpuPaths& paths) {
  const auto value_on = [&](const std::string& node) {
    const auto found = property.value_by_node.find(node);
    return found != property.value_by_node.end() ? found->second : "(none)";
  };
  std::set<std::string> working;
  for (const std::string& node : comparable) {
    if (paths.works(node)) working.insert(value_on(node));
  }
  if (working.empty() || working.size() > max_working_values) return std::nullopt;
  Difference difference{.property = redact_quotation(name)};
  std::set<std::string> failing;
  for (const std::string& node : comparable) {
    if (!paths.fails(node) || working.contains(value_on(node))) continue;
    difference.nodes.push_back(redact_quotation(node));
    failing.insert(value_on(node));
  }
  // With its name beside it, a value can be recognised as a secret.
  const auto shown = [&](const std::string& value) {
    const std::string pair = name + '=' + value;
    return redact_quotation(pair) == pair ? value : "[REDACTED]";
  };
  std::ranges::transform(failing, std::back_inserter(difference.failing_values), shown);
  std::ranges::transform(working, std::back_inserter(difference.working_values), shown);
  return failing.empty() ? std::nullopt : std::optional(difference);
}

}  // namespace

std::vector<Difference> find_differences(Database& database, const GpuPaths& paths) {
  std::set<std::string> nodes = paths.nodes();
  nodes.erase("");
  if (std::ranges::none_of(nodes, [&](const std::string& node) { return paths.works(node); }) ||
      std::ranges::none_of(nodes, [&](const std::string& node) { return paths.fails(node); })) {
    return {};
  }
  std::map<std::string, NodeProperty> properties;
  std::map<std::string, std::set<std::string>> nodes_by_family;
  database.for_each_row(
      "SELECT node, family, property, value, rank FROM node_properties", [&](std::span<const SqlValue> row) {
        const std::string node = as_text(row[0]);
        if (!nodes.contains(node)) return;
        nodes_by_family[as_text(row[1])].insert(node);
        if (as_text(row[2]).empty()) return;
        const NodeProperty fresh{.family = as_text(row[1]), .rank = as_integer(row[4])};
        properties.try_emplace(as_text(row[2]), fresh).first->second.value_by_node[node] = as_text(row[3]);
      });
  std::multimap<std::pair<std::int64_t, std::int64_t>, Difference> ranked;
  for (const auto& [name, property] : properties) {
    if (auto difference = difference_in(name, property, nodes_by_family[property.family], paths)) {
      ranked.emplace(std::pair(property.rank, -std::ssize(difference->nodes)), *difference);
    }
  }
  std::vector<Difference> differences;
  for (auto& [rank, difference] : ranked) {
    if (differences.size() < max_differences) differences.push_back(std::move(difference));
  }
  return differences;
}

}  // namespace gpugather
