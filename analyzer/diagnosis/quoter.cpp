#include "analyzer/diagnosis/quoter.hpp"

#include <algorithm>
#include <span>

#include "gpugather/redaction.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

constexpr std::size_t max_quote_bytes = 280;
constexpr std::size_t context_lines = 3;
// A message that YAML folds is found by its first line, though what matters may stand further down.
constexpr std::size_t max_folded_lines = 12;
constexpr std::size_t focus_probe_bytes = 24;

std::string cut_around(std::string_view line, std::string_view focus) {
  if (line.size() <= max_quote_bytes) return std::string(line);
  const std::size_t found = focus.empty() ? std::string_view::npos : line.find(focus.substr(0, focus_probe_bytes));
  const std::size_t lead_in = (max_quote_bytes - std::min(focus.size(), max_quote_bytes)) / 3;
  std::size_t start = found == std::string_view::npos || found < lead_in ? 0 : found - lead_in;
  start = character_start(line, std::min(start, line.size() - max_quote_bytes));
  std::size_t end = character_start(line, start + max_quote_bytes);
  // Half a mask would read as evidence.
  const auto mask_around = [&](std::size_t at) {
    const std::size_t mask = line.rfind("[REDACTED", at);
    return mask != std::string_view::npos && line.find(']', mask) >= at && at - mask < 40 ? mask : at;
  };
  start = mask_around(start);
  end = end < line.size() ? mask_around(end) : end;
  return (start > 0 ? "…" : "") + std::string(line.substr(start, end - start)) + (end < line.size() ? "…" : "");
}

std::size_t line_with_focus(const std::vector<std::string_view>& lines, const std::vector<std::string_view>& peeled,
                            std::size_t first, std::string_view focus) {
  const std::size_t end = std::min(lines.size(), first + max_folded_lines);
  const std::size_t indent = lines[first].find_first_not_of(" -");
  for (const std::size_t length : {focus_probe_bytes, focus_probe_bytes / 2}) {
    for (std::size_t index = first; index < end; ++index) {
      // The rest of a wrapped line is empty once it is peeled.
      if (index > first && !peeled[index].empty() && lines[index].find_first_not_of(' ') <= indent) break;
      if (contains(lines[index], focus.substr(0, length))) return index;
    }
  }
  return first;
}

// A long list is cut between its objects, so that quoting one of them does not redact them all.
constexpr std::size_t long_passage_lines = 1000;
bool starts_object(std::string_view line) { return line.starts_with("- apiVersion: ") || line.starts_with("Name:  "); }

}  // namespace

std::vector<Quoter::Passage> Quoter::passages_of(const KeptText& kept) {
  std::vector<Passage> passages;
  int next_line = -1;
  for (const auto& [first_line, run] : kept) {
    if (first_line > next_line) {
      passages.push_back({.first_line = first_line});
      next_line = first_line;
    }
    for (int number = first_line; const std::string_view line : split_lines(run)) {
      if (number++ < next_line) continue;
      if (passages.back().original.size() >= long_passage_lines && starts_object(line)) {
        passages.push_back({.first_line = next_line});
      }
      passages.back().original.push_back(line);
      ++next_line;
    }
  }
  return passages;
}

Quoter::QuotedFile& Quoter::file_at(Location at) {
  // A fault of a whole fleet quotes thousands of files. Only the long ones are costly to unpack again.
  constexpr std::size_t max_short_files = 128;
  constexpr std::size_t long_file_bytes = std::size_t{1} << 20;
  const Evidence::ExcerptId id = evidence_->excerpt_at(at);
  if (short_files_.size() >= max_short_files && !files_.contains(id)) {
    files_.erase(short_files_.front());
    short_files_.pop_front();
  }
  const auto [entry, is_new] = files_.try_emplace(id);
  QuotedFile& file = entry->second;
  if (is_new) {
    file.excerpt = evidence_->excerpt(entry->first, at.source);
    file.passages = passages_of(file.excerpt.kept);
    std::size_t bytes = 0;
    for (const auto& [first_line, run] : file.excerpt.kept) bytes += run.size();
    if (bytes < long_file_bytes) short_files_.push_back(id);
  }
  return file;
}

const Quoter::Passage* Quoter::passage_at(Location at) {
  auto& [file, passages] = file_at(at);
  const auto after = std::ranges::upper_bound(passages, at.line, {}, &Passage::first_line);
  if (after == passages.begin()) return nullptr;
  Passage& passage = *std::prev(after);
  if (at.line - passage.first_line >= std::ssize(passage.original)) return nullptr;
  if (passage.redacted.empty()) {
    std::string lines;
    for (const std::string_view line : passage.original) lines.append(line).append("\n");
    passage.redacted_text = run_redactor().quote(lines, file.path);
    passage.redacted = split_lines(passage.redacted_text);
    passage.redacted.resize(passage.original.size());
    restore_spelling(file.as_written, passage);
  }
  return &passage;
}

// A secret is surer to be found in the peeled text, so lines that hold one stay as they are.
void Quoter::restore_spelling(const KeptText& as_written, Passage& passage) {
  passage.shown = passage.redacted;
  const int end_line = passage.first_line + static_cast<int>(passage.original.size());
  for (auto at = as_written.lower_bound(passage.first_line); at != as_written.end() && at->first < end_line; ++at) {
    const auto first = static_cast<std::size_t>(at->first - passage.first_line);
    if (passage.redacted[first] != passage.original[first]) continue;
    const auto lines = split_lines(passage.respelled.emplace_back(redact_quotation(at->second)));
    const std::size_t count = std::min(lines.size(), passage.redacted.size() - first);
    std::ranges::copy(std::span(lines).first(count), passage.shown.begin() + static_cast<std::ptrdiff_t>(first));
  }
}

std::optional<Quote> Quoter::quote(Location at, std::string_view focus) {
  const Passage* passage = passage_at(at);
  if (passage == nullptr) return std::nullopt;
  const auto& lines = passage->shown;
  const std::size_t index =
      line_with_focus(lines, passage->original, static_cast<std::size_t>(at.line - passage->first_line), focus);
  if (trim(lines[index]).empty()) return std::nullopt;
  const auto number_of = [&](std::size_t line) { return passage->first_line + static_cast<int>(line); };
  const Evidence::Excerpt& file = file_at(at).excerpt;
  Quote quote{.input = file.input,
              .file = redact_quotation(file.path),
              .line = number_of(index),
              .text = cut_around(trim(lines[index]), focus)};
  const std::size_t end = std::min(lines.size(), index + context_lines + 1);
  for (std::size_t near = index - std::min(index, context_lines); near < end; ++near) {
    quote.context.push_back({number_of(near), cut_around(lines[near], focus)});
  }
  return quote;
}

std::string Quoter::masked_part(Location at, std::string_view part) {
  std::string alone = redact_quotation(part);
  const Passage* passage = passage_at(at);
  if (passage == nullptr) return alone;
  const auto index = static_cast<std::size_t>(at.line - passage->first_line);
  const std::string_view original = passage->original[index];
  const std::string_view masked = passage->redacted[index];
  const std::size_t begin = original.find(part);
  if (begin == std::string_view::npos || contains(masked, alone)) return alone;
  if (contains(masked, part)) return std::string(part);
  const std::string_view after = original.substr(begin + part.size());
  const bool has_own_masks = masked.starts_with(original.substr(0, begin)) && masked.substr(begin).ends_with(after);
  return std::string(has_own_masks ? masked.substr(begin, masked.size() - begin - after.size()) : "[REDACTED]");
}

}  // namespace gpugather
