#include "analyzer/scan/prefilter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <span>

#include "analyzer/scan/common_words.hpp"

namespace gpugather {
namespace {

static_assert(std::endian::native == std::endian::little, "a gram's first bytes must be its low ones");

// Setting this bit makes a letter lower case. It also joins some punctuation, which only adds candidates.
constexpr char case_bit = 0x20;
constexpr std::uint64_t case_bits = 0x2020202020202020U;

// A gram has the low five bits of each byte, so that 32 grams stand for "any character here".
constexpr std::uint64_t long_gram_mask = 0x1f1f1f1f1f1f1f1fU;
constexpr std::uint64_t short_gram_mask = 0x1f1f1f1fU;
constexpr std::size_t long_gram_bytes = 8;
constexpr std::size_t long_stride = 4;
constexpr std::size_t short_gram_bytes = 4;
constexpr std::size_t short_stride = 2;
// The built-in patterns use one in forty of the long hashes.
constexpr unsigned long_hash_bits = 19;
constexpr unsigned short_hash_bits = 18;

std::uint64_t eight_bytes(const char* start) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, start, sizeof bytes);
  return bytes;
}

std::uint64_t bytes_at(std::string_view text, std::size_t at) {
  if (at + sizeof(std::uint64_t) <= text.size()) return eight_bytes(text.data() + at);
  std::uint64_t bytes = 0;
  text.copy(reinterpret_cast<char*>(&bytes), sizeof bytes, std::min(at, text.size()));
  return bytes;
}

std::uint64_t gram_hash(std::uint64_t gram, unsigned bits) { return gram * 0x9e3779b97f4a7c15U >> (64 - bits); }

std::uint64_t is_used(const std::uint64_t* used_hashes, std::uint64_t hash) {
  return (used_hashes[hash / 64] >> hash % 64) & 1U;
}

bool holds_folded_at(std::string_view text, std::size_t at, std::string_view folded) {
  if (at + folded.size() > text.size()) return false;
  std::size_t done = 0;
  for (; done + sizeof case_bits <= folded.size(); done += sizeof case_bits) {
    if ((eight_bytes(text.data() + at + done) | case_bits) != eight_bytes(folded.data() + done)) return false;
  }
  return std::equal(folded.begin() + done, folded.end(), text.begin() + at + done,
                    [](char a, char b) { return a == (b | case_bit); });
}

}  // namespace

// How often the literals hold each gram. What many patterns say, such as "unable to", logs say often too.
class Prefilter::GramCounts {
 public:
  explicit GramCounts(const std::vector<Literal>& literals) {
    for (const Literal& literal : literals) {
      for (std::size_t at = 0; at < literal.text.size(); ++at) {
        const std::uint64_t bytes = bytes_at(literal.text, at);
        for (const std::uint64_t mask : {long_gram_mask, short_gram_mask}) {
          std::uint8_t& count = counts_[gram_hash(bytes & mask, hash_bits)];
          if (count < UINT8_MAX) ++count;
        }
      }
    }
  }

  // Of the `stride` grams in a row that logs are least likely to hold.
  [[nodiscard]] std::size_t rarest_offset(std::string_view literal, std::uint64_t mask, std::size_t stride) const {
    const std::size_t gram_bytes = mask == long_gram_mask ? long_gram_bytes : short_gram_bytes;
    const std::vector<std::uint8_t> weights = character_weights(literal);
    std::vector<std::size_t> costs(literal.size() + 1 - gram_bytes);
    for (std::size_t at = 0; at < costs.size(); ++at) {
      const std::span own = std::span(weights).subspan(at, gram_bytes);
      const std::size_t commonness =
          gram_bytes * max_character_weight - std::accumulate(own.begin(), own.end(), std::size_t{0});
      costs[at] = counts_[gram_hash(bytes_at(literal, at) & mask, hash_bits)] + commonness;
    }
    for (std::size_t at = 0; at + stride <= costs.size(); ++at) {
      for (std::size_t next = 1; next < stride; ++next) costs[at] += costs[at + next];
    }
    const std::span runs = std::span(costs).first(costs.size() + 1 - stride);
    return static_cast<std::size_t>(std::ranges::min_element(runs) - runs.begin());
  }

 private:
  static constexpr unsigned hash_bits = 18;
  std::vector<std::uint8_t> counts_ = std::vector<std::uint8_t>(std::size_t{1} << hash_bits);
};

Prefilter::Prefilter(std::vector<Literal> literals) : literals_(std::move(literals)) {
  const GramCounts counts(literals_);
  for (std::uint32_t index = 0; index < literals_.size(); ++index) {
    add_anchors(index, counts);
    for (char& character : literals_[index].text) character |= case_bit;
  }
  long_grams_.index_anchors(long_hash_bits);
  short_grams_.index_anchors(short_hash_bits);
}

