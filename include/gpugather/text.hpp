#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpugather {

std::string_view trim(std::string_view text);
std::string to_lower(std::string_view text);
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// Keeps empty fields.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
// Without the line ends; a final newline starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);
std::size_t count_newlines(std::string_view text);
// `start` is that of a line.
std::size_t start_of_line_before(std::string_view text, std::size_t start);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

// The whole text must be the number.
std::optional<std::int64_t> parse_integer(std::string_view text, int base = 10);

// One word for a POSIX shell, quoted only where it has to be.
std::string shell_quote(std::string_view word);

inline bool continues_character(char utf8_byte) { return (static_cast<unsigned char>(utf8_byte) & 0xc0U) == 0x80U; }
std::size_t count_characters(std::string_view utf8_text);
// The nearest place, at or before `at`, where UTF-8 text can be cut.
std::size_t character_start(std::string_view text, std::size_t at);

// One line that is inert in a terminal and valid in XML: control characters (newlines too), text-direction
// overrides and bytes that are not UTF-8 are written as \xNN, and a tab as a space.
std::string printable(std::string_view text);

}  // namespace gpugather
