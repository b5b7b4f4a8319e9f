#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gpugather {

// For each character of a literal in lower case, how far it narrows down the lines of a GPU cluster's logs: from 1, in
// a word that many of them have, to `max_character_weight`.
inline constexpr std::uint8_t max_character_weight = 4;
std::vector<std::uint8_t> character_weights(std::string_view literal);

}  // namespace gpugather
