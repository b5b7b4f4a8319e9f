#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <string_view>
#include <vector>

#include "bundle/redact/nesting.hpp"
#include "bundle/redact/private_keys.hpp"
#include "bundle/redact/scan.hpp"
#include "bundle/redact/transcript.hpp"
#include "bundle/redact/wrapped_lines.hpp"

namespace gpugather::redaction {

struct ScannedLine {
  std::string_view text;
  std::string_view line_end;
  Masks masks;                                      // not yet settled
  std::size_t yaml_value = std::string_view::npos;  // where one starts
  bool continues_plain_secret = false;              // the rest of a masked YAML scalar that has no quotes
};

// Finds the secrets of a text line by line, remembering what earlier lines say about later ones.
class TextScanner {
 public:
  // `depth` counts the strings that the text is inside.
  explicit TextScanner(const Place& root = {}, int depth = 0) : root_(root), depth_(depth), nesting_(root) {}

  // Gives the number of bytes taken: all of them at the end, and before that the lines whose meaning is settled.
  std::size_t scan(std::string_view text, bool at_end, const std::function<void(ScannedLine& line)>& take);

 private:
  // What the top level is for a while, instead of the file's own.
  enum class Interlude : std::uint8_t { none, command_output, described_file, toml_table };

  // A block whose every line is secret.
  struct SecretBlock {
    std::size_t indent = 0;
    std::string_view kind;
    bool counted = false;
  };

  // Those that give a bool give false if the line must wait for more of the text.
  bool scan_one();
  bool read_structure(const Outline& outline);
  bool read_command(const Outline& outline, std::size_t at);
  bool read_entry(const Outline& outline, Nesting& nesting);
  bool read_value(const Outline& outline, const Place& place, Nesting& nesting);
  bool read_scalar(const Outline& outline, const Place& place, std::size_t at, Nesting& nesting);
  bool read_flow(const Outline& outline, const Place& place, std::size_t at);
  void read_file_line(const Outline& outline, const Place& place);
  void follow_interludes(const Outline& outline);
  void start_interlude(Interlude interlude, const Place& place);
  void mask_blob_line(std::string_view line, std::size_t begin);
  void continue_last_line(const Outline& outline);

  [[nodiscard]] LaterLines later_lines() const {
    return {lines_.text.substr(current_.text.size() + current_.line_end.size()), lines_.reach_end};
  }

  Place root_;
  int depth_;
  LaterLines lines_;  // from the current one
  ScannedLine current_;
  std::size_t judged_until_ = 0;
  Nesting nesting_;
  std::optional<Nesting> commented_;  // of the comment that is being read
  Interlude interlude_ = Interlude::none;
  Place interlude_place_;
  bool awaits_secret_output_ = false;
  std::string last_prompt_start_;  // in lower case, up to its host
  std::optional<SecretBlock> secret_block_;
  std::list<Masks> folded_masks_;  // of the coming lines of a scalar
  bool folded_is_blanked_ = false;
  bool follows_blob_ = false;
  PrivateKeyScanner private_keys_;
  ShellTrace trace_;
  Unfinished unfinished_;
  WrappedLines wrapped_;
};

// Appends the masks of a whole text.
void scan_text(std::string_view text, const Place& root, int depth, Masks& masks);

}  // namespace gpugather::redaction
