#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gpugather {

// Finds many literals at once, letter case aside. It may report a literal that is not there, but misses none.
class Prefilter {
 public:
  struct Literal {
    std::string text;
    std::uint32_t owner = 0;
  };
  struct Hit {
    std::size_t line_end = 0;  // the offset of the line's newline, or of the text's end
    std::uint32_t owner = 0;

    auto operator<=>(const Hit&) const = default;
  };

  static constexpr std::size_t min_literal_bytes = 3;

  explicit Prefilter(std::vector<Literal> literals);

  // Replaces `hits` by one for each line and owner, in that order.
  void find(std::string_view text, std::vector<Hit>& hits) const;

 private:
  struct Anchor {
    std::uint64_t gram = 0;
    std::uint32_t literal = 0;
    std::int32_t offset = 0;  // of the gram in the literal
  };
  // A few bytes of the text are looked up at every second or fourth offset. A literal is entered under that many grams
  // in a row, so one of them is met wherever it stands.
  struct Grams {
    void index_anchors(unsigned bits);

    std::vector<Anchor> anchors;  // by word
    // A hash picks a bit of these words, which stay in the processor's cache.
    unsigned hash_bits = 0;
    std::vector<std::uint64_t> used_hashes;
    std::vector<std::uint32_t> first_anchors;  // by word
  };

  class GramCounts;

  void add_anchors(std::uint32_t literal, const GramCounts& counts);
  void confirm(const Grams& grams, std::uint64_t gram, std::string_view text, std::size_t at,
               std::vector<Hit>& hits) const;

  std::vector<Literal> literals_;
  Grams long_grams_;
  Grams short_grams_;
};

}  // namespace gpugather
