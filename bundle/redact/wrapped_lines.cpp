#include "bundle/redact/wrapped_lines.hpp"

#include <compare>
#include <functional>
#include <iterator>
#include <span>
#include <string>

#include "bundle/redact/letters.hpp"
#include "bundle/redact/lines.hpp"
#include "bundle/redact/names.hpp"
#include "bundle/redact/prefixes.hpp"
#include "bundle/redact/readable.hpp"
#include "bundle/redact/scan.hpp"
#include "bundle/redact/vocabulary.hpp"
#include "gpugather/text.hpp"

namespace gpugather::redaction {
namespace {

constexpr std::size_t narrowest_wrap = 40;
constexpr std::size_t widest_wrap = 400;
constexpr std::size_t most_joined_lines = 64;

std::string_view without_mail_quotes(std::string_view line) {
  while (line.starts_with('>')) line.remove_prefix(line.starts_with("> ") ? 2 : 1);
  return line;
}

std::string_view word_at_start(std::string_view text) { return text.substr(0, skip(text, 0, std::not_fn(is_blank))); }

// By its stamp, prompt, indentation, dash or capital. A single blank may be the one that the break fell on.
bool starts_own_line(std::string_view text) {
  if (is_blank(letter_at(text, text.starts_with(' ') ? 1 : 0))) return true;
  if (skip_prefixes(text) != 0 || command_after_prompt(text, 0)) return true;
  if (text.starts_with("- ") || text.starts_with("# ") || text.starts_with("```")) return true;
  std::string_view word = word_at_start(text);
  if (word.ends_with(':')) word.remove_suffix(1);
  return word.size() > 2 && is_capitalised(word) && skip(word, 1, is_lower) == word.size() && !classify_name(word);
}

// Such a word is evidence, even after a line that ends with a secret.
bool starts_with_whole_word(std::string_view text) {
  const std::string_view word = word_at_start(text);
  if (word.empty() || is_among(word.front(), "[]{}()<") || word.starts_with("--") || word.starts_with("=="))
    return true;
  const std::string_view name = word.substr(0, skip(word, 0, is_name_letter));
  const std::string_view sign = word.substr(name.size());
  if (sign.empty() && has_at(text, word.size(), "  ")) return true;  // a table's cell
  const bool is_named = sign == ":" || (sign.size() > 1 && sign[0] == '=' && sign[1] != '=');
  if (is_named && name.size() > 1 && (is_plain_word(name) || contains(name, "_") || contains(name, "."))) return true;
  if (word.starts_with('/')) return has_readable_form(word);
  return (sign.empty() || is_among(sign[0], ":,/")) && is_made_of_common_words(name);
}

class JoinedLines {
 public:
  JoinedLines(std::string_view line, std::span<const std::string_view> rest, std::string_view glue)
      : text_(line), pieces_{{.end = line.size()}} {
    for (const std::string_view next : rest) {
      const std::string_view words = without_mail_quotes(next);
      text_ += glue;
      pieces_.push_back({text_.size(), text_.size() + words.size(), next.size() - words.size()});
      text_ += words;
    }
  }

  [[nodiscard]] Masks masks_at_column(const Masks& of_first_line) const {
    Masks found = scan_later_lines();
    const std::size_t cut = pieces_.front().end;
    const auto own = std::ranges::find(of_first_line, cut, &Mask::end);
    const bool is_cut_masked = own != of_first_line.end();
    // An address and the next line's name would pass for a token in lower case.
    std::erase_if(found, [&](const Mask& mask) {
      return mask.kind == random_kind && !is_cut_masked && std::ranges::none_of(mask.secret_in(text_), is_upper);
    });
    // It may take the lines before, such as a variable's name, to know that the line ends with a secret.
    const auto reaches_cut = [&](const Mask& mask) { return mask.begin < cut && mask.end >= cut; };
    if (is_cut_masked && own->kind != random_kind && std::ranges::none_of(found, reaches_cut)) {
      const std::size_t end = cut + word_at_start(std::string_view(text_).substr(cut)).size();
      found.push_back({.begin = own->begin, .end = end, .kind = own->kind, .name = own->name});
    }
    return sparing_whole_words(std::move(found));
  }

