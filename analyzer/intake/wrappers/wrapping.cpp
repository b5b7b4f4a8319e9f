#include <algorithm>
#include <set>
#include <span>

#include "analyzer/intake/wrappers/line_starts.hpp"
#include "analyzer/intake/wrappers/peeled_lines.hpp"
#include "analyzer/origin/prompts.hpp"
#include "gpugather/text.hpp"

// Undoes the wrapping of a terminal, which breaks lines at one column, and of mail, which breaks them between words.
namespace gpugather::wrappers {
namespace {

constexpr std::size_t min_wrap_width = 64;
constexpr std::size_t max_wrap_width = 320;
// The blanks between two cells of a table, which a break swallows.
constexpr std::size_t max_cell_gap = 24;

// Of the second cell; npos unless the line is a table's row.
std::size_t second_cell_start(std::string_view line) {
  const std::size_t gap = line.find("  ", line.find_first_not_of(' '));
  return line.find_first_not_of(' ', gap);
}

// Whether two lines start as records of one kind do.
bool start_alike(std::string_view record, std::string_view line) {
  constexpr std::size_t telling_bytes = 4;
  const auto shape = [](char byte) { return byte >= '0' && byte <= '9' ? '0' : byte; };
  const std::size_t cell = second_cell_start(record);
  const std::size_t other_cell = second_cell_start(line);
  // A column of numbers is aligned on the right.
  const bool is_aligned = cell != std::string_view::npos && other_cell != std::string_view::npos &&
                          (cell == other_cell || record.find(' ', cell) == line.find(' ', other_cell));
  return is_aligned ||
         std::ranges::equal(record.substr(0, telling_bytes), line.substr(0, telling_bytes), {}, shape, shape);
}

// A title or a rule that ends as it began is whole, however long.
bool is_closed(std::string_view line) {
  return line.size() > 1 && line.front() == line.back() && contains("=-*#|+_", line.substr(0, 1));
}

struct Break {
  std::size_t next = 0;  // the line after it
  std::string_view glue;
  bool is_telling = false;  // that line could hardly stand alone
};

class WrappedBlock {
 public:
  explicit WrappedBlock(std::span<const std::string_view> lines) : lines_(lines) {
    for (const std::string_view line : lines) {
      if (line.size() > width_) width_ = std::max(width_, count_characters(line));
    }
  }

  // None unless the block is plainly wrapped. A single break is left to the scanner, which can try both readings.
  [[nodiscard]] std::vector<Break> breaks() const {
    if (width_ < min_wrap_width || width_ > max_wrap_width) return {};
    std::vector<Break> found = find_breaks(false);
    // A line that is repeated ends at the same column each time, however it was broken.
    std::set<std::string_view> endings;
    std::size_t at_edge = 0;
    for (const Break& it : found) {
      const std::string_view line = lines_[it.next - 1];
      if (count_characters(line) != width_) continue;
      ++at_edge;
      endings.insert(line.substr(line.size() - min_wrap_width / 2));
    }
    if (endings.size() >= 2 ? at_edge >= 3 && at_edge * 10 >= found.size() * 8 : cuts_word(found))
      found = find_breaks(true);
    const auto telling = std::ranges::count_if(found, &Break::is_telling);
    const bool is_wrapped = telling >= 2 || (telling == 1 && found.size() >= 3);
    return is_wrapped ? found : std::vector<Break>{};
  }

 private:
  // Whether a word that is whole elsewhere is cut by a break, or a blank stands at one.
  [[nodiscard]] bool cuts_word(const std::vector<Break>& found) const {
    if (found.empty()) return false;
    const std::string_view line = lines_[found.front().next - 1];
    const std::string_view next = lines_[found.front().next];
    const std::string word = std::string(line.substr(line.rfind(' ') + 1)).append(next.substr(0, next.find(' ')));
    return count_characters(line) == width_ &&
           (line.ends_with(' ') ||
            std::ranges::any_of(lines_, [&](std::string_view it) { return contains(it, word); }));
  }

  [[nodiscard]] std::vector<Break> find_breaks(bool at_column) const {
    std::vector<Break> found;
    std::string_view record = lines_.front();
    for (std::size_t next = 1; next < lines_.size(); ++next) {
      const std::string_view line = lines_[next];
      const auto glue = at_column ? glue_at_column(lines_[next - 1], line) : glue_between_words(lines_[next - 1], line);
      if (!glue || is_closed(lines_[next - 1]) || starts_record(line) || start_alike(record, line)) {
        record = line;
        continue;
      }
      const bool is_capital = line.front() >= 'A' && line.front() <= 'Z';
      const bool is_cell = *glue == "  ";
      found.push_back(
          {next, *glue, std::ranges::count(record, ' ') >= 3 && (is_cell ? line.front() == '<' : !is_capital)});
    }
    return found;
  }

  [[nodiscard]] std::optional<std::string_view> glue_at_column(std::string_view line, std::string_view next) const {
    if (count_characters(line) == width_) return "";
    // Copying from a terminal drops a blank in the last column.
    return count_characters(line) + 1 == width_ && !next.starts_with(' ') ? std::optional(" ") : std::nullopt;
  }

  [[nodiscard]] std::optional<std::string_view> glue_between_words(std::string_view line, std::string_view next) const {
    if (next.starts_with(' ') || next.starts_with('\t') || line.empty()) return std::nullopt;
    const std::size_t width = count_characters(line);
    const std::size_t word = count_characters(next.substr(0, next.find(' ')));
    const std::size_t last_word = line.size() - (line.rfind(' ') + 1);
    // A word that fits on no line is cut. So may a setting's value be, and half a secret would not be masked.
    const bool is_setting = contains(line.substr(line.size() - last_word), "=") && !line.ends_with('"');
    if (width == width_ && (last_word + word > width_ || is_setting)) return "";
    if (width + 1 + word > width_) return line.ends_with(' ') ? "" : " ";
    const bool is_row = second_cell_start(line) != std::string_view::npos && !line.starts_with(' ');
    const bool is_cells = second_cell_start(next) != std::string_view::npos || !contains(next, " ");
    return is_row && is_cells && width + max_cell_gap + word > width_ ? std::optional("  ") : std::nullopt;
  }

  std::span<const std::string_view> lines_;
  std::size_t width_ = 0;
};

void join_block(PeeledLines& lines, std::size_t begin, std::size_t end) {
  const std::vector<Break> breaks = WrappedBlock(std::span(lines.text).subspan(begin, end - begin)).breaks();
  for (auto at = breaks.begin(); at != breaks.end();) {
    const std::size_t first = begin + at->next - 1;
    std::string whole(lines.text[first]);
    for (std::size_t next = first + 1; at != breaks.end() && begin + at->next == next; ++at, ++next) {
      (whole += at->glue) += lines.text[next];
      lines.text[next] = {};
      lines.joined.insert(next);
    }
    lines.rewrite(first, std::move(whole));
  }
}

}  // namespace

void join_wrapped_lines(PeeledLines& lines) {
  // Each block of code may come from a terminal of its own.
  std::size_t begin = 0;
  for (std::size_t end = 1; end <= lines.text.size(); ++end) {
    if (end < lines.text.size() && !lines.fences.contains(end) && !is_fence(lines.text[end])) continue;
    join_block(lines, begin, end);
    begin = end;
  }
}

}  // namespace gpugather::wrappers
