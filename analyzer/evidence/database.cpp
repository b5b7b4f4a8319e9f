#include "analyzer/evidence/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <stdexcept>

#include "analyzer/evidence/packed_pages.hpp"
#include "gpugather/text.hpp"

namespace gpugather {
namespace {

SqlValue from_sqlite(sqlite3_value* value) {
  switch (sqlite3_value_type(value)) {
    case SQLITE_NULL:
      return {};
    case SQLITE_INTEGER:
      return std::int64_t{sqlite3_value_int64(value)};
    case SQLITE_FLOAT:
      return sqlite3_value_double(value);
    default:
      const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
      return text == nullptr ? std::string() : std::string(text, static_cast<std::size_t>(sqlite3_value_bytes(value)));
  }
}

// The value must outlive the statement's run.
void bind_value(sqlite3_stmt* statement, int index, const SqlValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
  } else if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    sqlite3_bind_int64(statement, index, *integer);
  } else if (const auto* real = std::get_if<double>(&value)) {
    sqlite3_bind_double(statement, index, *real);
  } else {
    sqlite3_bind_null(statement, index);
  }
}

void call_sql_function(sqlite3_context* context, int count, sqlite3_value** values) {
  try {
    std::vector<SqlValue> arguments;
    arguments.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) arguments.push_back(from_sqlite(values[index]));
    const SqlValue result = (*static_cast<SqlFunction*>(sqlite3_user_data(context)))(arguments);
    if (const auto* text = std::get_if<std::string>(&result)) {
      sqlite3_result_text64(context, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    } else if (const auto* integer = std::get_if<std::int64_t>(&result)) {
      sqlite3_result_int64(context, *integer);
    } else if (const auto* real = std::get_if<double>(&result)) {
      sqlite3_result_double(context, *real);
    }
  } catch (const std::exception& error) {
    sqlite3_result_error(context, error.what(), -1);
  }
}

int authorize_action(void* read_only, int action, const char* table, const char*, const char*, const char*) {
  if (!*static_cast<const bool*>(read_only)) return SQLITE_OK;
  const bool reads =
      action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_FUNCTION || action == SQLITE_RECURSIVE;
  // SQLite asks this when it first declares json_each; a real update of the schema table is refused elsewhere.
  const bool declares_virtual_table = action == SQLITE_UPDATE && std::string_view(table) == "sqlite_master";
  return reads || declares_virtual_table ? SQLITE_OK : SQLITE_DENY;
}

std::vector<std::string> column_names(sqlite3_stmt* statement) {
  std::vector<std::string> names(static_cast<std::size_t>(sqlite3_column_count(statement)));
  for (int column = 0; std::string & name : names) name = sqlite3_column_name(statement, column++);
  return names;
}

Result<Table> fetch_rows(sqlite3_stmt* statement) {
  Table table{.columns = column_names(statement)};
  std::size_t bytes = 0;
  int status = SQLITE_OK;
  while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
    auto& row = table.rows.emplace_back(table.columns.size());
    for (int column = 0; SqlValue & value : row) {
      value = from_sqlite(sqlite3_column_value(statement, column++));
      const auto* text = std::get_if<std::string>(&value);
      bytes += sizeof(SqlValue) + (text != nullptr ? text->size() : 0);
    }
    if (bytes > max_query_bytes) return fail(fmt::format("the result is over {} MiB", max_query_bytes >> 20));
  }
  if (status == SQLITE_INTERRUPT) return fail(fmt::format("the query takes over {} steps", max_query_steps));
  if (status != SQLITE_DONE) return fail(sqlite3_errmsg(sqlite3_db_handle(statement)));
  return table;
}

}  // namespace

std::string as_text(const SqlValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return std::to_string(*integer);
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{}", *real);
  return {};
}

std::int64_t as_integer(const SqlValue& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
  return parse_integer(as_text(value)).value_or(0);
}

void Database::Closer::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }
void Database::Closer::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(std::size_t cache_bytes) : cache_bytes_(cache_bytes) {
  // Otherwise each of SQLite's allocations takes a global lock.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(
      "evidence", &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, packed_pages_vfs());
  connection_.reset(connection);
  if (status != SQLITE_OK) throw std::runtime_error(sqlite3_errstr(status));
  // Sorting must not spill evidence, which is not yet redacted, into temporary files.
  execute(
      "PRAGMA temp_store = MEMORY; PRAGMA journal_mode = OFF; PRAGMA temp.journal_mode = OFF; PRAGMA secure_delete = "
      "OFF");
  // The transaction stays open, so that no page is packed before the cache is full.
  execute(fmt::format("PRAGMA page_size = {}; PRAGMA cache_size = -{}; BEGIN", database_page_bytes, cache_bytes >> 10));
  sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, static_cast<int>(max_query_bytes));
  sqlite3_set_authorizer(connection, authorize_action, read_only_.get());
}

void Database::execute(std::string_view script) {
  const std::string text(script);
  for (const char* rest = text.c_str(); *rest != '\0';) {
    sqlite3_stmt* prepared = nullptr;
    int status = sqlite3_prepare_v2(connection_.get(), rest, -1, &prepared, &rest);
    const Statement statement(prepared);
    while (statement && (status = sqlite3_step(prepared)) == SQLITE_ROW) {
    }
    if (status != SQLITE_OK && status != SQLITE_DONE) throw std::runtime_error(sqlite3_errmsg(connection_.get()));
    if (has_spilled_ || take_spill_count() != 0) flush_cache();
  }
}

