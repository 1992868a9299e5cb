#include "client/arena/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/bot/shell.hpp"
#include "client/core/columns.hpp"
#include "client/review/report.hpp"
#include "client/review/review_wording.hpp"

namespace tilebout::arena {
namespace {

bool is_reviewed(const Field& field, std::size_t entrant) {
  if (!field.review) return false;
  return field.entrants[entrant].is_program() ||
         (entrant == 0 && std::ranges::none_of(field.entrants, &Entrant::is_program));
}

Mistake mistake_at(const client::ReviewedGame& reviewed, std::size_t index, const std::string& id,
                   const v1::ArenaRecord& transcript) {
  const client::FinishedGame::Turn turn = reviewed.game.turns()[index];
  const review::ReviewedMove& move = reviewed.move(index);
  const auto note = std::ranges::find(transcript.notes(), index, &v1::ArenaRecord::Note::move);
  return {.game_id = id,
          .seat = turn.seat,
          .number = turn.number,
          .board = reviewed.game.board_before(index),
          .played = move.played,
          .best = move.best,
          .loss = move.loss,
          .note = note == transcript.notes().end() ? "" : note->text(),
          .description = fmt::format(
              "Move {} of {} goes {}. {}\n{}\n", turn.number, id, name_of(move.played),
              client::better_move_text(move, reviewed.review.unit),
              fmt::join(client::board_with_values(reviewed, index, client::Page{}.width), "\n"))};
}

GradedPlay play_of(const client::ReviewedGame& reviewed, Seat seat, std::size_t entrant,
                   const std::string& id, const v1::ArenaRecord& transcript) {
  std::vector<std::size_t> mistakes;
  for (std::size_t i = 0; i < reviewed.game.turns().size(); ++i) {
    const bool is_own = reviewed.game.turns()[i].seat == seat;
    if (is_own && reviewed.move(i).grade != review::Grade::sound) mistakes.push_back(i);
  }
  const review::SeatReview& own = reviewed.of(seat);
  GradedPlay play{.entrant = entrant,
                  .moves = std::ssize(own.moves),
                  .mistakes = std::ssize(mistakes),
                  .accuracy_times_moves = own.accuracy * static_cast<double>(own.moves.size()),
                  .measure = client::measure_of(reviewed).phrase,
                  .in_points = reviewed.review.unit == bots::ValueUnit::points};
  std::ranges::stable_sort(mistakes, std::greater{},
                           [&](std::size_t i) { return reviewed.move(i).loss; });
  mistakes.resize(std::min(mistakes.size(), GradedPlay::most_listed));
  for (const std::size_t index : mistakes) {
    play.costliest.push_back(mistake_at(reviewed, index, id, transcript));
  }
  return play;
}

Json accuracy_of(const GradedPlay& play) {
  return play.moves == 0 ? Json()
                         : Json(play.accuracy_times_moves / static_cast<double>(play.moves));
}

}  // namespace

std::vector<GradedPlay> grade(const v1::Replay& match, const Field& field,
                              BySeat<std::size_t> entrants) {
  if (!is_reviewed(field, entrants.first) && !is_reviewed(field, entrants.second)) return {};
  const std::string& id = match.match().id();
  const client::FinishedGame game{match, id};
  const client::ReviewedGame reviewed{game, (*game.reviewer()).finish()};
  std::vector<GradedPlay> plays;
  for (const Seat seat : both_seats) {
    if (!is_reviewed(field, entrants[seat])) continue;
    plays.push_back(play_of(reviewed, seat, entrants[seat], id, match.arena()));
  }
  return plays;
}

std::vector<GradedPlay> grade(const v1::RunReplay& game, const Field& field, std::size_t entrant) {
  if (!is_reviewed(field, entrant)) return {};
  const std::string& id = game.run().id();
  const client::FinishedGame finished{client::verified_recording(game, id), id};
  const client::ReviewedGame reviewed{finished, (*finished.reviewer()).finish()};
  return {play_of(reviewed, Seat::first, entrant, id, game.arena())};
}

MistakeLists::MistakeLists(const Field& field) : field_(field) {
  for (std::size_t entrant = 0; entrant < field.entrants.size(); ++entrant) {
    if (is_reviewed(field, entrant)) plays_.push_back({entrant});
  }
}

void MistakeLists::add(const std::vector<GradedPlay>& game) {
  for (const GradedPlay& more : game) {
    GradedPlay& all = *std::ranges::find(plays_, more.entrant, &GradedPlay::entrant);
    all.moves += more.moves;
    all.mistakes += more.mistakes;
    all.accuracy_times_moves += more.accuracy_times_moves;
    all.measure = more.measure;
    all.in_points = more.in_points;
    all.costliest.insert(all.costliest.end(), more.costliest.begin(), more.costliest.end());
    std::ranges::stable_sort(all.costliest, std::greater{}, &Mistake::loss);
    all.costliest.resize(std::min(all.costliest.size(), GradedPlay::most_listed));
  }
}

std::string MistakeLists::to_text() const {
  std::string text;
  for (const GradedPlay& play : plays_) text += text_for(play);
  const auto has_mistakes = [](const GradedPlay& play) { return play.mistakes > 0; };
  if (field_.replay_folder.empty() && std::ranges::any_of(plays_, has_mistakes)) {
    text += fmt::format(
        "\nTo put one of these questions to a bot again, add --seed {} --replays FOLDER.\n",
        field_.seed);
  }
  return text;
}

std::string MistakeLists::text_for(const GradedPlay& play) const {
  const std::string name = shown(field_.entrants[play.entrant].name);
  if (play.moves == 0) return fmt::format("\n{} made no move to review.\n", name);
  std::string lead =
      fmt::format("{} played with an accuracy of {:.1f}%, and {} of its {} moves {}.", name,
                  accuracy_of(play).get<double>(), play.mistakes, play.moves,
                  play.mistakes == 1 ? "was a clear mistake" : "were clear mistakes");
  if (play.mistakes > 0) {
    lead += fmt::format(" The costliest come first, with the {} after each slide.", play.measure);
  }
  std::string text =
      fmt::format("\n{}\n", fmt::join(client::wrapped(lead, client::Page{}.width), "\n"));
  for (const Mistake& mistake : play.costliest) {
    text += '\n' + mistake.description;
    if (!mistake.note.empty()) text += "   Its note: " + mistake.note + '\n';
    if (field_.replay_folder.empty()) continue;
    const std::filesystem::path file = field_.replay_folder / (mistake.game_id + ".json");
    text += fmt::format("   tilebout question {} {} --seat {}\n",
                        client::shell_word(shown(file.string())), mistake.number,
                        index_of(mistake.seat));
  }
  return text;
}

void MistakeLists::add_to(Json& results) const {
  for (const GradedPlay& play : plays_) {
    Json costliest = Json::array();
    for (const Mistake& mistake : play.costliest) {
      costliest.push_back({{"game", mistake.game_id},
                           {"seat", index_of(mistake.seat)},
                           {"moveNumber", mistake.number},
                           {"board", mistake.board.rows()},
                           {"played", name_of(mistake.played)},
                           {"best", name_of(mistake.best)},
                           {"loss", mistake.loss},
                           {"note", mistake.note}});
    }
    results["review"].push_back({{"name", field_.entrants[play.entrant].name},
                                 {"moves", play.moves},
                                 {"accuracy", accuracy_of(play)},
                                 {"mistakes", play.mistakes},
                                 {"unit", play.in_points ? "points" : "percent"},
                                 {"costliest", costliest}});
  }
}

}  // namespace tilebout::arena
