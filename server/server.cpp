#include "server/server.hpp"

#include <spdlog/spdlog.h>

#include <atomic>
#include <future>
#include <mutex>

#include "server/bus/nats_bus.hpp"
#include "server/cluster/node.hpp"
#include "server/core/base/startup_error.hpp"
#include "server/core/match/local_rooms.hpp"
#include "server/core/organisers/all.hpp"
#include "server/core/run/local_run_rooms.hpp"
#include "server/store/postgres_store.hpp"
#include "server/store/sqlite_store.hpp"
#include "server/store/threaded_store_queue.hpp"
#include "server/store/upkeep.hpp"

namespace tilebout::server {
namespace {

// One for logins, and two for queries, so that one long replay keeps no list waiting.
constexpr int reader_threads = 3;

// With ticks half as long a move would be answered in half the time, and cost a twentieth more.
//
// A node's commit and packets cost it several times as much as one server's commit, so more moves
// share them. Its ticks go by the clock on the wall, so that they fall together with the other
// nodes', and it waits for the moves that those have read before it commits.
Ticks ticks_for(const Options& options) {
  using namespace std::chrono_literals;
  if (options.nats.urls.empty()) return {.length = 2ms, .commit_lag = 100us};
  return {.length = 12ms,
          .commit_lag = 1'500us,
          .any_start = Ticks::Clock::now() - std::chrono::system_clock::now().time_since_epoch()};
}

// As many as cannot make over 20,000 moves a second, which take a third of a core.
std::size_t rooms_to_fill_a_thread(const Settings& settings) {
  constexpr std::chrono::microseconds between_moves{50};
  const MatchTime usual = traits_of(Mode::race).standard.move_interval;
  const MatchTime pace = std::min(settings.move_interval.value_or(usual), usual);
  return pace / between_moves / both_seats.size();
}

// An operator's command may have the database just now.
std::vector<StoredMatch> recover_patiently(Store& store) {
  constexpr int tries = 30;
  for (int tried = 1;; ++tried) {
    try {
      store.begin();
      std::vector<StoredMatch> matches = transactions::recover_matches(store);
      store.commit();
      return matches;
    } catch (const StoreError&) {
      store.roll_back();
      if (tried == tries) throw;
    }
  }
}

// Together well under the five seconds in which a stop is promised.
constexpr std::chrono::milliseconds time_to_store{2'000};
constexpr std::chrono::milliseconds time_to_say_goodbye{1'000};

}  // namespace

// Something that happens once, though any thread may say so any number of times.
class Server::Latch {
 public:
  void happen() {
    std::call_once(once_, [this] { promise_.set_value(); });
  }

  [[nodiscard]] bool within(std::chrono::milliseconds time) const {
    return future_.wait_for(time) == std::future_status::ready;
  }

 private:
  std::once_flag once_;
  std::promise<void> promise_;
  std::future<void> future_ = promise_.get_future();
};

// What lies outside the process.
struct Server::Services {
  struct Losses {
    std::function<void()> of_lease;
    std::function<void()> of_bus;
  };

  Services(const Options& options, const Losses& losses) {
    postgres::is_url(options.database) ? use_postgres(options, losses) : use_sqlite(options);
    secret = store->secret();
    if (!bus) interrupted = transactions::load_lobby(*store, recover_patiently(*store));
  }

  void use_sqlite(const Options& options) {
    using sqlite::Durability;
    file.emplace(options.database, sqlite::File::Use::serve);
    store = open_store(*file, options.sync_commits ? Durability::power_cut : Durability::crash);
    for (auto& reader : readers) reader = open_reader(*file);
    for_upkeep = UpkeepConnection::to(*file);
  }

  // NATS first, so that a node that cannot reach it never joins.
  void use_postgres(const Options& options, const Losses& losses) {
    using postgres::Deployment;
    const postgres::Database database{options.database, postgres::Database::Use::serve};
    if (!options.nats.urls.empty()) bus.emplace(options.nats, database.name(), losses.of_bus);
    joined.at = std::chrono::steady_clock::now();
    postgres::Member member =
        join(database, bus ? Deployment::cluster : Deployment::alone, losses.of_lease);
    store = std::move(member.store);
    registry = member.registry;
    joined.membership = registry->membership();
    for (auto& reader : readers) reader = open_reader(database);
    for_upkeep = UpkeepConnection::to(database);
  }

  std::optional<sqlite::File> file;
  std::optional<bus::NatsBus> bus;
  std::unique_ptr<Store> store;
  std::vector<std::unique_ptr<StoreReader>> readers{reader_threads};
  UpkeepConnection for_upkeep;
  NodeRegistry* registry = nullptr;
  cluster::Node::Joined joined;
  std::string secret;
  to_lobby::Resume interrupted;
};

class Server::Parts {
 public:
  Parts(const Options& options, const bots::Network* house_network, std::function<void()> on_lost)
      : on_lost_(std::move(on_lost)),
        services_(options, {[this] { drop_out(); }, [this] { lose(); }}),
        limits_(options.core.max_per_address, metrics_),
        ticks_(ticks_for(options)),
        loop_({options.threads, options.bot_threads, house_network,
               rooms_to_fill_a_thread(options.core), ticks_,
               [this](const auto& serve) { storage_.gather(serve); }}),
        storage_(std::move(services_.store), std::move(services_.readers), loop_, ticks_, metrics_),
        context_{options.core, loop_, storage_, limits_, metrics_, finished_games_},
        authenticator_(context_, services_.secret),
        environment_(services_.bus ? join_cluster() : open_lobby()) {
    try {
      gateway_.emplace(loop_, options.gateway, environment_, reviews_, metrics_);
    } catch (const StartupError&) {
      // The other nodes should not have to wait for this one's lease to run out.
      if (node_) {
        loop_.start();
        end();
      }
      throw;
    }
    loop_.start();
    start_upkeep(options);
  }

  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() { end(); }

  [[nodiscard]] net::Gateway& gateway() { return *gateway_; }
  [[nodiscard]] bool lost() const { return lost_; }

 private:
  void end() {
    if (gateway_) gateway_->stop_accepting();
    node_ ? node_->leave() : halt_lobby();
    if (!out_.within(time_to_store)) {
      spdlog::warn("some events are not stored; they were never announced either");
    }
    if (gateway_) gateway_->close_connections(time_to_say_goodbye);
    upkeep_.reset();
    loop_.stop();
    storage_.stop();
  }

  // A node of release 1 cannot read a packed log. One that is out of touch might not know of it.
  void start_upkeep(const Options& options) {
    Upkeep::Terms terms{options.prune_older_than};
    if (node_) {
      terms.is_this_nodes_job = [this] {
        return node_->has_lobby() && node_->in_touch() && node_->oldest_release() > first_release;
      };
    }
    upkeep_.emplace(std::move(services_.for_upkeep), std::move(terms));
  }

  void lose() {
    lost_ = true;
    on_lost_();
  }

  void drop_out() {
    out_.happen();
    lose();
  }

  Session::Environment open_lobby() {
    spdlog::info("version {} starts, with {} matches to resume", context_.settings.version,
                 services_.interrupted.matches.size());
    lobby_ = loop_.host(make_lobby(context_, rooms_));
    lobby_->post(std::move(services_.interrupted));
    return {context_, authenticator_, *lobby_, run_rooms_};
  }

  Session::Environment join_cluster() {
    const NodeId self = services_.registry->self();
    spdlog::info("version {} starts, as node {} in a cluster of {}", context_.settings.version,
                 self, services_.joined.membership.beats.size());
    node_.emplace(context_, *services_.registry, *services_.bus, services_.joined,
                  [this] { drop_out(); });
    listening_ = services_.bus->listen(
        self, [this](std::string packet) { node_->receive(std::move(packet)); });
    return {context_,
            authenticator_,
            *node_,
            run_rooms_,
            [this] { return node_->in_touch(); },
            [this] { return node_->oldest_release(); }};
  }

  // The answer goes by way of the lobby, which may still have a result to announce.
  void halt_lobby() {
    const auto answer = [this, weak = std::weak_ptr{lobby_}](const void* /*nothing*/) {
      if (const auto lobby = weak.lock()) lobby->post(Task{[this] { out_.happen(); }});
    };
    lobby_->post(Halt{Ticket{nullptr, answer}});
  }

  Latch out_;  // It has no more to do with its matches.
  std::atomic<bool> lost_ = false;
  const std::function<void()> on_lost_;
  Services services_;
  net::PrometheusMetrics metrics_;
  AddressLimits limits_;
  FinishedGames finished_games_;
  const Ticks ticks_;
  net::EventLoop loop_;
  ThreadedStoreQueue storage_;
  const Context context_;
  const Authenticator authenticator_;
  LocalRunRooms run_rooms_{context_};
  reviews::Reviews reviews_{context_};

  // Alone, and in a cluster.
  LocalRooms rooms_{context_};
  std::shared_ptr<LobbyMailbox> lobby_;
  std::optional<cluster::Node> node_;
  std::shared_ptr<void> listening_;

  const Session::Environment environment_;
  std::optional<net::Gateway> gateway_;
  std::optional<Upkeep> upkeep_;
};

Server::Server(const Options& options, const bots::Network* house_network,
               std::function<void()> on_lost)
    : parts_(std::make_unique<Parts>(options, house_network, std::move(on_lost))) {}

Server::~Server() = default;

net::Gateway& Server::gateway() { return parts_->gateway(); }

bool Server::lost() const { return parts_->lost(); }

}  // namespace tilebout::server