int Database::take_spill_count() {
  int pages = 0;
  int ignored = 0;
  sqlite3_db_status(connection_.get(), SQLITE_DBSTATUS_CACHE_SPILL, &pages, &ignored, 1);
  return pages;
}

// SQLite gives up a changed page only if it has no other, so a cache that is full of them has no room for reading.
void Database::flush_cache() {
  has_spilled_ = true;
  const int status = sqlite3_db_cacheflush(connection_.get());
  if (status != SQLITE_OK) throw std::runtime_error(sqlite3_errstr(status));
  take_spill_count();  // the flush is counted too
}

void Database::shrink_cache() {
  if (has_spilled_) execute(fmt::format("PRAGMA cache_size = -{}", (cache_bytes_ / 3) >> 10));
}

std::runtime_error Database::failure_of(const std::string& target) const {
  return std::runtime_error(target + ": " + sqlite3_errmsg(connection_.get()));
}

sqlite3_stmt* Database::insertion(const std::string& target, std::size_t width, std::size_t rows) {
  Statement& statement = inserts_[{target, rows}];
  if (!statement) {
    const std::string marks = '(' + join(std::vector<std::string>(width, "?"), ",") + ')';
    const std::string sql = fmt::format("INSERT INTO {} VALUES {}", target, join(std::vector(rows, marks), ","));
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &prepared, nullptr) != SQLITE_OK)
      throw failure_of(target);
    statement.reset(prepared);
  }
  return statement.get();
}

void Database::insert(std::string_view table, std::string_view columns, std::size_t width,
                      std::span<const SqlValue> values) {
  const std::string target = fmt::format("{} ({})", table, columns);
  // Starting a statement costs as much as a row.
  for (const std::size_t rows : {std::size_t{20}, std::size_t{4}, std::size_t{1}}) {
    const std::size_t count = rows * width;
    if (values.size() < count) continue;
    sqlite3_stmt* const statement = insertion(target, width, rows);
    for (; values.size() >= count; values = values.subspan(count)) {
      for (int index = 1; const SqlValue& value : values.first(count)) bind_value(statement, index++, value);
      if (sqlite3_step(statement) != SQLITE_DONE) throw failure_of(target);
      sqlite3_reset(statement);
    }
  }
  if (take_spill_count() != 0) flush_cache();
}

Table Database::select(std::string_view sql, const Parameters& parameters) {
  auto table = query(sql, parameters);
  if (!table) throw std::runtime_error(fmt::format("{} in: {}", table.error().message, trim(sql).substr(0, 80)));
  return std::move(*table);
}

void Database::for_each_row(std::string_view sql, const std::function<void(std::span<const SqlValue> row)>& take) {
  const auto statement = prepare_read_only(sql, {});
  if (!statement) throw std::runtime_error(statement.error().message);
  std::vector<SqlValue> row(static_cast<std::size_t>(sqlite3_column_count(statement->get())));
  int status = SQLITE_OK;
  while ((status = sqlite3_step(statement->get())) == SQLITE_ROW) {
    for (int column = 0; SqlValue & value : row) value = from_sqlite(sqlite3_column_value(statement->get(), column++));
    take(row);
  }
  if (status != SQLITE_DONE) throw failure_of(std::string(sql));
}

Result<Database::Statement> Database::prepare_read_only(std::string_view sql, const Parameters& parameters) {
  sqlite3_stmt* prepared = nullptr;
  const char* rest = nullptr;
  *read_only_ = true;
  const int status = sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &prepared, &rest);
  *read_only_ = false;
  Statement statement(prepared);
  if (status != SQLITE_OK && status != SQLITE_AUTH) return fail(sqlite3_errmsg(connection_.get()));
  if (!statement || sqlite3_stmt_readonly(prepared) == 0) return fail("only SELECT is allowed");
  if (!trim({rest, sql.data() + sql.size()}).empty()) return fail("only one statement is allowed");
  for (int index = 1; index <= sqlite3_bind_parameter_count(prepared); ++index) {
    const char* name = sqlite3_bind_parameter_name(prepared, index);
    const auto found = name != nullptr ? parameters.find(name + 1) : parameters.end();
    if (found == parameters.end()) return fail(fmt::format("unknown parameter {}", name != nullptr ? name : "?"));
    bind_value(prepared, index, found->second);
  }
  return statement;
}

Result<Table> Database::query(std::string_view sql, const Parameters& parameters) {
  const auto statement = prepare_read_only(sql, parameters);
  GG_TRY(statement);
  constexpr int steps_per_call = 10'000;
  std::int64_t calls_left = max_query_steps / steps_per_call;
  const auto is_spent = [](void* left) { return static_cast<int>(--*static_cast<std::int64_t*>(left) < 0); };
  sqlite3_progress_handler(connection_.get(), steps_per_call, is_spent, &calls_left);
  auto table = fetch_rows(statement->get());
  sqlite3_progress_handler(connection_.get(), 0, nullptr, nullptr);
  return table;
}

Result<std::vector<std::string>> Database::check(std::string_view sql, const Parameters& parameters) {
  return prepare_read_only(sql, parameters).map([](const Statement& ready) { return column_names(ready.get()); });
}

void Database::define_function(const std::string& name, int argument_count, SqlFunction function) {
  sqlite3_create_function_v2(connection_.get(), name.c_str(), argument_count, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                             new SqlFunction(std::move(function)), call_sql_function, nullptr, nullptr,
                             [](void* owned) { delete static_cast<SqlFunction*>(owned); });
}

}  // namespace gpugather
