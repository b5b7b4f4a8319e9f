#include "analyzer/scan/common_words.hpp"

#include <algorithm>
#include <unordered_set>

#include "gpugather/text.hpp"

namespace gpugather {
namespace {

// Only speed depends on this list.
bool is_common_word(std::string_view word) {
  static const auto words = [] {
    const std::vector<std::string_view> listed = split_words(
        "and apparmor bin cannot cli clusterpolicy com config container containerd containers core cuda daemonset "
        "dcgm detected dev device devices discovery driver error exists exporter failed feature file for gpu info "
        "install kernel kubernetes level lib libnvidia local manager mem mlx module modules msg name node not "
        "nvidia nvrm operation operator pci plugin pod run runtime src starting status the to toolkit usr validator "
        "var version");
    return std::unordered_set(listed.begin(), listed.end());
  }();
  return words.contains(word);
}

}  // namespace

std::vector<std::uint8_t> character_weights(std::string_view literal) {
  const auto is_letter = [](char character) { return character >= 'a' && character <= 'z'; };
  std::vector<std::uint8_t> weights(literal.size(), max_character_weight);
  for (std::size_t start = 0; start < literal.size();) {
    const std::string_view word(literal.begin() + start, std::ranges::find_if_not(literal.substr(start), is_letter));
    const char first = literal[start];
    const bool is_common = word.empty() ? first == ' ' || first == '-' || first == '/' : is_common_word(word);
    const std::size_t length = std::max<std::size_t>(word.size(), 1);
    if (is_common) std::fill_n(weights.begin() + static_cast<std::ptrdiff_t>(start), length, 1);
    start += length;
  }
  return weights;
}

}  // namespace gpugather
