#include "client/console/solo_keeper.hpp"

#include <algorithm>

#include "client/core/failure.hpp"
#include "client/core/run_wording.hpp"

namespace tilebout::console {
namespace {

// Empty if it succeeds.
std::string cause_of_failure(const std::function<void()>& action) {
  try {
    action();
  } catch (const client::Failure& failure) {
    return failure.what();
  }
  return {};
}

}  // namespace

SoloKeeper::SoloKeeper(Keeps keeps, const Board& empty,
                       std::optional<std::filesystem::path> folder) {
  if (keeps == Keeps::nothing) return;
  best_trouble_ = cause_of_failure([&] {
    if (!folder) folder = client::config_folder();
    best_file_.emplace(*folder / "best-scores.json", client::shape_of(empty));
    best_score_ = best_file_->improve(0);
  });
  if (keeps == Keeps::best_score) return;
  game_trouble_ = cause_of_failure([&] {
    game_file_.emplace((folder ? *folder : client::config_folder()) / "games", empty);
    found_ = game_file_->load();
  });
  if (!game_trouble_.empty()) game_file_.reset();
}

void SoloKeeper::note_change(Score score) {
  best_score_ = std::max(best_score_, score);
  changed_ = true;
}

void SoloKeeper::save(const GameHistory& game) {
  if (!changed_) return;
  if (game_file_) game_trouble_ = cause_of_failure([&] { game_file_->save(game); });
  if (best_file_) {
    best_trouble_ = cause_of_failure([&] { best_score_ = best_file_->improve(best_score_); });
  }
  changed_ = game_file_ && !game_trouble_.empty();  // A full disk may have room later.
}

void SoloKeeper::save_if_due(const GameHistory& game, Instant now) {
  if (!changed_ || now < next_save_) return;
  next_save_ = now + between_saves;
  save(game);
}

std::string SoloKeeper::trouble() const {
  std::string text = game_trouble_.empty() ? "" : "This game is not kept: " + game_trouble_ + ".";
  if (best_trouble_.empty() || best_trouble_ == game_trouble_) return text;
  return text + (text.empty() ? "" : " ") + "The best score is not kept: " + best_trouble_ + ".";
}

}  // namespace tilebout::console
