#include "analyzer/intake/log_reader.hpp"

#include <algorithm>
#include <utility>

#include "analyzer/intake/log_tap.hpp"
#include "analyzer/intake/wrappers/line_starts.hpp"
#include "analyzer/origin/command_line.hpp"
#include "analyzer/scan/stamps.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

struct TailRow {
  int from_end = 0;
  std::string_view text;

  static constexpr std::string_view table = "tails", columns = "from_end, text";
  [[nodiscard]] auto values() const { return std::tie(from_end, text); }
};

struct HostLog {
  Stamp newest;
  std::optional<Stamp> boot;

  static constexpr std::string_view table = "host_logs", columns = "has_year, newest, boot";
  [[nodiscard]] auto values() const {
    const auto booted = boot ? std::optional(newest.seconds + seconds_between(newest, *boot)) : std::nullopt;
    return std::tuple(newest.has_year, newest.seconds, booted);
  }
};

// Further down, a file is no longer what a person has put together and may have broken the lines of.
constexpr int max_pasted_lines = 2000;

// Where the few lines before `end` start. They stay in the window as the context of their neighbours.
std::size_t margin_before(std::string_view text, std::size_t end) {
  constexpr int margin_lines = 8;
  constexpr std::size_t max_margin_bytes = std::size_t{16} << 10;
  std::size_t start = end;
  for (int count = 0; count < margin_lines && start > 0; ++count) {
    const std::size_t earlier = start_of_line_before(text, start);
    if (end - earlier > max_margin_bytes) break;
    start = earlier;
  }
  return start;
}

std::string_view body_of(std::string_view stamped, const LogStyle& style) {
  constexpr std::string_view docker_start = R"({"log":")";
  if (stamped.starts_with(docker_start)) {
    stamped.remove_prefix(docker_start.size());
    return stamped.substr(0, stamped.rfind(R"(\n","stream":")"));
  }
  return style.on_host ? stamped : after_container_stamp(stamped);
}

bool continues_driver_message(std::string_view line) {
  return (line.starts_with(' ') || line.starts_with('\t')) && trim(line).starts_with("NVRM: ");
}

}  // namespace

LogReader::LogReader(FileState& file, Location start, LogStyle style, bool keeps_tail)
    : file_(&file),
      style_(std::move(style)),
      keeps_tail_(keeps_tail),
      origin_(file.facts.source(start.source).origin),
      first_lane_(&lanes_[""]),
      lane_(first_lane_),
      line_(start.line),
      last_pasted_line_(file.facts.in_layout || style_.prefix != LinePrefix::none ? 0 : max_pasted_lines) {
  first_lane_->source = start.source;
}

void LogReader::feed(std::string_view lines) {
  constexpr std::size_t max_awaited_runs = 4;
  const Prefilter* const prefilter = &file_->scanner.prefilter();
  if (is_worth_a_side_task(lines, file_->facts)) {
    const auto run = std::make_shared<Run>(Run{std::string(lines)});
    awaited_.push_back({run, {*file_->facts.part_sink, [prefilter, run] { prefilter->find(run->lines, run->hits); }}});
    return read_awaited_but(max_awaited_runs);
  }
  if (lines.empty()) return;
  read_awaited_but(0);
  std::vector<Prefilter::Hit> hits;
  prefilter->find(lines, hits);
  read_run(lines, hits);
}

void LogReader::read_awaited_but(std::size_t count) {
  for (; awaited_.size() > count; awaited_.pop_front()) {
    awaited_.front().search.finish();
    read_run(awaited_.front().run->lines, awaited_.front().run->hits);
  }
}

void LogReader::read_run(std::string_view lines, const std::vector<Prefilter::Hit>& hits) {
  for (const Prefilter::Hit& hit : hits) hits_.push_back({window_.size() - read_bytes_ + hit.line_end, hit.owner});
  window_ += lines;
  if (!window_.ends_with('\n')) return;
  read_window(std::max(read_bytes_, margin_before(window_, window_.size())));
  const std::size_t spent = margin_before(window_, read_bytes_);
  window_.erase(0, spent);
  read_bytes_ -= spent;
}

