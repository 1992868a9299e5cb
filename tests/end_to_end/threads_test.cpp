// Which I/O thread serves a connection, as the kernel sees it.

#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {
namespace {

class SocketsOnThreads : public EndToEnd {
 protected:
  // For each thread that has any. Only a Poller watches with just these events.
  [[nodiscard]] std::vector<int> web_sockets() const {
    std::vector<int> counts;
    const std::string folder = "/proc/" + std::to_string(server.value().id()) + "/fdinfo";
    for (const auto& file : std::filesystem::directory_iterator{folder}) {
      std::ifstream text{file.path()};
      int count = 0;
      for (std::string word; text >> word;) count += word == "8000201d" ? 1 : 0;
      if (count > 0) counts.push_back(count);
    }
    return counts;
  }

  // A pong comes from wherever the connection has gone.
  static void await_its_thread(RemotePlayer* player) {
    player->say("{ping: {id: 1}}");
    player->await("pong");
  }
};

TEST_F(SocketsOnThreads, FollowTheirSeatsAndRunsToOneThreadAndLeaveItToWatch) {
  start({"--move-interval-ms", "1"});
  std::vector<RemotePlayer*> all(6);
  std::ranges::generate(all, [this] { return &greeted(); });
  EXPECT_THAT(web_sockets(), ::testing::SizeIs(4));

  const Table watched = started(*all[0], *all[1]);
  const Table played = started(*all[2], *all[3]);
  for (RemotePlayer* runner : {all[4], all[5]}) {
    runner->say("{openRun: {slot: {board: '4x4'}}}");
    runner->await("run_state");
  }
  std::ranges::for_each(all, await_its_thread);
  EXPECT_THAT(web_sockets(), ElementsAre(6));

  played.first.say("{resign: {}}");
  for (RemotePlayer* spectator : {all[2], all[3]}) {
    spectator->await("match_ended");
    spectator->say("{watch: {matchId: '" + watched.first.match_id() + "'}}");
    spectator->await("snapshot");
    await_its_thread(spectator);
  }
  EXPECT_GT(web_sockets().size(), 1);
  play_out(watched);
}

}  // namespace
}  // namespace tilebout::testing
