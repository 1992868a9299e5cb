#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "server/cluster/node.hpp"
#include "server/core/lobby/lobby.hpp"
#include "server/core/match/local_rooms.hpp"
#include "server/core/run/local_run_rooms.hpp"
#include "server/core/runtime/committer.hpp"
#include "server/core/session/session.hpp"
#include "tests/support/fake_bus.hpp"
#include "tests/support/memory_store.hpp"
#include "tests/support/timeline.hpp"

namespace tilebout::testing {

class Unheard final : public server::RoomMailbox {
 public:
  void post(server::RoomMessage&& /*message*/) override {}
};

struct FakeSettings {
  server::Settings core{.version = "test", .countdown = {}, .message_rate = 0};

  // The most that each takes. With all three at zero, nothing takes any time.
  Duration mailbox_lag{};
  Duration commit_lag{};
  Duration network_lag{};

  server::cluster::Release release;

  // Faults to plant, to show that the simulation finds them.
  bool confirms_before_commit = false;
  bool misses_disconnections = false;
  bool commits_without_a_lease = false;
};

// A server from its start to its end: the real core on a fake clock, store and network. Destroying
// it is a crash.
class FakeServer final : server::Runtime, server::StoreQueue {
 public:
  // The client's end of a connection. It must not outlive the timeline.
  class Wire {
   public:
    virtual ~Wire() = default;
    virtual void send_bytes(std::string bytes, wire::Form form) = 0;
    virtual void hang_up() = 0;

    std::function<void(const v1::ServerMessage&)> on_message;
    std::function<void()> on_closed;
    std::function<void(const v1::ServerMessage&)> on_sending;  // At the server's end.
  };

  // With a bus, which outlives it, it is a node of a cluster.
  FakeServer(Timeline& timeline, MemoryStore& store, FakeSettings settings, FakeBus* bus = nullptr);
  ~FakeServer() override;

  [[nodiscard]] std::shared_ptr<Wire> connect(const std::string& address = "192.0.2.1");

  [[nodiscard]] static WallTime wall_time_on(const Timeline& timeline);

  // As on SIGTERM. The result is true once all is stored and announced.
  [[nodiscard]] std::function<bool()> halt();

  // As on SIGSTOP and SIGCONT.
  void freeze() { timeline_.freeze(this); }
  void thaw() { timeline_.thaw(this); }

  // While this is set, its own commits fail.
  bool cut_from_store = false;

  // While this is set, no query is served, as if its threads were busy. Logins are.
  bool queries_wait = false;

  // While this is set, no computation ends.
  bool computations_wait = false;

  // Of a node.
  [[nodiscard]] NodeId id() const { return member_.value().self(); }
  [[nodiscard]] bool out() const { return out_; }
  [[nodiscard]] std::size_t remembered() const { return node_ ? node_->size() : 0; }

  // All zero where there is no lobby.
  [[nodiscard]] server::Census census() const;

  // Nothing where there is no lobby.
  [[nodiscard]] std::optional<v1::Status> status_of(server::PlayerId player) const;

  // How many are still in memory.
  [[nodiscard]] int rooms() const;
  [[nodiscard]] int sessions() const;

 private:
  class Connection;

  template <class Message>
  class Host;

  WallTime wall_time() override { return wall_time_on(timeline_); }
  std::string random_bytes(std::size_t count) override;
  std::shared_ptr<server::RoomMailbox> host(
      std::unique_ptr<server::Actor<server::RoomMessage>> room) override;
  std::shared_ptr<server::LobbyMailbox> host(
      std::unique_ptr<server::Actor<server::LobbyMessage>> lobby) override;
  std::shared_ptr<server::Mailbox<server::Task>> host(
      std::unique_ptr<server::Actor<server::Task>> actor) override;
  void think(server::HouseQuestion question) override;
  void compute(server::Task work) override;

  void submit(server::Append append) override;
  void submit(server::Write write) override;
  void submit(server::Read read) override;
  [[nodiscard]] bool failing() const override { return committer_->failing(); }

  void commit_soon(Duration at_least);
  void commit();
  void read_later(const server::Read& read, Duration at_least);

  Timeline& timeline_;
  MemoryStore& store_;
  FakeSettings settings_;
  bool crashed_ = false;
  server::Metrics metrics_;
  server::AddressLimits limits_;
  server::FinishedGames finished_games_;
  server::Context context_;
  server::Authenticator authenticator_;

  server::Batch batch_;
  std::optional<server::Committer> committer_{metrics_};
  bool commit_due_ = false;

  server::LocalRooms local_rooms_{context_};
  std::optional<server::LocalRunRooms> run_rooms_{context_};
  std::optional<MemoryStore::Member> member_;
  std::optional<FakeBus::Port> port_;
  std::optional<server::cluster::Node> node_;
  bool out_ = false;

  const server::Lobby* lobby_ = nullptr;
  std::shared_ptr<server::LobbyMailbox> lobby_mailbox_;
  std::optional<server::Session::Environment> environment_;
  std::vector<std::weak_ptr<server::RoomMailbox>> rooms_;
  std::vector<std::weak_ptr<server::Session>> sessions_;
  std::vector<std::shared_ptr<Connection>> connections_;
};

}  // namespace tilebout::testing
