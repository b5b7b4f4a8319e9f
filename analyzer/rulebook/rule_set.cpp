#include "analyzer/rulebook/rule_set.hpp"

#include <fmt/core.h>

#include <future>
#include <set>
#include <span>

#include "analyzer/rulebook/error_table.hpp"
#include "analyzer/rulebook/rule_checks.hpp"
#include "analyzer/rulebook/rule_reader.hpp"
#include "analyzer/rulebook/stack_rules.hpp"
#include "gpugather/embedded.hpp"
#include "gpugather/fields.hpp"
#include "gpugather/rule_folders.hpp"

namespace gpugather {
namespace {

Result<> add_rule(RuleSet& set, Rule rule, std::set<std::string>& ids) {
  const std::string id = rule.id.text;
  if (!ids.insert(id).second) {
    return fail_at(rule.id.position, fmt::format("'{}' is also the id in {}", id, set.rules.at(id).id.position.file));
  }
  set.rules[id] = std::move(rule);
  return {};
}

Result<> add_error_table(RuleSet& set, ErrorTable table, std::set<std::string>& ids) {
  for (Rule& row : table.rules) GG_TRY(add_rule(set, std::move(row), ids));
  std::ranges::move(table.banners, std::back_inserter(set.stacks.hints));
  std::ranges::move(table.harmless, std::back_inserter(set.stacks.harmless));
  return {};
}

// A document's keys say what it is. `ids` are those of the rules that it may not replace, and gains its own.
Result<> add_documents(RuleSet& set, const std::vector<RuleFile>& files, std::set<std::string>& ids) {
  for (const auto& [file, documents] : files) {
    for (const Value& document : documents) {
      if (is_stack_document(document)) continue;
      if (document.find("have") != nullptr) {
        const auto need = read_need(document, file);
        GG_TRY(need);
        set.needs[need->name.text] = *need;
        continue;
      }
      if (is_error_table(document)) {
        auto table = read_error_table(document, file, set.stacks);
        GG_TRY(table);
        GG_TRY(add_error_table(set, std::move(*table), ids));
        continue;
      }
      auto rule = read_rule(document, file, set.stacks);
      GG_TRY(rule);
      GG_TRY(add_rule(set, std::move(*rule), ids));
    }
  }
  return {};
}

// A built-in rule's tests end its file. They are a quarter of the rules' text, and the slowest to parse.
std::string_view without_tests(std::string_view text) {
  const std::size_t tests = text.find("\ntests:\n");
  return tests == std::string_view::npos ? text : text.substr(0, tests + 1);
}

Result<std::vector<RuleFile>> parse_rule_files(std::span<const EmbeddedFile> embedded, BuiltinTests tests) {
  std::vector<RuleFile> files;
  for (const EmbeddedFile& file : embedded) {
    auto documents = read_documents(std::string(file.path),
                                    tests == BuiltinTests::read ? file.content : without_tests(file.content));
    GG_TRY(documents);
    files.push_back({std::string(file.path), std::move(*documents)});
  }
  return files;
}

// Every run waits for this, so most of the parsing is done beside the reading.
Result<> add_builtin_rules(RuleSet& set, BuiltinTests tests) {
  const auto embedded = embedded_files_under("rules");
  const std::span all(embedded);
  auto later = std::async(std::launch::async, parse_rule_files, all.subspan(all.size() / 3), tests);
  std::set<std::string> ids;
  const auto first = parse_rule_files(all.first(all.size() / 3), tests);
  GG_TRY(first);
  GG_TRY(add_documents(set, *first, ids));
  const auto rest = later.get();
  GG_TRY(rest);
  GG_TRY(add_documents(set, *rest, ids));
  return add_stack_rules(set);
}

}  // namespace

Result<const Rule*> RuleSet::find(const std::string& id) const {
  const auto found = rules.find(id);
  if (found == rules.end()) return fail(fmt::format("no rule has the id '{}'; see gpugather rules list", id));
  return &found->second;
}

std::vector<Signature> RuleSet::signatures() const {
  // A pattern is its own name, so rules that share one share its rows.
  std::set<std::string_view> patterns;
  for (const auto& [id, rule] : rules) {
    for (const Phrase& pattern : rule.patterns) patterns.insert(pattern.text);
  }
  for (const StageHint& hint : stacks.hints) patterns.insert(hint.pattern.text);
  for (const auto& [name, pattern] : stacks.patterns) patterns.insert(pattern.text);
  std::vector<Signature> all;
  all.reserve(patterns.size());
  for (const std::string_view pattern : patterns) all.push_back({std::string(pattern)});
  return all;
}

std::vector<SqlValue> RuleSet::added_patterns() const {
  std::vector<SqlValue> patterns;
  for (const std::string& id : added) {
    if (!rules.contains(id)) continue;  // skipped
    for (const Phrase& pattern : rules.at(id).patterns) patterns.emplace_back(pattern.text);
  }
  return patterns;
}

Result<RuleSet> load_rules(const std::vector<std::string>& folders, BuiltinTests tests) {
  const auto added = read_rule_folders(folders);
  GG_TRY(added);
  auto stacks = stacks_with(*added);
  GG_TRY(stacks);
  RuleSet set{.stacks = std::move(*stacks)};
  const auto harmless_from = [&](std::size_t first) {
    std::ranges::copy(std::span(set.stacks.harmless).subspan(first), std::back_inserter(set.added_harmless));
  };
  harmless_from(builtin_stacks().harmless.size());
  GG_TRY(add_builtin_rules(set, tests));
  const std::size_t harmless_so_far = set.stacks.harmless.size();
  for (const RuleFolder& folder : *added) {
    std::set<std::string> ids;
    GG_TRY(add_documents(set, folder, ids));
    for (const std::string& id : ids) set.rules.at(id).is_users = true;
    set.added.insert(set.added.end(), ids.begin(), ids.end());
  }
  harmless_from(harmless_so_far);
  if (!folders.empty()) GG_TRY(check_rules(set, set.added));
  return set;
}

}  // namespace gpugather
