#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/evidence/sql_value.hpp"
#include "gpugather/result.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace gpugather {

struct Table {
  std::vector<std::string> columns;
  std::vector<std::vector<SqlValue>> rows;
};

// By name, without the colon.
using Parameters = std::map<std::string, SqlValue, std::less<>>;
using SqlFunction = std::function<SqlValue(std::span<const SqlValue> arguments)>;

inline constexpr std::int64_t max_query_steps = 500'000'000;
inline constexpr std::size_t max_query_bytes = std::size_t{256} << 20;

// An in-memory SQLite database, for one thread at a time.
class Database {
 public:
  // What outgrows the cache is kept compressed.
  explicit Database(std::size_t cache_bytes = std::size_t{96} << 20);

  // For our own scripts. These throw std::runtime_error: a failure is a fault of the program, not of its input.
  void execute(std::string_view script);
  void insert(std::string_view table, std::string_view columns, std::size_t width, std::span<const SqlValue> values);
  [[nodiscard]] Table select(std::string_view sql, const Parameters& parameters = {});
  // The same for a result that is too large to hold twice.
  void for_each_row(std::string_view sql, const std::function<void(std::span<const SqlValue> row)>& take);

  // Gives memory back once few queries remain, if the evidence has outgrown the cache.
  void shrink_cache();

  // For SQL from rules and users: one read-only statement, bounded in steps and in the size of its result.
  [[nodiscard]] Result<Table> query(std::string_view sql, const Parameters& parameters = {});
  // The same checks without running it; gives the names of its columns.
  [[nodiscard]] Result<std::vector<std::string>> check(std::string_view sql, const Parameters& parameters);

  // The function may throw; the statement then fails with that message.
  void define_function(const std::string& name, int argument_count, SqlFunction function);

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };
  using Statement = std::unique_ptr<sqlite3_stmt, Closer>;

  int take_spill_count();
  void flush_cache();
  [[nodiscard]] std::runtime_error failure_of(const std::string& target) const;
  sqlite3_stmt* insertion(const std::string& target, std::size_t width, std::size_t rows);
  Result<Statement> prepare_read_only(std::string_view sql, const Parameters& parameters);

  // On the heap because SQLite keeps its address.
  std::unique_ptr<bool> read_only_ = std::make_unique<bool>(false);
  std::unique_ptr<sqlite3, Closer> connection_;
  std::size_t cache_bytes_;
  bool has_spilled_ = false;
  std::map<std::pair<std::string, std::size_t>, Statement> inserts_;  // by target and number of rows
};

}  // namespace gpugather
