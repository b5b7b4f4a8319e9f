#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "analyzer/parsers/host/formats.hpp"
#include "analyzer/parsers/host/reading.hpp"

// Xid and SXid events, as the kernel, the device plugin and Fabric Manager log them.
namespace gpugather::host {
namespace {

// Loading the driver resets the GPUs as a boot does, and in a grepped log it is the only sign of one.
constexpr std::string_view driver_loads = "NVRM: loading NVIDIA UNIX";

constexpr std::int64_t recovery_action_xid = 154;

struct XidEvent {
  std::string type;
  std::string reporter;
  OptionalText address;
  OptionalText uuid;
  std::int64_t code = 0;
  std::int64_t count = 1;
  std::string message;
  OptionalNumber pid;
  OptionalText process;
  bool fatal = false;
  OptionalNumber caused_by;
  int first_line = 0;
  int last_line = 0;
  bool earlier_boot = false;
  OptionalNumber first_time;
  OptionalNumber time;
  int boot = 0;
  OptionalNumber first_clock;
  OptionalNumber clock;

  static constexpr std::string_view
      table = "xids",
      columns =
          "type, reporter, address, uuid, code, count, message, pid, process, fatal, "
          "caused_by, first_line, last_line, earlier_boot, first_time, time, boot, first_clock, clock";
  [[nodiscard]] auto values() const {
    return std::tie(type, reporter, address, uuid, code, count, message, pid, process, fatal, caused_by, first_line,
                    last_line, earlier_boot, first_time, time, boot, first_clock, clock);
  }
};

// Takes `key`, its value and its comma off the start. A flood of Xids makes this too frequent for a pattern.
std::optional<std::string_view> take_xid_field(std::string_view& text, std::string_view key) {
  const std::size_t comma = text.find(',');
  if (!text.starts_with(key) || comma == std::string_view::npos) return std::nullopt;
  const std::string_view value = text.substr(key.size(), comma - key.size());
  text = trim(text.substr(comma + 1));
  return value;
}

void read_xid_message(std::string_view rest, XidEvent& event) {
  static const RE2 fatal(R"((?:^|[ ,])[Ff]atal\b)");
  static const RE2 previous(R"(caused by previous Xid (\d{1,6}))");
  constexpr std::size_t max_message_bytes = 300;
  if (const auto pid = take_xid_field(rest, "pid=")) {
    event.pid = parse_integer(*pid);
    const std::string_view name = take_xid_field(rest, "name=").value_or("");
    if (!name.empty() && !contains(name, "<unknown>")) event.process = name;
  }
  rest = trim(rest);
  event.message = rest.substr(0, character_start(rest, max_message_bytes));
  event.fatal = contains(rest, "atal") && search(rest, fatal);
  if (std::string code; contains(rest, "caused by") && search(rest, previous, &code))
    event.caused_by = parse_integer(code);
}

// A flood of Xids names the same GPU in every line.
OptionalText address_of_xid(const std::string& spelling) {
  thread_local std::pair<std::string, OptionalText> last;
  if (spelling != last.first) last = {spelling, pci_address(spelling)};
  return last.second;
}

std::optional<XidEvent> read_xid(std::string_view line) {
  static const RE2 kernel(R"(Xid \((?:PCI:)?([[:xdigit:]:.]+)(?:[^)[:xdigit:]:.][^)]*)?\): (\d{1,6})\b,? *)");
  static const RE2 plugin(R"(XidCriticalError: Xid=(\d{1,6})(?: on Device=([\w/-]+))?)");
  static const RE2 fabric_manager(
      R"(detected NVSwitch ((?:non-)?fatal) error (\d{1,6}) .*?pci bus id ([[:xdigit:]:.]+))");
  static const RE2 repeats(R"(message repeated (\d{1,9}) times)");
  XidEvent event;
  std::string code;
  std::string device;
  std::string text;
  const std::size_t start = std::min(line.find("Xid ("), line.size());
  if (re2::StringPiece rest(line.substr(start)); RE2::Consume(&rest, kernel, &device, &code)) {
    const std::string_view prefix = line.substr(0, start);
    event = {.type = prefix.ends_with('S') ? "SXid" : "Xid", .reporter = "kernel", .address = address_of_xid(device)};
    read_xid_message({rest.data(), rest.size()}, event);
    if (contains(prefix, "repeated") && search(prefix, repeats, &text)) event.count = parse_integer(text).value_or(1);
  } else if (search(line, plugin, &code, &device)) {
    event = {.type = "Xid", .reporter = "device-plugin", .uuid = device.empty() ? std::nullopt : OptionalText(device)};
  } else if (search(line, fabric_manager, &text, &code, &device)) {
    event = {.type = "SXid", .reporter = "fabric-manager", .address = pci_address(device), .fatal = text == "fatal"};
  } else {
    return std::nullopt;
  }
  event.code = parse_integer(code).value_or(0);
  return event;
}

OptionalNumber clock_of(const LogLine& line) {
  static const RE2 uptime(R"(^\[ *(\d{1,9})\.\d+\])");
  if (line.moment.stamp) return line.moment.stamp->seconds;
  std::string seconds;
  return search(line.text, uptime, &seconds) ? parse_integer(seconds) : std::nullopt;
}

class XidParser final : public LineParser {
 public:
  void take(const LogLine& line, Facts& facts) override {
    static const RE2 identity(R"(NVRM: GPU at (?:PCI:)?([[:xdigit:]:.]+): (GPU-[[:xdigit:]-]+))");
    std::string address;
    std::string uuid;
    if (auto event = read_xid(line.text)) {
      count(line, std::move(*event), facts);
    } else if (contains(line.text, driver_loads)) {
      BootOrder& loads = loads_[line.at.source];
      loads.newest_first = facts.source(line.at.source).boots.newest_first;
      loads.add(line.moment.stamp);
    } else if (uuids_.size() < max_kinds && search(line.text, identity, &address, &uuid)) {
      uuids_[{line.at.source, pci_address(address)}] = uuid;
    }
  }

