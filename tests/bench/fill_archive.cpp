// Adds finished, rated matches to a database, as the server would have stored them:
//   fill_archive FILE MATCHES
// There is a player, from p0 up, for each 20 matches. The logs are filler, and do not replay.

#include <iostream>
#include <random>

#include "engine/chance.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"
#include "server/core/storage/transactions.hpp"
#include "server/store/sqlite_store.hpp"

namespace tilebout::server {
namespace {

constexpr int matches_per_player = 20;
constexpr int matches_per_commit = 20'000;
constexpr std::size_t log_bytes = 1'000;

stored::Opening opening_of(int number, BySeat<int> players) {
  stored::Opening opening;
  opening.set_seed(sha256(std::to_string(number)));
  v1::MatchInfo& info = *opening.mutable_info();
  info.set_seed_commitment(sha256(opening.seed()));
  info.set_id(wire::to_hex(info.seed_commitment().substr(0, 8)));
  *info.mutable_rules() = wire::to_wire(traits_of(Mode::race).standard);
  info.set_rules_version(rules_version);
  info.set_rated(true);
  for (const Seat seat : both_seats) {
    opening.add_players(players[seat] + 1);
    info.add_players()->set_name("p" + std::to_string(players[seat]));
  }
  return opening;
}

void fill(const std::string& path, int matches) {
  const sqlite::File file{path, sqlite::File::Use::serve};
  const auto store = sqlite::open_store(file, sqlite::Durability::crash);
  const auto now = std::chrono::floor<WallTime::duration>(std::chrono::system_clock::now());
  const int players = matches / matches_per_player;
  std::mt19937 random{std::random_device{}()};

  store->begin();
  for (int player = 0; player < players; ++player) {
    const std::string name = "p" + std::to_string(player);
    store->add_player(name, sha256(name), false, now);
  }
  for (int number = 0; number < matches; ++number) {
    const int first = number % players;
    const int second = (first + 1 + static_cast<int>(random() % (players - 1))) % players;
    StoredMatch match = transactions::open_match(*store, opening_of(number, {first, second}), now);
    match.log.resize(log_bytes);
    match.result = wire::to_wire({both_seats.at(random() % 2), EndReason::resigned}, {});
    match.result->set_seed(match.opening.seed());
    static_cast<void>(transactions::finish_match(*store, std::move(match), now));
    if (number % matches_per_commit > 0) continue;
    store->commit();
    store->begin();
  }
  store->commit();
}

}  // namespace
}  // namespace tilebout::server

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> words{argv, argv + argc};
    tilebout::server::fill(words.at(1), std::stoi(words.at(2)));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "fill_archive: " << error.what() << '\n';
    return 1;
  }
}
