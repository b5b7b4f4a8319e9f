#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "analyzer/diagnosis/diagnosis.hpp"
#include "analyzer/model/prepared_evidence.hpp"
#include "analyzer/rulebook/rule_checks.hpp"
#include "analyzer/rulebook/stack_rules.hpp"
#include "analyzer/run/sample_tests.hpp"
#include "gpugather/rules.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

std::string all_wording(const Finding& finding) {
  std::string text = finding.why;
  for (const Instance& instance : finding.instances)
    text += '\n' + instance.detail + '\n' + join(instance.commands, "\n");
  for (const Step& step : finding.remediation) text += '\n' + step.text + '\n' + step.values;
  return text;
}

Result<> compare_finding(const RuleTest& test, const Finding& finding) {
  if (finding.evidence.empty()) return fail("the finding quotes nothing");
  if (test.nodes && !std::ranges::is_permutation(*test.nodes, finding.nodes)) {
    return fail(fmt::format("its nodes are [{}]", join(finding.nodes, ", ")));
  }
  if (test.severity && test.severity != finding.severity)
    return fail(fmt::format("it is {}", name_of(finding.severity)));
  if (test.confidence && test.confidence != finding.confidence) {
    return fail(fmt::format("it is {}", name_of(finding.confidence)));
  }
  for (const Phrase& expected : test.says) {
    if (contains(all_wording(finding), expected.text)) continue;
    return fail(
        fmt::format("it does not say '{}'; its detail is '{}'", expected.text, finding.instances.front().detail));
  }
  return {};
}

Result<> run_rule_test(const RuleSet& set, const Scanner& scanner, const Rule& rule, const RuleTest& test) {
  Evidence evidence;
  GG_TRY(load_evidence({.memory_files = test.files}, set.stacks, scanner, evidence, set.added_patterns()));
  const Report report = diagnose(set, evidence);
  const auto skipped = std::ranges::find(report.not_checked, rule.id.text, &NotChecked::rule);
  const bool was_skipped = skipped != report.not_checked.end();
  if (was_skipped && skipped->how.empty()) return fail(skipped->missing);
  if (test.not_checked && !was_skipped) return fail("it is not listed as not checked");
  const auto finding = std::ranges::find(report.findings, rule.id.text, &Finding::rule);
  if (finding == report.findings.end()) return test.fires ? fail("it does not fire") : Result<>();
  if (!test.fires) return fail("it fires: " + finding->instances.front().detail);
  if (test.first && finding != report.findings.begin()) return fail(report.findings.front().rule + " comes first");
  return compare_finding(test, *finding);
}

// In the log of each component that it is for, the sample must raise no warning.
Result<> test_harmless(const RuleSet& set, const Scanner& scanner, const HarmlessMessage& message) {
  if (!RE2::PartialMatch(message.sample.text, RE2(message.pattern.text))) return fail("its pattern does not match it");
  std::vector<MemoryFile> files{{"pasted.log", message.sample.text + '\n'}};
  for (const Phrase& name : message.components) {
    files.push_back({sample_log_path(*set.stacks.component(name.text)), files.front().content});
  }
  Evidence evidence;
  GG_TRY(load_evidence({.memory_files = files}, set.stacks, scanner, evidence));
  const Report report = diagnose(set, evidence);
  if (report.verdict == Verdict::problems) return fail("it raises " + report.findings.front().rule);
  return {};
}

struct RuleTrial {
  const Rule* rule = nullptr;
  const RuleTest* test = nullptr;
  Result<> outcome;
};

void run_trials(const RuleSet& set, const Scanner& scanner, std::vector<RuleTrial>& trials) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t index = next++; index < trials.size(); index = next++) {
        RuleTrial& trial = trials[index];
        trial.outcome = run_rule_test(set, scanner, *trial.rule, *trial.test);
      }
    });
  }
  for (auto& worker : workers) worker.get();
}

}  // namespace

Result<RuleTestResults> test_rules(const std::vector<std::string>& folders) {
  const auto set = load_rules(folders, BuiltinTests::read);
  GG_TRY(set);
  std::vector<std::string> ids = set->added;
  if (folders.empty()) {
    for (const auto& [id, rule] : set->rules) ids.push_back(id);
    GG_TRY(check_rules(*set, ids));
  }
  RuleTestResults results;
  const auto add_failure = [&](const Position& position, const std::string& message) {
    results.failures.push_back(fail_at(position, message).value().message);
  };
  std::vector<RuleTrial> trials;
  std::vector<const Rule*> rows;
  for (const std::string& id : ids) {
    const Rule& rule = set->rules.at(id);
    if (rule.row) {
      rows.push_back(&rule);
      continue;
    }
    const auto firing = std::ranges::count(rule.tests, true, &RuleTest::fires);
    if (firing == 0) add_failure(rule.id.position, id + " has no test that fires");
    if (firing == std::ssize(rule.tests)) add_failure(rule.id.position, id + " has no near-miss test");
    for (const RuleTest& test : rule.tests) trials.push_back({.rule = &rule, .test = &test});
  }
  const auto scanner = make_scanner(set->signatures());
  run_trials(*set, *scanner, trials);
  test_samples(*set, *scanner, rows, results);
  for (const HarmlessMessage& message : folders.empty() ? set->stacks.harmless : set->added_harmless) {
    if (const Result<> outcome = test_harmless(*set, *scanner, message)) {
      ++results.passed;
    } else {
      add_failure(message.sample.position, "the harmless sample: " + outcome.error().message);
    }
  }
  for (const auto& [rule, test, outcome] : trials) {
    if (outcome) {
      ++results.passed;
    } else {
      add_failure(test->name.position,
                  fmt::format("{}, '{}': {}", rule->id.text, test->name.text, outcome.error().message));
    }
  }
  return results;
}

}  // namespace gpugather