  void finish(Facts& facts) override {
    for (auto& [key, seen] : seen_) {
      const FactId source = seen.line.at.source;
      if (const auto known = uuids_.find({source, seen.event.address}); known != uuids_.end())
        seen.event.uuid = known->second;
      seen.event.earlier_boot = facts.source(source).boots.has_boot_after(seen.line.moment) ||
                                loads_[source].has_boot_after({seen.loads, seen.line.moment.stamp});
      facts.keep(seen.line.first_line, seen.line.text);
      facts.add(seen.line.at, seen.event);
    }
  }

 private:
  static constexpr std::size_t max_kinds = 50'000;

  struct Seen {
    KeptLine line;
    int loads = 0;
    XidEvent event;
  };

  void count(const LogLine& line, XidEvent event, Facts& facts) {
    const int loads = loads_[line.at.source].count();
    auto key = std::tuple(line.at.source, line.moment.boot + loads, event.address.value_or(event.uuid.value_or("")),
                          event.code);
    event.first_line = event.last_line = line.at.line;
    event.first_time = event.time = line.time();
    event.boot = line.moment.boot + loads;
    event.first_clock = event.clock = clock_of(line);
    const auto found = seen_.find(key);
    if (found == seen_.end()) {
      if (seen_.size() < max_kinds) {
        seen_.emplace(std::move(key), Seen{KeptLine(line), loads, std::move(event)});
      } else if (!std::exchange(overflowed_, true)) {
        facts.add(line.at, Damage{fmt::format("more than {} kinds of Xid; the rest were skipped", max_kinds), true});
      }
      return;
    }
    // The first line says most, unless a later one is the first to be fatal, or names the recovery anew.
    XidEvent& known = found->second.event;
    const bool is_new_action = event.code == recovery_action_xid && event.clock >= known.clock;
    if ((event.fatal && !known.fatal) || is_new_action) {
      found->second.line = KeptLine(line);
      known.message = event.message;
      known.fatal = event.fatal;
    }
    if (!known.process && event.process) std::tie(known.pid, known.process) = std::tie(event.pid, event.process);
    if (!known.caused_by) known.caused_by = event.caused_by;
    std::optional<Stamp>& newest = found->second.line.moment.stamp;
    if (line.moment.stamp && (!newest || seconds_between(*newest, *line.moment.stamp) > 0)) newest = line.moment.stamp;
    if (event.time) known.first_time = std::min(known.first_time ? known.first_time : event.time, event.time);
    if (event.clock) known.first_clock = std::min(known.first_clock ? known.first_clock : event.clock, event.clock);
    known.clock = std::max(known.clock, event.clock);
    known.time = std::max(known.time, event.time);
    known.count += event.count;
    known.last_line = line.at.line;
  }

  std::map<std::tuple<FactId, int, std::string, std::int64_t>, Seen> seen_;
  std::map<std::pair<FactId, OptionalText>, std::string> uuids_;
  std::map<FactId, BootOrder> loads_;
  bool overflowed_ = false;
};

}  // namespace

LineFormat xid_lines() {
  return {{"Xid (", "NVRM: GPU at ", driver_loads, "XidCriticalError: ", "detected NVSwitch "},
          []() -> std::unique_ptr<LineParser> { return std::make_unique<XidParser>(); }};
}

}  // namespace gpugather::host
