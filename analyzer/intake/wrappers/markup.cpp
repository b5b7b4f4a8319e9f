#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <utility>

#include "analyzer/intake/wrappers/peeled_lines.hpp"
#include "analyzer/origin/command_line.hpp"
#include "gpugather/text.hpp"

namespace gpugather::wrappers {
namespace {

bool is_indented(std::string_view line) { return line.starts_with(' ') || line.starts_with('\t'); }

// The stretches of a line around its code markers: Jira's, HTML's, and Markdown's as chat programs take them.
std::vector<std::string_view> parts_around_markers(std::string_view line) {
  static const RE2 marker(R"(\{(?:code|noformat)(?::[^{}]*)?\}|(?:</?(?:pre|code)>)+|```+(?:[\w-]+\s*$)?)");
  std::vector<std::string_view> parts;
  if (contains(line, "{code") || contains(line, "{noformat") || contains(line, "<") || contains(line, "`")) {
    for (re2::StringPiece found; marker.Match(line, 0, line.size(), RE2::UNANCHORED, &found, 1);) {
      const auto start = static_cast<std::size_t>(found.data() - line.data());
      parts.push_back(line.substr(0, start));
      line.remove_prefix(start + found.size());
    }
  }
  parts.push_back(line);
  return parts;
}

// What someone set in code type: a command gets a prompt, so that it names the output below it.
std::string as_code(std::string_view code) {
  const bool is_command = is_known_program(code.substr(0, code.find(' '))) && !contains(code, ": ");
  return (is_command ? "$ " : "") + std::string(code);
}

std::optional<std::string> without_inline_code(std::string_view line) {
  static const RE2 whole_line(R"(\s?(?:`([^`]+)`|\{\{([^{}]+)\}\})[:.]?\s*)");
  // Plain words lead in and out, so this is a person's sentence and no program's.
  static const RE2 in_sentence(R"([A-Z][A-Za-z ,']*:? (?:`([^`]{30,})`|\{\{([^{}]{30,})\}\})[A-Za-z ,'.?!]*)");
  std::string ticked;
  std::string braced;
  if (!contains(line, "`") && !contains(line, "{{")) return std::nullopt;
  if (RE2::FullMatch(line, whole_line, &ticked, &braced)) return as_code(ticked + braced);
  const bool is_message = line.starts_with("Error") || line.starts_with("ERROR") || line.starts_with("Failed");
  if (!is_message && RE2::FullMatch(line, in_sentence, &ticked, &braced)) return ticked + braced;
  // One pair of backticks around several lines.
  if (std::ranges::count(line, '`') != 1 || is_indented(line)) return std::nullopt;
  if (line.starts_with('`')) return std::string(line.substr(1));
  return line.ends_with('`') ? std::optional(std::string(line.substr(0, line.size() - 1))) : std::nullopt;
}

using Replacement = std::pair<std::string_view, std::string_view>;

template <std::size_t count>
void replace_all(PeeledLines& lines, std::size_t index, const std::array<Replacement, count>& replacements) {
  const std::string_view line = lines.text[index];
  if (std::ranges::none_of(replacements, [&](const Replacement& it) { return contains(line, it.first); })) return;
  std::string plain;
  for (std::string_view rest = line; !rest.empty();) {
    const auto* found =
        std::ranges::find_if(replacements, [&](const Replacement& it) { return rest.starts_with(it.first); });
    plain += found != replacements.end() ? found->second : rest.substr(0, 1);
    rest.remove_prefix(found != replacements.end() ? found->first.size() : 1);
  }
  lines.rewrite(index, std::move(plain));
}

}  // namespace

void peel_code_markers(PeeledLines& lines, bool& open) {
  std::size_t last_marked = lines.text.size();
  while (last_marked > 0 && parts_around_markers(lines.text[--last_marked]).size() == 1) {
  }
  for (std::size_t index = 0; index < lines.text.size(); ++index) {
    const std::vector<std::string_view> parts = parts_around_markers(lines.text[index]);
    if (parts.size() == 1) continue;
    const bool is_alone = parts.size() == 2 && trim(parts.front()).empty() && trim(parts.back()).empty();
    // In the value of some document, a marker is just text.
    if (!open && is_indented(lines.text[index]) && !is_alone) continue;
    // So is one in the middle of a line that nothing closes.
    if (!open && index == last_marked && parts.size() == 2 && !trim(parts.front()).empty() &&
        !trim(parts.back()).empty())
      continue;
    const bool was_open = open;
    open = (parts.size() % 2 == 0) != was_open;
    if (is_alone) {
      if (!contains(lines.text[index], "```")) lines.text[index] = "```";
      continue;
    }
    std::vector<std::string> code;
    for (std::size_t part = was_open ? 0 : 1; part < parts.size(); part += 2) {
      if (!trim(parts[part]).empty()) code.emplace_back(parts[part]);
    }
    // The words around the code count only if the line has none.
    if (code.empty()) {
      lines.text[index] = parts[was_open ? 1 : 0];
    } else {
      lines.rewrite(index, join(code, " "));
    }
    if (was_open == code.empty()) lines.fences.insert(index);
    if (open == code.empty()) lines.fences.insert(index + 1);
  }
}

void peel_typography(PeeledLines& lines) {
  static constexpr auto double_quotes = std::to_array<Replacement>({{"“", "\""}, {"”", "\""}, {"„", "\""}});
  static constexpr auto entities = std::to_array<Replacement>({{"&quot;", "\""},
                                                               {"&#34;", "\""},
                                                               {"&#39;", "'"},
                                                               {"&lt;", "<"},
                                                               {"&gt;", ">"},
                                                               {"&nbsp;", " "},
                                                               {"&amp;", "&"}});
  static constexpr auto others = std::to_array<Replacement>({{"‘", "'"}, {"’", "'"}, {" – ", " - "}, {"‑", "-"}});
  const bool has_plain_quotes =
      std::ranges::any_of(lines.text, [](std::string_view line) { return contains(line, "\""); });
  for (std::size_t index = 0; index < lines.text.size(); ++index) {
    if (auto code = without_inline_code(lines.text[index])) lines.rewrite(index, std::move(*code));
    const std::string_view line = lines.text[index];
    if (!contains(line, "&") && !contains(line, "\xe2")) continue;
    // Beside plain quotes they are part of some string, which a plain one would end.
    if (contains(line, "\"") || (is_indented(line) && has_plain_quotes)) {
      if (!is_indented(line) && !line.starts_with('{')) replace_all(lines, index, others);
      continue;
    }
    replace_all(lines, index, double_quotes);
    if (!contains(line, "<")) replace_all(lines, index, entities);
    if (!is_indented(line) || !contains(line, "'")) replace_all(lines, index, others);
  }
}

}  // namespace gpugather::wrappers