void LogReader::read_window(std::size_t end) {
  const std::string_view text = std::string_view(window_).substr(read_bytes_, end - read_bytes_);
  const bool wants_every_line = !file_->scanner.unfiltered().empty();
  LogTap* const tap = keeps_tail_ && style_.failure.empty() ? file_->facts.log_tap : nullptr;
  auto hit = hits_.begin();
  for (std::size_t start = 0; start < text.size(); ++line_) {
    const std::size_t line_end = std::min(text.find('\n', start), text.size());
    const std::string_view line = text.substr(start, line_end - start);
    start = line_end + 1;
    const std::string_view stamped = line.empty() ? line : enter_lane(line);
    if (tap != nullptr) tap->take(lane_->source, stamped);
    if (line.empty()) continue;
    if (keeps_tail_ && (stamped.size() > 64 || !trim(after_container_stamp(stamped)).empty())) {
      lane_->tail[lane_->line_count++ % tail_lines] = {line_, line, line.size() - stamped.size()};
      if (!std::exchange(lane_->is_unsettled, true)) unsettled_.push_back(lane_);
    }
    while (hit != hits_.end() && hit->line_end < line_end) ++hit;
    const auto first_hit = hit;
    while (hit != hits_.end() && hit->line_end == line_end) ++hit;
    const bool may_be_broken = line_ < last_pasted_line_ && line_ >= next_message_line_;
    if (hit == first_hit && !wants_every_line && !may_be_broken) continue;
    const Candidate candidate{{lane_->source, line_}, lane_->boot, window_, line, stamped, body_of(stamped, style_)};
    inspect(candidate, {first_hit, hit});
    if (may_be_broken) scan_broken_message(candidate);
  }
  hits_.erase(hits_.begin(), std::ranges::lower_bound(hits_, text.size(), {}, &Prefilter::Hit::line_end));
  for (Prefilter::Hit& later : hits_) later.line_end -= text.size();
  read_bytes_ = end;
  file_->matches.flush();
  settle();
}

template <typename Describe>
void LogReader::switch_lane(std::string_view key, Describe describe) {
  if (key == lane_key_) return;
  auto found = lanes_.find(key);
  if (found == lanes_.end()) {
    if (!file_->has_room_for_source()) return;
    Origin origin = origin_;
    describe(origin);
    found = lanes_.try_emplace(std::string(key)).first;
    const std::string_view kind = origin.on_host ? style_.kind : "container-log";
    if (lanes_.size() == 2 && first_lane_->line_count == 0 && keeps_tail_) {
      // The first name is that of the piece's own source, which would otherwise stay empty.
      Source& source = file_->facts.source(first_lane_->source);
      found->second.source = std::exchange(first_lane_->source, 0);
      source.origin = std::move(origin);
    } else {
      found->second.source = file_->facts.add_source(std::string(kind), line_, std::move(origin));
    }
  }
  lane_key_ = found->first;
  lane_ = &found->second;
}

// A line that names nothing, such as the rest of a long message, stays in the lane of the line before it.
std::string_view LogReader::enter_lane(std::string_view line) {
  constexpr std::string_view pod_start = "[pod/";
  if (line.starts_with(pod_start)) {
    const std::size_t end = line.substr(0, 400).find(']');
    if (end == std::string_view::npos) return line;
    const std::string_view names = line.substr(pod_start.size(), end - pod_start.size());
    switch_lane(names, [&](Origin& origin) {
      const std::size_t slash = std::min(names.find('/'), names.size());
      origin.pod = names.substr(0, slash);
      origin.container = names.substr(std::min(slash + 1, names.size()));
      origin.on_host = false;
    });
    return line.substr(std::min(end + 2, line.size()));
  }
  if (style_.prefix != LinePrefix::none) return enter_prefixed_lane(line);
  if (const auto record = style_.names_hosts && origin_.node.empty() ? parse_syslog_line(line) : std::nullopt) {
    switch_lane(record->host, [&](Origin& origin) { name_host(record->host, origin); });
  }
  return line;
}

std::string_view LogReader::enter_prefixed_lane(std::string_view line) {
  const int word_count = style_.prefix == LinePrefix::address ? 1 : static_cast<int>(style_.prefix);
  std::size_t end = 0;
  for (int word = 0; word < word_count && end <= line.size(); ++word)
    end = std::min(line.find(' ', end), line.size()) + 1;
  const std::string_view key = line.substr(0, end - 1);
  if (key != lane_key_) {
    const std::vector<std::string_view> words = split(key, ' ');
    const bool is_address = style_.prefix == LinePrefix::address;
    const auto is_name = [&](std::string_view word) { return is_address ? word.ends_with(':') : is_object_name(word); };
    if (std::cmp_not_equal(words.size(), word_count) || !std::ranges::all_of(words, is_name)) return line;
    switch_lane(key, [&](Origin& origin) {
      if (is_address) return name_host(key.substr(0, key.size() - 1), origin);
      origin.container = words.back();
      if (word_count >= 2) origin.pod = words[words.size() - 2];
      if (word_count == 3) origin.namespace_name = words.front();
    });
  }
  return line.substr(std::min(end, line.size()));
}

