#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>

#include "server/store/sql.hpp"

struct pg_conn;

// A thin cover over libpq.
namespace tilebout::server::postgres {

// An error that the database raised, with its SQLSTATE.
class Refused : public StoreError {
 public:
  Refused(const std::string& cause, std::string code)
      : StoreError(cause), code_(std::make_shared<const std::string>(std::move(code))) {}

  [[nodiscard]] const std::string& code() const { return *code_; }

 private:
  std::shared_ptr<const std::string> code_;  // An exception's copy must not throw.
};

// Statements that give nothing are sent together with the next one that does, so a commit of moves
// takes one round trip. Any failure ends the connection, and the next statement makes a new one.
class Connection final : public sql::Connection {
 public:
  // A database that is silent for as long as `patience` counts as failed. Throws StartupError for a
  // URL that cannot be one. No error repeats the URL, which may hold a password.
  Connection(std::string url, std::chrono::seconds patience);

  // Runs whenever a connection has been made, before all else.
  void on_connecting(std::function<void()> prepare) { prepare_ = std::move(prepare); }

  std::unique_ptr<sql::Rows> fetch(const char* sql, std::span<const sql::Value> values) override;
  void execute(const char* sql, std::span<const sql::Value> values) override;
  void begin_alone() override;
  void go_on_alone() override { run("LOCK TABLE players IN EXCLUSIVE MODE"); }
  void begin_beside_play() override;
  void commit() override;
  void roll_back() noexcept override;

  // Any number of statements, with no limit on their time.
  void run_script(const std::string& sql);

 private:
  struct Finish {
    void operator()(pg_conn* handle) const;
  };

  void connect_if_needed();
  void send(const char* sql, std::span<const sql::Value> values);
  std::unique_ptr<sql::Rows> await_answers();
  void await_socket(bool writing);
  [[noreturn]] void fail(const std::string& cause, const std::string& code = {});
  void require(bool succeeded);

  const std::string url_;
  const std::chrono::seconds patience_;
  std::function<void()> prepare_;
  std::unique_ptr<pg_conn, Finish> handle_;
  std::unordered_map<const char*, std::string> statements_;  // The names of the prepared ones.
  int unanswered_ = 0;
};

}  // namespace tilebout::server::postgres
