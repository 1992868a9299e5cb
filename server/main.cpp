#include <openssl/crypto.h>
#include <spdlog/spdlog.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <iostream>

#include "proto/codec.hpp"
#include "proto/text.hpp"
#include "server/blocked_words.hpp"
#include "server/check_command.hpp"
#include "server/commands.hpp"
#include "server/core/base/names.hpp"
#include "server/core/base/startup_error.hpp"
#include "server/house_weights.hpp"
#include "server/server.hpp"
#include "server/signals.hpp"
#include "server/watchdog.hpp"

// jemalloc reads its settings from here. With huge pages, a move among thousands of connections
// misses the TLB far less often. Without a thread of its own, it gives memory back only while more
// is being asked for, and an idle server would keep what a burst of TLS handshakes took.
extern "C" const char* const malloc_conf =
    "thp:always,metadata_thp:auto,background_thread:true,max_background_threads:1,"
    "dirty_decay_ms:500";

namespace tilebout::server {
namespace {

constexpr std::chrono::milliseconds time_between_tries{500};

void raise_descriptor_limit(int connections) {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
  if (limit.rlim_max < static_cast<rlim_t>(connections)) {
    spdlog::warn("the system allows {} open files, fewer than --max-connections", limit.rlim_max);
  }
}

// A TLS handshake needs twice the memory of the connection that it leaves, and the kernel would
// fill the gaps again to make huge pages of them.
void avoid_huge_pages() { ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); }

void reload_certificate(net::Gateway& gateway) {
  try {
    gateway.reload_certificate();
  } catch (const StartupError& error) {
    spdlog::error("the old certificate stays in use: {}", error.what());
  }
}

// Null if there is no such file to read.
std::shared_ptr<NameFilter> load_name_filter(const std::string& path) {
  if (path.empty()) return nullptr;
  auto filter = std::make_shared<NameFilter>();
  filter->set_words(read_blocked_words(path));
  return filter;
}

void reload_name_filter(NameFilter& filter, const std::string& path) {
  try {
    const std::vector<std::string> words = read_blocked_words(path);
    filter.set_words(words);
    spdlog::info("{} blocked words are read", words.size());
  } catch (const StartupError& error) {
    spdlog::error("the old blocked words stay in use: {}", error.what());
  }
}

// A later life must have the ports that the first was given.
void keep_port(net::Endpoint& endpoint, const std::string& url) {
  endpoint.port = static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)));
}

// Null only if the process is told to stop meanwhile.
std::unique_ptr<Server> start_server(const Options& options, const bots::Network* house_network,
                                     Watchdog& watchdog) {
  std::unique_ptr<Server> server;
  try {
    watchdog.run(
        [&] { server = std::make_unique<Server>(options, house_network, Signals::nudge); });
  } catch (const std::runtime_error&) {
    if (!watchdog.stopping()) throw;
  }
  return server;
}

// Tries until it can. Null if the process is told to stop first.
std::unique_ptr<Server> restart_server(const Options& options, const bots::Network* house_network,
                                       Watchdog& watchdog) {
  for (std::string last_cause;;) {
    const auto next_try = std::chrono::steady_clock::now() + time_between_tries;
    while (!watchdog.stopping() && std::chrono::steady_clock::now() < next_try) watchdog.wait();
    if (watchdog.stopping()) return nullptr;
    try {
      return start_server(options, house_network, watchdog);
    } catch (const std::runtime_error& error) {
      if (std::exchange(last_cause, error.what()) != error.what()) spdlog::error("{}", last_cause);
    }
  }
}

// Says where it listens, and keeps the ports in `options`.
void announce(net::Gateway& gateway, Options& options) {
  keep_port(options.gateway.listen, gateway.url());
  std::cout << "listening on " << gateway.url() << '\n';
  if (const auto url = gateway.metrics_url()) {
    keep_port(*options.gateway.metrics_listen, *url);
    std::cout << "metrics on " << *url << "/metrics\n";
  }
  std::cout.flush();
}

void serve(Options options) {
  const Signals signals;
  if (!options.gateway.tls_cert.empty()) avoid_huge_pages();
  start_logging(options.log);
  raise_descriptor_limit(options.gateway.max_connections);
  const auto house_network = load_house_network(options.house_weights);
  const auto name_filter = load_name_filter(options.blocked_names);
  options.core.name_filter = name_filter;
  Options later = options;
  Watchdog watchdog{signals};
  std::unique_ptr<Server> server = start_server(options, house_network.get(), watchdog);
  if (!watchdog.stopping()) announce(server->gateway(), later);

  while (!watchdog.stopping()) {
    if (server->lost()) {
      spdlog::error("this node is out of the cluster, and will join anew");
      watchdog.run([&] { server.reset(); }, Watchdog::longest_leave);
      server = restart_server(later, house_network.get(), watchdog);
    } else if (watchdog.wait() == Signals::Heard::reload) {
      reload_certificate(server->gateway());
      if (name_filter) reload_name_filter(*name_filter, options.blocked_names);
    }
  }
  spdlog::info("stopping");
  watchdog.run([&] { server.reset(); });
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
    if (options && options->command == Command::check) return static_cast<int>(run_check(*options));
    if (options) options->command == Command::serve ? serve(*options) : run_command(*options);
    return 0;
  } catch (const StoreError& error) {
    std::cerr << "tilebout-server: the database failed: "
              << tilebout::wire::printable(error.what(), 1'000) << '\n';
  } catch (const std::exception& error) {
    std::cerr << "tilebout-server: " << tilebout::wire::printable(error.what(), 1'000) << '\n';
  }
  return 1;
}
