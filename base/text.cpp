#include "gpugather/text.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstring>

namespace gpugather {
namespace {

bool is_white_space(char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; }

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_white_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_white_space(text.back())) text.remove_suffix(1);
  return text.empty() ? std::string_view() : text;
}

std::size_t count_newlines(std::string_view text) {
  // Stretches of a fixed length are what the compiler counts many bytes at a time.
  constexpr std::size_t stretch = 128;
  std::size_t count = 0;
  for (; text.size() >= stretch; text.remove_prefix(stretch)) {
    unsigned char in_stretch = 0;
    for (std::size_t at = 0; at < stretch; ++at) in_stretch += static_cast<unsigned char>(text[at] == '\n');
    count += in_stretch;
  }
  return count + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

std::size_t start_of_line_before(std::string_view text, std::size_t start) {
  const void* newline = start >= 2 ? memrchr(text.data(), '\n', start - 1) : nullptr;
  return newline != nullptr ? static_cast<std::size_t>(static_cast<const char*>(newline) - text.data()) + 1 : 0;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    fields.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.push_back(text);
  return fields;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (const auto* start = text.begin(); (start = std::find_if_not(start, text.end(), is_white_space)) != text.end();) {
    start += words.emplace_back(start, std::find_if(start, text.end(), is_white_space)).size();
  }
  return words;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  auto lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  for (std::string_view& line : lines) {
    if (line.ends_with('\r')) line.remove_suffix(1);
  }
  return lines;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::optional<std::int64_t> parse_integer(std::string_view text, int base) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string shell_quote(std::string_view word) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-./:=@+,%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

std::size_t count_characters(std::string_view utf8_text) {
  return utf8_text.size() - static_cast<std::size_t>(std::ranges::count_if(utf8_text, continues_character));
}

std::size_t character_start(std::string_view text, std::size_t at) {
  while (at > 0 && at < text.size() && continues_character(text[at])) --at;
  return std::min(at, text.size());
}

std::string printable(std::string_view text) {
  static const RE2 harmless(
      R"([ -~\x{a0}-\x{2027}\x{202f}-\x{2065}\x{206a}-\x{d7ff}\x{e000}-\x{fffd}\x{10000}-\x{10ffff}]*)");
  std::string line;
  re2::StringPiece rest(text.data(), text.size());
  while (true) {
    const char* start = rest.data();
    RE2::Consume(&rest, harmless);
    line.append(start, rest.data());
    if (rest.empty()) return line;
    line += rest[0] == '\t' ? " " : fmt::format("\\x{:02x}", static_cast<unsigned char>(rest[0]));
    rest.remove_prefix(1);
  }
}

}  // namespace gpugather
