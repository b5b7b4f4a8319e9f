#include "bundle/redact/literal_filter.hpp"

#include <cstring>
#include <string>

#include "bundle/redact/letters.hpp"

namespace gpugather::redaction {
namespace {

constexpr std::size_t filter_window = 4;

// The low five bits of a letter are the same in either case.
std::uint32_t slot_of_window(const char* bytes) {
  std::uint32_t window = 0;
  std::memcpy(&window, bytes, sizeof window);
  return ((window & 0x1F1F1F1FU) * 0x9E3779B1U) >> 14U;
}

}  // namespace

// With three letters known, the fourth, at `unknown_at`, may be any.
void LiteralFilter::add_window(std::string_view known, std::size_t unknown_at) {
  for (char any = 0; any < 32; ++any) {
    const std::string window = std::string(known).insert(unknown_at, filter_window - known.size(), any);
    const std::uint32_t slot = slot_of_window(window.data());
    slots_[slot / 64] |= std::uint64_t{1} << slot % 64;
    if (known.size() == filter_window) break;
  }
}

void LiteralFilter::add(std::string_view literal) {
  add_window(literal.substr(0, filter_window), 3);
  literal.size() == 3 ? add_window(literal, 0) : add_window(literal.substr(1, filter_window), 3);
}

std::size_t LiteralFilter::next(std::string_view text, std::size_t at) const {
  const std::uint64_t* const slots = slots_.data();
  const auto is_set = [&](std::size_t place) {
    const std::uint32_t slot = slot_of_window(text.data() + place);
    return (slots[slot / 64] >> slot % 64) & 1U;
  };
  // Most stretches have no such place, and one branch passes over each.
  constexpr std::size_t stretch = 8;
  while (at + stretch + filter_window <= text.size() &&
         (is_set(at) | is_set(at + 2) | is_set(at + 4) | is_set(at + 6)) == 0) {
    at += stretch;
  }
  while (at + filter_window <= text.size() && is_set(at) == 0) at += 2;
  return at < text.size() ? at : npos;
}

}  // namespace gpugather::redaction
