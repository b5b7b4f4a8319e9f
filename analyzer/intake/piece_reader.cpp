#include "analyzer/intake/piece_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "analyzer/intake/own_report.hpp"
#include "analyzer/origin/command_line.hpp"
#include "analyzer/origin/layouts.hpp"
#include "gpugather/limits.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

// A log need not fit in memory: formats are shown its start, and the scanner all of it.
constexpr std::size_t max_parsed_log_bytes = std::size_t{1} << 20;
constexpr std::size_t max_mixed_text_bytes = std::size_t{64} << 20;
constexpr std::size_t long_document_bytes = std::size_t{512} << 10;

// As many whole lines as fit, or else the start of the first.
std::string_view head_of_text(std::string_view text) {
  if (text.size() <= recognition_bytes) return text;
  const std::size_t newline = text.rfind('\n', recognition_bytes - 1);
  const bool ends_at_line = newline != std::string_view::npos && newline > recognition_bytes / 2;
  return text.substr(0, ends_at_line ? newline + 1 : character_start(text, recognition_bytes));
}

// A fault of ours in one format costs only what that format would have read.
template <typename Parse>
void parse_or_note_damage(std::string_view kind, const Piece& piece, Facts& facts, const Parse& parse) {
  try {
    parse(piece, facts);
  } catch (const std::exception& error) {
    facts.add(piece.at(0), Damage{fmt::format("reading it as {} failed: {}", kind, error.what())});
  }
}

}  // namespace

void PieceReader::feed(std::string_view lines) {
  if (is_recognised_) {
    hold(lines);
    if (log_) log_->feed(lines);
    return;
  }
  text_ += lines;
  if (text_.size() >= recognition_bytes) recognise();
}

std::size_t PieceReader::max_held_bytes() const {
  if (is_whole_) return max_document_bytes;
  return is_log_ ? max_parsed_log_bytes : max_mixed_text_bytes;
}

void PieceReader::hold(std::string_view lines) {
  if (formats_.empty() || is_full_) return;
  is_full_ = handed_bytes_ + text_.size() + lines.size() > max_held_bytes();
  if (is_full_) return;
  const bool was_short = !long_document_ && text_.size() < long_document_bytes;
  text_ += lines;
  if (was_short && text_.size() >= long_document_bytes && is_whole_ && formats_.front().open_long != nullptr &&
      file_->facts.part_sink != nullptr) {
    long_document_ = formats_.front().open_long({text_, start_.first_line, start_.origin, source_});
  }
  if (long_document_) hand_over_parts();
}

void PieceReader::hand_over_parts() {
  const std::size_t header = long_document_->header_bytes();
  const int body_line = start_.first_line + static_cast<int>(count_newlines(std::string_view(text_).substr(0, header)));
  std::size_t start = header;
  while (const std::size_t size = long_document_->next_part(std::string_view(text_).substr(start))) {
    std::string part = text_.substr(start, size);
    const int first_line = body_line + handed_lines_;
    handed_lines_ += static_cast<int>(count_newlines(part));
    handed_bytes_ += size;
    start += size;
    hand_over(std::move(part), first_line);
  }
  text_.erase(header, start - header);
}

void PieceReader::hand_over(std::string text, int first_line) {
  Facts part = file_->facts.split_off(text.size() / LongDocument::bytes_per_id);
  part.kept[first_line] = std::move(text);
  const auto fill = [document = long_document_, kind = formats_.front().kind, scanner = &file_->scanner,
                     place = Piece{{}, first_line, start_.origin, source_}](Facts& facts) {
    Piece piece = place;
    piece.text = facts.kept.at(piece.first_line);
    parse_or_note_damage(kind, piece, facts, std::bind_front(&LongDocument::parse_part, document));
    MatchBook(*scanner, facts).scan_messages();
  };
  file_->facts.part_sink->add(std::move(part), fill);
}

void PieceReader::choose_formats(const Piece& head) {
  formats_ = file_->recognise(head);
  const auto whole = std::ranges::find(formats_, Recognition::whole, &Reading::recognition);
  is_whole_ = whole != formats_.end();
  if (is_whole_) formats_ = {*whole};
}

void PieceReader::recognise() {
  is_recognised_ = true;
  Facts& facts = file_->facts;
  name_kubelet_log(start_.origin.host_path, start_.origin);
  if (text_.empty() && start_.prompt_line != 0) start_.first_line = start_.prompt_line;
  const Piece head{.text = head_of_text(text_), .first_line = start_.first_line, .origin = start_.origin};
  if (is_own_report(trim(head.text))) {
    facts.add_source("gpugather-report", head.first_line, head.origin);
    return;
  }
  // A paste may hold other output without a prompt, but a layout's file holds just what its place says.
  const std::string_view log_kind = start_.prompt_line == 0 ? kind_of_log(head.origin) : "";
  if (log_kind.empty() || log_kind == "container-log") choose_formats(head);
  if (is_whole_) {
    source_ = facts.add_source(std::string(formats_.front().kind), head.first_line, head.origin);
    return;
  }
  if (trim(head.text).starts_with("#!/") || head.origin.invocation.prints_source_text) {
    formats_.clear();
    facts.add_source("script", head.first_line, head.origin);
    return;
  }
  const LogStyle style = style_of(head);
  is_log_ = style.kind != "text" && style.kind != "empty";
  std::string_view kind = is_log_ || formats_.empty() ? style.kind : formats_.front().kind;
  if (!is_log_ && !start_.kind.empty()) kind = start_.kind;
  if (kind == "text" && !head.origin.host_path.empty()) kind = "host-file";
  if (kind == "text" && !head.origin.command.empty()) kind = "command-output";
  start_.origin.on_host = start_.origin.on_host || style.on_host;
  source_ = facts.add_source(std::string(kind), head.first_line, start_.origin);
  log_.emplace(*file_, Location{source_, head.first_line}, style, is_log_ || start_.keeps_tail);
  log_->feed(text_);
  if (formats_.empty()) text_ = {};
}

