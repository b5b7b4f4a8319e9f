// Every fuzz target, in one program: GPUGATHER_FUZZ_TARGET names the one to run. tests/fuzz/run.py has their seeds.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>

#include "analyzer/diagnosis/diagnosis.hpp"
#include "analyzer/intake/file_reader.hpp"
#include "analyzer/model/prepared_evidence.hpp"
#include "analyzer/origin/command_line.hpp"
#include "analyzer/parsers/format.hpp"
#include "analyzer/rulebook/error_table.hpp"
#include "analyzer/rulebook/rule_checks.hpp"
#include "analyzer/rulebook/rule_reader.hpp"
#include "analyzer/summary/summary.hpp"
#include "base/yaml_readers.hpp"
#include "bundle/anonymize/pseudonyms.hpp"
#include "collector/kube/kubeconfig.hpp"
#include "collector/probe/stream.hpp"
#include "gpugather/base64.hpp"
#include "gpugather/bundle_writer.hpp"
#include "gpugather/redaction.hpp"
#include "gpugather/render.hpp"
#include "gpugather/rule_folders.hpp"
#include "gpugather/text.hpp"
#include "gpugather/text_reader.hpp"
#include "gpugather/time.hpp"
#include "gpugather/walk.hpp"
#include "gpugather/yaml_writer.hpp"

namespace gpugather {
namespace {

void require(bool holds, std::string_view what) {
  if (holds) return;
  fmt::print(stderr, "not so: {}\n", what);
  std::abort();
}

std::ptrdiff_t line_ends(std::string_view text) { return std::ranges::count(text, '\n'); }

bool stays_below(std::string_view path) {
  return std::ranges::none_of(split(path, '/'), [](std::string_view part) { return part.empty() || part == ".."; });
}

// The first line is the file's path, which is evidence too.
MemoryFile as_file(std::string_view bytes) {
  const std::size_t end = std::min(bytes.find('\n'), bytes.size());
  return {safe_entry_name(clean_text(bytes.substr(0, end))),
          std::string(bytes.substr(std::min(end + 1, bytes.size())))};
}

const RuleSet& built_in_rules() {
  static const RuleSet set = load_rules({}).value();
  return set;
}

const Scanner& built_in_scanner() {
  static const auto scanner = make_scanner(built_in_rules().signatures());
  return *scanner;
}

void fuzz_archives(std::string_view bytes) {
  MemorySource source(bytes);
  const auto read = [](const WalkedFile& file) {
    require(stays_below(file.path), "a path stays below the input");
    TextReader reader(file.content);
    const std::string_view run = reader.next();
    require(clean_text(run) == run, "the text is clean");
  };
  walk_stream("input", source, {read, [](const WalkProblem&) {}});
}

bool are_same(const std::vector<Value>& values, const std::vector<Value>& others) {
  return std::ranges::equal(values, others, [](const Value& one, const Value& other) {
    return std::tie(one.type, one.line, one.column, one.key, one.text) ==
               std::tie(other.type, other.line, other.column, other.key, other.text) &&
           are_same(one.children, other.children);
  });
}

void fuzz_documents(std::string_view bytes) {
  const std::string text = clean_text(bytes);
  for (const Documents& parsed : {parse_yaml(text), parse_json(text)}) {
    for (const Value& document : parsed.documents) {
      require(!parse_json(to_json(document)).error, "written JSON parses");
      if (document.is_map()) to_yaml(document);
    }
  }
  if (const std::optional<Documents> blocks = yaml::read_blocks(text, 1)) {
    const Documents any = yaml::read_any(text, 1);
    require(!any.error && are_same(blocks->documents, any.documents), "YAML's blocks are read as libyaml reads them");
  }
  parse_rfc3339(text);
  parse_rfc1123(text);
  decode_base64(text);
}

void fuzz_intake(std::string_view bytes) {
  const MemoryFile file = as_file(bytes);
  MemorySource content(file.content);
  Facts facts(1, 0, file.path);
  read_file(content, built_in_scanner(), facts);
}

void add_host_readings(const Piece& head, std::vector<Reading>& readings) {
  add_readings(host_formats(), head, readings);
}

// The first line is the command that printed the rest.
void fuzz_formats(void (*add_family)(const Piece&, std::vector<Reading>&), std::string_view bytes) {
  const std::string text = clean_text(bytes);
  const std::size_t end = std::min(text.find('\n'), text.size());
  // A copy of its exact size, so that reading past the end is noticed.
  const std::vector<char> output(text.begin() + static_cast<std::ptrdiff_t>(std::min(end + 1, text.size())),
                                 text.end());
  const Piece piece{.text = {output.data(), output.size()}, .origin = read_command(text.substr(0, end), {}).origin};
  std::vector<Reading> readings;
  add_family(piece, readings);
  for (const Reading& reading : readings) {
    Facts facts(1, 0, "input");
    Piece claimed = piece;
    claimed.source = facts.add_source(std::string(reading.kind), 1, piece.origin);
    reading.parse(claimed, facts);
  }
}

void fuzz_reports(std::string_view bytes) {
  Evidence evidence;
  if (!load_evidence({.memory_files = {as_file(bytes)}}, built_in_rules().stacks, built_in_scanner(), evidence)) return;
  Report report = diagnose(built_in_rules(), evidence);
  summarize(evidence.database(), {.with_state = true}, report);
  for (const std::string_view name : names_of<ReportFormat>()) {
    require(!contains(render(report, *from_name<ReportFormat>(name)), "\x1b"), "a report holds no escape sequence");
  }
  require(!parse_json(render(report, ReportFormat::json)).error, "the JSON report parses");
}

void fuzz_redaction(std::string_view bytes) {
  RedactionCounts counts;
  const std::string redacted = Redactor().redact(bytes, counts);
  require(line_ends(redacted) == line_ends(bytes), "redaction keeps the lines");
  require(line_ends(redact_quotation(bytes)) == line_ends(bytes), "a quotation keeps the lines");

  const Redactor redactor;
  StreamRedactor stream(redactor);
  std::string streamed;
  const std::size_t chunk = 1 + bytes.size() % 61;
  for (std::size_t at = 0; at < bytes.size(); at += chunk) stream.feed(bytes.substr(at, chunk), streamed);
  stream.finish(streamed);
  require(without_mask_numbers(redactor.mask_known(streamed, counts)) == without_mask_numbers(redacted),
          "chunk boundaries do not matter");

  Redactor().learn(bytes, "");
  for (Value& document : parse_yaml(clean_text(bytes)).documents) Redactor().redact(document, counts);

  anonymizing::Survey survey;
  survey.read_path(bytes.substr(0, bytes.find('\n')));
  survey.read_text(bytes);
  anonymizing::Pseudonyms pseudonyms(survey);
  require(line_ends(pseudonyms.replace_in(bytes)) == line_ends(bytes), "anonymizing keeps the lines");
  require(!parse_json(pseudonyms.name_map()).error, "the name map parses");
}

bool names_file_elsewhere(const Value& value) {
  return value.text.starts_with('/') || contains(value.text, "..") ||
         std::ranges::any_of(value.children, names_file_elsewhere);
}

// Loading runs no plugin and opens no connection, but it reads the files that are named.
void fuzz_kubeconfig(std::string_view bytes) {
  const std::string text = clean_text(bytes);
  if (std::ranges::any_of(parse_yaml(text).documents, names_file_elsewhere)) return;
  std::ofstream("kubeconfig") << text;
  static_cast<void>(kube::load_login({.kubeconfig = "kubeconfig"}));
}

class CheckingSink final : public probe::NodeSink {
 public:
  std::unique_ptr<probe::NodeFile> open(const std::string& /*node*/, const std::string& path) override {
    struct Discarded final : probe::NodeFile {
      void write(std::string_view /*bytes*/) override {}
    };
    require(stays_below(path) && paths_.insert(path).second, "a node's file is new and stays below its folder");
    return std::make_unique<Discarded>();
  }
  void cut(const std::string& /*node*/, const std::string& /*path*/, std::size_t /*kept_bytes*/) override {}
  void gap(const std::string& /*node*/, const std::string& /*what*/, const kube::Failure& /*why*/) override {}
  void finished(const std::string& /*node*/, bool /*complete*/) override {}

