#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "analyzer/evidence/boot_order.hpp"
#include "analyzer/evidence/invocation.hpp"
#include "analyzer/evidence/sql_value.hpp"

namespace gpugather {

// Names a source or an object. The upper half is the file's number, so ids do not depend on which thread read it.
using FactId = std::int64_t;

struct Location {
  FactId source = 0;
  int line = 0;  // in the file, from 1
};

// What a path, a prompt or a line's prefix says about some text. An empty field is unknown.
struct Origin {
  std::string node;  // as it is spelled there
  std::string namespace_name;
  std::string pod;
  std::string container;
  bool previous = false;  // the log of a container's earlier run
  std::string command;    // that printed the text, for people: as typed, or the equivalent of a layout's file
  Invocation invocation;  // the same, for code
  std::string host_path;  // of a file copied or printed from a host
  bool filtered = false;  // went through grep, head, tail or the like, so an absence proves nothing
  bool on_host = false;   // comes from a node itself, not from the API server or a container

  [[nodiscard]] bool is_container_log() const;
};

// A stretch of one file with one origin and one kind: a whole file, one command of a paste, one container of a log.
struct Source {
  FactId id = 0;
  int first_line = 1;
  std::string kind;
  Origin origin;
  BootOrder boots;  // of its lines; known when LineParser::finish runs
};

enum class Channel : std::uint8_t { log, event, status };
std::string_view name_of(Channel channel);

// Text inside an object that reports a state (an event, a container's or a condition's message). It is scanned for
// signatures like a log line; specs, scripts and ConfigMaps are not.
struct Message {
  Location at;
  Channel channel = Channel::status;
  std::string text;
  std::string kind;  // of the object that it is about
  std::string namespace_name;
  std::string name;
  std::string container;
  std::string node;
  bool previous = false;  // from a container's lastState
  std::optional<std::int64_t> time;
};

// The lines of one file that a report may quote: runs of whole lines, by the number of their first line.
using KeptText = std::map<int, std::string>;

class Facts;
class LogTap;

// Takes parts of a long file ahead of its rest, so that all threads can read it and its rows need not wait in memory.
class PartSink {
 public:
  virtual ~PartSink() = default;
  // `fill` may run later, on any thread. Parts enter the evidence in the order of these calls.
  virtual void add(Facts part, std::function<void(Facts& part)> fill) = 0;
  // Until all have been filled.
  virtual void wait() = 0;

  [[nodiscard]] virtual bool has_idle_thread() = 0;
  // For a SideTask. No thread may get to it.
  virtual void offer(std::function<void()> task) = 0;
};

// All that one file yields. Threads fill these side by side; Evidence takes them in file order.
//
// A row is a struct that names its table and columns, and gives their values in that order:
//   static constexpr std::string_view table = "modules", columns = "name, used_by";
//   auto values() const { return std::tie(name, used_by); }
class Facts {
 public:
  struct Rows {
    std::string_view table;
    std::size_t width = 0;
    std::vector<SqlValue> values;  // source, line and the row's own, row after row
  };

  Facts(std::int64_t file_number, int input_index, std::string file_path)
      : input(input_index), file(std::move(file_path)), last_id_(file_number << 32) {}

  FactId next_id() { return ++last_id_; }
  [[nodiscard]] std::int64_t file_number() const { return last_id_ >> 32; }
  // For a PartSink: takes the rows and messages so far, and the next `id_count` ids.
  Facts split_off(std::size_t id_count);
  FactId add_source(std::string kind, int first_line, Origin origin);
  // Valid until the next add_source.
  Source& source(FactId id);

  template <typename Row>
  void add(Location at, const Row& row) {
    Rows& batch = rows[{Row::table, Row::columns}];
    batch.table = Row::table;
    batch.width = 2 + std::tuple_size_v<decltype(row.values())>;
    batch.values.emplace_back(at.source);
    batch.values.emplace_back(std::int64_t{at.line});
    std::apply([&](const auto&... value) { (batch.values.push_back(to_sql(value)), ...); }, row.values());
  }

  // Makes whole lines quotable. Intake keeps every piece that a format parses; line parsers keep their own lines.
  void keep(int first_line, std::string_view lines);

  int input;
  std::string file;
  bool in_layout = false;  // its place in a known layout says what it is
  LogTap* log_tap = nullptr;
  PartSink* part_sink = nullptr;
  std::function<void()> hand_over;  // if set, a parser calls it now and then, to be rid of its rows and messages
  bool is_part = false;
  bool keeps_whole_events = false;
  std::vector<Source> sources;
  std::map<std::pair<std::string_view, std::string_view>, Rows> rows;  // by table and columns
  std::vector<Message> messages;
  KeptText kept;
  KeptText as_written;  // the file's own spelling of kept lines that were unescaped, joined or otherwise rewritten

 private:
  FactId last_id_;
};

// Part of an input that could not be read. `refused` marks one of our limits; either way the verdict is not healthy.
struct Damage {
  std::string message;
  bool refused = false;

  static constexpr std::string_view table = "damage", columns = "message, refused";
  [[nodiscard]] auto values() const { return std::tie(message, refused); }
};

enum class CoverageState : std::uint8_t { complete, partial, failed };
std::string_view name_of(CoverageState state);

// Says that something was looked for, so that rules can tell "absent" from "not collected".
struct Coverage {
  std::string what;
  CoverageState state = CoverageState::complete;
  std::string node;
  std::string namespace_name;
  std::string reason;

  static constexpr std::string_view table = "coverage", columns = "what, state, node, namespace, reason";
  [[nodiscard]] auto values() const { return std::tie(what, state, node, namespace_name, reason); }
};

}  // namespace gpugather
