#include "analyzer/scan/stamps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gpugather/text.hpp"
#include "gpugather/time.hpp"

namespace gpugather {
namespace {

constexpr auto no_offset = std::string_view::npos;

bool is_stamp_digit(char character) { return character >= '0' && character <= '9'; }

// In a shape, 9 is a digit, _ a digit or a blank, A an upper-case and a a lower-case letter.
bool starts_with_shape(std::string_view text, std::string_view shape) {
  return text.size() >= shape.size() && std::equal(shape.begin(), shape.end(), text.begin(), [](char want, char has) {
           if (want == '9' || want == '_') return is_stamp_digit(has) || (want == '_' && has == ' ');
           if (want == 'A' || want == 'a') return has >= want && has < want + 26;
           return has == want;
         });
}

bool starts_with_iso_time(std::string_view text) { return starts_with_shape(text, "9999-99-99T99:99:99"); }

std::string_view after_blank(std::string_view text, std::size_t from) {
  const std::size_t blank = text.find(' ', from);
  return blank == no_offset ? text.substr(text.size()) : text.substr(blank + 1);
}

std::string_view after_bracket(std::string_view text) {
  const std::size_t end = text.substr(0, 48).find(']');
  if (end == no_offset) return text;
  text.remove_prefix(end + 1);
  if (text.starts_with(':')) text.remove_prefix(1);
  return text.substr(text.starts_with(' ') ? 1 : 0);
}

std::optional<std::string_view> after_syslog_stamp(std::string_view line) {
  if (starts_with_shape(line, "Aaa _9 99:99:99") || starts_with_iso_time(line)) return after_blank(line, 15);
  if (starts_with_shape(line, "Aaa 9999-99-99 99:99:99")) return after_blank(after_blank(line, 23), 0);
  if (starts_with_shape(line, "9999999999.999999 ")) return after_blank(line, 0);
  if (uptime_of(line)) return after_bracket(line);
  // The month is in the host's language.
  const std::string_view day = after_blank(line.substr(0, 32), 0);
  if (starts_with_shape(day, "_9 99:99:99 "))
    return line.substr(static_cast<std::size_t>(day.data() - line.data()) + 12);
  return std::nullopt;
}

// `kern  :warn  : ` of dmesg --decode, `kern: warning: ` of Talos, and `<4>` of dmesg --raw.
std::string_view after_level(std::string_view line) {
  if (starts_with_shape(line, "<9>")) return line.substr(3);
  const std::size_t facility = line.substr(0, 48).find("kern");
  const bool follows_address = facility != no_offset && facility > 2 && is_stamp_digit(line.front());
  if (follows_address && line.substr(facility).starts_with("kern: ")) line.remove_prefix(facility);
  if (!line.starts_with("kern  :") && !line.starts_with("kern: ") && !line.starts_with("daemon:") &&
      !line.starts_with("user  :")) {
    return line;
  }
  const std::size_t end = line.substr(0, 20).find(": ", 7);
  return end == no_offset ? line : line.substr(end + 2);
}

std::optional<std::int64_t> iso_time_at(std::string_view text) {
  if (!starts_with_shape(text, "9999-99-99") ||
      !starts_with_shape(text.substr(std::min<std::size_t>(11, text.size())), "99:99:99")) {
    return std::nullopt;
  }
  const auto is_in_stamp = [](char it) {
    return is_stamp_digit(it) || it == ':' || it == '.' || it == ',' || it == '+' || it == '-' || it == 'Z';
  };
  return parse_rfc3339({text.begin(), std::ranges::find_if_not(text.substr(19, 21), is_in_stamp)});
}

std::optional<std::int64_t> named_month_time(std::string_view month, std::string_view day, std::string_view year,
                                             std::string_view clock) {
  const auto day_number = parse_integer(trim(day));
  return parse_rfc1123(fmt::format("Mon, {:02} {} {} {} +0000", day_number.value_or(0), month, year, clock));
}

}  // namespace

std::optional<std::int64_t> uptime_of(std::string_view message) {
  if (!message.starts_with('[')) return std::nullopt;
  const std::string_view stamp = message.substr(1, 24);
  const std::size_t dot = stamp.find('.');
  if (dot == no_offset || !starts_with_shape(stamp.substr(dot), ".999999]")) return std::nullopt;
  return parse_integer(trim(stamp.substr(0, dot)));
}

std::optional<SyslogLine> parse_syslog_line(std::string_view line) {
  const std::optional<std::string_view> rest = after_syslog_stamp(line);
  if (!rest) return std::nullopt;
  const auto is_in_host_name = [](char it) {
    return is_stamp_digit(it) || (it >= 'a' && it <= 'z') || (it >= 'A' && it <= 'Z') || it == '-' || it == '.' ||
           it == '_';
  };
  const std::string_view host(rest->begin(), std::ranges::find_if_not(*rest, is_in_host_name));
  if (host.empty() || !rest->substr(host.size()).starts_with(' ')) return std::nullopt;
  const std::string_view tagged = rest->substr(host.size() + 1);
  const std::string_view tag = tagged.substr(0, tagged.find(' '));
  if (tag.size() < 2 || !tag.ends_with(':')) return std::nullopt;
  return SyslogLine{host, tag.substr(0, std::min(tag.find('['), tag.size() - 1)), after_blank(tagged, 0)};
}

std::optional<std::string_view> after_kernel_stamp(std::string_view line) {
  if (line.starts_with("kernel: ")) return after_kernel_stamp(line.substr(8)).value_or(line.substr(8));
  const std::string_view stamped = after_level(line);
  if (uptime_of(stamped) || starts_with_shape(stamped, "[Aaa Aaa _9 99:99:99 9999]") ||
      starts_with_shape(stamped, "[Aaa_9 99:99]") || starts_with_shape(stamped, "[ _+9.999999]")) {
    return after_bracket(stamped);
  }
  if (starts_with_shape(stamped, "9999-99-99T99:99:99,999999")) return after_blank(stamped, 0);
  if (stamped.size() != line.size()) return stamped.starts_with('[') ? after_bracket(stamped) : stamped;
  const std::size_t record = line.substr(0, 48).find(",-;");
  if (record != no_offset && line.find_first_not_of("0123456789,") == record + 1) return line.substr(record + 3);
  return std::nullopt;
}

std::string_view host_message_of(std::string_view line) {
  const std::optional<SyslogLine> record = parse_syslog_line(line);
  if (record && (record->unit == "kernel" || !after_kernel_stamp(line))) line = record->message;
  return trim(after_kernel_stamp(line).value_or(line));
}

std::string_view after_container_stamp(std::string_view line) {
  if (!starts_with_iso_time(line)) return line;
  const std::size_t end = std::min(line.find(' '), line.size());
  // A program's own stamp can be followed by a tab.
  if (end > 35 || contains(line.substr(0, end), "\t")) return line;
  const std::string_view rest = after_blank(line, 0);
  const bool is_cri = (rest.starts_with("stdout ") || rest.starts_with("stderr ")) && rest.size() >= 8 &&
                      (rest[7] == 'F' || rest[7] == 'P');
  return is_cri ? after_blank(rest, 7) : rest;
}

std::optional<std::int64_t> time_of_line(std::string_view line) {
  const std::string_view stamped = after_level(line);
  if (starts_with_shape(stamped, "[Aaa Aaa _9 99:99:99 9999]")) {
    return named_month_time(stamped.substr(5, 3), stamped.substr(9, 2), stamped.substr(21, 4), stamped.substr(12, 8));
  }
  if (starts_with_shape(line, "[Aaa _9 9999 99:99:99]")) {
    return named_month_time(line.substr(1, 3), line.substr(5, 2), line.substr(8, 4), line.substr(13, 8));
  }
  if (starts_with_shape(line, "9999999999.999999 ")) return parse_integer(line.substr(0, 10));
  if (starts_with_shape(line, "Aaa 9999-99-99")) return iso_time_at(line.substr(4));
  if (const auto time = iso_time_at(stamped.substr(stamped.starts_with('[') ? 1 : 0))) return time;
  for (const std::string_view key : {"time=\"", "time=", "\"time\":\"", "\"ts\":\"", "\"timestamp\":\""}) {
    const std::size_t at = line.find(key);
    const bool is_stamp = at == 0 || (at != no_offset && line.starts_with('{'));
    if (const auto time = is_stamp ? iso_time_at(line.substr(at + key.size())) : std::nullopt) return time;
  }
  for (const std::string_view key : {"msg=audit(", "\"ts\":"}) {
    const std::size_t at = line.substr(0, 120).find(key);
    if (at != no_offset && starts_with_shape(line.substr(at + key.size()), "9999999999.")) {
      return parse_integer(line.substr(at + key.size(), 10));
    }
  }
  return std::nullopt;
}

std::optional<Stamp> stamp_of_line(std::string_view line) {
  if (starts_with_shape(line, "Aaa _9 99:99:99")) {
    constexpr std::int64_t start_of_2000 = 946'684'800;
    const auto time = named_month_time(line.substr(0, 3), line.substr(4, 2), "2000", line.substr(7, 8));
    return time ? std::optional(Stamp{*time - start_of_2000, false}) : std::nullopt;
  }
  const auto time = time_of_line(line);
  return time ? std::optional(Stamp{*time}) : std::nullopt;
}

}  // namespace gpugather
