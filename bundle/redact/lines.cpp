#include "bundle/redact/lines.hpp"

#include <utility>

#include "bundle/redact/letters.hpp"
#include "bundle/redact/prefixes.hpp"
#include "gpugather/text.hpp"

namespace gpugather::redaction {

bool TextScanner::read_entry(const Outline& outline, Nesting& nesting) {
  nesting.close_before(outline);
  const Nesting::Level& level = nesting.innermost();
  const Place& parent = level.place;
  // Issue templates have these headings too, above a list.
  if (outline.item && is_capitalised(parent.name) && parent.zone == Zone::text && !parent.secret &&
      !parent.name.ends_with("rgs"))
    return true;
  const bool is_remark = outline.commented && !is_among(letter_at(current_.text, outline.value), "\"'[{") &&
                         ((outline.key.empty() && !outline.item) ||
                          (std::ranges::count(outline.scalar, ' ') >= 3 && !classify_name(outline.key)));
  if ((level.is_file && outline.key.empty() && !outline.item) || parent.zone == Zone::script ||
      (is_remark && parent.inner == Zone::settings)) {
    if (!parent.is_plain() || parent.inner == Zone::settings) read_file_line(outline, Place(parent));
    return true;
  }
  if (outline.key.empty()) {
    if (is_remark && !parent.secret) return true;
    if (outline.item || !level.arguments) current_.yaml_value = outline.value;
    return read_value(outline, parent.item(), nesting);
  }
  const std::optional<Place> place = nesting.place_of_member(outline, later_lines());
  if (!place) return false;
  if (!outline.assigns) current_.yaml_value = outline.value;
  judged_until_ = outline.value;
  return read_value(outline, *place, nesting);
}

bool TextScanner::read_structure(const Outline& outline) {
  const std::string_view line = current_.text;
  const bool is_blank_line = outline.content == line.size();
  if (secret_block_ && !is_blank_line && outline.content - outline.start <= secret_block_->indent)
    secret_block_.reset();
  if (secret_block_ && !is_blank_line) {
    current_.masks.push_back({.begin = outline.content,
                              .end = line.size(),
                              .kind = secret_block_->kind,
                              .continued = std::exchange(secret_block_->counted, true)});
    return true;
  }
  follow_interludes(outline);
  if (!outline.commented) commented_.reset();
  if (outline.is_empty() || line.ends_with(" VALUES:")) return true;
  // A secret that lacks its line break has the next prompt joined to it.
  const bool is_secret_due = std::exchange(awaits_secret_output_, false) &&
                             letter_at(line, outline.content + 1) != ' ' &&
                             !has_at(line, outline.content, last_prompt_start_);
  const bool may_be_command =
      outline.key.empty() && !outline.item && !is_secret_due &&
      (outline.indent <= 3 || nesting_.is_at_top() || nesting_.innermost().place.inner == Zone::text);
  if (const auto at = may_be_command ? command_after_prompt(line, skip(line, outline.start, is_blank)) : std::nullopt) {
    return read_command(outline, *at);
  }
  if (!outline.commented) return read_entry(outline, nesting_);
  if (has_at(line, outline.content, "#!/") && nesting_.innermost().place.zone == Zone::settings) {
    nesting_.innermost().place = Place::inside(Zone::script);
  }
  // Root's prompt is a comment sign.
  if (outline.content == outline.start && outline.key.empty() && root_.is_plain() && place_of_output(outline.scalar)) {
    return read_command(outline, outline.first_word);
  }
  if (!commented_) {
    const Zone zone = nesting_.innermost().place.inner;
    const bool is_inside = nesting_.is_at_top() || outline.indent > nesting_.innermost().indent + 2;
    commented_.emplace(
        Place::inside(zone == Zone::arguments || (zone == Zone::secret_data && !is_inside) ? Zone::text : zone));
  }
  return read_entry(outline, *commented_);
}

void TextScanner::continue_last_line(const Outline& outline) {
  Unfinished last = std::exchange(unfinished_, {});
  const std::string_view line = current_.text;
  for (CommandReader& command : last.commands) {
    ShellWords words(line, outline.first_word);
    const bool is_continued = last.has_backslash || (outline.key.empty() && outline.indent > 0);
    if (is_continued && command.take_line(words, depth_, current_.masks))
      unfinished_.commands.push_back(std::move(command));
  }
  if (!last.name || !outline.key.empty() || outline.is_empty()) return;
  const bool is_one_word = !contains(outline.scalar, " ");
  if (last.is_flag && !outline.scalar.starts_with('-') && (outline.indent > 0 || last.has_backslash || is_one_word)) {
    const Span value = outline.item && !is_quote(line[outline.first_word])
                           ? Span::all_of(line).part(outline.first_word)
                           : shell_word_at(line, outline.first_word).span;
    if (is_secret_value(last.name, value.text())) current_.masks.push_back({value.begin, value.end, last.name.kind});
  } else if (!last.is_flag && !outline.item && !outline.commented && outline.indent > 0) {
    LineScan scan{.line = line, .masks = current_.masks};
    scan_word_value(scan, last.name, outline.first_word);
  }
}

// Wrapped base64 goes whole, its short last line too, and is counted once.
void TextScanner::mask_blob_line(std::string_view line, std::size_t begin) {
  constexpr std::size_t shortest_full_line = 60;
  const bool follows_blob = std::exchange(follows_blob_, false);
  Masks& masks = current_.masks;
  const auto is_random = [](const Mask& mask) { return mask.kind == random_kind; };
  if ((masks.empty() && !follows_blob) || begin >= line.size() || !std::ranges::all_of(masks, is_random)) return;
  if (letter_at(line, begin - 1) == '+') --begin;  // it was no diff's marker
  const std::string_view text = line.substr(begin);
  const bool is_full = text.size() >= shortest_full_line;
  const bool is_last =
      follows_blob && text.size() % 4 == 0 && !is_plain_word(text) && std::ranges::any_of(text, is_alpha);
  if (!(is_full || is_last) || !std::ranges::all_of(text, is_base64)) return;
  masks = {{.begin = begin, .end = line.size(), .kind = random_kind, .continued = follows_blob}};
  follows_blob_ = is_full;
}

bool TextScanner::scan_one() {
  const std::string_view line = current_.text;
  if (depth_ == 0 && wrapped_.must_wait(line, later_lines())) return false;
  const Outline outline = outline_of(line);
  const bool is_folded = !folded_masks_.empty();
  judged_until_ = 0;
  if (is_folded) {
    current_.masks = std::move(folded_masks_.front());
    current_.continues_plain_secret = folded_is_blanked_;
    folded_masks_.pop_front();
  } else if (!read_structure(outline)) {
    return false;
  }
  if (unfinished_.name || !unfinished_.commands.empty()) continue_last_line(outline);
  // The escapes of a folded scalar have been read, and a part of it would mislead.
  const int depth = is_folded || !folded_masks_.empty() ? deepest_string : depth_;
  LineScan scan{.line = line,
                .masks = current_.masks,
                .depth = depth,
                .first_word = is_folded ? npos : outline.first_word,
                .judged_until = judged_until_,
                .unfinished = std::move(unfinished_)};
  scan_line(scan);
  unfinished_ = folded_masks_.empty() ? std::move(scan.unfinished) : Unfinished{};
  unfinished_.has_backslash = trim(before(line, line.size(), 8)).ends_with('\\');
  private_keys_.scan(line, outline.first_word, current_.masks);
  mask_blob_line(line.substr(0, skip_back(line, line.size(), is_blank)), outline.first_word);
  // A blob, a folded scalar and a continued command are followed to their end as it is.
  const bool is_followed = follows_blob_ || !folded_masks_.empty() || line.ends_with(" \\");
  wrapped_.scan(line, depth_ > 0 || is_followed ? LaterLines{.reach_end = true} : later_lines(), current_.masks);
  if (!current_.masks.empty()) {
    drop_earlier_masks(line, current_.masks);
    trace_.remember(line, current_.masks);
  }
  return true;
}

std::size_t TextScanner::scan(std::string_view text, bool at_end, const std::function<void(ScannedLine&)>& take) {
  std::size_t at = 0;
  while (at < text.size()) {
    const std::size_t newline = text.find('\n', at);
    if (newline == npos && !at_end) break;
    const std::size_t next = newline == npos ? text.size() : newline + 1;
    std::string_view line = between(text, at, newline);
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines_ = {text.substr(at), at_end};
    current_ = {.text = line, .line_end = between(text, at + line.size(), next)};
    if (!scan_one()) break;
    take(current_);
    at = next;
  }
  return at;
}

void scan_text(std::string_view text, const Place& root, int depth, Masks& masks) {
  TextScanner(root, depth).scan(text, true, [&](ScannedLine& line) {
    const auto offset = static_cast<std::size_t>(line.text.data() - text.data());
    for (const Mask& mask : line.masks) masks.push_back(mask.moved_by(offset));
  });
}

}  // namespace gpugather::redaction
