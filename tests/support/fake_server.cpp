#include "tests/support/fake_server.hpp"

#include <algorithm>

#include "server/core/organisers/all.hpp"

namespace tilebout::testing {

using namespace std::chrono_literals;

template <class Message>
class FakeServer::Host final : public server::Mailbox<Message>,
                               public std::enable_shared_from_this<Host<Message>> {
 public:
  static std::shared_ptr<Host> start(FakeServer& owner,
                                     std::unique_ptr<server::Actor<Message>> actor) {
    auto host = std::make_shared<Host>(owner, std::move(actor));
    host->actor_->live_at(host);
    host->pipe_.pass([host] { host->wake(); });
    return host;
  }

  Host(FakeServer& owner, std::unique_ptr<server::Actor<Message>> actor)
      : owner_(owner),
        pipe_(owner.timeline_, owner.settings_.mailbox_lag, &owner),
        actor_(std::move(actor)) {}

  void post(Message&& message) override {
    if (owner_.crashed_) return;
    pipe_.pass([host = this->shared_from_this(), mail = std::move(message)]() mutable {
      host->actor_->receive(std::move(mail), host->owner_.timeline_.now());
      host->arm();
    });
  }

 private:
  void wake() {
    armed_for_.reset();
    actor_->wake(owner_.timeline_.now());
    arm();
  }

  void arm() {
    const auto wanted = actor_->next_wake();
    if (server::sooner(armed_for_, wanted) == armed_for_) return;
    armed_for_ = wanted;
    const auto ring = [weak = this->weak_from_this(), wanted] {
      if (const auto host = weak.lock(); host && host->armed_for_ == wanted) host->wake();
    };
    const Duration late = owner_.timeline_.up_to(owner_.settings_.mailbox_lag);
    owner_.timeline_.at(*wanted + late, ring, &owner_);
  }

  FakeServer& owner_;
  Pipe pipe_;
  std::optional<Instant> armed_for_;
  std::unique_ptr<server::Actor<Message>> actor_;
};

// What the server has sent still arrives after it crashes.
class FakeServer::Connection final : public Wire,
                                     public server::Link,
                                     public std::enable_shared_from_this<Connection> {
 public:
  explicit Connection(FakeServer& owner)
      : timeline_(owner.timeline_),
        says_goodbye_(!owner.settings_.misses_disconnections),
        up_(timeline_, owner.settings_.network_lag, nullptr),
        down_(timeline_, owner.settings_.network_lag, nullptr) {}

  void open(std::shared_ptr<server::Session> session) { session_ = std::move(session); }

  void crash() {
    session_.reset();
    end();
  }

  void send_bytes(std::string bytes, wire::Form form) override {
    up_.pass([self = shared_from_this(), input = std::pair{std::move(bytes), form}] {
      self->unread_.push_back(input);
      self->read();
    });
  }

  void hang_up() override {
    on_message = nullptr;
    on_closed = nullptr;
    up_.pass([self = shared_from_this()] { self->end(); });
  }

  void send(const server::Announcement& announcement, server::Priority /*priority*/) override {
    if (closed_) return;
    v1::ServerFrame frame;
    const wire::Form form = wire::Form::binary;
    TILEBOUT_CHECK(wire::decode_server_frame(announcement.encoded(form), form, frame));
    if (on_sending) on_sending(frame.messages(0));
    down_.pass([self = shared_from_this(), frame = std::move(frame)] {
      if (const auto handler = self->on_message) handler(frame.messages(0));
    });
  }

  void close(const server::Announcement& farewell) override {
    send(farewell, server::Priority::at_once);
    closed_ = true;
    timeline_.at({}, [self = shared_from_this()] { self->end(); });
  }

  void resume() override {
    timeline_.at({}, [self = shared_from_this()] { self->read(); });
  }

 private:
  void read() {
    for (; !closed_ && !unread_.empty() && session_->wants_input(); unread_.pop_front()) {
      session_->receive(unread_.front().first, unread_.front().second, timeline_.now());
    }
  }

  void end() {
    closed_ = true;
    if (const auto session = std::exchange(session_, nullptr); session && says_goodbye_) {
      session->disconnected();
    }
    down_.pass([self = shared_from_this()] {
      if (const auto handler = std::exchange(self->on_closed, nullptr)) handler();
    });
  }

  Timeline& timeline_;
  bool says_goodbye_;
  Pipe up_;
  Pipe down_;
  std::shared_ptr<server::Session> session_;
  std::deque<std::pair<std::string, wire::Form>> unread_;
  bool closed_ = false;
};

FakeServer::FakeServer(Timeline& timeline, MemoryStore& store, FakeSettings settings, FakeBus* bus)
    : timeline_(timeline),
      store_(store),
      settings_(std::move(settings)),
      limits_(settings_.core.max_per_address, metrics_),
      context_{settings_.core, *this, *this, limits_, metrics_, finished_games_},
      authenticator_(context_, store.secret()) {
  if (bus != nullptr) {
    member_.emplace(store);
    port_.emplace(*bus, id(), [this](std::string packet) { node_->receive(std::move(packet)); });
    node_.emplace(
        context_, *member_, *port_,
        server::cluster::Node::Joined{store.membership, timeline.now(), settings_.release},
        [this] { out_ = true; });
    environment_.emplace(server::Session::Environment{context_, authenticator_, *node_, *run_rooms_,
                                                      [this] { return node_->in_touch(); },
                                                      [this] { return node_->oldest_release(); }});
    return;
  }
  lobby_mailbox_ = FakeServer::host(server::make_lobby(context_, local_rooms_));
  // The real server does not start while its database is down, which comes to the same.
  store.begin();
  lobby_mailbox_->post(
      server::transactions::load_lobby(store, server::transactions::recover_matches(store)));
  environment_.emplace(
      server::Session::Environment{context_, authenticator_, *lobby_mailbox_, *run_rooms_});
}

// NOLINTNEXTLINE(bugprone-exception-escape): only if memory has run out.
FakeServer::~FakeServer() {
  for (const auto& connection : connections_) connection->crash();
  crashed_ = true;
  batch_ = {};
  committer_.reset();
  lobby_mailbox_.reset();
  node_.reset();
  run_rooms_.reset();
  timeline_.cancel(this);
}

std::shared_ptr<FakeServer::Wire> FakeServer::connect(const std::string& address) {
  auto connection = connections_.emplace_back(std::make_shared<Connection>(*this));
  const auto session =
      std::make_shared<server::Session>(*environment_, connection, server::Origin{address});
  sessions_.push_back(session);
  connection->open(session);
  return connection;
}

std::function<bool()> FakeServer::halt() {
  if (node_) {
    node_->leave();
    return [this] { return out_; };
  }
  const server::Ticket ticket = std::make_shared<int>();
  lobby_mailbox_->post(server::Halt{ticket});
  return [weak = std::weak_ptr{ticket}] { return weak.expired(); };
}

server::Census FakeServer::census() const {
  return lobby_ != nullptr ? lobby_->census() : server::Census{};
}

std::optional<v1::Status> FakeServer::status_of(server::PlayerId player) const {
  return lobby_ != nullptr ? std::optional{lobby_->status_of(player)} : std::nullopt;
}

int FakeServer::rooms() const {
  return static_cast<int>(std::ranges::count_if(rooms_, [](auto& one) { return !one.expired(); }));
}

int FakeServer::sessions() const {
  return static_cast<int>(
      std::ranges::count_if(sessions_, [](auto& one) { return !one.expired(); }));
}

WallTime FakeServer::wall_time_on(const Timeline& timeline) {
  constexpr std::chrono::sys_days some_day = std::chrono::year{2030} / 1 / 1;
  return some_day + std::chrono::floor<WallTime::duration>(timeline.now().time_since_epoch());
}

std::string FakeServer::random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  for (char& byte : bytes) byte = static_cast<char>(timeline_.below(256));
  return bytes;
}

