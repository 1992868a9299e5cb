#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>

#include "server/core/store.hpp"

struct sqlite3;
struct sqlite3_stmt;

// A thin cover over SQLite's C interface. Every failure is a StoreError with SQLite's own cause.
namespace tilebout::server::sqlite {

struct Blob {
  std::string_view bytes;
};

// One run of a statement. What it gives by view lasts until the next row.
class Rows {
 public:
  explicit Rows(sqlite3_stmt* statement) : statement_(statement) {}

  // Moves to the next row, and is false when there is none.
  bool next();

  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] double real(int column) const;
  [[nodiscard]] std::string_view bytes(int column) const;

  // Values are copied, and are never read as SQL.
  void bind(int index, std::int64_t value);
  void bind(int index, double value);
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);
  void bind(int index, WallTime time) { bind(index, time.time_since_epoch().count()); }

  template <class Whole>
  requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void bind(int index, Whole value) { bind(index, static_cast<std::int64_t>(value)); }

 private:
  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };

  void require(int status) const;

  std::unique_ptr<sqlite3_stmt, Reset> statement_;
};

// For one thread at a time.
class Connection {
 public:
  // The file must exist. A locked database is waited for as long as `patience`.
  Connection(const std::string& path, std::chrono::milliseconds patience);

  // `sql` must be a literal: its prepared form is kept under its address.
  template <class... Values>
  [[nodiscard]] Rows query(const char* sql, const Values&... values) {
    Rows rows{prepared(sql)};
    [[maybe_unused]] int index = 0;
    (rows.bind(++index, values), ...);
    return rows;
  }

  template <class... Values>
  void run(const char* sql, const Values&... values) {
    Rows rows = query(sql, values...);
    while (rows.next()) {
    }
  }

  // The first column of the first row, if there is a row.
  template <class... Values>
  std::optional<std::int64_t> integer(const char* sql, const Values&... values) {
    Rows rows = query(sql, values...);
    if (!rows.next()) return std::nullopt;
    return rows.integer(0);
  }

  void run_script(const std::string& sql);
  void roll_back() noexcept;

  // From here on no commit folds the write-ahead log into the file. Each puts the log's length
  // into `pages`, which outlives this.
  void checkpoint_by_hand(int& pages);

  // Folds in as much of the log as it can without waiting. What fails is done the next time.
  void checkpoint() noexcept;

  // Whether closing folds the write-ahead log into the file, which changes the file.
  void checkpoint_on_close(bool wanted);

 private:
  struct Close {
    void operator()(sqlite3* handle) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepared(const char* sql);

  std::unique_ptr<sqlite3, Close> handle_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

// Rolls back unless it is committed.
class Transaction {
 public:
  explicit Transaction(Connection& connection);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() { connection_.roll_back(); }

  void commit() { connection_.run("COMMIT"); }

 private:
  Connection& connection_;
};

}  // namespace tilebout::server::sqlite
