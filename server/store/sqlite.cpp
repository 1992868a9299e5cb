#include "server/store/sqlite.hpp"

#include <sqlite3.h>

namespace tilebout::server::sqlite {
namespace {

[[noreturn]] void throw_last_error(sqlite3* handle) { throw StoreError{sqlite3_errmsg(handle)}; }

// SQLite takes a null pointer for NULL, and an empty view may have one.
const char* start_of(std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); }

}  // namespace

bool Rows::next() {
  const int status = sqlite3_step(statement_.get());
  if (status == SQLITE_ROW) return true;
  if (status != SQLITE_DONE) require(status);
  return false;
}

bool Rows::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Rows::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

std::string_view Rows::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Rows::bind(int index, std::int64_t value) {
  require(sqlite3_bind_int64(statement_.get(), index, value));
}

void Rows::bind(int index, double value) {
  require(sqlite3_bind_double(statement_.get(), index, value));
}

void Rows::bind(int index, std::string_view text) {
  require(sqlite3_bind_text64(statement_.get(), index, start_of(text), text.size(),
                              SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(int index, Blob blob) {
  require(sqlite3_bind_blob64(statement_.get(), index, start_of(blob.bytes), blob.bytes.size(),
                              SQLITE_TRANSIENT));
}

void Rows::Reset::operator()(sqlite3_stmt* statement) const {
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
}

void Rows::require(int status) const {
  if (status != SQLITE_OK) throw_last_error(sqlite3_db_handle(statement_.get()));
}

Connection::Connection(const std::string& path, std::chrono::milliseconds patience) {
  // With a folder in front, ":memory:" and "file:..." are names of files like any other.
  const std::string plain_path = path.starts_with('/') ? path : "./" + path;
  sqlite3* handle = nullptr;
  const int status = sqlite3_open_v2(plain_path.c_str(), &handle,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(handle);
  if (status != SQLITE_OK) throw_last_error(handle);
  sqlite3_busy_timeout(handle, static_cast<int>(patience.count()));
}

void Connection::run_script(const std::string& sql) {
  if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw_last_error(handle_.get());
  }
}

void Connection::roll_back() noexcept {
  if (sqlite3_get_autocommit(handle_.get()) == 0) {
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

void Connection::checkpoint_by_hand(int& pages) {
  const auto note = [](void* into, sqlite3* /*handle*/, const char* /*schema*/, int length) {
    *static_cast<int*>(into) = length;
    return SQLITE_OK;
  };
  sqlite3_wal_hook(handle_.get(), note, &pages);
}

void Connection::checkpoint() noexcept {
  sqlite3_exec(handle_.get(), "PRAGMA wal_checkpoint(PASSIVE)", nullptr, nullptr, nullptr);
}

void Connection::checkpoint_on_close(bool wanted) {
  sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, wanted ? 0 : 1, nullptr);
}

void Connection::Close::operator()(sqlite3* handle) const { sqlite3_close(handle); }

void Connection::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

sqlite3_stmt* Connection::prepared(const char* sql) {
  auto& kept = statements_[sql];
  if (!kept) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v3(handle_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement,
                           nullptr) != SQLITE_OK) {
      throw_last_error(handle_.get());
    }
    kept.reset(statement);
  }
  return kept.get();
}

Transaction::Transaction(Connection& connection) : connection_(connection) {
  connection_.run("BEGIN IMMEDIATE");
}

}  // namespace tilebout::server::sqlite
