#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>

#include "server/core/storage/store.hpp"

// What SQLite and PostgreSQL have in common, so that each statement is written once. Statements are
// in SQLite's spelling, and keep to what both understand but for `?` and `INDEXED BY`, which the
// other's connection translates. Every failure is a StoreError with the database's own cause.
namespace tilebout::server::sql {

struct Blob {
  std::string_view bytes;
};

// Never read as SQL. A view need not outlive the call that it is given to.
using Value = std::variant<std::int64_t, double, std::string_view, Blob>;

template <class Given>
[[nodiscard]] Value value_of(const Given& given) {
  if constexpr (std::is_integral_v<Given> || std::is_enum_v<Given>) {
    return static_cast<std::int64_t>(given);
  } else if constexpr (std::is_same_v<Given, WallTime>) {
    return given.time_since_epoch().count();
  } else {
    return given;
  }
}

// What a query gives. A view lasts until the next row, and NULL reads as zero or empty.
class Rows {
 public:
  virtual ~Rows() = default;

  // Moves to the next row, and is false when there is none.
  virtual bool next() = 0;

  [[nodiscard]] virtual bool is_null(int column) const = 0;
  [[nodiscard]] virtual std::int64_t integer(int column) const = 0;
  [[nodiscard]] virtual double real(int column) const = 0;
  [[nodiscard]] virtual std::string_view bytes(int column) const = 0;
};

// For one thread at a time. A statement must be a literal: it is prepared once, and kept under its
// address.
class Connection {
 public:
  virtual ~Connection() = default;

  template <class... Values>
  [[nodiscard]] std::unique_ptr<Rows> query(const char* sql, const Values&... values) {
    return fetch(sql, std::array<Value, sizeof...(Values)>{value_of(values)...});
  }

  // It may be put off, and so may fail, as late as the next query or commit.
  template <class... Values>
  void run(const char* sql, const Values&... values) {
    execute(sql, std::array<Value, sizeof...(Values)>{value_of(values)...});
  }

  // The first column of the first row, if there is a row.
  template <class... Values>
  std::optional<std::int64_t> integer(const char* sql, const Values&... values) {
    const auto rows = query(sql, values...);
    if (!rows->next()) return std::nullopt;
    return rows->integer(0);
  }

  virtual std::unique_ptr<Rows> fetch(const char* sql, std::span<const Value> values) = 0;
  virtual void execute(const char* sql, std::span<const Value> values) = 0;

  // Begins a transaction beside which no other changes a player, or a row that refers to one.
  virtual void begin_alone() = 0;

  // Makes the transaction at hand such a one.
  virtual void go_on_alone() = 0;

  // Begins one that waits for those, and holds up the servers' commits as little as it can.
  virtual void begin_beside_play() = 0;

  virtual void commit() = 0;

  // Does nothing outside a transaction.
  virtual void roll_back() noexcept = 0;
};

// Rolls back unless it is committed.
class Transaction {
 public:
  struct BesidePlay {};

  explicit Transaction(Connection& connection) : connection_(connection) {
    connection.begin_alone();
  }
  Transaction(Connection& connection, BesidePlay) : connection_(connection) {
    connection.begin_beside_play();
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() { connection_.roll_back(); }

  void commit() { connection_.commit(); }

 private:
  Connection& connection_;
};

}  // namespace tilebout::server::sql
