#include "analyzer/origin/prompts.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "analyzer/origin/command_line.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

constexpr std::size_t max_prompt_bytes = 200;

// Spares the lines of a long log the pattern below.
bool has_prompt_sign(std::string_view line) {
  const bool starts_with_date = line.size() > 10 && line[4] == '-' && line[7] == '-';
  if (starts_with_date || line.starts_with("[pod/")) return false;
  const std::string_view start = line.substr(0, max_prompt_bytes);
  // The last is the first byte of `❯` and `➜`.
  return std::ranges::any_of(std::string_view("$#%>\xe2"),
                             [&](char sign) { return start.find(sign) != std::string_view::npos; });
}

const RE2& prompt_pattern() {
  static const RE2 pattern(
      R"(^ {0,4}(?:\([^()]{1,80}\) ?)*(?:\[?\d\d:\d\d(?::\d\d)?\]? )?(?:)"
      R"(\[[\w.\\-]+@([\w.-]+)(?:[ :][^\]]*)?\] ?[$#]|)"  // [root@host dir]#
      R"([\w.\\-]+@([\w.-]+)(?:: ?[~/][^$#%>]*|:| \[ [^\]]* \]| [^\s$#%>]+(?: \([^()]*\))?)? ?[$#%>]|)"  // user@host:~$
      R"(([\w.-]+)(?::| )[~/]\S* [#$]|)"                                                                 // host:~ #
      R"([\w.-]+:\S+ [\w.-]+\$|)"  // mac:dir user$
      R"((?:ba|z)?sh-[\d.]+[$#]|PS [A-Za-z/][^>]*>|[A-Z]:\\[^>]*>|[~/]\S* ?[$#]|\$|└─+[$#]|)"
      R"((?:\S+ )?❯|➜ +\S+(?: git:\([^()]*\))?(?: ✗)?|(# \$|[#%>]))"
      R"()(\s*)(.*))");
  return pattern;
}

bool reads_like_prose(std::string_view command) {
  const std::vector<std::string_view> words = split_words(command.substr(0, command.find_first_of("'\"|")));
  for (const std::string_view word : words) {
    for (const std::string_view filler : {"the", "is", "are", "to", "from", "for", "of", "with", "will", "and", "in"}) {
      if (word == filler) return true;
    }
  }
  return words.size() > 1 && words.back().ends_with(':') && !words.back().ends_with("10de:");
}

// Programs whose names are also words that start comments in configuration files.
bool is_also_a_word(std::string_view command) {
  const std::vector<std::string_view> words = split_words(command);
  for (const std::string_view word : {"service", "mount", "free", "more", "less", "find", "which", "head", "containerd",
                                      "crio", "docker", "helm", "sysctl", "k", "k3s", "k0s", "microk8s"}) {
    if (words.front() != word) continue;
    if (words.size() == 1) return true;
    for (const std::string_view verb :
         {"get", "list", "ls", "status", "config", "info", "logs", "run", "describe", "kubectl"}) {
      if (words[1] == verb) return false;
    }
    return words[1].find_first_of("-/.") == std::string_view::npos;
  }
  return false;
}

}  // namespace

std::optional<Prompt> parse_prompt(std::string_view line) {
  constexpr std::size_t max_command_bytes = 8192;
  if (line.size() > max_command_bytes || !has_prompt_sign(line)) return std::nullopt;
  // Asked for groups, RE2 starts with its slow engine.
  if (!prompt_pattern().Match(line, 0, line.size(), RE2::ANCHOR_START, nullptr, 0)) return std::nullopt;
  std::array<re2::StringPiece, 7> groups;
  if (!prompt_pattern().Match(line, 0, line.size(), RE2::ANCHOR_START, groups.data(), groups.size()))
    return std::nullopt;
  const auto group = [&](std::size_t index) {
    return std::string_view(groups.at(index).data(), groups.at(index).size());
  };
  Prompt prompt{.command = trim(group(6)), .is_doubtful = !group(4).empty()};
  for (const std::size_t index : {1U, 2U, 3U}) {
    if (!group(index).empty()) prompt.host = group(index);
  }
  const bool is_known = is_known_program(prompt.command.substr(0, prompt.command.find_first_of(" ;")));
  if (prompt.is_doubtful) {
    if (!is_known || reads_like_prose(prompt.command) || is_also_a_word(prompt.command)) return std::nullopt;
  } else if (!prompt.command.empty() && group(5).empty() && !is_known) {
    return std::nullopt;  // `$HOME`, or `/proc/asound/card0/codec#0`
  }
  return prompt;
}

bool is_fence(std::string_view line) {
  const std::size_t indent = line.substr(0, 4).find_first_not_of(' ');
  if (indent == std::string_view::npos || (line[indent] != '`' && line[indent] != '~')) return false;
  line = trim(line);
  // A compiler underlines with tildes too, but seldom with just three.
  if (line.starts_with("~~~")) return line.find_first_of("~^ ", 3) == std::string_view::npos;
  return line.starts_with("```") && !contains(line.substr(std::min(line.find_first_not_of('`'), line.size())), "`");
}

}  // namespace gpugather