void LogReader::inspect(Candidate candidate, std::span<const Prefilter::Hit> hits) {
  const Scanner& scanner = file_->scanner;
  const auto has_mark = [&](Scanner::Mark mark) {
    return !hits.empty() && hits.back().owner >= scanner.signature_count() &&
           std::ranges::find(hits, scanner.owner_of(mark), &Prefilter::Hit::owner) != hits.end();
  };
  // A boot's first line is its last from the bottom up.
  const bool may_be_boot = style_.on_host && has_mark(Scanner::Mark::boot);
  if (may_be_boot && !style_.newest_first) note_boot(candidate.stamped);
  const bool is_driver_message = has_mark(Scanner::Mark::driver_message);
  if (is_driver_message) note_uptime(candidate.stamped);
  if (may_be_boot || is_driver_message) lane_->boot = boots().count();
  candidate.boot = lane_->boot;
  for (const std::uint32_t signature : scanner.unfiltered()) file_->matches.scan(signature, candidate);
  for (const Prefilter::Hit& hit : hits) {
    if (hit.owner < scanner.signature_count()) {
      file_->matches.scan(hit.owner, candidate);
    } else if (const std::size_t index = hit.owner - scanner.signature_count(); index < file_->line_parsers.size()) {
      const LineFormat& format = line_formats()[index];
      if (std::ranges::none_of(format.literals, [&](auto literal) { return contains(candidate.line, literal); }))
        continue;
      std::unique_ptr<LineParser>& parser = file_->line_parsers[index];
      if (!parser) parser = format.make_parser();
      const std::optional<Stamp> stamp = stamp_of_line(candidate.stamped);
      note_stamp(*lane_, stamp);
      const auto [context_line, context] = lines_around(candidate);
      parser->take({candidate.at, candidate.line, {candidate.boot, stamp}, context, context_line}, file_->facts);
    }
  }
  if (is_driver_message) scan_driver_message(candidate);
  if (may_be_boot && style_.newest_first) {
    note_boot(candidate.stamped);
    lane_->boot = boots().count();
  }
}

void LogReader::note_boot(std::string_view line) {
  const std::string_view message = host_message_of(line);
  const bool is_announced = line.starts_with("-- Boot ") || line.starts_with("-- Reboot --");
  // /proc/version reads the same, but has no stamp.
  const bool is_banner = message.starts_with("Linux version ") && message.size() != trim(line).size();
  if (!is_announced && !is_banner) return;
  boots().add(stamp_of_line(line));
  lane_->uptime.reset();
}

// A syslog that was searched for the driver's messages has lost its boot banners, but still has the kernel's clock.
void LogReader::note_uptime(std::string_view line) {
  constexpr std::int64_t tolerated_disorder_seconds = 60;
  const auto record = style_.names_hosts ? parse_syslog_line(line) : std::nullopt;
  const auto uptime = record ? uptime_of(record->message) : std::nullopt;
  if (!uptime) return;
  const std::int64_t advance = (*uptime - lane_->uptime.value_or(*uptime)) * (style_.newest_first ? -1 : 1);
  const bool is_first = !std::exchange(lane_->uptime, uptime) && boots().count() == 0;
  if (!is_first && advance >= -tolerated_disorder_seconds) return;
  std::optional<Stamp> boot = stamp_of_line(line);
  if (boot) boot->seconds -= *uptime;
  // From the bottom up, this line is of the boot before the one that ends here, and tells nothing of its time.
  if (!is_first) return boots().add(style_.newest_first ? std::nullopt : boot);
  if (boot) boots().add_implied(*boot);
}

void LogReader::note_stamp(Lane& lane, const std::optional<Stamp>& stamp) {
  if (stamp && (!lane.newest || seconds_between(*lane.newest, *stamp) > 0)) lane.newest = stamp;
}

BootOrder& LogReader::boots() {
  BootOrder& order = file_->facts.source(lane_->source).boots;
  order.newest_first = style_.newest_first;
  return order;
}

