#include "bundle/redact/shell_words.hpp"

#include <utility>

#include "bundle/redact/letters.hpp"
#include "bundle/redact/quotes.hpp"
#include "gpugather/text.hpp"

namespace gpugather::redaction {
namespace {

constexpr std::size_t longest_shell_word = 16384;

// The length of `a12=`, or 0.
std::size_t audit_label_length(std::string_view line, std::size_t at) {
  const std::size_t sign = skip(line, at + 1, is_digit);
  return letter_at(line, at) == 'a' && sign > at + 1 && letter_at(line, sign) == '=' ? sign + 1 - at : 0;
}

bool ends_list_item(std::string_view line, std::size_t at) {
  return at >= line.size() || is_blank(line[at]) || is_among(line[at], ",]})");
}

}  // namespace

bool ShellWords::skip_to_word() {
  at_ = skip(line_, at_, is_blank);
  continues_ = at_ < line_.size() && is_among(line_[at_], "\\`") && trim(line_.substr(at_ + 1, 64)).empty();
  if (continues_) at_ = line_.size();
  return !is_over_ && at_ < line_.size();
}

// False if the quote here ends the string around the command.
bool ShellWords::read_quoted_part(std::string& value) {
  const bool has_escapes = line_[at_] == '$';
  const std::string_view quote = quote_at(line_, at_ + (has_escapes ? 1 : 0));
  const std::size_t begin = at_ + (has_escapes ? 1 : 0) + quote.size();
  const std::string_view near = line_.substr(0, begin + longest_shell_word);
  std::size_t end = begin;
  if (quote.size() > 1) {
    end = find_closing_quote(near, begin, quote);
  } else {
    for (; end < near.size() && near[end] != quote[0]; ++end) {
      if (near[end] == '\\' && (has_escapes || quote == "\"")) ++end;
    }
  }
  if (end >= near.size()) return false;
  for (std::size_t at = begin; at < end; ++at) {
    if (near[at] == '\\' && (has_escapes || quote != "'") && is_among(near[at + 1], "\\\"'$`")) ++at;
    value += near[at];
  }
  at_ = end + quote.size();
  return true;
}

// auditd quotes an argument, or writes it in hexadecimal if it has a blank or a quote.
std::optional<ShellWord> ShellWords::read_audit_argument() {
  const std::size_t label = audit_label_length(line_, at_);
  if (label == 0) return std::nullopt;
  at_ += label;
  const std::size_t end = skip(line_, at_, is_hex);
  if (end == at_ || !is_blank(letter_at(line_, end))) return std::nullopt;
  ShellWord word{{line_, at_, end}, decode_hexadecimal(between(line_, at_, end))};
  at_ = end;
  return word;
}

std::optional<ShellWord> ShellWords::next() {
  if (!skip_to_word()) return std::nullopt;
  if (auto word = read_audit_argument()) return word;
  const std::size_t begin = at_;
  if (const std::size_t end = skip(line_, at_, [](char one) { return is_among(one, "|&;<>"); }); end > at_) {
    at_ = end;
    return ShellWord{{line_, begin, end}, std::string(between(line_, begin, end)), true};
  }
  ShellWord word{{line_, begin, begin}};
  const bool is_first = std::exchange(is_first_, false);
  while (at_ < line_.size() && !is_blank(line_[at_]) && at_ - begin < longest_shell_word) {
    if (const std::size_t end = skip(line_.substr(0, begin + longest_shell_word), at_, is_name_letter); end > at_) {
      word.value += between(line_, std::exchange(at_, end), end);
      continue;
    }
    const char letter = line_[at_];
    const std::string_view quote = quote_at(line_, at_);
    if (is_among(letter, "|;&") && (letter == '|' || is_blank(letter_at(line_, at_ + 1)) || has_at(line_, at_, "&&")))
      break;
    if (quote == "\\'") {
      word.value += '\'';
      at_ += 2;
    } else if (!quote.empty() || has_at(line_, at_, "$'")) {
      const std::size_t part = at_;
      const bool closes = part > begin && line_[part - 1] != '=' && !is_quote(line_[part - 1]) &&
                          ends_list_item(line_, part + quote.size());
      if (closes || !read_quoted_part(word.value)) {
        // Reading may have begun inside the first item of a list.
        const std::size_t after = part + std::max<std::size_t>(quote.size(), 1);
        at_ = skip(line_, after, [](char one) { return one == ',' || one == ' '; });
        is_over_ = !is_first || (quote_at(line_, at_).empty() && audit_label_length(line_, at_) == 0);
        word.span.end = part;
        return part > begin ? std::optional(word) : std::nullopt;
      }
      if (part == begin && ends_list_item(line_, at_)) {
        const std::size_t opening = quote.empty() ? 2 : quote.size();
        word.span = {line_, begin + opening, std::max(begin + opening, at_ - std::max<std::size_t>(quote.size(), 1))};
        is_over_ = is_among(letter_at(line_, at_), "]})");
        if (letter_at(line_, at_) == ',') ++at_;
        return word;
      }
    } else if (letter == '\\' && is_among(letter_at(line_, at_ + 1), "nr")) {
      is_over_ = true;
      break;
    } else {
      if (letter == '\\' && at_ + 1 == line_.size()) break;
      if (letter == '\\') ++at_;
      word.value += line_[at_++];
    }
  }
  word.span.end = at_;
  return at_ > begin ? std::optional(word) : std::nullopt;
}

ShellWord shell_word_at(std::string_view line, std::size_t at) {
  return ShellWords(line, at).next().value_or(ShellWord{{line, at, at}});
}

}  // namespace gpugather::redaction
