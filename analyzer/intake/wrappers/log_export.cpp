#include "analyzer/intake/wrappers/log_export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "analyzer/evidence/invocation.hpp"
#include "analyzer/origin/prompts.hpp"
#include "analyzer/parsers/csv.hpp"
#include "analyzer/scan/stamps.hpp"
#include "gpugather/text.hpp"
#include "gpugather/text_reader.hpp"
#include "gpugather/time.hpp"
#include "gpugather/value.hpp"

namespace gpugather::wrappers {
namespace {

using Field = LogExport::Field;

// By the last part of a dotted name, or by all of it, in lower case and without `_`, `@` and blanks.
Field field_named(std::string_view title) {
  static constexpr auto names = std::to_array<std::pair<Field, std::string_view>>({
      {Field::message, "message raw log line textpayload content body logmessage logentry syslogmessage"},
      {Field::time, "time timestamp date datetime timegenerated timegenerated[utc] realtimetimestamp"},
      {Field::host, "host hostname host.name node nodename node.name computer"},
      {Field::unit, "syslogidentifier processname"},
      {Field::pod, "pod podname pod.name"},
      {Field::container, "container containername container.name"},
  });
  std::string name = to_lower(title);
  std::erase_if(name, [](char letter) { return letter == '_' || letter == '@' || letter == ' '; });
  for (std::string_view ending = name;; ending.remove_prefix(ending.find('.') + 1)) {
    for (const auto& [field, spellings] : names) {
      if (is_listed(spellings, ending)) return field;
    }
    if (!contains(ending, ".")) return Field::other;
  }
}

// RFC 3339, or Unix time in any unit.
std::optional<std::int64_t> time_of_record(std::string_view text) {
  constexpr std::size_t second_digits = 10;
  if (const auto time = parse_rfc3339(text)) return time;
  return text.size() >= second_digits ? parse_integer(text.substr(0, second_digits)) : std::nullopt;
}

template <typename Take>
void visit_strings(const Value& map, const std::string& prefix, int levels_left, const Take& take) {
  for (const Value& member : map.children) {
    if (!member.is_map() && !member.text.empty()) take(prefix + member.key, member.text);
  }
  for (const Value& member : map.children) {
    if (member.is_map() && levels_left > 0) visit_strings(member, prefix + member.key + '.', levels_left - 1, take);
  }
}

}  // namespace

std::string* LogExport::Record::field(Field which) {
  return std::array<std::string*, 7>{&message, &time, &host, &unit, &pod, &container, nullptr}.at(
      static_cast<std::size_t>(which));
}

std::optional<LogExport::Record> LogExport::read_json(std::string_view line) {
  if (line.ends_with(',')) line.remove_suffix(1);
  line = trim(line);
  // Docker's own lines are read as they are.
  if (!line.starts_with('{') || !line.ends_with('}') || line.starts_with(R"({"log":")")) return std::nullopt;
  // A list of objects on one line is read item by item later, and is too large for a tree.
  constexpr std::size_t long_line_bytes = std::size_t{1} << 20;
  if (line.size() > long_line_bytes && contains(line, "\"items\"")) return std::nullopt;
  const Documents parsed = parse_json(line);
  if (parsed.error || parsed.documents.size() != 1) return std::nullopt;
  Record record;
  bool says_more = false;
  visit_strings(parsed.documents.front(), "", 3, [&](const std::string& name, const std::string& text) {
    // A program's own record, or an object, has more to say than its message.
    says_more = says_more || is_listed("msg error err reason kind exception stacktrace", name);
    std::string* field = record.field(field_named(name));
    if (field != nullptr && field->empty()) *field = clean_text(text);
  });
  if (says_more || (record.time.empty() && !contains(line, "\"_raw\""))) return std::nullopt;
  // A blank line is exported too.
  if (record.message.empty() && !contains(line, "\"\"")) return std::nullopt;
  return record;
}

std::optional<LogExport::Record> LogExport::read_csv(std::string_view line) {
  if (!in_quotes_) {
    column_ = 0;
    open_record_ = {};
  }
  open_record_.message.clear();
  const CsvCells cells = split_csv_line(line, separator_, in_quotes_);
  for (const std::string& cell : cells.text) {
    std::string* field = column_ < columns_.size() ? open_record_.field(columns_[column_]) : nullptr;
    if (field != nullptr && field->empty()) *field = cell;
    ++column_;
  }
  const bool is_record = in_quotes_ || cells.ends_in_quotes || column_ >= columns_.size();
  in_quotes_ = cells.ends_in_quotes;
  --column_;
  return is_record ? std::optional(open_record_) : std::nullopt;
}

std::optional<LogExport::Record> LogExport::read(std::string_view line) {
  if (separator_ == '\0') return read_json(line);
  if (header_lines_ == 0) return read_csv(line);
  --header_lines_;
  return Record{};
}

std::optional<LogExport> LogExport::recognise(std::span<const std::string_view> head) {
  constexpr std::size_t max_title_lines = 5;
  constexpr std::size_t max_sampled_lines = 200;
  LogExport found;
  for (std::size_t index = 0; index < std::min(head.size(), max_title_lines) && found.separator_ == '\0'; ++index) {
    for (const char separator : csv_separators) {
      if (head[index].size() > max_csv_header_bytes || head[index].starts_with('{')) break;
      std::vector<Field> columns;
      for (const std::string& title : split_csv_line(head[index], separator).text)
        columns.push_back(field_named(title));
      if (std::ranges::count(columns, Field::message) == 0 || std::ranges::count(columns, Field::time) == 0) continue;
      found.separator_ = separator;
      found.columns_ = std::move(columns);
      found.header_lines_ = index + 1;
      break;
    }
  }
  if (found.separator_ == '\0' &&
      std::ranges::none_of(head.first(std::min(head.size(), max_title_lines)),
                           [](std::string_view line) { return read_json(line).has_value(); })) {
    return std::nullopt;
  }
  LogExport trial = found;
  std::set<std::string> times;
  bool is_paste = false;
  for (const std::string_view line : head.first(std::min(head.size(), max_sampled_lines))) {
    const std::optional<Record> record = trial.read(line);
    if (!record || record->message.empty()) continue;
    times.insert(record->time);
    is_paste = is_paste || parse_prompt(record->message) || record->message.starts_with("NAME ") ||
               record->message.starts_with("Name: ") || record->message.starts_with("apiVersion: ");
  }
  found.stamps_lines_ = times.size() > 1 && !is_paste;
  return found;
}

std::string LogExport::as_log_line(const Record& record) const {
  std::string message = record.message;
  while (message.ends_with('\n')) message.pop_back();
  std::ranges::replace(message, '\n', ' ');
  const std::optional<std::int64_t> time = time_of_record(record.time);
  const std::string stamp = time ? format_rfc3339(*time) + ' ' : "";
  if (message.empty()) return message;
  if (!record.pod.empty()) return fmt::format("[pod/{}/{}] {}{}", record.pod, record.container, stamp, message);
  if (!time || parse_syslog_line(message)) return message;
  const bool is_kernel = record.unit == "kernel" || message.starts_with("NVRM: ") || after_kernel_stamp(message);
  const bool is_host = (is_kernel || !record.unit.empty()) && (stamps_lines_ || !record.host.empty());
  if (is_host) {
    return fmt::format("{}{} {}: {}", stamp, record.host.empty() ? "localhost" : record.host,
                       is_kernel ? "kernel" : record.unit + "[0]", message);
  }
  return stamps_lines_ && !time_of_line(message) ? stamp + message : message;
}

void LogExport::peel(PeeledLines& lines) {
  for (std::size_t index = 0; index < lines.text.size(); ++index) {
    if (const std::optional<Record> record = read(lines.text[index])) lines.rewrite(index, as_log_line(*record));
  }
}

}  // namespace gpugather::wrappers
