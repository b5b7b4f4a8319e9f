#include "gpugather/analyze.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <future>

#include "analyzer/diagnosis/diagnosis.hpp"
#include "analyzer/intake/captures.hpp"
#include "analyzer/model/prepared_evidence.hpp"
#include "analyzer/run/history.hpp"
#include "analyzer/summary/summary.hpp"
#include "gpugather/redaction.hpp"
#include "gpugather/text.hpp"

namespace gpugather {

struct RulesInWaiting {
  struct Loaded {
    RuleSet set;
    std::shared_ptr<const Scanner> scanner;
  };

  std::shared_future<Result<Loaded>> loaded;
};

namespace {

namespace fs = std::filesystem;

// Accepts a short name, and any letter case.
Result<std::set<std::string>> find_nodes(Database& database, const std::vector<std::string>& asked) {
  std::set<std::string> nodes;
  for (const std::string& name : asked) {
    const Table found = database.select(
        "SELECT name FROM nodes WHERE lower(name) = lower(:name) OR instr(lower(name), lower(:name) || '.') = 1",
        {{"name", name}});
    if (found.rows.empty()) {
      return fail(fmt::format(
          "the input has no node '{}'; list them with: gpugather query INPUT 'SELECT name FROM nodes'", name));
    }
    for (const auto& row : found.rows) nodes.insert(as_text(row[0]));
  }
  return nodes;
}

std::string as_command_words(const std::vector<std::string>& inputs) {
  constexpr std::size_t max_words = 6;
  std::vector<std::string> words;
  for (const std::string& input : inputs) {
    const bool cannot_be_read_again = input == "-" || input.starts_with("/dev/");
    if (cannot_be_read_again || inputs.size() > max_words) return "<input>";
    words.push_back(shell_quote(redact_quotation(input.starts_with('-') ? "./" + input : input)));
  }
  return join(words, " ");
}

Result<Report> report_on(Evidence& evidence, const RuleSet& set, const AnalyzeOptions& options, bool with_state) {
  prepare_for_rules(evidence, set.stacks, set.added_patterns());
  const auto nodes = find_nodes(evidence.database(), options.nodes);
  GG_TRY(nodes);
  Report report = diagnose(set, evidence, *nodes);
  report.leads.inputs = as_command_words(options.inputs);
  summarize(evidence.database(), {.only_reported_nodes = !nodes->empty(), .with_state = with_state}, report);
  return report;
}

std::vector<InputCapture> describe_inputs(const std::vector<FoundCapture>& captures,
                                          const std::vector<std::string>& paths) {
  std::vector<InputCapture> described;
  described.reserve(captures.size());
  for (const FoundCapture& capture : captures) {
    described.push_back({.input = capture.input,
                         .name = shown_name(location_of(capture, paths)),
                         .cluster = redact_quotation(capture.context.empty() ? capture.server : capture.context),
                         .time = capture.time,
                         .superseded = capture.is_superseded});
  }
  for (int input = 0; const std::string& path : paths) {
    if (std::ranges::count(captures, input, &FoundCapture::input) == 0) described.push_back({input, shown_name(path)});
    ++input;
  }
  return described;
}

// Reads it again, alone. That fails for standard input, and if it lacks a node that --node names.
Result<Report> report_on_earlier(const FoundCapture& wanted, const RuleSet& set, const Scanner& scanner,
                                 const AnalyzeOptions& options) {
  const std::string path = location_of(wanted, options.inputs);
  std::error_code ignored;
  if (path == "-" || fs::is_fifo(path, ignored)) return fail("it cannot be read twice");
  Evidence evidence;
  GG_TRY(read_inputs({.paths = {path}}, scanner, evidence));
  for (const FoundCapture& capture : find_captures(evidence.database())) {
    if (!wanted.root.ends_with(capture.root)) forget_sources(evidence.database(), capture.sources);
  }
  return report_on(evidence, set, options, true);
}

Result<RulesInWaiting::Loaded> load_chosen_rules(const AnalyzeOptions& options) {
  auto set = load_rules(options.rule_folders);
  GG_TRY(set);
  for (const std::string& id : options.skipped_rules) GG_TRY(set->find(id));
  for (const std::string& id : options.skipped_rules) set->rules.erase(id);
  auto scanner = make_scanner(set->signatures());
  return RulesInWaiting::Loaded{std::move(*set), std::move(scanner)};
}

std::shared_ptr<const RulesInWaiting> rules_for(const AnalyzeOptions& options, std::launch when) {
  return std::make_shared<const RulesInWaiting>(RulesInWaiting{std::async(when, load_chosen_rules, options)});
}

}  // namespace

void start_loading_rules(AnalyzeOptions& options) { options.rules = rules_for(options, std::launch::async); }

Result<Report> analyze(const AnalyzeOptions& options) {
  const auto rules = options.rules ? options.rules : rules_for(options, std::launch::deferred);
  const Result<RulesInWaiting::Loaded>& loaded = rules->loaded.get();
  GG_TRY(loaded);
  const auto& [set, scanner] = *loaded;
  auto evidence = std::make_unique<Evidence>();
  GG_TRY(read_inputs({.paths = options.inputs, .on_progress = options.on_progress}, *scanner, *evidence));
  const std::vector<FoundCapture> captures = find_captures(evidence->database());
  GG_TRY(require_one_cluster(captures, options.inputs));
  keep_newest(captures, evidence->database());
  const std::vector<InputCapture> described = describe_inputs(captures, options.inputs);
  const bool has_history = std::ranges::any_of(described, &InputCapture::superseded);
  Result<Report> report = report_on(*evidence, set, options, options.with_state || has_history);
  GG_TRY(report);
  report->captures = described;
  evidence.reset();

  std::vector<EarlierReport> earlier;
  for (std::size_t index = 0; index < captures.size(); ++index) {
    if (!described[index].superseded) continue;
    Result<Report> then = report_on_earlier(captures[index], set, *scanner, options);
    if (then) earlier.push_back({captures[index].time, std::move(*then)});
  }
  if (!earlier.empty()) report->history = draw_history(earlier, *report, captures.back().time);
  return report;
}

}  // namespace gpugather
