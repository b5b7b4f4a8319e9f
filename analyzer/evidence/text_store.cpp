#include "analyzer/evidence/text_store.hpp"

#include <optional>

namespace gpugather {
namespace {

constexpr std::size_t stored_block_bytes = std::size_t{64} << 10;

}  // namespace

TextStore::Place TextStore::add(const KeptText& text) {
  Place place{.offset = full_blocks_.size() * stored_block_bytes + open_block_.size()};
  place.runs.reserve(text.size());
  for (const auto& [first_line, run] : text) {
    place.runs.emplace_back(first_line, run.size());
    for (std::string_view rest = run; !rest.empty();) {
      const std::string_view fitting = rest.substr(0, stored_block_bytes - open_block_.size());
      open_block_ += fitting;
      rest.remove_prefix(fitting.size());
      if (open_block_.size() < stored_block_bytes) continue;
      deflater_.pack(open_block_, Deflater::Then::end, full_blocks_.emplace_back());
      open_block_.clear();
    }
  }
  return place;
}

KeptText TextStore::read(const Place& place) const {
  KeptText text;
  std::string block;
  std::optional<std::size_t> unpacked;
  for (std::size_t at = place.offset; const auto& [first_line, size] : place.runs) {
    std::string& run = text[first_line];
    run.reserve(size);
    while (run.size() < size) {
      const std::size_t index = at / stored_block_bytes;
      if (std::exchange(unpacked, index) != index) {
        block = index < full_blocks_.size() ? inflate_exactly(full_blocks_[index], stored_block_bytes) : open_block_;
      }
      const std::string_view part = std::string_view(block).substr(at % stored_block_bytes, size - run.size());
      run += part;
      at += part.size();
    }
  }
  return text;
}

}  // namespace gpugather