 private:
  std::set<std::string> paths_;
};

void fuzz_probe_stream(std::string_view bytes) {
  CheckingSink sink;
  probe::StreamParser parser("MARK", "node", sink);
  const std::size_t chunk = 1 + bytes.size() % 61;
  for (std::size_t at = 0; at < bytes.size(); at += chunk) parser.feed(bytes.substr(at, chunk));
  parser.finish();
}

void fuzz_rules(std::string_view bytes) {
  const auto documents = read_documents("input", clean_text(bytes));
  if (!documents || documents->empty()) return;
  const RuleSet& known = built_in_rules();
  const Value& document = documents->front();
  if (is_stack_document(document)) static_cast<void>(stacks_with({RuleFolder{RuleFile{"input", *documents}}}));
  static_cast<void>(read_need(document, "input"));
  static_cast<void>(read_error_table(document, "input", known.stacks));
  const auto rule = read_rule(document, "input", known.stacks);
  if (!rule) return;
  const RuleSet alone{.rules = {{rule->id.text, *rule}}, .needs = known.needs, .stacks = known.stacks};
  static_cast<void>(check_rules(alone, {rule->id.text}));
}

using FuzzTarget = void (*)(std::string_view bytes);

FuzzTarget chosen_target() {
  const std::map<std::string_view, FuzzTarget> targets = {
      {"archives", fuzz_archives},
      {"documents", fuzz_documents},
      {"intake", fuzz_intake},
      {"kubernetes", [](std::string_view bytes) { fuzz_formats(add_kubernetes_readings, bytes); }},
      {"host", [](std::string_view bytes) { fuzz_formats(add_host_readings, bytes); }},
      {"reports", fuzz_reports},
      {"redaction", fuzz_redaction},
      {"kubeconfig", fuzz_kubeconfig},
      {"probe", fuzz_probe_stream},
      {"rules", fuzz_rules}};
  const char* const name = std::getenv("GPUGATHER_FUZZ_TARGET");
  require(name != nullptr && targets.contains(name), "GPUGATHER_FUZZ_TARGET names a target");
  return targets.at(name);
}

}  // namespace
}  // namespace gpugather

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const gpugather::FuzzTarget target = gpugather::chosen_target();
  target({data, size});
  return 0;
}
