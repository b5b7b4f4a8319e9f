#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace gpugather::redaction {

// Finds where one of many literals may be, in any letter case, by looking at every other byte.
class LiteralFilter {
 public:
  // Of three letters or more.
  void add(std::string_view literal);
  // The next place from `at` on such that a literal may start there, or one byte before or after; npos if none.
  [[nodiscard]] std::size_t next(std::string_view text, std::size_t at) const;

 private:
  void add_window(std::string_view known, std::size_t unknown_at);

  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>((std::size_t{1} << 18) / 64);  // a bit each
};

}  // namespace gpugather::redaction
