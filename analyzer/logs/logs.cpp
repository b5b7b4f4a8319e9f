#include "gpugather/logs.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <limits>
#include <map>
#include <memory>

#include "analyzer/logs/line_sorter.hpp"
#include "analyzer/logs/log_lines.hpp"
#include "analyzer/logs/selection.hpp"
#include "analyzer/scan/stamps.hpp"
#include "gpugather/duration.hpp"
#include "gpugather/redaction.hpp"
#include "gpugather/text.hpp"
#include "gpugather/time.hpp"

namespace gpugather {
namespace {

constexpr std::int64_t max_context_lines = 10'000;
constexpr TimeSpan all_time{std::numeric_limits<Micros>::min(), std::numeric_limits<Micros>::max()};

// The flags that can be checked before the input is read.
struct LinePattern {
  std::unique_ptr<RE2> pattern;
  std::size_t context_lines = 0;
  std::optional<Micros> context_time;
};

Result<LinePattern> parse_line_pattern(const LogSearch& search) {
  LinePattern parsed;
  if (!search.pattern.empty()) {
    RE2::Options options(RE2::Quiet);
    options.set_never_nl(true);
    if (const RE2 alone(search.pattern, options); !alone.ok())
      return fail(printable(fmt::format("--grep: {}; it takes an RE2 pattern", alone.error())));
    parsed.pattern = std::make_unique<RE2>("(?m)" + search.pattern, options);
  }
  if (search.context.empty()) return parsed;
  if (!parsed.pattern) return fail("-C shows what surrounds a match, so it needs --grep");
  const auto lines = parse_integer(search.context);
  const auto duration = parse_duration(search.context);
  if (!duration && (!lines || *lines < 0 || *lines > max_context_lines)) {
    return fail(printable(fmt::format("-C {}: give a number of lines up to {}, or a time such as 30s or 2m",
                                      search.context, max_context_lines)));
  }
  parsed.context_lines = static_cast<std::size_t>(lines.value_or(0));
  if (duration) parsed.context_time = duration->count() * micros_per_second;
  return parsed;
}

Result<TimeSpan> parse_window(const LogSearch& search, std::int64_t end) {
  const auto since = search.since.empty() ? all_time : parse_time_flag("--since", search.since, end);
  const auto until = search.until.empty() ? all_time : parse_time_flag("--until", search.until, end);
  GG_TRY(since);
  GG_TRY(until);
  return TimeSpan{since->first, until->last};
}

// Stretches of time, none of which overlap.
class TimeSpans {
 public:
  void add(Micros first, Micros last) {
    auto next = last_by_first_.upper_bound(last);
    while (next != last_by_first_.begin() && std::prev(next)->second >= first) {
      first = std::min(first, std::prev(next)->first);
      last = std::max(last, std::prev(next)->second);
      next = last_by_first_.erase(std::prev(next));
    }
    last_by_first_.emplace_hint(next, first, last);
  }

  [[nodiscard]] bool holds(Micros time) const {
    const auto next = last_by_first_.upper_bound(time);
    return next != last_by_first_.begin() && std::prev(next)->second >= time;
  }

 private:
  std::map<Micros, Micros> last_by_first_;
};

struct SpokenLine {
  std::string_view unit;  // if the line names one
  std::string_view message;
};

SpokenLine split_line(const StoredLog& log, std::string_view line) {
  if (!log.on_host) return {{}, after_container_stamp(line)};
  const auto record = parse_syslog_line(line);
  if (!record) return {{}, line};
  // The kernel's `[ 1.5] pci 0000:00:1e.0: ...` has syslog's shape too.
  const bool has_process_id =
      line[static_cast<std::size_t>(record->unit.data() - line.data()) + record->unit.size()] == '[';
  const bool is_doubtful = line.starts_with('[') || log.unit == "kernel";
  if (is_doubtful && !has_process_id && record->unit != "kernel") return {{}, line};
  return {record->unit, record->message};
}

std::string speaker_of(const StoredLog& log) {
  if (!log.unit.empty()) return log.unit;
  const std::string_view between = log.pod.empty() || log.container.empty() ? "" : "/";
  return fmt::format("{}{}{}{}", log.pod, between, log.container, log.previous ? "(previous)" : "");
}

class Searcher {
 public:
  Searcher(const LogSearch& search, LinePattern pattern, TimeSpan window, StoredInput& input)
      : search_(&search), pattern_(std::move(pattern)), window_(window), input_(&input) {}