  [[nodiscard]] Masks masks_after_blank() const {
    // Most pairs of lines mark no secret, and one that its look gives away is not broken by a blank.
    if (passages_with_signs(text_).empty()) return {};
    Masks found = scan_later_lines();
    std::erase_if(found, [&](const Mask& mask) { return mask.begin < pieces_.back().begin; });
    return sparing_whole_words(std::move(found));
  }

  void share_out(const Masks& found, Masks& of_first_line, std::list<Masks>& of_later_lines) const {
    of_later_lines.resize(std::max(of_later_lines.size(), pieces_.size() - 1));
    append_parts(found, pieces_.front(), of_first_line);
    auto later = of_later_lines.begin();
    for (const Piece& piece : std::span(pieces_).subspan(1)) append_parts(found, piece, *later++);
  }

 private:
  struct Piece {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t margin = 0;  // of its own line, which was left out
  };

  // The first line's own scan knows its place, and is the better judge of what lies within it.
  [[nodiscard]] Masks scan_later_lines() const {
    Masks found;
    scan_text(text_, {}, 0, found);
    std::erase_if(found, [&](const Mask& mask) { return mask.end < pieces_.front().end; });
    return found;
  }

  [[nodiscard]] Masks sparing_whole_words(Masks found) const {
    std::erase_if(found, [&](const Mask& mask) {
      return std::ranges::any_of(std::span(pieces_).subspan(1), [&](const Piece& piece) {
        const bool covers_start = mask.begin <= piece.begin && mask.end > piece.begin;
        return covers_start && starts_with_whole_word(between(text_, piece.begin, piece.end));
      });
    });
    return found;
  }

  void append_parts(const Masks& found, const Piece& piece, Masks& masks) const {
    for (const Mask& mask : found) {
      if (mask.end <= piece.begin || mask.begin >= piece.end) continue;
      masks.push_back({.begin = std::max(mask.begin, piece.begin) - piece.begin + piece.margin,
                       .end = std::min(mask.end, piece.end) - piece.begin + piece.margin,
                       .kind = mask.kind,
                       .continued = mask.begin < piece.begin,
                       .secret = std::string(mask.secret_in(text_)),
                       .name = mask.name});
    }
  }

  std::string text_;
  std::vector<Piece> pieces_;
};

}  // namespace

std::optional<WrappedLines::Rest> WrappedLines::rest_of(std::string_view line, const LaterLines& later) const {
  Rest rest;
  const bool is_joined_already = coming_.size() > 1;
  if (is_joined_already || line.size() < narrowest_wrap || line.size() > widest_wrap) return rest;
  for (std::size_t at = 0; rest.at_column.size() < most_joined_lines;) {
    const std::size_t farthest = at + widest_wrap + 2;
    const std::size_t end = later.text.substr(0, farthest).find('\n', at);
    if (end == npos && later.text.size() >= farthest) break;
    if (end == npos && !later.reach_end) return std::nullopt;
    std::string_view next = between(later.text, at, end);
    if (next.ends_with('\r')) next.remove_suffix(1);
    // Masks have changed the widths of lines that were redacted before.
    if (starts_own_line(without_mail_quotes(next)) || contains(line, mask_start) || contains(next, mask_start)) break;
    if (at == 0) rest.after_blank = next;
    const auto against_first = count_characters(next) <=> count_characters(line);
    if (std::is_gt(against_first)) break;
    rest.at_column.push_back(next);
    if (std::is_lt(against_first) || end == npos) break;
    at = end + 1;
  }
  return rest;
}

bool WrappedLines::must_wait(std::string_view line, const LaterLines& later) const {
  constexpr std::size_t farthest_look = most_joined_lines * (widest_wrap + 2);
  return !later.reach_end && later.text.size() < farthest_look && !rest_of(line, later);
}

void WrappedLines::scan(std::string_view line, const LaterLines& later, Masks& masks) {
  const Rest rest = rest_of(line, later).value_or(Rest());
  if (!coming_.empty()) {
    std::ranges::move(coming_.front(), std::back_inserter(masks));
    coming_.pop_front();
  }
  if (!rest.at_column.empty()) {
    const JoinedLines joined(line, rest.at_column, "");
    joined.share_out(joined.masks_at_column(masks), masks, coming_);
  }
  if (!rest.after_blank.empty()) {
    const JoinedLines joined(line, std::span(&rest.after_blank, 1), " ");
    joined.share_out(joined.masks_after_blank(), masks, coming_);
  }
}

}  // namespace gpugather::redaction
