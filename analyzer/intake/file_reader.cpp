#include "analyzer/intake/file_reader.hpp"

#include <fmt/core.h>

#include <deque>

#include "analyzer/intake/manifest_reader.hpp"
#include "analyzer/intake/own_report.hpp"
#include "analyzer/intake/side_task.hpp"
#include "analyzer/intake/splitter.hpp"
#include "analyzer/intake/wrappers/unwrapper.hpp"
#include "gpugather/limits.hpp"
#include "gpugather/redaction.hpp"
#include "gpugather/text_reader.hpp"

namespace gpugather {
namespace {

// An empty file is never shown to a format, which could take it for an empty list.
void note_empty_file(const PathHints& hints, Facts& facts) {
  const Location start{facts.add_source("empty", 1, hints.origin), 1};
  if (hints.holds.empty()) return;
  Coverage coverage{.what = std::string(hints.holds)};
  if (hints.marks_absence) {
    coverage.namespace_name = "*";
  } else {
    coverage.state = CoverageState::failed;
    coverage.reason = "the file is empty";
  }
  facts.add(start, coverage);
}

// What a program wrote to a file of its own has no wrapper, though it may quote text that looks like one.
bool is_read_as_it_is(std::string_view head) {
  return is_own_report(head) || head.starts_with("#!/") || starts_bug_report(head);
}

// A line that is quoted may hold, bare, what another line shows to be secret.
class SecretLearner {
 public:
  explicit SecretLearner(const Facts& facts) : facts_(&facts) {}

  void take(std::string_view lines) {
    constexpr std::size_t max_tasks = 8;
    if (!is_worth_a_side_task(lines, *facts_)) return run_redactor().learn(lines, facts_->file);
    tasks_.emplace_back(*facts_->part_sink,
                        [text = std::string(lines), path = facts_->file] { run_redactor().learn(text, path); });
    finish_all_but(max_tasks);
  }

  void finish_all_but(std::size_t count) {
    for (; tasks_.size() > count; tasks_.pop_front()) tasks_.front().finish();
  }

 private:
  const Facts* facts_;
  std::deque<SideTask> tasks_;
};

void read_text(ByteSource& content, const Scanner& scanner, Recogniser recognise, SecretLearner& learner,
               Facts& facts) {
  const PathHints hints = hints_of_path(facts.file);
  facts.in_layout = !hints.may_be_paste;
  TextReader reader(content);
  if (reader.is_binary()) {
    facts.add_source("binary", 1, {});
    return;
  }
  FileState file(scanner, recognise, facts);
  std::string_view lines = reader.next();
  Unwrapper unwrapper;
  const bool may_be_wrapped = hints.may_be_paste && !is_read_as_it_is(lines);
  const auto unwrap = [&] { return may_be_wrapped ? unwrapper.peel(lines) : Unwrapper::Run{lines}; };
  Unwrapper::Run run = unwrap();
  Splitter splitter(file, hints, run.lines);
  for (; !lines.empty() && splitter.next_line() <= max_lines; lines = reader.next(), run = unwrap()) {
    learner.take(run.lines);
    splitter.feed(run.lines, run.fences);
  }
  splitter.finish();
  for (const std::unique_ptr<LineParser>& parser : file.line_parsers) {
    if (parser) parser->finish(facts);
  }
  file.matches.finish();
  unwrapper.finish(facts);
  if (!lines.empty() || reader.met_overlong_line()) {
    const FactId source = facts.sources.empty() ? facts.add_source("text", 1, {}) : facts.sources.back().id;
    const std::string excess = lines.empty() ? fmt::format("a line of over {} MiB", max_line_bytes >> 20)
                                             : fmt::format("over {} lines", max_lines);
    facts.add({source, splitter.next_line()}, Damage{"has " + excess + "; the rest of it is not read", true});
  }
  if (facts.sources.empty()) note_empty_file(hints, facts);
}

}  // namespace

std::vector<Reading> readings_of(const Piece& head) {
  std::vector<Reading> readings;
  const auto is_open = [&] { return readings.empty() || readings.front().recognition != Recognition::whole; };
  add_readings(manifest_formats(), head, readings);
  if (is_open()) add_kubernetes_readings(head, readings);
  if (is_open()) add_readings(host_formats(), head, readings);
  return readings;
}

void read_file(ByteSource& content, const Scanner& scanner, Facts& facts, Recogniser recognise) {
  SecretLearner learner(facts);
  try {
    read_text(content, scanner, recognise, learner, facts);
  } catch (const std::exception& error) {
    if (facts.sources.empty()) facts.add_source("text", 1, {});
    const Source& last = facts.sources.back();
    facts.add({last.id, last.first_line}, Damage{fmt::format("reading it failed: {}", error.what())});
  }
  learner.finish_all_but(0);
}

}  // namespace gpugather
