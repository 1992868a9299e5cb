#pragma once

#include <spdlog/spdlog.h>

#include <list>

#include "tests/support/fake_server.hpp"
#include "tests/support/script_player.hpp"

namespace tilebout::testing {

// Says a thing and lets the server do all that takes no time.
class FakePlayer final : public ScriptPlayer {
 public:
  FakePlayer(Timeline& timeline, std::shared_ptr<FakeServer::Wire> wire)
      : timeline_(timeline), wire_(std::move(wire)) {
    wire_->on_message = [this](const v1::ServerMessage& message) { hear(message); };
    wire_->on_closed = [this] { closed = true; };
  }

  void say(const std::string& json) override {
    whisper(json);
    timeline_.run_for({});
  }

  // Without letting the server run, so that several messages land together.
  void whisper(const std::string& message, wire::Form form = wire::Form::json) {
    wire_->send_bytes(message, form);
  }

  void hang_up() {
    wire_->hang_up();
    timeline_.run_for({});
  }

  // The gist of what has come since the last call.
  std::string news() {
    std::string gists;
    for (; told_ < all().size(); ++told_)
      gists += (gists.empty() ? "" : " ") + gist_of(all()[told_]);
    return gists;
  }

  // The gist of the answer.
  std::string ask(const std::string& json) {
    news();
    say(json);
    return news();
  }

  bool closed = false;

 private:
  Timeline& timeline_;
  std::shared_ptr<FakeServer::Wire> wire_;
  std::size_t told_ = 0;
};

// The real core with no socket, thread, file or clock. Change `settings` before the first player.
class CoreTest : public ::testing::Test {
 public:
  struct Table {
    FakePlayer& first;
    FakePlayer& second;
  };

  CoreTest() { spdlog::set_level(spdlog::level::off); }

  FakeServer& server() {
    if (!server_) server_.emplace(timeline, store, settings);
    return *server_;
  }

  void crash() { server_.reset(); }

  void restart() {
    crash();
    server();
    wait({});
  }

  void wait(Duration time) { timeline.run_for(time); }

  FakePlayer& stranger(const std::string& address = "192.0.2.1") {
    return players_.emplace_back(timeline, entrance().connect(address));
  }

  virtual FakeServer& entrance() { return server(); }

  FakePlayer& greeted(const std::string& hello = "{}", const std::string& address = "192.0.2.1") {
    FakePlayer& player = stranger(address);
    EXPECT_EQ(player.ask("{hello: " + hello + "}"), "welcome");
    return player;
  }

  FakePlayer& named(const std::string& name) { return greeted("{name: '" + name + "'}"); }

  // The same player on a new connection, with its news unread.
  FakePlayer& returned(const FakePlayer& player) {
    FakePlayer& again = stranger();
    again.say("{hello: {token: '" + player.token() + "'}}");
    return again;
  }

  // A client that is told its status. It sends `offline` before it says that it has caught up.
  FakePlayer& with_status(const std::string& hello = "",
                          const std::vector<std::string>& offline = {}) {
    FakePlayer& player = stranger();
    player.say("{hello: {wantsStatus: true, " + hello + "}}");
    for (const std::string& request : offline) player.say(request);
    player.say("{caughtUp: {}}");
    return player;
  }

  FakePlayer& back_with_status(const FakePlayer& player,
                               const std::vector<std::string>& offline = {}) {
    return with_status("token: '" + player.token() + "'", offline);
  }

  static std::string join(const std::string& code) { return "{join: {code: '" + code + "'}}"; }
  static std::string look(const std::string& code) { return "{look: {code: '" + code + "'}}"; }

  static std::string cancel(const std::string& activity) {
    return "{cancel: {only: 'ACTIVITY_" + activity + "'}}";
  }

  static Table by_seat(FakePlayer& a, FakePlayer& b) {
    a.news();
    b.news();
    return a.seat() == Seat::first ? Table{a, b} : Table{b, a};
  }

  static Table paired(FakePlayer& a, FakePlayer& b, const std::string& rules = "{}") {
    for (FakePlayer* player : {&a, &b}) player->say("{seek: {rules: " + rules + "}}");
    return by_seat(a, b);
  }

  static Table readied(Table table) {
    table.first.say("{ready: {entropy: 'YQ=='}}");
    table.second.say("{ready: {entropy: 'Yg=='}}");
    return by_seat(table.first, table.second);
  }

  Table started(const std::string& rules = "{mode: 'MODE_RACE'}") {
    FakePlayer& one = greeted();
    return readied(paired(one, greeted(), rules));
  }

  Timeline timeline{1};
  MemoryStore store;
  FakeSettings settings;

 private:
  std::list<FakePlayer> players_;
  std::optional<FakeServer> server_;
};

}  // namespace tilebout::testing
