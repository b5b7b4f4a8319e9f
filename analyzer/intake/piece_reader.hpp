#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/intake/file_state.hpp"
#include "analyzer/intake/log_reader.hpp"

namespace gpugather {

struct PieceStart {
  int first_line = 1;
  Origin origin;
  int prompt_line = 0;     // of the command that printed it; 0 if there is none
  std::string_view kind;   // what to call it if nothing knows better
  bool keeps_tail = true;  // logs always do
};

// Recognises one piece by its start, and hands it to the formats that claim it and to the log reader.
class PieceReader {
 public:
  PieceReader(FileState& file, PieceStart start)
      : file_(&file), given_origin_(start.origin), start_(std::move(start)) {}

  // Takes whole lines.
  void feed(std::string_view lines);
  void finish();
  [[nodiscard]] bool is_blank() const;
  [[nodiscard]] const Origin& origin() const { return given_origin_; }
  // Whether the output of kubectl, or else of a host's program, would go unparsed if it began now.
  [[nodiscard]] bool would_pass_over(bool is_kubernetes) const;

 private:
  void recognise();
  void choose_formats(const Piece& head);
  [[nodiscard]] std::size_t max_held_bytes() const;
  void hold(std::string_view lines);
  void hand_over_parts();
  void hand_over(std::string text, int first_line);
  void parse();
  void keep_parsed_text();
  void read_lines_between_objects();
  void keep_lines_of_rows(std::string_view text);

  FileState* file_;
  Origin given_origin_;  // before its text adds to it
  PieceStart start_;
  std::string text_;  // the start; then all that the formats will parse
  bool is_recognised_ = false;
  bool is_full_ = false;
  bool is_whole_ = false;
  bool is_log_ = false;
  FactId source_ = 0;
  std::vector<Reading> formats_;
  std::optional<LogReader> log_;
  std::shared_ptr<LongDocument> long_document_;
  // Of the parts that have been taken out of `text_`.
  std::size_t handed_bytes_ = 0;
  int handed_lines_ = 0;
};

}  // namespace gpugather
