#pragma once

#include <list>
#include <optional>
#include <string_view>
#include <vector>

#include "bundle/redact/masks.hpp"
#include "bundle/redact/outline.hpp"

namespace gpugather::redaction {

// A terminal breaks a long line at one column, also within a secret or its name, and mail breaks it between words.
// One line cannot show whether that happened, so it is read alone, and joined in both ways to what may be its rest.
class WrappedLines {
 public:
  // Whether the lines end too early to tell which of them may hold the rest of this one.
  [[nodiscard]] bool must_wait(std::string_view line, const LaterLines& later) const;
  // For every line in turn. Adds to its own masks those that only the joined text shows.
  void scan(std::string_view line, const LaterLines& later, Masks& masks);

 private:
  struct Rest {
    std::vector<std::string_view> at_column;  // all but the last are as wide as the first line
    std::string_view after_blank;
  };

  // Nothing if the line must wait.
  [[nodiscard]] std::optional<Rest> rest_of(std::string_view line, const LaterLines& later) const;

  std::list<Masks> coming_;  // of the next lines
};

}  // namespace gpugather::redaction
