#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "analyzer/evidence/facts.hpp"
#include "gpugather/deflate.hpp"

namespace gpugather {

// Kept text, compressed: a fleet's is hundreds of megabytes, and a report quotes a few lines of it. Small files share a
// block, which packs them better and sooner.
class TextStore {
 public:
  struct Place {
    std::size_t offset = 0;
    std::vector<std::pair<int, std::uint32_t>> runs;  // first line and bytes
  };

  Place add(const KeptText& text);
  [[nodiscard]] KeptText read(const Place& place) const;

 private:
  Deflater deflater_{Deflater::Framing::raw, Deflater::Effort::least};
  std::vector<std::string> full_blocks_;
  std::string open_block_;
};

}  // namespace gpugather
