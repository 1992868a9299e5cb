#include "tests/end_to_end/fixture.hpp"

#include "client/core/audit.hpp"

namespace tilebout::testing {

void EndToEnd::start(const Words& flags) {
  flags_ = flags;
  server.reset();
  server.emplace(operator_command(Words{"--listen", address(), "--metrics-listen", "127.0.0.1:0",
                                        "--threads", "4", "--countdown-ms", "0",
                                        "--move-interval-ms", "0", "--message-rate", "0"} +
                                  with_rare_pings() + flags));
  metrics_port = std::stoi(server->line_after("metrics on http://127.0.0.1:"));
}

void EndToEnd::kill() {
  server->signal(SIGKILL);
  server->wait();
  server.reset();
}

// Every test also shows that the server lived through it, and can stop cleanly.
void EndToEnd::TearDown() {
  players_.clear();
  if (!server) return;
  server->signal(SIGTERM);
  EXPECT_EQ(server->wait(), 0) << server->err();
}

Words EndToEnd::operator_command(const Words& words) const {
  return Words{program("tilebout-server"), "--database", database()} + words;
}

Words EndToEnd::tilebout(const Words& words) const {
  return Words{"env", "XDG_CONFIG_HOME=" + scratch / "config", "TILEBOUT_SERVER=" + address(),
               program("tilebout")} +
         words;
}

std::string EndToEnd::error_of(const Words& words, const std::string& input) const {
  const Ran ran = run(tilebout(words), input);
  EXPECT_EQ(ran.status, 1) << ran.out;
  return ran.err;
}

RemotePlayer& EndToEnd::stranger(const RemotePlayer::Way& way) {
  return players_.emplace_back(port, way);
}

RemotePlayer& EndToEnd::greeted(const std::string& hello, const RemotePlayer::Way& way) {
  RemotePlayer& player = stranger(way);
  EXPECT_EQ(player.ask("{hello: " + hello + "}"), "welcome");
  return player;
}

RemotePlayer& EndToEnd::returned(const RemotePlayer& player) {
  return greeted("{token: '" + player.token() + "'}");
}

void EndToEnd::hang_up(const RemotePlayer& player) {
  players_.remove_if([&](const RemotePlayer& one) { return &one == &player; });
}

EndToEnd::Table EndToEnd::started(RemotePlayer& a, RemotePlayer& b, const std::string& rules) {
  for (RemotePlayer* player : {&a, &b}) player->say("{seek: {rules: " + rules + "}}");
  for (RemotePlayer* player : {&a, &b}) {
    player->await("match_found");
    player->say("{ready: {entropy: 'YQ=='}}");
  }
  for (RemotePlayer* player : {&a, &b}) player->await("snapshot");
  return a.seat() == Seat::first ? Table{a, b} : Table{b, a};
}

EndToEnd::Table EndToEnd::started(const std::string& rules) {
  RemotePlayer& binary = greeted("{}", {wire::Form::binary});
  return started(binary, greeted(), rules);
}

void EndToEnd::play_out(Table table) const {
  const auto take_turn = [](RemotePlayer& player, const RemotePlayer& opponent) {
    const auto behind = [&] {
      const bool stuck = !player.position().can_move(player.seat()) &&
                         !opponent.position().can_move(opponent.seat());
      return player.position().seq < opponent.position().seq || opponent.match().result() || stuck;
    };
    while (!player.match().result() && behind()) {
      if (player.next() == "closed") throw std::runtime_error{"closed in mid-match"};
    }
    player.move_and_wait();
  };
  while (!table.first.match().result() || !table.second.match().result()) {
    take_turn(table.first, table.second);
    take_turn(table.second, table.first);
  }
  expect_true_to_replay(table.first, table.second.result());
  expect_true_to_replay(table.second, table.first.result());
}

void EndToEnd::expect_true_to_replay(const RemotePlayer& player, const v1::Result& result) const {
  const auto replay = parsed<v1::Replay>(get(port, "/api/v1/matches/" + player.match_id()).body);
  EXPECT_EQ(replay.result().SerializeAsString(), result.SerializeAsString());
  v1::ServerMessage ended;
  ended.mutable_match_ended()->set_match_id(player.match_id());
  *ended.mutable_match_ended()->mutable_result() = result;
  client::Mirror mirror = player.match();
  ASSERT_FALSE(mirror.apply(ended, {}));
  const auto difference = client::audit(mirror, replay.moves());
  EXPECT_FALSE(difference) << difference->message;
}

double metric_at(int port, const std::string& name) {
  const std::string text = get(port, "/metrics").body;
  const std::size_t at = text.find("\n" + name + " ");
  return at == std::string::npos ? 0 : std::stod(text.substr(at + name.size() + 2));
}

void EndToEnd::await_metric(const std::string& name, double value) const {
  wait_until(name + " at " + std::to_string(value), [&] { return metric(name) == value; });
}

}  // namespace tilebout::testing
