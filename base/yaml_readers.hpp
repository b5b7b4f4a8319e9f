#pragma once

#include <optional>
#include <string_view>

#include "gpugather/value.hpp"

// The two halves of parse_yaml.
namespace gpugather::yaml {

// Gives a scalar that was written without quotes its type.
void resolve_plain(Value& scalar);

// Any YAML, through libyaml.
Documents read_any(std::string_view text, int first_line);
// The same for one entry of a block, if it is well formed and means the same wherever it stands.
std::optional<Value> read_entry(std::string_view text, int first_line);

// The block style that kubectl prints, several times as fast, and with the same result as read_any. It asks libyaml
// about each entry that is not one simple line, and gives nothing for other styles and for errors.
std::optional<Documents> read_blocks(std::string_view text, int first_line);

inline constexpr std::size_t max_block_depth = 64;

}  // namespace gpugather::yaml
