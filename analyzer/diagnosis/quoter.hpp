#pragma once

#include <deque>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/evidence/evidence.hpp"
#include "gpugather/report.hpp"

namespace gpugather {

// Turns places in the input into redacted quotations.
class Quoter {
 public:
  explicit Quoter(Evidence& evidence) : evidence_(&evidence) {}

  // A long line is cut around `focus`. Nothing if the line is blank or was not kept.
  std::optional<Quote> quote(Location at, std::string_view focus);
  // Text that may come from that line, masked as it is there: a part can hold a secret without what marks it as one.
  std::string masked_part(Location at, std::string_view part);

 private:
  // Consecutive lines. They are redacted together, since what makes a line secret may be on another.
  struct Passage {
    int first_line = 0;
    std::vector<std::string_view> original;
    std::string redacted_text;
    std::vector<std::string_view> redacted;
    std::vector<std::string_view> shown;  // the same, in the file's own spelling where a wrapper was peeled off
    std::list<std::string> respelled;
  };

  struct QuotedFile {
    Evidence::Excerpt excerpt;
    std::vector<Passage> passages;
  };

  static std::vector<Passage> passages_of(const KeptText& kept);
  static void restore_spelling(const KeptText& as_written, Passage& passage);
  QuotedFile& file_at(Location at);
  const Passage* passage_at(Location at);

  Evidence* evidence_;
  std::map<Evidence::ExcerptId, QuotedFile> files_;
  std::deque<Evidence::ExcerptId> short_files_;  // of those, the oldest first
};

}  // namespace gpugather
