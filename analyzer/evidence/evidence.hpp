#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "analyzer/evidence/database.hpp"
#include "analyzer/evidence/facts.hpp"
#include "analyzer/evidence/text_store.hpp"

namespace gpugather {

// Everything that was read: the tables of schema/, and the text that reports may quote.
class Evidence {
 public:
  // The kept text of a file, or of one part of a long list.
  struct Excerpt {
    int input = 0;
    std::string path;
    KeptText kept;
    KeptText as_written;
  };
  using ExcerptId = std::pair<std::int64_t, int>;  // the file's number, and a part's first line or 0

  Evidence();
  // Its SQL functions refer to its database.
  Evidence(const Evidence&) = delete;
  Evidence& operator=(const Evidence&) = delete;

  // Files must come in the same order on every run.
  void add(Facts facts);
  // Runs the scripts of resolve/ once every file is in: identity, merged captures, derived tables.
  void resolve();
  // Runs the built-in SQL scripts of a folder, in the order of their names. A `*.each.sql` is a query whose rows are
  // the statements to run.
  void run_scripts(std::string_view folder);

  Database& database() { return database_; }
  // The excerpt that has this line, if it was kept.
  [[nodiscard]] ExcerptId excerpt_at(Location at) const;
  // `source` is any of its file's.
  [[nodiscard]] Excerpt excerpt(ExcerptId id, FactId source);

 private:
  struct StoredExcerpt {
    TextStore::Place place;
    int end_line = 0;  // of a part
  };

  Database database_;
  std::set<std::string, std::less<>> host_tables_;
  TextStore text_;
  std::map<ExcerptId, StoredExcerpt> excerpts_;
  std::map<std::int64_t, KeptText> as_written_;  // by the file's number
};

}  // namespace gpugather