template <typename RestOf>
std::size_t LogReader::scan_continued_message(const Candidate& first, RestOf rest_of) {
  constexpr std::size_t max_message_lines = 9;
  std::vector<Candidate> lines{first};
  std::string_view after =
      first.window.substr(static_cast<std::size_t>(first.line.data() - window_.data()) + first.line.size());
  while (lines.size() < max_message_lines && after.size() > 1) {
    Candidate next = lines.back();
    next.line = after.substr(1, after.find('\n', 1) - 1);
    const std::optional<std::string_view> rest = rest_of(lines.back().line, next.line);
    if (!rest) break;
    after.remove_prefix(next.line.size() + 1);
    next.body = *rest;
    ++next.at.line;
    lines.push_back(next);
  }
  if (lines.size() > 1) file_->matches.scan_joined(lines);
  return lines.size();
}

void LogReader::scan_driver_message(const Candidate& candidate) {
  if (continues_driver_message(candidate.line)) return;
  scan_continued_message(candidate, [](std::string_view /*line*/, std::string_view next) {
    return continues_driver_message(next) ? std::optional(next.substr(next.find(':') + 1)) : std::nullopt;
  });
}

void LogReader::scan_broken_message(const Candidate& candidate) {
  const std::size_t lines = scan_continued_message(candidate, [](std::string_view line, std::string_view next) {
    return wrappers::continues_message(line, next) ? std::optional(next) : std::nullopt;
  });
  // The last line of a long stretch starts the next, so that no break is passed over.
  next_message_line_ = candidate.at.line + std::max(static_cast<int>(lines) - 1, 1);
}

void LogReader::settle() {
  for (Lane* lane : unsettled_) {
    const std::span tail = std::span(lane->tail).first(std::min(lane->line_count, tail_lines));
    std::vector<char> copy;
    std::array<std::size_t, tail_lines + 1> starts{};
    for (std::size_t index = 0; index < tail.size(); ++index) {
      const std::string part = quotable_part(tail[index].line);
      copy.insert(copy.end(), part.begin(), part.end());
      starts[index + 1] = copy.size();
    }
    for (std::size_t index = 0; index < tail.size(); ++index) {
      tail[index].line = {copy.data() + starts[index], starts[index + 1] - starts[index]};
    }
    lane->settled = std::move(copy);
    lane->is_unsettled = false;
  }
  unsettled_.clear();
}

void LogReader::finish() {
  read_awaited_but(0);
  read_window(window_.size());
  std::vector<Lane*> lanes;
  for (auto& [key, lane] : lanes_) {
    if (lane.source != 0) lanes.push_back(&lane);
  }
  std::ranges::sort(lanes, {}, &Lane::source);
  for (Lane* lane : lanes) finish_lane(*lane);
}

void LogReader::finish_lane(Lane& lane) {
  Facts& facts = file_->facts;
  Source& source = facts.source(lane.source);
  source.boots.is_all_past = origin_.invocation.boots_ago > 0;
  for (std::size_t from_end = std::min(lane.line_count, tail_lines); from_end-- > 0;) {
    const TailLine& kept = lane.tail[(lane.line_count - 1 - from_end) % tail_lines];
    facts.keep(kept.number, kept.line);
    const std::string_view stamped = kept.line.substr(std::min(kept.prefix_bytes, kept.line.size()));
    facts.add({lane.source, kept.number}, TailRow{static_cast<int>(from_end), body_of(stamped, style_)});
    if (style_.on_host) note_stamp(lane, stamp_of_line(stamped));
  }
  if (style_.on_host && lane.newest)
    facts.add({lane.source, source.first_line}, HostLog{*lane.newest, source.boots.latest()});
  const Origin& origin = source.origin;
  Coverage coverage{.state = origin.filtered ? CoverageState::partial : CoverageState::complete,
                    .node = origin.node,
                    .namespace_name = origin.on_host ? "" : origin.namespace_name,
                    .reason = style_.failure};
  if (style_.kind == "kernel-log" || style_.kind == "audit") {
    coverage.what = style_.kind;
  } else if (style_.kind == "journal" && style_.has_kernel_lines) {
    coverage.what = "kernel-log";
  } else if (style_.kind == "container-log" || (!origin.on_host && !origin.container.empty())) {
    coverage.what = "log";
  }
  if (!style_.failure.empty()) coverage.state = CoverageState::failed;
  if (!coverage.what.empty()) facts.add({lane.source, source.first_line}, coverage);
}

}  // namespace gpugather
