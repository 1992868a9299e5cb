// Uses the client library's headers of 0.1.0 against a server: on_the_client ADDRESS TOKEN_FILE

#include <poll.h>

#include <array>
#include <iostream>

#include "client/core/address.hpp"
#include "client/core/audit.hpp"
#include "client/core/client.hpp"
#include "client/core/failure.hpp"
#include "client/core/http.hpp"
#include "client/core/mirror.hpp"
#include "client/core/participant.hpp"
#include "engine/slide.hpp"
#include "proto/codec.hpp"
#include "tilebout/v1/client.pb.h"
#include "tilebout/v1/game.pb.h"
#include "tilebout/v1/http.pb.h"
#include "tilebout/v1/server.pb.h"

namespace {

using namespace tilebout;
using namespace std::chrono_literals;

void use_the_codec(wire::Form form) {
  const std::string bytes = wire::encode_client_message(client::request::join("ABC"), form);
  TILEBOUT_CHECK(wire::decode_client_message(bytes, form)->join().code() == "ABC");
  const wire::Malformed malformed = wire::decode_client_message("\xff", form).error();
  TILEBOUT_CHECK(!malformed.cause.empty());

  v1::ServerMessage pong;
  pong.mutable_pong()->set_id(7);
  const auto [before, between, after] = wire::FrameJoints{wire::frame_joints(form)};
  const std::string item = wire::encode_frame_item(pong, form);
  std::string joined{before};
  joined.append(item).append(between).append(item).append(after);
  v1::ServerFrame frame;
  TILEBOUT_CHECK(wire::decode_server_frame(joined, form, frame));
  TILEBOUT_CHECK(frame.messages_size() == 2 && frame.messages(1).pong().id() == 7);

  std::string appended;
  wire::append_as_field(1, pong, appended);
  TILEBOUT_CHECK(appended == wire::encode_frame_item(pong, wire::Form::binary));
}

void use_json() {
  static_assert(wire::max_json_depth >= 16);
  v1::Pong pong;
  TILEBOUT_CHECK(wire::to_json(pong) == R"({"id":0})");
  TILEBOUT_CHECK(wire::from_json(R"({"id":3,"new":1})", wire::UnknownKeys::refuse, pong));
  TILEBOUT_CHECK(!wire::from_json(R"({"id":3,"new":1})", wire::UnknownKeys::ignore, pong));
  TILEBOUT_CHECK(pong.id() == 3);
}

void use_addresses() {
  const auto [host, port, tls, prefix, ca_file] = client::Address::parse("wss://example.org/games");
  TILEBOUT_CHECK(host == "example.org" && port == 443 && tls && prefix == "/games");
  TILEBOUT_CHECK(ca_file.empty() && client::Address::parse("[::1]").authority() == "[::1]:2048");
  try {
    TILEBOUT_CHECK(client::Address::parse("host:port").host == "is never reached");
  } catch (const client::Failure& failure) {
    TILEBOUT_CHECK(*failure.what() != '\0');
  }
}

void use_notices() {
  client::Participant me{client::Participant::Send{[](const v1::ClientMessage&) {}}};
  me.handle(client::Reconnecting{.cause = "a test", .in = 5ms}, client::Instant{});
  TILEBOUT_CHECK(me.reconnecting().value().in == 5ms);
  try {
    me.handle(client::Disconnected{.cause = "a test"}, client::Instant{});
    TILEBOUT_CHECK(false);
  } catch (const client::Failure& failure) {
    TILEBOUT_CHECK(std::string{failure.what()}.find("a test") != std::string::npos);
  }
}

struct Visitor {
  explicit Visitor(client::ClientOptions options) : connection(std::move(options)) {}

  client::Client connection;
  client::Participant me{[this](const v1::ClientMessage& message) { connection.send(message); }};
  std::vector<v1::ServerMessage> heard;
};

class Visit {
 public:
  Visit(const client::Address& server, const std::string& token_file)
      : server_(server),
        named_({.server = server,
                .name = "oldtimer",
                .token_file = token_file,
                .bot = true,
                .patience = 10s}),
        other_({.server = server, .name = "other", .token_file = token_file + "2", .bot = true}),
        guest_({.server = server}) {}

  void use_requests() {
    guest_.me.ask(client::request::join("222222"));
    hear_until([&] { return guest_.me.refusal().has_value(); });
    TILEBOUT_CHECK(guest_.me.refusal().value().code() == v1::ERROR_CODE_NOT_FOUND);
    TILEBOUT_CHECK(guest_.me.player().value().guest());

    guest_.me.ask(client::request::challenge({}));
    hear_until([&] { return !guest_.me.code().empty(); });
    guest_.me.cancel();
    hear_until([&] { return guest_.heard.back().has_cancelled(); });
    TILEBOUT_CHECK(!guest_.me.request());
  }