  Result<> run(const std::vector<const StoredLog*>& logs, const TextWriter& write) {
    for (const StoredLog* log : logs) node_width_ = std::max(node_width_, std::min<std::size_t>(log->node.size(), 64));
    if (pattern_.context_time) {
      for (const StoredLog* log : logs) GG_TRY(find_match_times(*log, *pattern_.context_time));
    }
    for (const StoredLog* log : logs) GG_TRY(sort_lines(*log));
    if (!met_component_ && !search_->components.empty() && search_->nodes.empty() && search_->pods.empty()) {
      return fail(fmt::format("the input has no log of '{}'; it has: {}", printable(join(search_->components, "', '")),
                              list_components(input_->logs)));
    }
    return sorter_.write_all(write);
  }

  void add_notes(std::size_t log_count, std::vector<std::string>& notes) const {
    if (!undated_.empty()) {
      notes.push_back(printable(fmt::format(
          "{}{} cannot be dated, so {}", undated_.front()->file,
          undated_.size() > 1 ? fmt::format(" and {} more logs", undated_.size() - 1) : "",
          has_window() ? "--since and --until leave those lines out" : "-C leaves out what surrounds a match there")));
    }
    if (written_ != 0) return;
    const std::string end =
        input_->end ? ", and the input ends at " + format_line_time(*input_->end * micros_per_second) : "";
    notes.push_back(fmt::format("no line is selected; {} searched{}",
                                log_count == 1 ? "1 log was" : fmt::format("{} logs were", log_count),
                                has_window() ? end : ""));
  }

 private:
  [[nodiscard]] bool has_window() const { return !search_->since.empty() || !search_->until.empty(); }

  // Whether the flags but --grep let the line through.
  bool admits(const StoredLog& log, bool all_of_log, const StoredLine& line) {
    if (!all_of_log && !names_unit(search_->components, split_line(log, line.text).unit)) return false;
    met_component_ = true;
    if (line.time) return line.time->time >= window_.first && line.time->time <= window_.last;
    if ((has_window() || pattern_.context_time) && (undated_.empty() || undated_.back() != &log))
      undated_.push_back(&log);
    return !has_window();
  }

  void mark_matches(const StoredLog& log, std::span<StoredLine> lines) const {
    const RE2& pattern = *pattern_.pattern;
    // The user sees a line without its stamp, and means that start.
    if (contains(search_->pattern, "^") || contains(search_->pattern, "\\A")) {
      for (StoredLine& line : lines) {
        line.is_match =
            RE2::PartialMatch(split_line(log, line.text).message, pattern) || RE2::PartialMatch(line.text, pattern);
      }
      return;
    }
    for (re2::StringPiece found; !lines.empty();) {
      const std::string_view text = text_of_lines(lines);
      if (!pattern.Match(text, 0, text.size(), RE2::UNANCHORED, &found, 1)) return;
      while (lines.front().text.data() + lines.front().text.size() < found.data()) lines = lines.subspan(1);
      lines.front().is_match = true;
      lines = lines.subspan(1);
    }
  }

  Result<> find_match_times(const StoredLog& log, Micros reach) {
    const bool all_of_log = is_of_components(log, search_->components);
    const auto choose = [&](std::span<StoredLine> lines, std::size_t first_new) {
      mark_matches(log, lines.subspan(first_new));
      for (const StoredLine& line : lines.subspan(first_new)) {
        if (line.is_match && line.time && admits(log, all_of_log, line))
          near_matches_.add(line.time->time - reach, line.time->time + reach);
      }
    };
    return visit_lines(*input_, log, {.choose = choose});
  }

