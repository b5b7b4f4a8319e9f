#include "gpugather/time.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <chrono>

#include "gpugather/text.hpp"

namespace gpugather {
namespace {

bool is_decimal(char letter) { return letter >= '0' && letter <= '9'; }

// In a shape, 9 is any digit.
bool has_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text, shape,
                            [](char has, char want) { return want == '9' ? is_decimal(has) : has == want; });
}

int two_digits_at(std::string_view text, std::size_t at) { return (text[at] - '0') * 10 + (text[at + 1] - '0'); }

std::optional<int> minutes_of_zone(std::string_view zone) {
  if (zone.empty() || zone == "Z" || zone == "z") return 0;
  if (zone.starts_with(' ')) zone.remove_prefix(1);
  if (!zone.starts_with('+') && !zone.starts_with('-')) return std::nullopt;
  if (!has_shape(zone.substr(1), "99:99") && !has_shape(zone.substr(1), "9999")) return std::nullopt;
  return (zone.front() == '-' ? -1 : 1) * (two_digits_at(zone, 1) * 60 + two_digits_at(zone, zone.size() - 2));
}

}  // namespace

// Without a pattern, since a list has a stamp in every few lines.
std::optional<std::int64_t> parse_rfc3339(std::string_view text) {
  if (text.size() < 19 || !has_shape(text.substr(0, 10), "9999-99-99") || !contains("Tt ", text.substr(10, 1)) ||
      !has_shape(text.substr(11, 8), "99:99:99")) {
    return std::nullopt;
  }
  std::string_view zone = text.substr(19);
  if (zone.size() >= 2 && (zone[0] == '.' || zone[0] == ',') && is_decimal(zone[1])) {
    zone = {std::ranges::find_if_not(zone.substr(1), is_decimal), zone.end()};
  }
  const std::optional<int> offset = minutes_of_zone(zone);
  const int year = two_digits_at(text, 0) * 100 + two_digits_at(text, 2);
  const auto month = static_cast<unsigned>(two_digits_at(text, 5));
  const auto day = static_cast<unsigned>(two_digits_at(text, 8));
  const int hour = two_digits_at(text, 11);
  const int minute = two_digits_at(text, 14);
  const int second = two_digits_at(text, 17);
  const auto date = std::chrono::year(year) / std::chrono::month(month) / std::chrono::day(day);
  if (!offset || !date.ok() || hour > 23 || minute > 59 || second > 60) return std::nullopt;
  const std::int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
  return ((days * 24 + hour) * 60 + minute - *offset) * 60 + second;
}

std::optional<std::int64_t> parse_rfc1123(std::string_view text) {
  static const RE2 stamp(R"(\w{3}, (\d\d?) ([A-Z][a-z]{2}) (\d{4}) (\d\d:\d\d:\d\d [+-]\d{4}))");
  int day = 0;
  std::string month;
  std::string year;
  std::string clock;
  if (!RE2::FullMatch(text, stamp, &day, &month, &year, &clock)) return std::nullopt;
  const auto month_at = std::string_view("JanFebMarAprMayJunJulAugSepOctNovDec").find(month);
  if (month_at == std::string_view::npos) return std::nullopt;
  return parse_rfc3339(fmt::format("{}-{:02}-{:02}T{}", year, month_at / 3 + 1, day, clock));
}

std::string format_rfc3339(std::int64_t time) {
  const std::chrono::sys_seconds moment{std::chrono::seconds(time)};
  const auto midnight = std::chrono::floor<std::chrono::days>(moment);
  const std::chrono::year_month_day date(midnight);
  const std::chrono::hh_mm_ss clock(moment - midnight);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count());
}

}  // namespace gpugather
