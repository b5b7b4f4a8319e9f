#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/evidence/database.hpp"
#include "analyzer/fix/step.hpp"
#include "analyzer/intake/intake.hpp"
#include "gpugather/phrase.hpp"
#include "gpugather/report.hpp"
#include "gpugather/result.hpp"

// A rule as docs/writing-rules.md describes it.
namespace gpugather {

struct LogCondition {
  std::vector<Phrase> patterns;
  std::vector<Phrase> components;
  std::vector<Phrase> with;
  std::vector<Phrase> unless;
  std::vector<Phrase> unless_later;
  bool while_healthy = false;
  std::string where;
};

struct Detector {
  std::optional<LogCondition> log;
  Phrase sql;  // as written, or made from `log`
  Parameters parameters;
  Severity severity = Severity::info;
  Confidence confidence = Confidence::suspect;
  Phrase detail;
  std::vector<Phrase> needs;
  std::vector<Phrase> reads;
};

struct RuleTest {
  Phrase name;
  std::vector<MemoryFile> files;
  bool fires = false;
  bool first = false;
  bool not_checked = false;
  std::optional<std::vector<std::string>> nodes;
  std::optional<Severity> severity;
  std::optional<Confidence> confidence;
  std::vector<Phrase> says;
};

enum class RowKind : std::uint8_t { one_cause, several_causes, unexplained };

// What a rule that was made from a row of an error table has besides.
struct ErrorRow {
  std::string program;
  RowKind kind = RowKind::one_cause;
  bool certain = false;  // the line states the cause
  std::vector<Phrase> samples;
};

struct Rule {
  Phrase id;
  std::string title;
  Severity severity = Severity::info;
  Stage stage;
  bool general = false;          // gives way to a rule that says more about the same pod
  std::vector<Phrase> patterns;  // every pattern that the scanner must look for
  std::vector<Detector> detectors;
  std::vector<Phrase> explains;
  std::vector<Stage> breaks;
  std::vector<Stage> follows;
  Phrase why;
  std::vector<FixStep> fix;
  std::vector<Finder> finders;
  std::vector<std::string> references;
  std::vector<RuleTest> tests;
  std::optional<ErrorRow> row;
  bool is_users = false;

  // Reports a broken stage, and only where no other rule accounts for it.
  [[nodiscard]] bool is_fallback() const { return id.text.starts_with("undiagnosed."); }
  [[nodiscard]] bool lists_as_symptom(std::string_view rule_id) const {
    return std::ranges::count(explains, rule_id, &Phrase::text) != 0;
  }
};

// Evidence that detectors can ask for, and how to get it.
struct Need {
  Phrase name;
  std::string missing;
  Phrase have;
  Phrase how;
};

}  // namespace gpugather
