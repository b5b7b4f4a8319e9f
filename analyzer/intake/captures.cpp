#include "analyzer/intake/captures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "gpugather/redaction.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

std::set<std::string> names_between_commas(const SqlValue& list) {
  const std::string text = as_text(list);
  std::set<std::string> names;
  for (const std::string_view name : split(text, ',')) names.emplace(name);
  names.erase("");
  return names;
}

bool overlap(const std::set<std::string>& one, const std::set<std::string>& other) {
  return std::ranges::any_of(one, [&](const std::string& name) { return other.contains(name); });
}

bool are_apart(const std::set<std::string>& one, const std::set<std::string>& other) {
  return !one.empty() && !other.empty() && !overlap(one, other);
}

// A file belongs to the innermost capture around it.
FoundCapture* capture_of(std::vector<FoundCapture>& captures, std::int64_t input, const std::string& file) {
  FoundCapture* found = nullptr;
  for (FoundCapture& capture : captures) {
    if (capture.input != input || !file.starts_with(capture.root)) continue;
    if (found == nullptr || capture.root.size() > found->root.size()) found = &capture;
  }
  return found;
}

void add_contents(std::vector<FoundCapture>& captures, Database& database) {
  if (captures.empty()) return;
  std::map<std::int64_t, FoundCapture*> by_source;
  for (const auto& row : database.select("SELECT id, input, file, node, component = 'host' FROM sources").rows) {
    FoundCapture* capture = capture_of(captures, as_integer(row[1]), as_text(row[2]));
    if (capture == nullptr) continue;
    by_source[as_integer(row[0])] = capture;
    capture->sources.push_back(as_integer(row[0]));
    if (as_integer(row[4]) != 0) capture->host_sources.emplace_back(as_integer(row[0]), as_text(row[3]));
  }
  const Table rows = database.select(
      "SELECT source, kind, name, uid, time FROM objects WHERE kind IN ('Node', 'ClusterPolicy', 'Pod') "
      "UNION ALL SELECT source, what, node, state, NULL FROM coverage WHERE what = 'probe'");
  for (const auto& row : rows.rows) {
    const auto found = by_source.find(as_integer(row[0]));
    if (found == by_source.end()) continue;
    FoundCapture& capture = *found->second;
    const std::string kind = as_text(row[1]);
    const std::string uid = as_text(row[3]);
    if (!capture.is_ours) capture.time = std::max(capture.time, as_integer(row[4]));
    if (kind == "Node") capture.node_names.insert(as_text(row[2]));
    if (kind == "Node" && !uid.empty()) capture.node_uids.insert(uid);
    if (kind == "ClusterPolicy" && !uid.empty()) capture.policy_uids.insert(uid);
    if (kind == "probe" && (capture.is_local || as_text(row[3]) == "complete"))
      capture.probed_nodes.insert(as_text(row[2]));
  }
}

bool may_be_same_cluster(const FoundCapture& one, const FoundCapture& other) {
  if (!one.cluster_id.empty() && !other.cluster_id.empty()) return one.cluster_id == other.cluster_id;
  if (overlap(one.node_uids, other.node_uids) || overlap(one.policy_uids, other.policy_uids)) return true;
  const bool policies_differ = are_apart(one.policy_uids, other.policy_uids);
  // Every k3s is at 127.0.0.1:6443, while nodes come and go and the operator may be installed anew.
  if (policies_differ && are_apart(one.node_uids, other.node_uids)) return false;
  if (!one.server.empty() && !other.server.empty()) return one.server == other.server;
  return !are_apart(one.node_names, other.node_names);
}

// Whether `newer` takes the place of `older`, rather than adding another part of the cluster to it.
bool supersedes(const FoundCapture& newer, const FoundCapture& older) {
  if (older.is_local) return overlap(older.probed_nodes, newer.probed_nodes);
  if (newer.is_local) return false;
  // Two tools run at about the same time show one state from two sides.
  constexpr std::int64_t same_occasion_seconds = 3600;
  if (newer.is_ours != older.is_ours) return older.time > 0 && newer.time - older.time > same_occasion_seconds;
  return !are_apart(newer.aimed_nodes, older.aimed_nodes) && !are_apart(newer.aimed_namespaces, older.aimed_namespaces);
}

}  // namespace

