#include <re2/re2.h>

#include <algorithm>
#include <span>

#include "analyzer/intake/wrappers/peeled_lines.hpp"
#include "analyzer/origin/prompts.hpp"
#include "analyzer/scan/stamps.hpp"
#include "gpugather/text.hpp"

namespace gpugather::wrappers {
namespace {

bool is_mail_quoted(std::string_view line) {
  // Python's prompt has three.
  return line == ">" || line.starts_with("> ") || line.starts_with(">\t") || line == ">>" || line.starts_with(">> ") ||
         line.starts_with(">>>");
}

void peel_quote_level(std::span<std::string_view> lines, int levels_left) {
  const auto is_command = [](std::string_view line) { return trim(line) == ">" || parse_prompt(line); };
  for (auto rest = lines; !rest.empty() && levels_left > 0;) {
    const auto first = std::ranges::find_if(rest, is_mail_quoted);
    const std::span quoted(first, std::find_if_not(first, rest.end(), is_mail_quoted));
    rest = {quoted.end(), rest.end()};
    // `>` is a prompt too, but then its command's output has none.
    if (std::ranges::all_of(quoted, is_command)) continue;
    for (std::string_view& line : quoted) line.remove_prefix(line.starts_with("> ") ? 2 : 1);
    peel_quote_level(quoted, levels_left - 1);
  }
}

std::string_view after_match(std::string_view line, const RE2& prefix) {
  re2::StringPiece rest(line.data(), line.size());
  RE2::Consume(&rest, prefix);
  return {rest.data(), rest.size()};
}

// GitHub's and Azure's stamps have seven decimals, and `gh run view --log` puts the job and the step before them.
// GitLab's are followed by the stream's number. No program on the GPU path stamps its lines so.
std::string_view after_ci_stamp(std::string_view line) {
  static const RE2 stamp(R"((?:[^\t]+\t[^\t]+\t)?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.(?:\d{7}Z|\d{6}Z \d\d[OE]\+?)(?: |$))"
                         R"((?:##\[(?:error|warning|debug)\])?)");
  const bool may_have_one = line.size() > 27 && (line[10] == 'T' || contains(line.substr(0, 120), "\t"));
  return may_have_one ? after_match(line, stamp) : line;
}

// Jenkins, TeamCity, Buildkite and `ts` stamp lines as programs do, so only what lies beneath tells them apart.
void peel_stamps_over_commands(PeeledLines& lines) {
  static const RE2 stamp(
      R"((?:\[?(?:\d{4}-\d\d-\d\d[T ]|[A-Z][a-z]{2} \d\d )?\d\d:\d\d:\d\d(?:\.\d{1,6})?Z?\]?)(?: |$))");
  static const RE2 output_start(
      R"(^ ?(?:NAME(?:SPACE)?  |Name:  |apiVersion: |\+ (?:kubectl|oc|helm) |\[Pipeline\] ))");
  constexpr std::size_t max_sampled_lines = 2000;
  std::size_t stamped = 0;
  std::size_t indented = 0;
  bool shows_commands = false;
  const auto sample = std::span(lines.text).first(std::min(lines.text.size(), max_sampled_lines));
  for (const std::string_view line : sample) {
    std::string_view rest = after_match(line, stamp);
    if (rest.size() == line.size()) continue;
    ++stamped;
    if (rest.empty() || rest.starts_with(' ')) ++indented;
    while (is_mail_quoted(rest)) rest = trim(rest.substr(1));
    const std::optional<Prompt> prompt = parse_prompt(rest);
    shows_commands = shows_commands || (prompt && !prompt->is_doubtful) || RE2::PartialMatch(rest, output_start);
  }
  if (!shows_commands || stamped * 10 < sample.size() * 8) return;
  for (std::string_view& line : lines.text) {
    const std::string_view rest = after_match(line, stamp);
    // Jenkins puts two blanks after its stamp.
    line = rest.substr(indented == stamped && rest.size() != line.size() && !rest.empty() ? 1 : 0);
  }
}

std::string_view after_grep_prefix(std::string_view line) {
  static const RE2 prefix(R"((?:[\w./-]*(?:log|messages|dmesg)[\w.-]*:)?(?:\d+:)?)");
  const std::string_view start = line.substr(0, 200);
  if (!contains(start.substr(0, start.find(' ')), ":")) return line;
  const std::string_view rest = after_match(line, prefix);
  return rest.size() != line.size() && (parse_syslog_line(rest) || after_kernel_stamp(rest)) ? rest : line;
}

}  // namespace

void peel_mail_quotes(PeeledLines& lines) {
  constexpr int max_levels = 8;
  peel_quote_level(lines.text, max_levels);
}

void peel_line_prefixes(PeeledLines& lines) {
  for (std::string_view& line : lines.text) line = after_grep_prefix(after_ci_stamp(line));
  peel_stamps_over_commands(lines);
}

}  // namespace gpugather::wrappers
