#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

// ASCII tests and cursor steps for the scanners, which run on every byte and must not depend on the locale.
namespace gpugather::redaction {

inline constexpr std::size_t npos = std::string_view::npos;

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
constexpr bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
constexpr bool is_alpha(char letter) { return is_lower(letter) || is_upper(letter); }
constexpr bool is_alnum(char letter) { return is_alpha(letter) || is_digit(letter); }
constexpr char lowered(char letter) { return is_upper(letter) ? static_cast<char>(letter + ('a' - 'A')) : letter; }
constexpr bool is_hex(char letter) { return is_digit(letter) || (lowered(letter) >= 'a' && lowered(letter) <= 'f'); }
constexpr bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }
constexpr bool is_quote(char letter) { return letter == '"' || letter == '\''; }
constexpr bool is_base64(char letter) { return is_alnum(letter) || letter == '+' || letter == '/' || letter == '='; }
constexpr bool is_name_letter(char letter) {
  return is_alnum(letter) || letter == '_' || letter == '-' || letter == '.';
}
constexpr bool is_among(char letter, std::string_view letters) {
  // A call of memchr would cost more than these few comparisons.
  return std::ranges::count(letters, letter) != 0;
}

// The prefilters look up the low five bits of the last three bytes, which are the same in either letter case.
inline constexpr std::size_t gram_count = 0x8000;
constexpr unsigned next_gram(unsigned gram, char letter) {
  return ((gram << 5U) | (static_cast<unsigned char>(letter) & 31U)) % gram_count;
}

// NUL outside the text, so `at - 1` needs no check either.
constexpr char letter_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\0'; }

constexpr bool is_capitalised(std::string_view word) {
  return is_upper(letter_at(word, 0)) && is_lower(letter_at(word, 1));
}

constexpr std::string_view between(std::string_view text, std::size_t begin, std::size_t end) {
  return text.substr(begin, end - begin);
}

// The at most `length` bytes that end at `end`.
constexpr std::string_view before(std::string_view text, std::size_t end, std::size_t length) {
  return between(text, end - std::min(end, length), end);
}

template <typename Test>
constexpr std::size_t skip(std::string_view text, std::size_t at, Test test) {
  while (at < text.size() && test(text[at])) ++at;
  return at;
}

template <typename Test>
constexpr std::size_t skip_back(std::string_view text, std::size_t at, Test test, std::size_t most = npos) {
  for (; at > 0 && most > 0 && test(text[at - 1]); --most) --at;
  return at;
}

// Ignores the case of `text`.
constexpr bool has_at(std::string_view text, std::size_t at, std::string_view lower_case) {
  if (at > text.size() || text.size() - at < lower_case.size()) return false;
  for (const char letter : lower_case) {
    if (lowered(text[at++]) != letter) return false;
  }
  return true;
}

constexpr bool is_listed(std::string_view word, std::span<const std::string_view> lower_case) {
  return std::ranges::any_of(lower_case,
                             [&](std::string_view one) { return one.size() == word.size() && has_at(word, 0, one); });
}

inline std::string decode_hexadecimal(std::string_view digits) {
  const auto value_of = [](char digit) { return is_digit(digit) ? digit - '0' : lowered(digit) - 'a' + 10; };
  std::string bytes;
  for (std::size_t at = 0; at + 2 <= digits.size(); at += 2) {
    bytes += static_cast<char>(value_of(digits[at]) * 16 + value_of(digits[at + 1]));
  }
  return bytes;
}

}  // namespace gpugather::redaction