std::shared_ptr<server::RoomMailbox> FakeServer::host(
    std::unique_ptr<server::Actor<server::RoomMessage>> room) {
  auto mailbox = Host<server::RoomMessage>::start(*this, std::move(room));
  rooms_.push_back(mailbox);
  return mailbox;
}

std::shared_ptr<server::LobbyMailbox> FakeServer::host(
    std::unique_ptr<server::Actor<server::LobbyMessage>> lobby) {
  lobby_ = dynamic_cast<const server::Lobby*>(lobby.get());
  return Host<server::LobbyMessage>::start(*this, std::move(lobby));
}

std::shared_ptr<server::Mailbox<server::Task>> FakeServer::host(
    std::unique_ptr<server::Actor<server::Task>> actor) {
  return Host<server::Task>::start(*this, std::move(actor));
}

// Every level plays at random here: the strategies have tests of their own.
void FakeServer::think(server::HouseQuestion question) {
  const auto move =
      bots::choose(bots::Strategy::random, question.position, question.seat, timeline_.below(12));
  timeline_.at(
      timeline_.now() + 1ms + timeline_.up_to(settings_.commit_lag),
      [move, done = std::move(question.answer)] { done(move); }, this);
}

void FakeServer::compute(server::Task work) {
  const auto run = [this, work = std::move(work)] { computations_wait ? compute(work) : work(); };
  const Duration at_least = computations_wait ? 10ms : 0ms;
  timeline_.at(timeline_.now() + at_least + timeline_.up_to(2 * settings_.commit_lag), run, this);
}