bool PieceReader::is_blank() const { return !is_recognised_ && trim(text_).empty(); }

bool PieceReader::would_pass_over(bool is_kubernetes) const {
  if (!is_recognised_ || given_origin_.is_container_log()) return false;
  const auto reads_objects = [](const Reading& reading) { return reading.kind.starts_with("kube"); };
  // Of a log, formats are given only the first part.
  return !is_kubernetes || is_log_ || std::ranges::none_of(formats_, reads_objects);
}

void PieceReader::finish() {
  if (!is_recognised_) {
    if (is_blank() && start_.prompt_line == 0) return;
    if (is_blank()) text_.clear();
    recognise();
  }
  if (log_) log_->finish();
  if (!formats_.empty()) parse();
}

void PieceReader::parse() {
  Facts& facts = file_->facts;
  if (is_full_ && !is_log_) {
    const std::string message = fmt::format("is a document of over {} MiB; {}", max_held_bytes() >> 20,
                                            !is_whole_       ? "the rest is only scanned"
                                            : long_document_ ? "the rest is not read"
                                                             : "it is not read");
    facts.add({source_, start_.first_line}, Damage{.message = message, .refused = true});
    if (is_whole_) return;
  }
  const Piece piece{text_, start_.first_line + handed_lines_, facts.source(source_).origin, source_};
  if (is_whole_ && facts.part_sink != nullptr) {
    facts.hand_over = [this] {
      file_->matches.scan_messages();
      file_->facts.part_sink->add(file_->facts.split_off(0), [](Facts& /*part*/) {});
    };
  }
  if (long_document_) {
    facts.part_sink->wait();
    formats_.front().parse = std::bind_front(&LongDocument::parse_rest, long_document_);
  }
  for (const Reading& format : formats_) parse_or_note_damage(format.kind, piece, facts, format.parse);
  facts.hand_over = nullptr;
  if (is_whole_) read_lines_between_objects();
  file_->matches.scan_messages();
  keep_parsed_text();
}

void PieceReader::keep_parsed_text() {
  if (is_log_ && text_.size() > recognition_bytes) return keep_lines_of_rows(text_);
  int first_line = start_.first_line;
  if (handed_lines_ != 0) {
    const std::string_view header = std::string_view(text_).substr(0, long_document_->header_bytes());
    file_->facts.keep(first_line, header);
    first_line += static_cast<int>(count_newlines(header)) + handed_lines_;
    text_.erase(0, header.size());
  }
  std::string& kept = file_->facts.kept[first_line];
  if (text_.size() > kept.size()) kept = std::move(text_);
}

// Objects may fill a piece's head and a log follow them, with no prompt between.
void PieceReader::read_lines_between_objects() {
  constexpr std::ptrdiff_t max_prose_lines = 8;
  std::vector<Message>& messages = file_->facts.messages;
  const auto is_loose = [](const Message& message) { return message.channel == Channel::log && message.kind.empty(); };
  if (std::ranges::count_if(messages, is_loose) <= max_prose_lines || !file_->has_room_for_source()) return;
  const int first_line = std::ranges::find_if(messages, is_loose)->at.line;
  std::string text;
  for (int line = first_line; const Message& message : messages) {
    if (!is_loose(message)) continue;
    text.append(static_cast<std::size_t>(message.at.line - line), '\n').append(message.text);
    line = message.at.line;
  }
  std::erase_if(messages, is_loose);
  Origin origin{.node = given_origin_.node};
  const LogStyle style = style_of({.text = head_of_text(text), .origin = origin});
  origin.on_host = style.on_host;
  LogReader log(*file_, {file_->facts.add_source(std::string(style.kind), first_line, std::move(origin)), first_line},
                style, true);
  log.feed(text + '\n');
  log.finish();
}

void PieceReader::keep_lines_of_rows(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  for (const auto& [target, rows] : file_->facts.rows) {
    // This piece's rows are the last ones.
    for (std::size_t end = rows.values.size(); end != 0; end -= rows.width) {
      if (as_integer(rows.values[end - rows.width]) < source_) break;
      const auto line = static_cast<int>(as_integer(rows.values[end - rows.width + 1]));
      const auto index = static_cast<std::size_t>(line - start_.first_line);
      if (index < lines.size()) file_->facts.keep(line, quotable_part(lines[index]));
    }
  }
}

}  // namespace gpugather
