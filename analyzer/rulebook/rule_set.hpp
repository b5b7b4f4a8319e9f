#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analyzer/rulebook/rule.hpp"
#include "gpugather/stack.hpp"

namespace gpugather {

struct RuleSet {
  std::map<std::string, Rule> rules;  // by id
  std::map<std::string, Need> needs;  // by name
  Stacks stacks;
  std::vector<std::string> added;  // ids of the rules that came from folders
  std::vector<HarmlessMessage> added_harmless;

  [[nodiscard]] Result<const Rule*> find(const std::string& id) const;
  [[nodiscard]] std::vector<Signature> signatures() const;
  [[nodiscard]] std::vector<SqlValue> added_patterns() const;
};

enum class BuiltinTests : std::uint8_t { left_out, read };

// The built-in stacks and rules, with those of `folders` added or put in their place. Those are checked in full; the
// built-in ones are checked by `rules test`, not at every start.
[[nodiscard]] Result<RuleSet> load_rules(const std::vector<std::string>& folders,
                                         BuiltinTests tests = BuiltinTests::left_out);

}  // namespace gpugather
