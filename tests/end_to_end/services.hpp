#pragma once

#include <csignal>
#include <cstdint>
#include <optional>
#include <string>

#include "tests/end_to_end/process.hpp"

// The real PostgreSQL and NATS, each on a loopback port that it keeps through a restart.
namespace tilebout::testing {

// A certificate that is its own authority. Returns its path; its key has ".key" added.
std::string certify(const Scratch& folder, const std::string& file, const std::string& names);

class Postgres {
 public:
  // No test cuts the power, and a slow disk must not hold up a match, so most do without.
  enum class Fsync : std::uint8_t { off, on };

  // With a password, it takes only connections that give it, over TLS.
  explicit Postgres(const std::string& password = "", Fsync fsync = Fsync::off);
  Postgres(const Postgres&) = delete;
  Postgres& operator=(const Postgres&) = delete;
  ~Postgres();

  void start();

  // As in a crash.
  void stop();

  [[nodiscard]] std::string url(const std::string& user = "tilebout",
                                const std::string& database = "postgres") const;
  [[nodiscard]] std::string certificate() const { return folder_ / "cert"; }

  // One of its programs.
  [[nodiscard]] static std::string program(const std::string& name);

 private:
  [[nodiscard]] Words as_its_user(const Words& command) const;

  Scratch folder_;
  int port_;
  Words flags_;
  std::optional<Process> process_;
};

class Nats {
 public:
  explicit Nats(Words flags = {});

  void start(const Words& more_flags = {});
  void stop() { process_.reset(); }

  // Unlike `stop`, which kills it, this lets it close its connections.
  void shut_down();

  [[nodiscard]] std::string address() const { return "127.0.0.1:" + std::to_string(port_); }
  [[nodiscard]] std::string url() const { return "nats://" + address(); }

 private:
  Words flags_;
  int port_;
  std::optional<Process> process_;
};

}  // namespace tilebout::testing
