#include "analyzer/logs/line_clock.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "analyzer/scan/stamps.hpp"
#include "gpugather/text.hpp"
#include "gpugather/time.hpp"

namespace gpugather {
namespace {

constexpr std::size_t clock_bytes = 8;

bool is_clock_digit(char character) { return character >= '0' && character <= '9'; }

// -1 if there are none.
int two_digits_at(std::string_view text, std::size_t at) {
  const bool has_two = at + 1 < text.size() && is_clock_digit(text[at]) && is_clock_digit(text[at + 1]);
  return has_two ? (text[at] - '0') * 10 + (text[at + 1] - '0') : -1;
}

// Where the first hh:mm:ss starts.
std::optional<std::size_t> find_clock(std::string_view line) {
  const std::string_view head = line.substr(0, max_stamp_offset);
  for (auto colon = head.find(':', 2); colon != std::string_view::npos; colon = head.find(':', colon + 1)) {
    if (two_digits_at(line, colon - 2) >= 0 && two_digits_at(line, colon + 1) >= 0 &&
        two_digits_at(line, colon + 4) >= 0 && line[colon + 3] == ':') {
      return colon - 2;
    }
  }
  return std::nullopt;
}

// Takes a leading `.123` or `,123` off the text.
Micros take_fraction(std::string_view& text) {
  if (!text.starts_with('.') && !text.starts_with(',')) return 0;
  text.remove_prefix(1);
  Micros fraction = 0;
  for (Micros unit = micros_per_second / 10; !text.empty() && is_clock_digit(text.front()); unit /= 10) {
    fraction += unit * (text.front() - '0');
    text.remove_prefix(1);
  }
  return fraction;
}

// Audit records, zap and journalctl's short-unix give seconds since 1970.
std::optional<LineTime> read_epoch_stamp(std::string_view line) {
  const std::string_view head = line.substr(0, max_stamp_offset);
  if (two_digits_at(line, 0) < 0 && !line.starts_with('{') && !contains(head, "msg=audit(")) return std::nullopt;
  const auto seconds = time_of_line(line);
  if (!seconds) return std::nullopt;
  const std::string digits = std::to_string(*seconds);
  const std::size_t at = line.find(digits);
  std::string_view rest = at == std::string_view::npos ? "" : line.substr(at + digits.size());
  return LineTime{*seconds * micros_per_second + take_fraction(rest)};
}

}  // namespace

std::optional<LineTime> LineClock::read(std::string_view line) {
  if (line.starts_with('<') && line.size() > 3 && line[2] == '>') line.remove_prefix(3);
  if (uptime_of(line)) return read_uptime(line);
  const std::optional<std::size_t> at = find_clock(line);
  if (!at) return read_epoch_stamp(line);
  std::string_view rest = line.substr(*at + clock_bytes);
  const Micros fraction = take_fraction(rest);
  const std::int64_t past_hour = two_digits_at(line, *at + 3) * 60 + two_digits_at(line, *at + 6);
  // A zone or a year may follow.
  const std::string_view start = line.substr(0, *at + 2);
  const std::string_view end = rest.substr(0, rest.starts_with('Z') ? 1 : 6);
  if (start != known_start_ || end != known_end_) {
    known_start_ = start;
    known_end_ = end;
    known_hour_ = whole_seconds(line, *at);
    // The clock is in the message, and the stamp is of another form.
    if (known_hour_ && ((*known_hour_ - past_hour) % 900 != 0 || contains(start, std::to_string(*known_hour_)))) {
      known_hour_.reset();
    }
    if (known_hour_) *known_hour_ -= past_hour;
  }
  if (!known_hour_) return read_epoch_stamp(line);
  return LineTime{(*known_hour_ + past_hour) * micros_per_second + fraction};
}

std::optional<LineTime> LineClock::read_uptime(std::string_view line) const {
  const auto seconds = uptime_of(line);
  constexpr std::int64_t max_uptime = std::int64_t{1} << 31;
  if (!boot_ || !seconds || *seconds < 0 || *seconds > max_uptime) return std::nullopt;
  std::string_view rest = line.substr(line.find('.'));
  return LineTime{(*boot_ + *seconds) * micros_per_second + take_fraction(rest), true};
}

std::optional<std::int64_t> LineClock::whole_seconds(std::string_view line, std::size_t clock_at) const {
  const std::string_view clock = line.substr(clock_at, clock_bytes);
  // klog: I0301 10:15:00
  if (clock_at == 6 && contains("IWEF", line.substr(0, 1)))
    return in_likely_year(two_digits_at(line, 1), two_digits_at(line, 3), clock);
  // syslog: Mar  1 10:15:00
  const std::size_t month = std::string_view("JanFebMarAprMayJunJulAugSepOctNovDec").find(line.substr(0, 3));
  if (clock_at == 7 && month != std::string_view::npos) {
    const auto day = parse_integer(trim(line.substr(4, 2)));
    return in_likely_year(static_cast<int>(month / 3 + 1), static_cast<int>(day.value_or(0)), clock);
  }
  // Go's log package: 2026/03/01 10:15:00
  if (clock_at == 11 && line[4] == '/') {
    std::string stamp(line.substr(0, clock_at + clock_bytes));
    std::ranges::replace(stamp, '/', '-');
    return parse_rfc3339(stamp);
  }
  // logfmt may put the level first.
  const std::size_t key = std::min(line.substr(0, clock_at).find(" ts="), line.substr(0, clock_at).find(" time="));
  if (line.starts_with("level=") && key != std::string_view::npos) {
    line.remove_prefix(line.find('=', key) + 1);
    if (line.starts_with('"')) line.remove_prefix(1);
  }
  return time_of_line(line);
}

std::optional<std::int64_t> LineClock::in_likely_year(int month, int day, std::string_view clock) const {
  // What else the input holds may be older than this log.
  constexpr std::int64_t slack = std::int64_t{31} * 86400;
  const auto in_year = [&](std::int64_t year) {
    return parse_rfc3339(fmt::format("{}-{:02}-{:02}T{}", year, month, day, clock));
  };
  if (!end_) return in_year(unknown_year);
  const std::int64_t year = parse_integer(format_rfc3339(*end_ + slack).substr(0, 4)).value_or(unknown_year);
  const auto time = in_year(year);
  return time && *time <= *end_ + slack ? time : in_year(year - 1);
}

std::optional<std::int64_t> boot_time_in(std::string_view lines) {
  static const RE2 pair(R"((?m)^\[ *(\d{1,9})\.\d+\] .*(?:setting system clock to .*| audit)\((1\d{9})[.)])");
  std::optional<std::int64_t> boot;
  if (!uptime_of(trim(lines))) return boot;
  re2::StringPiece rest(lines.data(), lines.size());
  for (std::int64_t uptime = 0, time = 0; RE2::FindAndConsume(&rest, pair, &uptime, &time);) boot = time - uptime;
  return boot;
}

std::string format_line_time(Micros time) {
  std::string text = format_rfc3339(time / micros_per_second);
  if (lacks_year(time / micros_per_second)) text.replace(0, 4, "????");
  text.pop_back();
  return text += fmt::format(".{:03}Z", std::max<Micros>(time, 0) % micros_per_second / 1000);
}

}  // namespace gpugather
