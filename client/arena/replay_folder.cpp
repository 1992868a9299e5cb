#include "client/arena/replay_folder.hpp"

#include <fmt/format.h>

#include <iostream>
#include <sstream>

#include "client/arena/sheet.hpp"
#include "client/bot/question.hpp"
#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "proto/convert.hpp"

namespace tilebout::arena {
namespace {

struct IndexEntry {
  std::string file;
  std::string mode;
  BySeat<Json> names;
  Json winner;
  BySeat<Json> scores;
  int moves = 0;
  std::string_view cause;
  std::string forfeit_cause;

  [[nodiscard]] Row row() const {
    return {{"file", "", file},
            {"mode", "", mode},
            {"seat0", "", names.first},
            {"seat1", "", names.second},
            {"winner", "", winner},
            {"score0", "", scores.first},
            {"score1", "", scores.second},
            {"moves", "", moves},
            {"cause", "", cause},
            {"forfeitCause", "", forfeit_cause}};
  }
};

// The bots' notes may differ, as when they tell how long they took.
template <class Message>
bool is_same_game(Message ours, const std::string& saved) {
  Message theirs;
  if (wire::from_json(saved, wire::UnknownKeys::ignore, theirs)) return false;
  ours.clear_arena();
  theirs.clear_arena();
  return ours.SerializeAsString() == theirs.SerializeAsString();
}

template <class Message>
void write_game(const Message& game, const std::filesystem::path& file) {
  if (is_regular_file(file) && !is_same_game(game, client::read_text(file))) {
    throw client::Failure{file.string() + " is from another run: give --replays a new folder"};
  }
  client::write_file(file, [&](std::ostream& out) { out << wire::to_json(game) << '\n'; });
}

}  // namespace

ReplayFolder::ReplayFolder(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) {
    throw client::Failure{fmt::format("cannot make {}: {}", folder_.string(), error.message())};
  }
  client::check_writable(folder_ / "replay.json");
  open_index();
}

void ReplayFolder::save(const v1::Replay& match) {
  const v1::MatchInfo& info = match.match();
  const v1::Result& result = match.result();
  const Outcome outcome = *wire::outcome_from(result);
  const BySeat<Json> names{info.players(0).name(), info.players(1).name()};
  const IndexEntry entry{.file = info.id() + ".json",
                         .mode = std::string{traits_of(wire::rules_of(info)->mode).name},
                         .names = names,
                         .winner = outcome.winner ? names[*outcome.winner] : Json(),
                         .scores = {result.scores(0), result.scores(1)},
                         .moves = match.moves_size(),
                         .cause = name_of(outcome.reason),
                         .forfeit_cause = result.forfeit_cause()};
  write_game(match, folder_ / entry.file);
  add_to_index(entry.file, csv_line(entry.row()));
}

void ReplayFolder::save(const v1::RunReplay& game) {
  const IndexEntry entry{.file = game.run().id() + ".json",
                         .mode = "solo",
                         .names = {game.run().player().name(), nullptr},
                         .scores = {game.score(), nullptr},
                         .moves = game.moves_size(),
                         .cause = client::cause_of(game.end()),
                         .forfeit_cause = game.forfeit_cause()};
  write_game(game, folder_ / entry.file);
  add_to_index(entry.file, csv_line(entry.row()));
}

// It keeps the rows of earlier runs whose files are still there.
void ReplayFolder::open_index() {
  const std::filesystem::path path = folder_ / index_name;
  std::string kept = csv_heading(IndexEntry{}.row());
  const std::string saved = client::read_text_if_there(path);
  if (!saved.empty() && !saved.starts_with(kept)) {
    std::cerr << shown(path.string())
              << " is not as the arena writes it, so it is left alone and the games get no index\n";
    return;
  }
  std::istringstream lines{saved.substr(std::min(kept.size(), saved.size()))};
  for (std::string line; std::getline(lines, line);) {
    const std::string file = line.substr(0, line.find(','));
    std::error_code ignored;
    if (is_regular_file(folder_ / file, ignored) && indexed_.insert(file).second)
      kept += line + '\n';
  }
  client::write_file(path, [&](std::ostream& out) { out << byte_order_mark << kept; });
  index_.open(path, std::ios::app);
}

void ReplayFolder::add_to_index(const std::string& file, const std::string& line) {
  if (!index_.is_open() || indexed_.contains(file)) return;
  if (!(index_ << line << std::flush)) {
    throw client::Failure{"cannot write " + (folder_ / index_name).string()};
  }
}

}  // namespace tilebout::arena
