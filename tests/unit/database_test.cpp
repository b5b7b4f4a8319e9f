#include "analyzer/evidence/database.hpp"

#include <gtest/gtest.h>

#include "analyzer/evidence/packed_pages.hpp"

namespace gpugather {
namespace {

TEST(Database, KeepsWhatOutgrowsItsCache) {
  constexpr std::int64_t row_count = 20'003;
  const auto text_of = [](std::int64_t number) {
    return std::to_string(number * 7919 % 10'007) + std::string(200, '.');
  };
  Database database(16 * database_page_bytes);
  database.execute("CREATE TABLE notes (number INTEGER, text TEXT)");
  std::vector<SqlValue> values;
  for (std::int64_t number = 0; number < row_count; ++number) values.insert(values.end(), {number, text_of(number)});
  database.insert("notes", "number, text", 2, values);
  database.execute("CREATE INDEX by_text ON notes (text); UPDATE notes SET text = text || '!' WHERE number % 2");
  // A user's mistake must not undo the open transaction.
  EXPECT_FALSE(database.query("SELECT json(text) FROM notes"));
  database.shrink_cache();

  std::int64_t seen = 0;
  database.for_each_row("SELECT number, text FROM notes ORDER BY text", [&](std::span<const SqlValue> row) {
    const std::int64_t number = as_integer(row[0]);
    seen += as_text(row[1]) == text_of(number) + (number % 2 != 0 ? "!" : "") ? 1 : 0;
  });
  EXPECT_EQ(seen, row_count);
}

}  // namespace
}  // namespace gpugather