  void start_a_rated_duel() {
    v1::Rules rules;
    rules.set_mode(v1::MODE_DUEL);
    for (Visitor* player : {&named_, &other_}) player->me.ask(client::request::seek(rules));
    hear_until([&] { return named_.me.in_match() && match().in_play(); });
    TILEBOUT_CHECK(client::fetch_live_matches(server_).matches(0).match().id() == id());
    guest_.me.ask(client::request::watch(id()));
    hear_until([&] { return guest_.me.in_match(); });
  }

  void play_and_resign() {
    hear_until([&] {
      for (Visitor* player : {&named_, &other_}) move(player->me);
      return match().position().value().seq >= 10;
    });
    TILEBOUT_CHECK(match().rules().mode == Mode::duel && !match().hold());
    TILEBOUT_CHECK(match().last_move_id() == 0 && !match().is_away(Seat::first));
    TILEBOUT_CHECK(match().time_at(std::chrono::steady_clock::now() + 1s) >= 1s);
    other_.me.resign();
    hear_until([&] { return match().result() && !other_.me.in_match() && !guest_.me.in_match(); });
    other_.me.ask(client::request::rematch());
    hear_until([&] { return named_.me.rematch_offered(); });
  }

  void use_the_archive() const {
    const v1::Replay replay = client::fetch_replay(server_, id());
    TILEBOUT_CHECK(replay.result().reason() == v1::END_REASON_RESIGNED);
    TILEBOUT_CHECK(!client::audit(match(), replay.moves()) && !client::audit(match(), server_));
    TILEBOUT_CHECK(client::audit(match(), v1::Replay{}.moves()));
    TILEBOUT_CHECK(client::fetch_profile(server_, "oldtimer", "").matches(0).match().id() == id());
    TILEBOUT_CHECK(client::fetch_leaderboard(server_, Mode::duel, true).players(0).name() ==
                   "oldtimer");
  }

  void use_a_mirror_by_itself() const {
    client::Mirror mirror = *client::Mirror::open(match().info(), std::nullopt);
    for (const v1::ServerMessage& message : guest_.heard) {
      TILEBOUT_CHECK(!mirror.apply(message, client::Instant{}));
    }
    const client::Mirror::Seen& seen = mirror.seen();
    TILEBOUT_CHECK(seen.events == match().seen().events && seen.snapshots.size() == 1);
    mirror.note_own_entropy("e");
    mirror.lose_touch();
    TILEBOUT_CHECK(seen.own_entropy == "e" && !mirror.in_play() && !mirror.seat());
  }

 private:
  [[nodiscard]] const client::Mirror& match() const { return named_.me.match().value(); }
  [[nodiscard]] const std::string& id() const { return match().info().id(); }

  static void move(client::Participant& me) {
    if (!me.in_match() || !me.match()->in_play() || me.unanswered_moves() > 0) return;
    const Position& position = me.match()->position().value();
    const Seat seat = me.match()->seat().value();
    if (position.can_move(seat)) me.move(legal_moves(position.board_of(seat)).front());
  }

  void hear_until(const std::function<bool()>& condition) {
    const std::array visitors{&named_, &other_, &guest_};
    while (!condition()) {
      std::vector<pollfd> descriptors;
      descriptors.reserve(visitors.size());
      for (const Visitor* one : visitors) {
        descriptors.push_back({one->connection.notice_descriptor(), POLLIN, 0});
      }
      TILEBOUT_CHECK(::poll(descriptors.data(), descriptors.size(), 40'000) > 0);
      for (Visitor* one : visitors) {
        const std::optional<client::Notice> notice = one->connection.next(0ms);
        if (!notice) continue;
        one->me.handle(*notice, std::chrono::steady_clock::now());
        one->heard.push_back(std::get<v1::ServerMessage>(*notice));
      }
    }
  }

  client::Address server_;
  Visitor named_;
  Visitor other_;
  Visitor guest_;
};

}  // namespace

int main(int argc, char** argv) try {
  TILEBOUT_CHECK(argc == 3);
  wire::warm_up();
  for (const wire::Form form : {wire::Form::binary, wire::Form::json}) use_the_codec(form);
  use_json();
  use_addresses();
  use_notices();

  Visit visit{client::Address::parse(argv[1]), argv[2]};
  visit.use_requests();
  visit.start_a_rated_duel();
  visit.play_and_resign();
  visit.use_the_archive();
  visit.use_a_mirror_by_itself();
  std::cout << "the client library is as released\n";
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
