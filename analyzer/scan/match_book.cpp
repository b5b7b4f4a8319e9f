#include "analyzer/scan/match_book.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <span>
#include <utility>

#include "analyzer/scan/stamps.hpp"
#include "gpugather/text.hpp"
#include "gpugather/value.hpp"

namespace gpugather {
namespace {

constexpr int context_lines = 3;
constexpr std::size_t max_kept_line_bytes = std::size_t{8} << 10;
constexpr std::size_t max_capture_bytes = 1024;
// Past this, the further matches of a signature in a source share one row.
constexpr std::size_t max_entries_per_signature = 128;

struct MatchRow {
  std::string_view signature;
  int first_line = 0;
  std::int64_t count = 1;
  std::string_view text;
  std::string_view matched;
  std::string_view captures;
  Channel channel = Channel::log;
  std::string_view kind;
  std::string_view name;
  std::string_view node;
  std::string_view namespace_name;
  std::string_view pod;
  std::string_view container;
  std::string_view component;
  bool previous = false;
  bool earlier_boot = false;
  std::optional<std::int64_t> first_time;
  std::optional<std::int64_t> time;

  static constexpr std::string_view table = "matches",
                                    columns =
                                        "signature, first_line, count, text, matched, captures, channel, kind, name, "
                                        "node, namespace, pod, container, component, previous, earlier_boot, "
                                        "first_time, time";
  [[nodiscard]] auto values() const {
    return std::tie(signature, first_line, count, text, matched, captures, channel, kind, name, node, namespace_name,
                    pod, container, component, previous, earlier_boot, first_time, time);
  }
};

std::string_view leading_bytes(std::string_view text, std::size_t count) {
  return text.substr(0, character_start(text, count));
}

// Undoes one level of the escapes of JSON and of Go's quoted strings.
std::string without_escapes(std::string_view text) {
  std::string plain;
  for (auto at = text.find('\\'); at != std::string_view::npos && at + 1 < text.size(); at = text.find('\\')) {
    plain += text.substr(0, at);
    const char letter = text[at + 1];
    text.remove_prefix(at + 2);
    const std::int64_t code = letter == 'u' && text.size() >= 4 ? parse_integer(text.substr(0, 4), 16).value_or(0) : 0;
    if (code >= ' ' && code <= '~') {
      plain += static_cast<char>(code);
      text.remove_prefix(4);
    } else if (letter == 'n' || letter == 'r' || letter == 't') {
      plain += letter == 't' ? '\t' : '\n';
    } else {
      if (!contains("\"\\/'", {&letter, 1})) plain += '\\';
      plain += letter;
    }
  }
  return plain += text;
}

std::pair<int, std::string> context_of(const Candidate& candidate, std::string_view focus) {
  const auto [first, lines] = lines_around(candidate);
  if (!lines.empty()) return {first, std::string(lines)};
  return {candidate.at.line, quotable_part(candidate.line, focus)};
}

// The captures are kept as values that each end in a NUL, which is cheaper to build for every line than JSON.
std::string captures_as_json(const RE2& pattern, std::string_view captures) {
  Value object{.type = Value::Type::map};
  const std::vector<std::string_view> values = split(captures, '\0');
  for (std::size_t index = 0; const auto& [group, name] : pattern.CapturingGroupNames()) {
    const std::string_view value = values.at(index++);
    if (value.empty() || object.find(name) != nullptr) continue;
    object.children.push_back({.type = Value::Type::string, .key = name, .text = std::string(value)});
  }
  return to_json(object);
}

}  // namespace

std::pair<int, std::string_view> lines_around(const Candidate& candidate) {
  const std::string_view window = candidate.window;
  auto start = static_cast<std::size_t>(candidate.line.data() - window.data());
  std::size_t end = start + candidate.line.size();
  int first = candidate.at.line;
  for (; first > candidate.at.line - context_lines && start > 0; --first) {
    start = start_of_line_before(window, start);
  }
  for (int after = 0; after < context_lines && end + 1 < window.size(); ++after) {
    end = std::min(window.find('\n', end + 1), window.size());
  }
  return {first, end - start <= max_kept_line_bytes ? window.substr(start, end - start) : ""};
}

std::string quotable_part(std::string_view line, std::string_view focus) {
  if (line.size() <= max_kept_line_bytes) return std::string(line);
  const std::size_t found = line.find(focus.substr(0, 64));
  const std::size_t lead = max_kept_line_bytes / 4;
  std::size_t start = found != std::string_view::npos && found > lead ? character_start(line, found - lead) : 0;
  // A word that is cut could be the end of a secret, which nothing would then recognise.
  if (start != 0) start = std::min(line.find(' ', start), found);
  std::string_view part = leading_bytes(line.substr(start), max_kept_line_bytes);
  const bool is_cut = start + part.size() < line.size();
  return (start != 0 ? "…" : "") + std::string(part) + (is_cut ? "…" : "");
}

bool MatchBook::match(std::uint32_t signature, std::string_view text) {
  const RE2& pattern = scanner_->pattern(signature);
  const std::map<int, std::string>& names = pattern.CapturingGroupNames();
  // Asked for groups, RE2 tries an anchored pattern with its slow engine at once.
  if (scanner_->is_anchored(signature) && !pattern.Match(text, 0, text.size(), RE2::UNANCHORED, nullptr, 0))
    return false;
  thread_local std::vector<re2::StringPiece> groups;
  groups.resize(names.empty() ? 1 : static_cast<std::size_t>(names.rbegin()->first) + 1);
  if (!pattern.Match(text, 0, text.size(), RE2::UNANCHORED, groups.data(), static_cast<int>(groups.size())))
    return false;
  found_.matched = leading_bytes({groups[0].data(), groups[0].size()}, max_kept_line_bytes / 2);
  found_.captures.clear();
  for (const auto& [group, name] : names) {
    const re2::StringPiece value = groups[static_cast<std::size_t>(group)];
    (found_.captures += leading_bytes({value.data(), value.size()}, max_capture_bytes)) += '\0';
  }
  return true;
}

// Finding where a match lies costs more than finding that there is one, and only the first and last are kept.
bool MatchBook::match_body(std::uint32_t signature, std::string_view body) {
  const RE2& pattern = scanner_->pattern(signature);
  if (!pattern.CapturingGroupNames().empty()) return match(signature, body);
  found_.matched.reset();
  found_.captures.clear();
  return pattern.Match(body, 0, body.size(), RE2::UNANCHORED, nullptr, 0);
}

const std::string& MatchBook::matched_text(Entry& entry) {
  if (!entry.last.matched) {
    match(entry.signature, entry.last.candidate.body);
    entry.last.matched = found_.matched;
  }
  return entry.last.matched.value();
}

bool MatchBook::match_any_line(std::uint32_t signature, std::string_view text) {
  if (match(signature, text)) return true;
  const bool needs_line_ends =
      scanner_->is_anchored(signature) || scanner_->signature(signature).pattern.ends_with('$');
  return needs_line_ends && contains(text, "\n") &&
         std::ranges::any_of(split_lines(text), [&](std::string_view line) { return match(signature, line); });
}

bool MatchBook::match_unescaped(std::uint32_t signature, std::string_view text) {
  // The kubelet quotes containerd, which quotes runc.
  constexpr int max_levels = 4;
  std::string plain;
  for (int level = 0; level < max_levels && contains(text, "\\"); ++level) {
    std::string next = without_escapes(text);
    if (next.size() == text.size()) break;
    plain = std::move(next);
    text = plain;
    if (match_any_line(signature, text)) return true;
  }
  return false;
}

bool MatchBook::scan(std::uint32_t signature, const Candidate& candidate) {
  bool found = match_body(signature, candidate.body);
  if (!found && scanner_->is_anchored(signature)) {
    const std::string_view message = host_message_of(candidate.stamped);
    found = message.size() != candidate.body.size() && match(signature, message);
  }
  found = found || match_unescaped(signature, candidate.body);
  if (found) record(signature, candidate);
  return found;
}

std::vector<std::uint32_t> MatchBook::candidates_for(std::string_view text) {
  scanner_->prefilter().find(text, hits_);
  std::vector<std::uint32_t> signatures = scanner_->unfiltered();
  for (const Prefilter::Hit& hit : hits_) {
    if (hit.owner < scanner_->signature_count()) signatures.push_back(hit.owner);
  }
  std::ranges::sort(signatures);
  signatures.erase(std::unique(signatures.begin(), signatures.end()), signatures.end());
  return signatures;
}

void MatchBook::scan_joined(std::span<const Candidate> lines) {
  std::string message;
  std::vector<std::size_t> starts;
  for (const Candidate& line : lines) {
    if (message.ends_with('\\')) message.pop_back();
    if (!message.empty() && !message.ends_with(' ')) message += ' ';
    starts.push_back(message.size());
    message += trim(line.body);
  }
  bool is_held = false;
  for (const std::uint32_t signature : candidates_for(message)) {
    const auto matches_alone = [&](const Candidate& line) {
      return match(signature, line.body) || match(signature, line.line) || match_unescaped(signature, line.body);
    };
    if (std::ranges::any_of(lines, matches_alone)) continue;
    if (!match(signature, message) && !match_unescaped(signature, message)) continue;
    if (!std::exchange(is_held, true)) joined_messages_.push_back(message);
    // The match is quoted from the line where it starts.
    const std::size_t at = message.find(found_.matched.value_or(""));
    const auto line = std::ranges::upper_bound(starts, at == std::string::npos ? 0 : at) - starts.begin() - 1;
    Candidate candidate = lines[static_cast<std::size_t>(line)];
    candidate.stamped = lines.front().stamped;
    candidate.body = joined_messages_.back();
    record(signature, candidate);
  }
}

void MatchBook::record(std::uint32_t signature, const Candidate& candidate) {
  Entries& entries = entries_[{candidate.at.source, signature}];
  std::pair key(candidate.boot, found_.captures);
  if (entries.size() >= max_entries_per_signature && !entries.contains(key)) key = {-1, ""};
  Entry& entry = entries[key];
  found_.candidate = candidate;
  std::swap(entry.last, found_);
  if (entry.count++ == 0) {
    entry.signature = signature;
    entry.first_line = candidate.at.line;
    entry.first_stamp = stamp_of_line(candidate.stamped);
    const auto [first, context] = context_of(candidate, matched_text(entry));
    facts_->keep(first, context);
  }
  if (std::exchange(entry.flushed, false)) unflushed_.push_back(&entry);
}

void MatchBook::flush() {
  for (Entry* entry : unflushed_) {
    const Sighting& last = entry->last;
    entry->text = quotable_part(last.candidate.body, matched_text(*entry));
    entry->stamp = stamp_of_line(last.candidate.stamped);
    std::tie(entry->context_line, entry->context) = context_of(last.candidate, *last.matched);
    entry->flushed = true;
  }
  unflushed_.clear();
  joined_messages_.clear();
}

void MatchBook::scan_messages() {
  for (const Message& message : std::exchange(facts_->messages, {})) {
    // Whoever pasted a description may have broken its messages.
    std::string unbroken = !facts_->in_layout && contains(message.text, "\n") ? message.text : "";
    std::ranges::replace(unbroken, '\n', ' ');
    for (const std::uint32_t signature :
         candidates_for(unbroken.empty() ? message.text : message.text + '\n' + unbroken)) {
      const bool found = match_any_line(signature, message.text) || match_unescaped(signature, message.text) ||
                         (!unbroken.empty() && (match(signature, unbroken) || match_unescaped(signature, unbroken)));
      if (!found) continue;
      facts_->add(message.at, MatchRow{.signature = scanner_->signature(signature).pattern,
                                       .first_line = message.at.line,
                                       .text = quotable_part(message.text, *found_.matched),
                                       .matched = *found_.matched,
                                       .captures = captures_as_json(scanner_->pattern(signature), found_.captures),
                                       .channel = message.channel,
                                       .kind = message.kind,
                                       .name = message.name,
                                       .node = message.node,
                                       .namespace_name = message.namespace_name,
                                       .pod = message.kind == "Pod" ? std::string_view(message.name) : "",
                                       .container = message.container,
                                       .previous = message.previous,
                                       .first_time = message.time,
                                       .time = message.time});
    }
  }
}

void MatchBook::finish() {
  for (const auto& [key, entries] : entries_) {
    const Source& source = facts_->source(key.first);
    const Origin& origin = source.origin;
    for (const auto& [values, entry] : entries) {
      facts_->keep(entry.context_line, entry.context);
      const bool runs_backwards =
          entry.first_stamp && entry.stamp && seconds_between(*entry.first_stamp, *entry.stamp) < 0;
      const std::optional<Stamp>& oldest = runs_backwards ? entry.stamp : entry.first_stamp;
      const std::optional<Stamp>& newest = runs_backwards ? entry.first_stamp : entry.stamp;
      facts_->add(entry.last.candidate.at,
                  MatchRow{.signature = scanner_->signature(key.second).pattern,
                           .first_line = entry.first_line,
                           .count = entry.count,
                           .text = entry.text,
                           .matched = *entry.last.matched,
                           .captures = captures_as_json(scanner_->pattern(key.second), entry.last.captures),
                           .kind = origin.pod.empty() || origin.on_host ? "" : "Pod",
                           .name = origin.on_host ? "" : std::string_view(origin.pod),
                           .node = origin.node,
                           .namespace_name = origin.namespace_name,
                           .pod = origin.on_host ? "" : std::string_view(origin.pod),
                           .container = origin.container,
                           .component = origin.on_host ? "host" : "",
                           .previous = origin.previous,
                           .earlier_boot = source.boots.has_boot_after({entry.last.candidate.boot, newest}),
                           .first_time = unix_time(oldest),
                           .time = unix_time(newest)});
    }
  }
}

}  // namespace gpugather
