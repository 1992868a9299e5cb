#include "client/console/saved_game.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "client/core/failure.hpp"
#include "client/core/run_wording.hpp"
#include "engine/solo.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

constexpr int saved_game_version = 1;

// In the order of `all_directions`.
constexpr std::string_view move_letters = "lrud";

// Throws the cause.
GameHistory history_in(const std::string& text, const Board& empty) {
  const nlohmann::json json = nlohmann::json::parse(text);
  if (json.at("version") != saved_game_version) {
    throw client::Failure{"its version is not 1, so it may be a later release's"};
  }
  if (json.at("board") != client::shape_of(empty)) throw client::Failure{"it is for another board"};
  if (!json.at("seed").is_number_unsigned()) throw client::Failure{"its seed is no whole number"};
  const std::string letters = wire::lower_case(json.at("moves").get<std::string>());
  if (letters.size() > SavedGame::max_moves) throw client::Failure{"it has over a million moves"};

  GameHistory history{json.at("seed").get<std::uint64_t>()};
  SoloGame game{{.board = empty, .random = seeded_source(history.seed)}};
  for (const char letter : letters) {
    const std::size_t index = move_letters.find(letter);
    const bool is_direction = index != std::string_view::npos;
    if (!is_direction || !game.play(all_directions.at(index))) {
      throw client::Failure{fmt::format("move {} {}", game.moves() + 1,
                                        is_direction ? "changes nothing" : "is not l, r, u or d")};
    }
    history.moves.push_back(all_directions.at(index));
  }
  return history;
}

}  // namespace

SavedGame::SavedGame(const std::filesystem::path& folder, const Board& empty)
    : empty_(empty), file_(folder / (client::shape_of(empty) + ".json")), lock_(file_) {
  if (!lock_.try_lock()) {
    throw client::Failure{"another console has the game on " + client::shape_of(empty)};
  }
}

std::optional<GameHistory> SavedGame::load() const {
  const std::string text = client::read_text_if_there(file_);
  if (wire::trimmed(text).empty()) return std::nullopt;
  try {
    return history_in(text, empty_);
  } catch (const std::exception& failure) {
    throw client::Failure{fmt::format("the saved game in {} is damaged; mend or remove it: {}",
                                      file_.string(), wire::printable(failure.what()))};
  }
}

void SavedGame::save(const GameHistory& game) const {
  if (game.moves.size() > max_moves) throw client::Failure{"it has over a million moves"};
  std::string letters;
  for (const Direction direction : game.moves) {
    letters += move_letters.at(static_cast<std::size_t>(direction));
  }
  const nlohmann::json json{{"version", saved_game_version},
                            {"board", client::shape_of(empty_)},
                            {"seed", game.seed},
                            {"moves", letters}};
  client::write_private(file_, json.dump(2) + "\n");
}

}  // namespace tilebout::console
