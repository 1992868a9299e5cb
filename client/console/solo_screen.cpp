#include "client/console/solo_screen.hpp"

#include <fmt/format.h>

#include <random>

#include "client/core/failure.hpp"
#include "client/core/wording.hpp"

namespace tilebout::console {
namespace {

// A 4 can spawn, so reaching one is no feat.
constexpr std::int64_t first_split = 8;
constexpr int splits_width = 28;

}  // namespace

SoloScreen::SoloScreen(SoloOptions options) : options_(std::move(options)) {
  if (options_.timed) run_.bests = options_.timed->load();
  start_game();
}

void SoloScreen::press(Key pressed, Instant now) {
  if (is_quit(pressed)) return finish();
  if (pressed == key('r')) return start_game();
  if (const auto direction = direction_of(pressed)) return play(*direction, now);
  if ((pressed == key('u') || pressed == Key::backspace) && !options_.timed) {
    game_->undo();
    motion_.reset();
  }
}

void SoloScreen::draw(Canvas& canvas, Instant now) const {
  const auto fit = [&](int width) {
    return BoardLayout::fit(options_.board.size(), {width, canvas.height() - 4},
                            canvas.abilities());
  };
  auto layout = options_.timed ? fit(canvas.width() - splits_width) : std::nullopt;
  const int side = layout ? splits_width : 0;
  if (!layout) layout = fit(canvas.width());
  if (!layout) return draw_too_small(canvas);

  const Size size = layout->size();
  const Point corner{(canvas.width() - size.width - side) / 2, (canvas.height() - size.height) / 2};
  const std::string progress = options_.timed ? client::clock_text(elapsed(now), 2)
                                              : fmt::format("{} moves", game_->moves());
  canvas.write_centred(corner.y - 2, fmt::format("Solo to {}", options_.target_tile),
                       styles::accent);
  canvas.write_centred(corner.y - 1, fmt::format("Score {}   {}", game_->score(), progress),
                       styles::strong);
  draw_board(canvas, corner, *layout, game_->board(), motion_, now);
  if (side > 0) draw_splits(canvas, {corner.x + size.width + 2, corner.y}, size.height);

  const Line line = status();
  canvas.write_centred(corner.y + size.height, line.text, line.style);
  canvas.write_centred(corner.y + size.height + 1,
                       fmt::format("arrows, WASD or hjkl: move   {}r: restart   q: quit",
                                   options_.timed ? "" : "u: undo   "),
                       styles::quiet);
}

bool SoloScreen::animating(Instant now) const { return motion_ && motion_->running(now); }

std::string SoloScreen::summary() const {
  std::string text = fmt::format("Score {}, largest tile {}, {} moves, seed {}.\n", game_->score(),
                                 game_->board().largest_tile(), game_->moves(), seed_);
  for (const auto& [tile, time] : run_.splits) {
    text += fmt::format("{:>8}  {}\n", tile, client::clock_text(time, 2));
  }
  return text;
}

void SoloScreen::save_bests() const {
  if (options_.timed) options_.timed->improve(run_.splits);
}

void SoloScreen::start_game() {
  seed_ = options_.seed.value_or(std::random_device{}());
  game_.emplace(SoloSetup{options_.board, options_.target_tile, seeded_source(seed_)});
  motion_.reset();
  for (const auto& [tile, time] : run_.splits) {
    run_.bests[tile] = std::min(run_.bests.try_emplace(tile, time).first->second, time);
  }
  run_ = {.bests = std::move(run_.bests)};
}

void SoloScreen::play(Direction direction, Instant now) {
  if (run_.stopped_at) return;
  const Board before = game_->board();
  const auto spawn = game_->play(direction);
  if (!spawn) return;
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

void SoloScreen::draw_splits(Canvas& canvas, Point corner, int rows) const {
  canvas.write(corner, fmt::format("{:>6} {:>9} {:>9}", "tile", "time", "best"), styles::quiet);
  std::int64_t tile = first_split;
  while ((tile << std::max(rows - 2, 0)) < game_->board().largest_tile() * 2 && rows < 32)
    tile *= 2;
  for (int y = 1; y < rows && tile <= options_.target_tile; ++y, tile *= 2) {
    const auto split = run_.splits.find(tile);
    const auto best = run_.bests.find(tile);
    const bool reached = split != run_.splits.end();
    const bool has_best = best != run_.bests.end();
    const bool record = reached && (!has_best || split->second < best->second);
    canvas.write(
        {corner.x, corner.y + y},
        fmt::format("{:>6} {:>9} {:>9}", label_for(Cell::from_value(tile).value(), 6),
                    reached ? client::clock_text(split->second, 2) + (record ? "*" : " ") : "",
                    has_best ? client::clock_text(best->second, 2) : "-"),
        record ? styles::good : styles::plain);
  }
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
    return {fmt::format(" You win in {}{} ", client::clock_text(time, 2),
                        record ? ", a personal best!" : "."),
            styles::triumph};
  }
  if (game_->won()) {
    return {game_->locked() ? " You win! No moves are left. " : " You win! Play on if you like. ",
            styles::triumph};
  }
  if (game_->locked()) return {" No moves are left. ", styles::alarm};
  return {save_failure_, styles::bad};
}

}  // namespace tilebout::console
