#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <unordered_map>

#include "server/store/sql.hpp"

struct sqlite3;
struct sqlite3_stmt;

// A thin cover over SQLite's C interface.
namespace tilebout::server::sqlite {

class Connection final : public sql::Connection {
 public:
  // The file must exist. A locked database is waited for as long as `patience`.
  Connection(const std::string& path, std::chrono::milliseconds patience);

  // A "file:" URI, whose parameters say how the file is to be read.
  struct ReadOnly {
    std::string uri;
  };
  Connection(const ReadOnly& file, std::chrono::milliseconds patience);

  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() override = default;

  std::unique_ptr<sql::Rows> fetch(const char* sql, std::span<const sql::Value> values) override;
  void execute(const char* sql, std::span<const sql::Value> values) override;
  void begin_alone() override { run("BEGIN IMMEDIATE"); }
  void go_on_alone() override {}  // The file has one writer at a time.
  void begin_beside_play() override { begin_alone(); }
  void commit() override { run("COMMIT"); }
  void roll_back() noexcept override;

  void run_script(const std::string& sql);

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

  void open(const std::string& name, int flags);
  bool wait_for_lock(int tries_so_far);
  sqlite3_stmt* prepared(const char* sql);

  std::chrono::milliseconds patience_;
  std::chrono::steady_clock::time_point waiting_since_;
  std::unique_ptr<sqlite3, Close> handle_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace tilebout::server::sqlite
