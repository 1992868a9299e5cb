#include "server/store/sqlite.hpp"

#include <sqlite3.h>

#include <thread>

namespace tilebout::server::sqlite {
namespace {

[[noreturn]] void throw_last_error(sqlite3* handle) { throw StoreError{sqlite3_errmsg(handle)}; }

// SQLite takes a null pointer for NULL, and an empty view may have one.
const char* start_of(std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); }

// One run of a statement.
class Cursor final : public sql::Rows {
 public:
  Cursor(sqlite3_stmt* statement, std::span<const sql::Value> values) : statement_(statement) {
    int index = 0;
    for (const sql::Value& value : values) {
      require(std::visit([&](auto what) { return bind(++index, what); }, value));
    }
  }

  bool next() override {
    const int status = sqlite3_step(statement_.get());
    if (status == SQLITE_ROW) return true;
    if (status != SQLITE_DONE) require(status);
    return false;
  }

  [[nodiscard]] bool is_null(int column) const override {
    return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
  }

  [[nodiscard]] std::int64_t integer(int column) const override {
    return sqlite3_column_int64(statement_.get(), column);
  }

  [[nodiscard]] double real(int column) const override {
    return sqlite3_column_double(statement_.get(), column);
  }

  [[nodiscard]] std::string_view bytes(int column) const override {
    const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
  }

 private:
  struct Reset {
    void operator()(sqlite3_stmt* statement) const {
      sqlite3_reset(statement);
      sqlite3_clear_bindings(statement);
    }
  };

  int bind(int index, double value) { return sqlite3_bind_double(statement_.get(), index, value); }

  int bind(int index, std::int64_t value) {
    return sqlite3_bind_int64(statement_.get(), index, value);
  }

  int bind(int index, std::string_view text) {
    return sqlite3_bind_text64(statement_.get(), index, start_of(text), text.size(),
                               SQLITE_TRANSIENT, SQLITE_UTF8);
  }

  int bind(int index, sql::Blob blob) {
    return sqlite3_bind_blob64(statement_.get(), index, start_of(blob.bytes), blob.bytes.size(),
                               SQLITE_TRANSIENT);
  }

  void require(int status) const {
    if (status != SQLITE_OK) throw_last_error(sqlite3_db_handle(statement_.get()));
  }

  std::unique_ptr<sqlite3_stmt, Reset> statement_;
};

}  // namespace

Connection::Connection(const std::string& path, std::chrono::milliseconds patience)
    : patience_(patience) {
  // With a folder in front, ":memory:" and "file:..." are names of files like any other.
  open(path.starts_with('/') ? path : "./" + path, SQLITE_OPEN_READWRITE);
}

Connection::Connection(const ReadOnly& file, std::chrono::milliseconds patience)
    : patience_(patience) {
  open(file.uri, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
}

void Connection::open(const std::string& name, int flags) {
  sqlite3* handle = nullptr;
  const int status = sqlite3_open_v2(name.c_str(), &handle, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(handle);
  if (status != SQLITE_OK) throw_last_error(handle);
  const auto wait = [](void* self, int tries_so_far) {
    return static_cast<Connection*>(self)->wait_for_lock(tries_so_far) ? 1 : 0;
  };
  sqlite3_busy_handler(handle, wait, this);
}

// SQLite's own handler sleeps for 1, 2 and then 5 ms, which is several times as long as a step of
// packing or pruning has the lock.
bool Connection::wait_for_lock(int tries_so_far) {
  using namespace std::chrono_literals;
  constexpr int quick_tries = 50;
  const auto now = std::chrono::steady_clock::now();
  if (tries_so_far == 0) waiting_since_ = now;
  if (now - waiting_since_ >= patience_) return false;
  std::this_thread::sleep_for(tries_so_far < quick_tries ? 100us : 2'000us);
  return true;
}

std::unique_ptr<sql::Rows> Connection::fetch(const char* sql, std::span<const sql::Value> values) {
  return std::make_unique<Cursor>(prepared(sql), values);
}

void Connection::execute(const char* sql, std::span<const sql::Value> values) {
  for (Cursor rows{prepared(sql), values}; rows.next();) {
  }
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

}  // namespace tilebout::server::sqlite
