// Makes a SQLite database of finished, rated matches, as version 0.1.0 would have left it:
//   fill_old_archive FILE MATCHES
// The matches are spread over two years, and repeat a few dozen true games of all modes. There is a
// player for each 20 matches. It prints how many moves a match has on average.

#include <fstream>
#include <iostream>

#include "proto/text.hpp"
#include "server/store/sqlite.hpp"
#include "server/store/sqlite_schema.hpp"
#include "tests/support/logged_match.hpp"

namespace tilebout::server {
namespace {

constexpr int different_games = 60;
constexpr int matches_per_player = 20;
constexpr std::chrono::seconds two_years = std::chrono::days{730};

void add_match(sql::Connection& db, int number, StoredMatch match, BySeat<std::int64_t> players,
               std::chrono::seconds date) {
  v1::MatchInfo& info = *match.opening.mutable_info();
  info.set_id(wire::to_hex(sha256("match " + std::to_string(number)).substr(0, 8)));
  info.mutable_paired_at()->set_seconds(date.count());
  for (const Seat seat : both_seats) {
    match.opening.set_players(index_of(seat), players[seat]);
    db.run("INSERT INTO played VALUES (?, ?, ?, ?)", players[seat], number, players[other(seat)],
           WallTime{date});
  }
  db.run("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", number, info.id(),
         sql::Blob{match.opening.SerializeAsString()}, sql::Blob{match.result->SerializeAsString()},
         sql::Blob{match.log});
}

void fill(const std::string& path, int matches) {
  std::vector<StoredMatch> games(different_games);
  double moves = 0;
  for (std::size_t i = 0; i < games.size(); ++i) {
    games[i].opening =
        testing::opening_for("", all_modes.at(i % all_modes.size()), {PlayerId{1}, PlayerId{2}}, i);
    moves += testing::play_to_the_end(games[i], i);
  }

  std::ofstream{path}.close();
  sqlite::Connection db{path, std::chrono::seconds{1}};
  db.run_script("PRAGMA cache_size = -400000; BEGIN");
  db.run_script(sqlite::migrations.front());
  db.run("INSERT INTO secrets VALUES ('guests', randomblob(32))");
  const int players = matches / matches_per_player + 2;
  for (int player = 1; player <= players; ++player) {
    db.run("INSERT INTO players VALUES (?1, 'p' || ?1, randomblob(32), 0, 0, 0)", player);
    db.run("INSERT INTO ratings VALUES (?1, 1, 0, 1000 + ?1 % 1000, 80, 0.06, 40, 0, 0)", player);
  }
  const auto now =
      std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()).time_since_epoch();
  std::mt19937 random{std::random_device{}()};
  for (int number = 1; number <= matches; ++number) {
    const int first = static_cast<int>(random() % players);
    const int second = (first + 1 + static_cast<int>(random() % (players - 1))) % players;
    add_match(db, number, games[number % games.size()], {first + 1, second + 1},
              now - two_years * (matches - number) / matches);
  }
  db.run_script("PRAGMA application_id = " + std::to_string(sqlite::application_id) +
                "; PRAGMA user_version = 1; COMMIT; PRAGMA journal_mode = WAL");
  std::cout << moves / different_games << '\n';
}

}  // namespace
}  // namespace tilebout::server

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> words{argv, argv + argc};
    tilebout::server::fill(words.at(1), std::stoi(words.at(2)));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "fill_old_archive: " << error.what() << '\n';
    return 1;
  }
}
