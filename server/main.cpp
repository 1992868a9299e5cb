#include <openssl/crypto.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <fstream>
#include <future>
#include <iostream>

#include "engine/bots/weights_file.hpp"
#include "proto/codec.hpp"
#include "proto/text.hpp"
#include "server/commands.hpp"
#include "server/core/startup_error.hpp"
#include "server/life.hpp"
#include "server/signals.hpp"

// jemalloc reads its settings from here. With huge pages, a move among thousands of connections
// misses the TLB far less often.
extern "C" const char* const malloc_conf = "thp:always,metadata_thp:auto";

namespace tilebout::server {
namespace {

// A stop is promised in five seconds, even with a database that never answers.
constexpr std::chrono::milliseconds longest_stop{4'500};

constexpr std::chrono::milliseconds time_between_tries{500};
constexpr std::chrono::milliseconds time_between_looks{100};

void raise_descriptor_limit(int connections) {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
  if (limit.rlim_max < static_cast<rlim_t>(connections)) {
    spdlog::warn("the system allows {} open files, fewer than --max-connections", limit.rlim_max);
  }
}

std::unique_ptr<bots::Network> load_house_network(const std::string& path) {
  if (path.empty()) return nullptr;
  const std::string lead = "cannot use --house-weights " + path + ": ";
  std::ifstream file{path, std::ios::binary};
  if (!file) throw StartupError{lead + std::generic_category().message(errno)};
  auto trained = bots::read_network(file);
  if (!trained) throw StartupError{lead + trained.error().cause};
  return std::make_unique<bots::Network>(std::move(trained->network));
}

void reload_certificate(net::Gateway& gateway) {
  try {
    gateway.reload_certificate();
  } catch (const StartupError& error) {
    spdlog::error("the old certificate stays in use: {}", error.what());
  }
}

// A later life must have the ports that the first was given.
void keep_port(net::Endpoint& endpoint, const std::string& url) {
  endpoint.port = static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)));
}

// False if the process is told to stop meanwhile. Then it ends in time even if `work` does not, as
// with a silent database.
bool done_before_a_stop(const Signals& signals, std::function<void()> work) {
  auto done = std::async(std::launch::async, std::move(work));
  while (done.wait_for(time_between_looks) == std::future_status::timeout) {
    if (signals.wait({}) != Signals::Heard::stop) continue;
    Signals::exit_within(longest_stop);
    return false;
  }
  done.get();
  return true;
}

// Null if the process is told to stop meanwhile.
std::unique_ptr<Life> begin_life(const Options& options, const bots::Network* house_network,
                                 const Signals& signals) {
  std::unique_ptr<Life> life;
  const auto begin = [&] { life = std::make_unique<Life>(options, house_network, Signals::nudge); };
  return done_before_a_stop(signals, begin) ? std::move(life) : nullptr;
}

// Tries until it can, or is told to stop.
std::unique_ptr<Life> next_life(const Options& options, const bots::Network* house_network,
                                const Signals& signals) {
  for (std::string last_cause; signals.wait(time_between_tries) != Signals::Heard::stop;) {
    try {
      return begin_life(options, house_network, signals);
    } catch (const std::runtime_error& error) {
      if (std::exchange(last_cause, error.what()) != error.what()) spdlog::error("{}", last_cause);
    }
  }
  return nullptr;
}

void serve(const Options& options) {
  const Signals signals;
  start_logging(options.log);
  raise_descriptor_limit(options.gateway.max_connections);
  const auto house_network = load_house_network(options.house_weights);
  Options later = options;
  std::unique_ptr<Life> life = begin_life(options, house_network.get(), signals);
  if (!life) return;

  keep_port(later.gateway.listen, life->gateway().url());
  std::cout << "listening on " << life->gateway().url() << '\n';
  if (const auto url = life->gateway().metrics_url()) {
    keep_port(*later.gateway.metrics_listen, *url);
    std::cout << "metrics on " << *url << "/metrics\n";
  }
  std::cout.flush();

  while (life) {
    if (life->lost()) {
      spdlog::error("this node is out of the cluster, and will join anew");
      if (!done_before_a_stop(signals, [&] { life.reset(); })) return;
      life = next_life(later, house_network.get(), signals);
      continue;
    }
    const Signals::Heard heard = signals.wait();
    if (heard == Signals::Heard::stop) break;
    if (heard == Signals::Heard::reload) reload_certificate(life->gateway());
  }
  spdlog::info("stopping");
  Signals::exit_within(longest_stop);
  life.reset();
}

}  // namespace
}  // namespace tilebout::server

int main(int argc, char** argv) {
  using namespace tilebout::server;
  // At exit libnats frees a list of OpenSSL's, which OpenSSL would free again (nats.c, issue 904).
  OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
  tilebout::wire::warm_up();
  try {
    const std::optional<Options> options = read_options(argc, argv);
    if (options) options->command == Command::serve ? serve(*options) : run_command(*options);
    return 0;
  } catch (const StoreError& error) {
    std::cerr << "tilebout-server: the database failed: " << error.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "tilebout-server: " << tilebout::wire::printable(error.what(), 1'000) << '\n';
  }
  return 1;
}
