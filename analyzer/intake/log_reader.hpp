#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/intake/file_state.hpp"
#include "analyzer/intake/log_style.hpp"
#include "analyzer/intake/side_task.hpp"

namespace gpugather {

// Streams one piece through the scanner and the line parsers, and keeps its tail. Where lines name their container or
// host, each of those becomes a source.
class LogReader {
 public:
  // Lines that name nothing belong to the source of `start`.
  LogReader(FileState& file, Location start, LogStyle style, bool keeps_tail);

  void feed(std::string_view lines);
  void finish();

 private:
  static constexpr std::size_t tail_lines = 20;

  struct TailLine {
    int number = 0;
    std::string_view line;
    std::size_t prefix_bytes = 0;
  };
  struct Lane {
    FactId source = 0;
    int boot = 0;
    std::optional<std::int64_t> uptime;  // of the driver's last message
    std::optional<Stamp> newest;
    // A ring of its last lines. They lie in the window until `settle` copies them to `settled`.
    std::array<TailLine, tail_lines> tail;
    std::size_t line_count = 0;
    std::vector<char> settled;
    bool is_unsettled = false;
  };

  // Lines that another thread may search while this one reads those before them.
  struct Run {
    std::string lines;
    std::vector<Prefilter::Hit> hits;
  };
  struct AwaitedRun {
    std::shared_ptr<Run> run;
    SideTask search;
  };

  void read_awaited_but(std::size_t count);
  void read_run(std::string_view lines, const std::vector<Prefilter::Hit>& hits);
  void read_window(std::size_t end);
  // Makes `lane_` the line's, and gives the line without its prefix.
  std::string_view enter_lane(std::string_view line);
  std::string_view enter_prefixed_lane(std::string_view line);
  template <typename Describe>
  void switch_lane(std::string_view key, Describe describe);
  void inspect(Candidate candidate, std::span<const Prefilter::Hit> hits);
  void note_boot(std::string_view line);
  void note_uptime(std::string_view line);
  static void note_stamp(Lane& lane, const std::optional<Stamp>& stamp);
  BootOrder& boots();
  // `rest_of(line, next)` gives the part of the next line that goes on with the message. Gives the number of its lines.
  template <typename RestOf>
  std::size_t scan_continued_message(const Candidate& first, RestOf rest_of);
  void scan_driver_message(const Candidate& candidate);
  void scan_broken_message(const Candidate& candidate);
  void settle();
  void finish_lane(Lane& lane);

  FileState* file_;
  LogStyle style_;
  bool keeps_tail_;
  Origin origin_;
  std::map<std::string, Lane, std::less<>> lanes_;  // by what names them in a line
  Lane* first_lane_;
  Lane* lane_;
  std::string_view lane_key_;
  std::vector<Lane*> unsettled_;
  std::string window_;  // some lines already read, then those to read
  std::size_t read_bytes_ = 0;
  int line_;
  int last_pasted_line_;
  int next_message_line_ = 0;
  std::vector<Prefilter::Hit> hits_;  // in the window's unread lines
  std::deque<AwaitedRun> awaited_;
};

}  // namespace gpugather