void Prefilter::add_anchors(std::uint32_t literal, const GramCounts& counts) {
  const std::string_view text = literals_[literal].text;
  const auto add_run = [&](Grams& grams, std::size_t stride, std::uint64_t mask) {
    const std::size_t first = counts.rarest_offset(text, mask, stride);
    for (std::size_t offset = first; offset < first + stride; ++offset) {
      grams.anchors.push_back({bytes_at(text, offset) & mask, literal, static_cast<std::int32_t>(offset)});
    }
  };
  if (text.size() >= long_gram_bytes + long_stride - 1) {
    return add_run(long_grams_, long_stride, long_gram_mask);
  }
  if (text.size() > short_gram_bytes) return add_run(short_grams_, short_stride, short_gram_mask);
  // Too short for two grams in a row, so it is entered with every character that may stand beside it.
  const std::uint64_t own = bytes_at(text, 0) & short_gram_mask;
  if (text.size() == short_gram_bytes) short_grams_.anchors.push_back({own, literal, 0});
  for (std::uint64_t any = 0; any < 32; ++any) {
    short_grams_.anchors.push_back({(own << 8U | any) & short_gram_mask, literal, -1});
    if (text.size() < short_gram_bytes) short_grams_.anchors.push_back({own | any << 24U, literal, 0});
  }
}

void Prefilter::Grams::index_anchors(unsigned bits) {
  hash_bits = bits;
  const std::size_t words = (std::size_t{1} << hash_bits) / 64;
  used_hashes.resize(words);
  first_anchors.resize(words + 1);
  const auto bit_of = [&](const Anchor& anchor) { return gram_hash(anchor.gram, hash_bits); };
  for (const Anchor& anchor : anchors) {
    used_hashes[bit_of(anchor) / 64] |= std::uint64_t{1} << bit_of(anchor) % 64;
    ++first_anchors[bit_of(anchor) / 64];
  }
  std::partial_sum(first_anchors.begin(), first_anchors.end(), first_anchors.begin());
  std::vector<Anchor> by_word(anchors.size());
  for (const Anchor& anchor : anchors) by_word[--first_anchors[bit_of(anchor) / 64]] = anchor;
  anchors = std::move(by_word);
}

void Prefilter::find(std::string_view text, std::vector<Hit>& hits) const {
  constexpr std::size_t batch_bytes = 2048;
  hits.clear();
  const std::uint64_t* const long_hashes = long_grams_.used_hashes.data();
  const std::uint64_t* const short_hashes = short_grams_.used_hashes.data();
  std::array<char, batch_bytes + long_gram_bytes> last_batch;
  std::array<std::uint16_t, batch_bytes / long_stride> suspects;
  for (std::size_t batch = 0; batch < text.size(); batch += batch_bytes) {
    const char* start = text.data() + batch;
    if (text.size() - batch < last_batch.size()) {
      last_batch.fill('\0');
      text.copy(last_batch.data(), last_batch.size(), batch);
      start = last_batch.data();
    }
    // No branch here depends on the text, so none is mispredicted. A suspect is an offset, and a bit for each gram.
    std::size_t count = 0;
    for (std::size_t at = 0, end = std::min(text.size() - batch, batch_bytes); at < end; at += long_stride) {
      const std::uint64_t bytes = eight_bytes(start + at) & long_gram_mask;
      const std::uint64_t found =
          is_used(long_hashes, gram_hash(bytes, long_hash_bits)) +
          2 * is_used(short_hashes, gram_hash(bytes & short_gram_mask, short_hash_bits)) +
          4 * is_used(short_hashes, gram_hash((bytes >> 16U) & short_gram_mask, short_hash_bits));
      suspects[count] = static_cast<std::uint16_t>(at * 8 + found);
      count += found != 0 ? 1 : 0;
    }
    for (const std::uint16_t suspect : std::span(suspects).first(count)) {
      const std::size_t at = batch + suspect / 8;
      const std::uint64_t bytes = eight_bytes(start + suspect / 8) & long_gram_mask;
      if ((suspect & 1U) != 0) confirm(long_grams_, bytes, text, at, hits);
      if ((suspect & 2U) != 0) confirm(short_grams_, bytes & short_gram_mask, text, at, hits);
      if ((suspect & 4U) != 0) confirm(short_grams_, (bytes >> 16U) & short_gram_mask, text, at + short_stride, hits);
    }
  }
}

void Prefilter::confirm(const Grams& grams, std::uint64_t gram, std::string_view text, std::size_t at,
                        std::vector<Hit>& hits) const {
  const std::size_t word = gram_hash(gram, grams.hash_bits) / 64;
  for (std::uint32_t index = grams.first_anchors[word]; index < grams.first_anchors[word + 1]; ++index) {
    const Anchor& anchor = grams.anchors[index];
    if (anchor.gram != gram) continue;
    const std::ptrdiff_t start = static_cast<std::ptrdiff_t>(at) - anchor.offset;
    const Literal& literal = literals_[anchor.literal];
    if (start < 0 || !holds_folded_at(text, static_cast<std::size_t>(start), literal.text)) continue;
    // The gram's second byte is always the literal's own.
    const bool is_same_line = !hits.empty() && at < hits.back().line_end;
    const Hit hit{is_same_line ? hits.back().line_end : std::min(text.find('\n', at + 1), text.size()), literal.owner};
    auto place = hits.end();
    while (place != hits.begin() && hit < place[-1]) --place;
    if (place == hits.begin() || place[-1] != hit) hits.insert(place, hit);
  }
}

}  // namespace gpugather
