#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "analyzer/evidence/facts.hpp"

namespace gpugather {

// A file, a section of a bug report, or one command's output in a paste. The text is valid UTF-8 with LF line ends and
// no control characters but tab; its lines are the file's lines. It is empty where a command printed nothing.
struct Piece {
  std::string_view text;
  int first_line = 1;
  Origin origin;
  FactId source = 0;  // not yet set while the piece is being recognised

  // Of the piece's line with this index, counted from 0.
  [[nodiscard]] Location at(std::size_t index) const { return {source, first_line + static_cast<int>(index)}; }
};

enum class Recognition : std::uint8_t {
  none,
  part,  // the parser takes what it knows; other formats get their turn, and the text is scanned for signatures
  sole,  // no later format is asked, but the text is scanned
  whole  // this format alone reads the piece, and only its Messages are scanned
};

// How much of a piece `recognise` is shown.
inline constexpr std::size_t recognition_bytes = std::size_t{32} << 10;

// A format that is parsed from its whole text. `recognise` runs on every piece, so it must be cheap.
struct Format {
  std::string_view kind;
  Recognition (*recognise)(const Piece& head);
  void (*parse)(const Piece& piece, Facts& facts);
  // What a container logs does not describe its host or capture an object, whatever it looks like. Most formats are
  // therefore not shown such a log.
  bool reads_container_logs = false;
};

// A long document whose middle can be read in parts, side by side, while the rest is still coming.
class LongDocument {
 public:
  virtual ~LongDocument() = default;
  // The whole lines that stand before the first part.
  [[nodiscard]] virtual std::size_t header_bytes() const = 0;
  // The size of the part that starts `body`, or 0 if there is none yet. Each part is then taken off the body.
  virtual std::size_t next_part(std::string_view body) = 0;
  // On any thread. It uses fewer ids than a part has bytes, by this factor.
  static constexpr std::size_t bytes_per_id = 8;
  virtual void parse_part(const Piece& part, Facts& facts) = 0;
  // After the parts: the header and what they have left.
  virtual void parse_rest(const Piece& rest, Facts& facts) = 0;
};

// A format's claim on one piece. `parse` is given the whole piece, whose text starts with the head that was recognised.
struct Reading {
  std::string_view kind;
  Recognition recognition = Recognition::none;
  std::function<void(const Piece& piece, Facts& facts)> parse;
  // May be given the start of a long piece that the format reads alone. Null if `parse` must have all of it.
  std::shared_ptr<LongDocument> (*open_long)(const Piece& start) = nullptr;
};

using Recogniser = std::vector<Reading> (*)(const Piece& head);

void add_readings(std::span<const Format> formats, const Piece& head, std::vector<Reading>& readings);
void add_kubernetes_readings(const Piece& head, std::vector<Reading>& readings);
std::span<const Format> host_formats();

struct LogLine {
  Location at;
  std::string_view text;  // the whole line, with its stamp and prefix
  Moment moment;
  std::string_view context;  // the line with its neighbours, for Facts::keep; empty if they are too long
  int context_line = 0;

  // Unix time, if the line has a date.
  [[nodiscard]] std::optional<std::int64_t> time() const { return unix_time(moment.stamp); }
};

// What a line parser holds on to, so that a report can quote the line.
struct KeptLine {
  KeptLine() = default;
  explicit KeptLine(const LogLine& line)
      : at(line.at),
        moment(line.moment),
        first_line(line.context.empty() ? line.at.line : line.context_line),
        text(line.context.empty() ? line.text : line.context) {}

  Location at;
  Moment moment;
  int first_line = 0;
  std::string text;
};

// Reads records that may turn up in any log, such as Xids and AVC denials. One lives for one file.
class LineParser {
 public:
  virtual ~LineParser() = default;
  virtual void take(const LogLine& line, Facts& facts) = 0;
  virtual void finish(Facts& facts) = 0;
};

struct LineFormat {
  std::vector<std::string_view> literals;  // the parser is shown the lines that hold one of these
  std::unique_ptr<LineParser> (*make_parser)();
};

std::span<const LineFormat> line_formats();

}  // namespace gpugather