void FakeServer::submit(server::Append append) {
  if (settings_.confirms_before_commit) {
    std::exchange(append.room, std::make_shared<Unheard>())
        ->post(server::to_room::Stored{append.offset + append.log.size()});
  }
  batch_.add(std::move(append));
  commit_soon({});
}

void FakeServer::submit(server::Write write) {
  batch_.add(std::move(write));
  commit_soon({});
}

void FakeServer::submit(server::Read read) { read_later(read, {}); }

void FakeServer::read_later(const server::Read& read, Duration at_least) {
  const auto run = [this, read] {
    if (read.requester.client && read.requester.client->expired()) return;
    if (queries_wait && read.requester.lane == server::Requester::Lane::query) {
      return read_later(read, 10ms);
    }
    read.work(store_);
    timeline_.at(
        timeline_.now() + timeline_.up_to(settings_.commit_lag), [done = read.done] { done(true); },
        this);
  };
  timeline_.at(timeline_.now() + at_least + timeline_.up_to(settings_.commit_lag), run, this);
}

void FakeServer::commit_soon(Duration at_least) {
  if (std::exchange(commit_due_, true)) return;
  timeline_.at(
      timeline_.now() + at_least + timeline_.up_to(settings_.commit_lag), [this] { commit(); },
      this);
}

void FakeServer::commit() {
  commit_due_ = false;
  const bool evicted = member_ && !member_->has_lease() && !settings_.commits_without_a_lease;
  out_ = out_ || (evicted && !cut_from_store && !store_.broken);
  store_.may_begin = [this] {
    return !cut_from_store &&
           (!member_ || member_->has_lease() || settings_.commits_without_a_lease);
  };
  store_.committing_node = member_ ? member_->self() : 0;
  committer_->take(batch_);
  auto reports = committer_->run(store_, [this] { return timeline_.now(); });
  store_.may_begin = nullptr;
  for (auto& [batch, stored] : reports) {
    // The newest first, since real threads may bring them in any order.
    const std::vector<server::Batch::Receipt> receipts = batch.take_receipts();
    std::for_each(receipts.rbegin(), receipts.rend(),
                  std::mem_fn(&server::Batch::Receipt::deliver));
    batch.report_writes(stored);
  }
  if (committer_->busy()) commit_soon(committer_->down() ? 100ms : 0ms);
}

}  // namespace tilebout::testing