std::vector<FoundCapture> find_captures(Database& database) {
  const Table rows = database.select(
      "SELECT input, file, 1, time, cluster_id, context, server, local, nodes, selector, namespaces "
      "FROM bundles JOIN sources ON id = source UNION ALL "
      "SELECT input, file, 0, 0, '', '', '', 0, '', '', '' FROM sources WHERE '/' || file GLOB '*/gpu_nodes.descr'");
  std::vector<FoundCapture> captures;
  std::set<std::pair<int, std::string>> roots;
  std::vector<std::size_t> by_selector;
  for (const auto& row : rows.rows) {
    const std::string file = as_text(row[1]);
    FoundCapture capture{.input = static_cast<int>(as_integer(row[0])),
                         .root = file.substr(0, file.rfind('/') + 1),
                         .time = as_integer(row[3]),
                         .cluster_id = as_text(row[4]),
                         .context = as_text(row[5]),
                         .server = as_text(row[6]),
                         .is_ours = as_integer(row[2]) != 0,
                         .is_local = as_integer(row[7]) != 0,
                         .aimed_nodes = names_between_commas(row[8]),
                         .aimed_namespaces = names_between_commas(row[10])};
    if (!roots.emplace(capture.input, capture.root).second) continue;
    if (!as_text(row[9]).empty()) by_selector.push_back(captures.size());
    captures.push_back(std::move(capture));
  }
  if (captures.size() > 1) add_contents(captures, database);
  for (const std::size_t index : by_selector) {
    captures[index].aimed_nodes.insert(captures[index].probed_nodes.begin(), captures[index].probed_nodes.end());
  }
  std::ranges::stable_sort(captures, {}, &FoundCapture::time);
  for (auto older = captures.begin(); older != captures.end(); ++older) {
    older->is_superseded =
        std::any_of(older + 1, captures.end(), [&](const FoundCapture& newer) { return supersedes(newer, *older); });
  }
  return captures;
}

std::filesystem::path location_of(const FoundCapture& capture, const std::vector<std::string>& inputs) {
  std::filesystem::path path = inputs.at(static_cast<std::size_t>(capture.input));
  std::error_code ignored;
  for (const std::string_view part : split(capture.root, '/')) {
    if (part.empty() || !std::filesystem::exists(path / part, ignored)) break;
    path /= part;
  }
  return path;
}

std::string shown_name(const std::filesystem::path& path) {
  const std::filesystem::path whole = path.lexically_normal();
  return path == "-" ? "standard input"
                     : redact_quotation((whole.has_filename() ? whole : whole.parent_path()).filename().string());
}

Result<> require_one_cluster(const std::vector<FoundCapture>& captures, const std::vector<std::string>& inputs) {
  const auto named = [&](const FoundCapture& capture) {
    const std::string name = shown_name(location_of(capture, inputs));
    return capture.server.empty() ? name : fmt::format("{} ({})", name, redact_quotation(capture.server));
  };
  for (auto newer = captures.begin(); newer != captures.end(); ++newer) {
    const auto stranger = std::find_if_not(
        captures.begin(), newer, [&](const FoundCapture& older) { return may_be_same_cluster(older, *newer); });
    if (stranger == newer) continue;
    return fail(printable(
        fmt::format("{} and {} are of different clusters; give each alone, or compare them with gpugather diff",
                    named(*stranger), named(*newer))));
  }
  return {};
}

void keep_newest(const std::vector<FoundCapture>& captures, Database& database) {
  std::vector<std::int64_t> outdated;
  for (auto capture = captures.begin(); capture != captures.end(); ++capture) {
    if (capture->is_superseded) outdated.insert(outdated.end(), capture->sources.begin(), capture->sources.end());
    for (const auto& source : capture->host_sources) {
      const auto read_it_again = [&](const FoundCapture& one) { return one.probed_nodes.contains(source.second); };
      if (std::any_of(capture + 1, captures.end(), read_it_again)) outdated.push_back(source.first);
    }
  }
  forget_sources(database, outdated);
}

void forget_sources(Database& database, const std::vector<std::int64_t>& sources) {
  if (sources.empty()) return;
  database.execute("CREATE TEMP TABLE forgotten (id INTEGER PRIMARY KEY)");
  std::vector<std::string> ids;
  std::ranges::transform(sources, std::back_inserter(ids), [](std::int64_t id) { return std::to_string(id); });
  database.execute(fmt::format("INSERT OR IGNORE INTO forgotten SELECT value FROM json_each('[{}]')", join(ids, ",")));
  const Table tables = database.select(
      "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'source'");
  for (const auto& row : tables.rows) {
    database.execute(fmt::format("DELETE FROM {} WHERE source IN forgotten", as_text(row[0])));
  }
  database.execute("DELETE FROM sources WHERE id IN forgotten; DROP TABLE forgotten");
}

}  // namespace gpugather
