#pragma once

#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {

// A host who runs one tournament with `tilebout tournament`, and entrants for it.
class Hosting : public EndToEnd {
 protected:
  static Words quick_races() { return {"--mode", "race", "--size", "3", "--target", "16"}; }

  // In these nothing happens until a player acts.
  static Words slow_duels() { return {"--mode", "duel", "--time", "600"}; }

  // Returns all that it printed.
  std::string create(const std::string& format, const std::string& eligible, const Words& more,
                     const std::string& title = "Friday cup") {
    std::string out = must_run(tilebout(Words{"tournament", "create", "--name", "host", "--title",
                                              title, "--format", format, "--for", eligible} +
                                        more));
    id = out.substr(0, out.find('\n'));
    return out;
  }

  void order(const std::string& action, const Words& more = {}) const {
    must_run(tilebout(Words{"tournament", action, id, "--name", "host"} + more));
  }

  [[nodiscard]] std::string shown(const Words& more = {}) const {
    return must_run(tilebout(Words{"tournament", "show", id} + more));
  }

  [[nodiscard]] v1::Tournament tournament() const {
    return parsed<v1::Tournament>(get(port, "/api/v1/tournaments/" + id).body);
  }

  [[nodiscard]] v1::Standing row_of(const std::string& name) const {
    const v1::Tournament now = tournament();
    for (const v1::Standing& row : now.standings()) {
      if (row.player().name() == name) return row;
    }
    return {};
  }

  void await_entrants(std::uint32_t count) const {
    wait_until("the entrants", [&] { return tournament().entrants() == count; });
  }

  void await_finish() const {
    wait_until("the finish", [&] { return tournament().state() == v1::TOURNAMENT_STATE_FINISHED; });
  }

  [[nodiscard]] Words bot(const std::string& name,
                          const Words& brain = {"--strategy", "random"}) const {
    return tilebout(Words{"bot", "--tournament", id, "--name", name} + brain);
  }

  // An entrant who does only what the test says.
  RemotePlayer& entered(const std::string& name) {
    RemotePlayer& player = greeted("{name: '" + name + "', wantsStatus: true, rulesVersion: 2}");
    player.say("{caughtUp: {}}");
    player.say("{enterTournament: {tournamentId: '" + id + "'}}");
    wait_until(name, [&] { return row_of(name).has_player(); });
    return player;
  }

  static void sit_down(RemotePlayer& player) {
    player.await("match_found");
    player.say("{ready: {}}");
    player.await("snapshot");
  }

  static void concede(RemotePlayer& player) {
    player.say("{resign: {}}");
    player.await("match_ended:RESIGNED");
  }

  std::string id;
};

}  // namespace tilebout::testing
