#include "client/console/solo_screen.hpp"

#include <fmt/format.h>

#include <random>

#include "client/console/recording_screen.hpp"
#include "client/core/failure.hpp"
#include "client/core/run_wording.hpp"
#include "client/core/wording.hpp"
#include "engine/review/history.hpp"

namespace tilebout::console {
namespace {

// A 4 can spawn, so reaching one is no feat.
constexpr std::int64_t first_split = 8;

GameHistory new_game(const SoloOptions& options) {
  return {options.seed.value_or(std::random_device{}())};
}

}  // namespace

SoloScreen::SoloScreen(SoloOptions options)
    : options_(std::move(options)), keeper_(options_.keeps, options_.board, options_.folder) {
  if (options_.timed) run_.bests = options_.timed->load();
  start_game(keeper_.found().value_or(new_game(options_)));
}

void SoloScreen::update(Instant now) { keeper_.save_if_due(history_, now); }

void SoloScreen::press(Key pressed, Instant now) {
  if (pressed == Key::interrupt) return quit();
  if (const auto asked = std::exchange(asked_about_, std::nullopt)) {
    if (pressed == key('y')) is_quit(*asked) ? quit() : restart();
    return;
  }
  if (is_quit(pressed) || pressed == key('r')) {
    keeper_.save(history_);
    const bool loses_game = !is_quit(pressed) || !keeper_.keeps_game();
    if (!loses_game || !is_worth_a_question()) return is_quit(pressed) ? quit() : restart();
    asked_about_ = pressed;
  }
  if (const auto direction = direction_of(pressed)) return play(*direction, now);
  if ((pressed == key('u') || pressed == Key::backspace) && !options_.timed) undo();
}

void SoloScreen::draw(Canvas& canvas, Instant now) const {
  const std::string progress = options_.timed ? client::clock_text(elapsed(now), 2)
                                              : fmt::format("{} moves", game_->moves());
  const std::string best = options_.keeps == SoloKeeper::Keeps::nothing
                               ? ""
                               : fmt::format("Best {}   ", keeper_.best_score());
  SoloPicture picture{
      .title = fmt::format("Solo to {}", options_.target_tile),
      .figures = fmt::format("Score {}   {}{}", game_->score(), best, progress),
      .own = {game_->board(), motion_},
      .splits = split_rows(),
      .status = status(),
      .detail = {keeper_.trouble(), styles::bad},
      .keys = fmt::format("{}   {}r: restart   q: {}",
                          offers_review() ? "v: review" : "arrows, WASD or hjkl: move",
                          options_.timed ? "" : "u: undo   ", options_.leaving)};
  if (asked_about_) {
    picture.overlay = question_overlay(is_quit(*asked_about_) ? "This game is not kept. Quit?"
                                                              : "Throw this game away?");
  }
  draw_solo(canvas, picture, now);
}

bool SoloScreen::animating(Instant now) const { return motion_ && motion_->running(now); }

bool SoloScreen::offers_review() const {
  return (game_->locked() || run_.stopped_at) &&
         bots::game_of(bots::solo_position(game_->board())) != nullptr;
}

std::unique_ptr<Screen> SoloScreen::open_review() const {
  SoloGame again{{options_.board, options_.target_tile, seeded_source(history_.seed)}};
  Recording recording{again.board()};
  for (const Direction direction : history_.moves) {
    recording.moves.push_back({direction, again.play(direction).value()});
  }
  return std::make_unique<RecordingScreen>(std::move(recording),
                                           "Solo on " + client::shape_of(options_.board), "",
                                           ReplayOptions{.follows_game = true});
}

std::string SoloScreen::summary() const {
  std::string text = fmt::format("Score {}, largest tile {}, {} moves, seed {}.\n", game_->score(),
                                 game_->board().largest_tile(), game_->moves(), history_.seed);
  for (const auto& [tile, time] : run_.splits) {
    text += fmt::format("{:>8}  {}\n", tile, client::clock_text(time, 2));
  }
  if (keeper_.keeps_game() && game_->moves() > 0 && !game_->locked()) {
    text += "The game is kept, and goes on when you next play this board.\n";
  }
  const std::string trouble = keeper_.trouble();
  return trouble.empty() ? text : text + trouble + "\n";
}

void SoloScreen::save_bests() const {
  if (options_.timed) options_.timed->improve(run_.splits);
}

void SoloScreen::start_game(GameHistory history) {
  history_ = std::move(history);
  game_.emplace(SoloSetup{options_.board, options_.target_tile, seeded_source(history_.seed)});
  for (const Direction direction : history_.moves) game_->play(direction);
  keeper_.note_change(game_->score());
  motion_.reset();
  for (const auto& [tile, time] : run_.splits) {
    run_.bests[tile] = std::min(run_.bests.try_emplace(tile, time).first->second, time);
  }
  run_ = {.bests = std::move(run_.bests)};
}

void SoloScreen::restart() { start_game(new_game(options_)); }

void SoloScreen::quit() {
  keeper_.save(history_);
  finish();
}

void SoloScreen::play(Direction direction, Instant now) {
  if (run_.stopped_at) return;
  const Board before = game_->board();
  const auto spawn = game_->play(direction);
  if (!spawn) return;
  history_.moves.push_back(direction);
  keeper_.note_change(game_->score());
  motion_ = BoardMotion{before, direction, spawn->cell, now};
  if (!options_.timed) return;

  if (!run_.started_at) run_.started_at = now;
  if (game_->won() || game_->locked()) run_.stopped_at = now;
  const std::int64_t tile = game_->board().largest_tile();
  if (tile < first_split || !run_.splits.try_emplace(tile, elapsed(now)).second) return;
  try {
    save_bests();
  } catch (const client::Failure& failure) {
    save_failure_ = failure.what();  // No reason to stop a run.
  }
}

void SoloScreen::undo() {
  if (!game_->undo()) return;
  history_.moves.pop_back();
  keeper_.note_change(game_->score());
  motion_.reset();
}

// A speedrun, or a game with a seed, is restarted all the time.
bool SoloScreen::is_worth_a_question() const {
  const bool is_practice = options_.timed || options_.seed;
  return game_->moves() >= (is_practice ? moves_of_a_long_game : 1) && !game_->locked() &&
         !run_.stopped_at;
}

std::vector<SplitRow> SoloScreen::split_rows() const {
  const auto time_in = [](const Splits& splits, std::int64_t tile) {
    const auto found = splits.find(tile);
    return found == splits.end() ? std::nullopt : std::optional{found->second};
  };
  std::vector<SplitRow> rows;
  for (std::int64_t tile = first_split; options_.timed && tile <= options_.target_tile; tile *= 2) {
    const auto time = time_in(run_.splits, tile);
    const auto best = time_in(run_.bests, tile);
    rows.push_back({tile, time, best, time && (!best || time < best)});
  }
  return rows;
}

MatchTime SoloScreen::elapsed(Instant now) const {
  const Instant end = run_.stopped_at.value_or(now);
  return std::chrono::floor<MatchTime>(end - run_.started_at.value_or(end));
}

// A win is shown even when the same move locks the board.
Line SoloScreen::status() const {
  if (game_->won() && options_.timed) {
    const MatchTime time = elapsed({});
    const auto best = run_.bests.find(options_.target_tile);
    const bool record = best == run_.bests.end() || time < best->second;
    return {fmt::format("You win in {}{}", client::clock_text(time, 2),
                        record ? ", a personal best!" : "."),
            styles::triumph};
  }
  if (game_->won()) {
    return {game_->locked() ? "You win! No moves are left." : "You win! Play on if you like.",
            styles::triumph};
  }
  if (game_->locked()) return {"No moves are left.", styles::alarm};
  return {save_failure_, styles::bad};
}

}  // namespace tilebout::console
