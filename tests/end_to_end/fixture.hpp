#pragma once

#include <csignal>
#include <list>

#include "tests/end_to_end/process.hpp"
#include "tests/end_to_end/socket.hpp"

namespace tilebout::testing {

// Zero if the server on that port has no such series.
[[nodiscard]] double metric_at(int port, const std::string& name);

// A scripted player answers pings only while it is read, and must not be dropped meanwhile.
[[nodiscard]] inline Words with_rare_pings() { return {"--ping-interval-ms", "600000"}; }

// The real server, with four I/O threads, and what it takes to talk to it.
class EndToEnd : public ::testing::Test {
 protected:
  struct Table {
    RemotePlayer& first;
    RemotePlayer& second;
  };

  // Later flags beat earlier ones. A restart keeps the port and the database.
  void start(const Words& flags = {});
  void restart() { start(flags_); }
  void kill();
  void TearDown() override;

  [[nodiscard]] std::string database() const {
    return database_url.value_or(scratch / "tilebout.db");
  }
  [[nodiscard]] std::string address() const { return "127.0.0.1:" + std::to_string(port); }
  [[nodiscard]] Words operator_command(const Words& words) const;

  // `tilebout` with a config folder of its own, and this server as its usual one.
  [[nodiscard]] Words tilebout(const Words& words) const;

  // What it says when it fails, as it must.
  [[nodiscard]] std::string error_of(const Words& words, const std::string& input = "") const;

  RemotePlayer& stranger(const RemotePlayer::Way& way = {});
  RemotePlayer& greeted(const std::string& hello = "{}", const RemotePlayer::Way& way = {});
  RemotePlayer& named(const std::string& name) { return greeted("{name: '" + name + "'}"); }
  RemotePlayer& returned(const RemotePlayer& player);
  void hang_up(const RemotePlayer& player);

  static Table started(RemotePlayer& a, RemotePlayer& b, const std::string& rules = "{mode: 1}");
  Table started(const std::string& rules = "{mode: 1}");

  // To the end, and then requires that the replay and all that the two saw verify.
  void play_out(Table table) const;
  void expect_true_to_replay(const RemotePlayer& player, const v1::Result& result) const;

  [[nodiscard]] double metric(const std::string& name) const {
    return metric_at(metrics_port, name);
  }
  void await_metric(const std::string& name, double value) const;

  Scratch scratch;
  std::optional<std::string> database_url;  // In place of a file.
  std::optional<Process> server;
  int port = reserve_port();
  int metrics_port = 0;

 private:
  Words flags_;
  std::list<RemotePlayer> players_;
};

}  // namespace tilebout::testing
