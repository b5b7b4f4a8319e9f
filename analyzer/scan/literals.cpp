#include "analyzer/scan/literals.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <numeric>
#include <utility>

#include "analyzer/scan/common_words.hpp"
#include "analyzer/scan/prefilter.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

using Literals = std::vector<std::string>;

// What is known of the matches of one part of a pattern: each is (`exact`), or else holds, one of `any`.
struct PatternPart {
  Literals any{""};
  bool exact = false;
};

constexpr std::size_t max_joined_literals = 16;

// The commonest of the literals decides; more alternatives are a little worse.
std::int64_t selectivity(const Literals& literals) {
  constexpr std::size_t rare_enough = 24 * max_character_weight;
  std::size_t least = rare_enough;
  for (const std::string& literal : literals) {
    if (literal.size() < Prefilter::min_literal_bytes) {
      least = std::min(least, literal.size());
    } else {
      const std::vector<std::uint8_t> weights = character_weights(literal);
      least = std::min(least, std::accumulate(weights.begin(), weights.end(), std::size_t{0}));
    }
  }
  return static_cast<std::int64_t>(least * max_joined_literals) -
         static_cast<std::int64_t>(std::min(literals.size(), max_joined_literals));
}

bool is_plain_character(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') || character == ' ' ||
         character == '-' || character == '_' || character == '/' || character == ':';
}

PatternPart exact_character(char character) {
  const bool may_be_escaped = character < ' ' || character > '~' || contains("\"\\<>&", {&character, 1});
  return may_be_escaped ? PatternPart{} : PatternPart{{to_lower({&character, 1})}, true};
}

class LiteralFinder {
 public:
  explicit LiteralFinder(std::string_view pattern) : rest_(pattern) {}

  PatternPart alternatives() {
    PatternPart all = sequence();
    while (take("|")) {
      const PatternPart next = sequence();
      all.any.insert(all.any.end(), next.any.begin(), next.any.end());
      all.exact = all.exact && next.exact;
    }
    return all;
  }

 private:
  bool take(std::string_view start) {
    const bool found = rest_.starts_with(start);
    if (found) rest_.remove_prefix(start.size());
    return found;
  }

  char take_character() {
    const char character = rest_.empty() ? '\0' : rest_.front();
    skip(1);
    return character;
  }

  void skip(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }
  void skip_past(std::string_view end) { skip(std::min(rest_.find(end), rest_.size()) + end.size()); }

  // Most of a pattern is plain words. The last character is left, since a repetition may follow it.
  std::string take_words() {
    const auto length = static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_plain_character) - rest_.begin());
    const std::string_view words = rest_.substr(0, std::max<std::size_t>(length, 1) - 1);
    skip(words.size());
    return to_lower(words);
  }

  PatternPart sequence() {
    Literals best{""};
    Literals run{""};
    std::int64_t best_selectivity = selectivity(best);
    bool exact = true;
    const auto consider = [&](Literals literals) {
      if (const std::int64_t found = selectivity(literals); found > best_selectivity) {
        best = std::move(literals);
        best_selectivity = found;
      }
      exact = false;
    };
    while (!rest_.empty() && rest_.front() != '|' && rest_.front() != ')') {
      if (const std::string words = take_words(); !words.empty()) {
        for (std::string& literal : run) literal += words;
      }
      PatternPart part = repeated(atom());
      if (!part.exact) {
        consider(std::exchange(run, {""}));
        consider(std::move(part.any));
      } else if (part.any.size() == 1) {
        for (std::string& literal : run) literal += part.any.front();
      } else if (run.size() * part.any.size() <= max_joined_literals) {
        for (const std::string& start : std::exchange(run, {})) {
          for (const std::string& end : part.any) run.push_back(start + end);
        }
      } else {
        consider(std::exchange(run, std::move(part.any)));
      }
    }
    if (exact) return {std::move(run), true};
    consider(std::move(run));
    return {std::move(best), false};
  }

  // A brace that opens no count is a plain character, and so is no repetition.
  std::size_t count_length() const {
    if (rest_.size() < 3 || rest_[0] != '{' || std::isdigit(static_cast<unsigned char>(rest_[1])) == 0) return 0;
    const std::size_t end = rest_.find_first_not_of("0123456789,", 1);
    return end != std::string_view::npos && rest_[end] == '}' ? end + 1 : 0;
  }

  // Flags are no atom: a repetition after them applies to what came before.
  void skip_flags() {
    while (rest_.starts_with("(?") &&
           rest_.substr(std::min(rest_.find_first_not_of("imsU-", 2), rest_.size())).starts_with(')')) {
      skip_past(")");
    }
  }

  PatternPart repeated(PatternPart part) {
    skip_flags();
    const std::size_t count = count_length();
    if (take("?")) {
      part.any.emplace_back();
    } else if (take("*") || (count != 0 && rest_[1] == '0')) {
      part = {};
    } else if (take("+") || count != 0) {
      part.exact = false;
    } else {
      return part;
    }
    skip(count);
    take("?");
    return repeated(std::move(part));
  }

  PatternPart atom() {
    const char character = take_character();
    if (character == '(') return group();
    if (character == '[') return character_class();
    if (character == '\\') return escape();
    if (character == '^' || character == '$') return {{""}, true};
    return character == '.' ? PatternPart{} : exact_character(character);
  }

  PatternPart group() {
    if (take("?P<") || take("?<")) {
      skip_past(">");
    } else if (take("?")) {
      skip(rest_.find_first_of(":)"));
      if (take_character() == ')') return {{""}, true};
    }
    PatternPart inside = alternatives();
    take(")");
    return inside;
  }

  PatternPart character_class() {
    const std::string_view start = rest_;
    take("^");
    take("]");
    while (!rest_.empty() && !take("]")) {
      if (take("[:")) {
        skip_past(":]");
      } else if (take_character() == '\\') {
        skip(1);
      }
    }
    // `[Ff]ailed` is common.
    const std::string members = to_lower(start.substr(0, start.size() - rest_.size()));
    const bool is_one_letter =
        members.size() == 3 && members[0] == members[1] && members[0] != '^' && members[0] != '\\';
    return is_one_letter ? exact_character(members[0]) : PatternPart{};
  }

  PatternPart escape() {
    const char letter = take_character();
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0) return exact_character(letter);
    if (contains("bBAz", {&letter, 1})) return {{""}, true};
    if (letter == 'Q') {
      skip_past("\\E");
    } else if (contains("pPx", {&letter, 1}) && take("{")) {
      skip_past("}");
    } else if (contains("pPx", {&letter, 1})) {
      skip(letter == 'x' ? 2 : 1);
    } else if (std::isdigit(static_cast<unsigned char>(letter)) != 0) {
      skip(std::min<std::size_t>(2, rest_.find_first_not_of("01234567")));
    }
    return {};
  }

  std::string_view rest_;
};

}  // namespace

std::vector<std::string> required_literals(std::string_view pattern) {
  Literals literals = LiteralFinder(pattern).alternatives().any;
  std::ranges::sort(literals);
  literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
  if (literals.front().empty()) literals.clear();
  return literals;
}

}  // namespace gpugather