  Result<> sort_lines(const StoredLog& log) {
    const bool all_of_log = is_of_components(log, search_->components);
    const std::string node = fmt::format(" {:{}} ", log.node.empty() ? "-" : printable(log.node), node_width_);
    const std::string speaker = printable(speaker_of(log));
    std::size_t lines_to_follow = 0;
    const auto choose = [&](std::span<StoredLine> lines, std::size_t first_new) {
      if (pattern_.pattern) mark_matches(log, lines.subspan(first_new));
      for (std::size_t index = first_new; index < lines.size(); ++index) {
        StoredLine& line = lines[index];
        if (!admits(log, all_of_log, line)) continue;
        line.is_wanted = !pattern_.pattern || line.is_match || lines_to_follow > 0 ||
                         (line.time && near_matches_.holds(line.time->time));
        lines_to_follow = line.is_match ? pattern_.context_lines : lines_to_follow - (lines_to_follow > 0 ? 1 : 0);
        for (std::size_t back = 1; line.is_match && back <= std::min(index, pattern_.context_lines); ++back) {
          StoredLine& earlier = lines[index - back];
          if (earlier.is_wanted) break;
          earlier.is_wanted = admits(log, all_of_log, earlier);
        }
      }
    };
    const auto take = [&](const StoredLine& line, std::string_view masked) {
      const SpokenLine spoken = split_line(log, masked);
      start_row(line);
      row_ += node;
      append_inert(spoken.unit.empty() ? speaker : spoken.unit);
      row_ += ": ";
      append_inert(spoken.message);
      ++written_;
      return sorter_.add(line.time ? line.time->time : all_time.first, row_ += '\n');
    };
    return visit_lines(*input_, log, {pattern_.context_lines, choose, take});
  }

  void start_row(const StoredLine& line) {
    constexpr std::size_t time_width = 24;
    row_ = search_->context.empty() ? "" : line.is_match ? "> " : "  ";
    if (!line.time) {
      (row_ += '-').append(time_width, ' ');
      return;
    }
    (row_ += format_line_time(line.time->time)) += line.time->is_estimate ? '~' : ' ';
  }

  // The reader has already taken out the ASCII control characters.
  void append_inert(std::string_view text) {
    const bool is_ascii = std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x7f; });
    is_ascii ? row_ += text : row_ += printable(text);
  }

  const LogSearch* search_;
  LinePattern pattern_;
  TimeSpan window_;
  StoredInput* input_;
  TimeSpans near_matches_;
  LineSorter sorter_;
  std::string row_;
  std::size_t node_width_ = 1;
  std::uint64_t written_ = 0;
  bool met_component_ = false;
  std::vector<const StoredLog*> undated_;
};

void note_uncollected_logs(Database& database, std::vector<std::string>& notes) {
  const Table failed = database.select(
      "SELECT count(*), min(reason) FROM coverage WHERE state = 'failed' AND reason != 'the file is empty' "
      "AND (what IN ('log', 'kernel-log', 'audit', 'probe', 'journal') OR what GLOB '*.log')");
  const std::int64_t count = as_integer(failed.rows.at(0).at(0));
  if (count == 0) return;
  notes.push_back(
      printable(redact_quotation(fmt::format("some logs were not collected ({} {}): {}", count,
                                             count == 1 ? "gap" : "gaps; one of them", as_text(failed.rows[0][1])))));
}

}  // namespace

Result<std::vector<std::string>> search_logs(const LogSearch& search, const TextWriter& write) {
  Result<LinePattern> pattern = parse_line_pattern(search);
  GG_TRY(pattern);
  GG_TRY(parse_window(search, 0));
  StoredInput input;
  GG_TRY(store_input(search.inputs, StoredFor::searching, input));
  std::vector<std::string> notes = damage_notes(input.evidence.database());
  note_uncollected_logs(input.evidence.database(), notes);
  if (input.logs.empty()) return fail("the input holds no log" + (notes.empty() ? "" : "; " + notes.back()));
  const auto window = parse_window(search, input.end.value_or(0));
  GG_TRY(window);
  if (window->first > window->last) {
    return fail(fmt::format("--since ({}) is after --until ({})", format_line_time(window->first),
                            format_line_time(window->last)));
  }
  const auto logs = select_logs(search, input.logs);
  GG_TRY(logs);
  Searcher searcher(search, std::move(*pattern), *window, input);
  GG_TRY(searcher.run(*logs, write));
  searcher.add_notes(logs->size(), notes);
  return notes;
}

}  // namespace gpugather
