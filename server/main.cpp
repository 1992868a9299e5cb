// The one place that picks the server's parts and joins them.

#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <csignal>
#include <fstream>
#include <future>
#include <iostream>

#include "engine/bots/weights_file.hpp"
#include "proto/text.hpp"
#include "server/core/lobby.hpp"
#include "server/core/startup_error.hpp"
#include "server/core/tokens.hpp"
#include "server/options.hpp"
#include "server/store/sqlite_admin.hpp"
#include "server/store/sqlite_store.hpp"
#include "server/store/threaded_storage.hpp"

// jemalloc reads its settings from here. With huge pages, a move among thousands of connections
// misses the TLB far less often.
extern "C" const char* const malloc_conf = "thp:always,metadata_thp:auto";

namespace tilebout::server {
namespace {

// Two, so that a long replay does not keep a hello waiting.
constexpr int archive_threads = 2;

// Together well under the five seconds in which a stop is promised.
constexpr std::chrono::milliseconds time_to_store{2'000};
constexpr std::chrono::milliseconds time_to_say_goodbye{1'000};

// Before any thread starts, so that only `sigwait` sees them. A full disk or a closed pipe must
// be an error and not a signal.
sigset_t take_over_signals() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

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

void wait_for_stop(const sigset_t& signals, net::Gateway& gateway) {
  for (int signal = 0; sigwait(&signals, &signal) == 0 && signal == SIGHUP;) {
    try {
      gateway.reload_certificate();
    } catch (const StartupError& error) {
      spdlog::error("the old certificate stays in use: {}", error.what());
    }
  }
}

// Stops the clocks, and waits until every event so far is stored and announced.
void halt_matches(const std::shared_ptr<LobbyMailbox>& lobby) {
  const auto done = std::make_shared<std::promise<void>>();
  // By way of the lobby, which may still have a result to announce.
  lobby->post(Halt{Ticket{nullptr, [weak = std::weak_ptr{lobby}, done](const void* /*nothing*/) {
                            if (const auto alive = weak.lock()) {
                              alive->post(to_lobby::Sequel{[done] { done->set_value(); }});
                            }
                          }}});
  if (done->get_future().wait_for(time_to_store) == std::future_status::timeout) {
    spdlog::warn("some events are not stored; they were never announced either");
  }
}

void serve(const Options& options) {
  const sigset_t signals = take_over_signals();
  start_logging(options.log);
  raise_descriptor_limit(options.gateway.max_connections);
  const auto house_network = load_house_network(options.house_weights);

  const sqlite::File file{options.database, sqlite::File::Use::serve};
  auto store = sqlite::open_store(
      file, options.sync_commits ? sqlite::Durability::power_cut : sqlite::Durability::crash);
  const std::string secret = store->secret();
  std::vector<StoredMatch> interrupted = ledger::recover_matches(*store);
  std::vector<std::unique_ptr<Archive>> archives(archive_threads);
  for (auto& archive : archives) archive = sqlite::open_archive(file);

  net::PrometheusMetrics metrics;
  AddressLimits limits{options.core.max_per_address, metrics};
  net::EventLoop loop{options.threads, options.bot_threads, house_network.get()};
  ThreadedStorage storage{std::move(store), std::move(archives),
                          [&](auto task) { loop.run_in_order(std::move(task)); }, metrics};
  const Context context{options.core, loop, storage, limits, metrics};

  auto logic = std::make_unique<Lobby>(context);
  Lobby& lobby = *logic;
  const std::shared_ptr<LobbyMailbox> mailbox = loop.host(std::move(logic));
  const Reception reception{context, secret};
  const Session::Venue venue{context, reception, *mailbox};
  net::Gateway gateway{loop, options.gateway, venue, metrics};
  lobby.resume(std::exchange(interrupted, {}), std::chrono::steady_clock::now());
  spdlog::info("version {} starts, with {} matches to resume", options.core.version,
               lobby.census().matches);

  loop.start();
  std::cout << "listening on " << gateway.url() << '\n';
  if (const auto url = gateway.metrics_url()) std::cout << "metrics on " << *url << "/metrics\n";
  std::cout.flush();

  wait_for_stop(signals, gateway);
  spdlog::info("stopping");
  gateway.stop_accepting();
  halt_matches(mailbox);
  gateway.close_connections(time_to_say_goodbye);
  loop.stop();
}

void administer(const Options& options) {
  sqlite::Admin admin{options.database};
  const std::string& subject = options.subject;
  if (options.command == Command::backup) {
    admin.back_up(subject);
    std::cout << "wrote " << subject << '\n';
  } else if (options.command == Command::new_token) {
    const std::string token = named_token(secure_random_bytes(token_random_bytes));
    admin.set_token_hash(subject, token_hash(token));
    std::cout << token << '\n';
  } else if (options.command == Command::delete_player) {
    admin.delete_player(subject);
    std::cout << "deleted " << subject << '\n';
  } else {
    admin.set_banned(subject, options.command == Command::ban);
    std::cout << (options.command == Command::ban ? "banned " : "unbanned ") << subject << '\n';
  }
}

}  // namespace
}  // namespace tilebout::server

int main(int argc, char** argv) {
  using namespace tilebout::server;
  try {
    const std::optional<Options> options = read_options(argc, argv);
    if (options) options->command == Command::serve ? serve(*options) : administer(*options);
    return 0;
  } catch (const StoreError& error) {
    std::cerr << "tilebout-server: the database failed: " << error.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "tilebout-server: " << tilebout::wire::printable(error.what(), 1'000) << '\n';
  }
  return 1;
}
