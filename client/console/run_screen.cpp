#include "client/console/run_screen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/console/review_after_game.hpp"
#include "client/console/text_rows.hpp"
#include "client/core/run_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

constexpr Key restart_key = key('r');
constexpr Key give_up_key = key('x');

// A run that is resumed may hold a best already.
std::vector<SplitRow> split_rows_of(const client::RunMirror& run) {
  const std::vector<Split>& splits = run.position().splits;
  std::vector<SplitRow> rows;
  for (const std::int64_t tile : run.position().kind->milestones) {
    SplitRow& row = rows.emplace_back(SplitRow{tile});
    const v1::Record* best = run.best(tile);
    if (best != nullptr) row.best = RunTime{best->time_ms()};
    const auto split = std::ranges::find(splits, tile, &Split::tile);
    if (split == splits.end()) continue;
    row.time = split->at;
    row.is_record = best == nullptr || row.time < row.best || best->run_id() == run.info().id();
  }
  return rows;
}

std::optional<BoardMotion> motion_of(const client::RunMirror& run) {
  const auto& last = run.last_move();
  if (!last) return std::nullopt;
  return BoardMotion{last->before, last->direction, last->placed_cell, last->heard_at};
}

Line end_of(const client::RunMirror& run) {
  if (!run.end()) return {"The run ended while you were not connected.", styles::banner};
  const std::string over = "Over: " + client::name_of(run.end()->run().end()) + ".";
  const bool is_best = std::ranges::any_of(run.end()->bests(), [&](const v1::Record& best) {
    return best.tile() == 0 && best.run_id() == run.info().id();
  });
  return is_best ? Line{over + " Your best score!", styles::triumph} : Line{over, styles::banner};
}

}  // namespace

RunScreen::RunScreen(LiveView& live, RunOptions options)
    : live_(live), runs_(live.runs()), options_(std::move(options)) {
  runs_.open(options_.slot);
}

RunScreen::~RunScreen() { runs_.close(); }

void RunScreen::update(Instant now) {
  const std::optional<client::RunMirror>& run = runs_.run();
  if (question_ && (!runs_.has_open_run() || run->info().id() != question_->run_id)) {
    question_.reset();
  }
  if (!options_.ghost || !run) return;
  const bool has_begun = run->position().moves > 0;
  options_.ghost->follow(has_begun ? std::optional{run->time_at(now)} : std::nullopt, now);
}

void RunScreen::press(Key pressed, Instant now) {
  if (pressed == Key::interrupt) return finish();
  if (const auto asked = std::exchange(question_, std::nullopt)) {
    if (pressed == key('y')) act(asked->action);
    return;
  }
  if (is_quit(pressed)) return finish();
  if (const auto direction = direction_of(pressed)) return play(*direction, now);
  if ((pressed != restart_key && pressed != give_up_key) || live_.offline()) return;
  if (runs_.has_open_run() && runs_.run()->position().moves >= moves_of_a_long_game) {
    question_ = {pressed, runs_.run()->info().id()};
  } else {
    act(pressed);
  }
}

void RunScreen::draw(Canvas& canvas, Instant now) const {
  if (runs_.run()) return draw_solo(canvas, picture_of(*runs_.run(), now), now);
  const Line line = trouble();
  draw_rows(canvas,
            {{line.text.empty() ? Line{"Opening your run...", styles::strong} : line},
             {{"q: " + options_.leaving, styles::quiet}}},
            canvas.height() / 2 - 1);
}

bool RunScreen::animating(Instant now) const {
  const auto is_running = [now](const std::optional<BoardMotion>& motion) {
    return motion && motion->running(now);
  };
  return (runs_.run() && is_running(motion_of(*runs_.run()))) ||
         (options_.ghost && is_running(options_.ghost->picture().motion));
}

bool RunScreen::offers_review() const {
  const std::optional<client::RunMirror>& run = runs_.run();
  return run && !run->is_open() && run->position().moves > 0;
}

std::unique_ptr<Screen> RunScreen::open_review() const {
  return review_of_run(live_.server(), runs_.run().value().info().id());
}

void RunScreen::act(Key action) { action == restart_key ? runs_.restart() : runs_.give_up(); }

void RunScreen::play(Direction direction, Instant now) {
  if (!runs_.in_play() || live_.offline()) return;  // A move would be made blind, much later.
  const client::RunMirror& run = *runs_.run();
  const RunTime pace{run.info().move_interval_ms()};
  const RunTime until_next_move =
      run.position().moves == 0 ? RunTime{} : run.position().at + pace - run.time_at(now);
  if (key_limit_.admit(direction, {pace, until_next_move, runs_.unanswered_moves()}, now)) {
    runs_.move(direction);
  }
}

SoloPicture RunScreen::picture_of(const client::RunMirror& run, Instant now) const {
  const std::optional<Ghost>& ghost = options_.ghost;
  SoloPicture picture{
      .title = options_.title,
      .figures = figures_of(run, now),
      .own = {run.position().board, motion_of(run), {"You", styles::accent}},
      .overlay = overlay(),
      .status = status_of(run, now),
      .detail = detail_of(run),
      .keys = fmt::format(
          "{}{}   q: {}",
          run.is_open() ? "arrows, WASD or hjkl: move   r: restart   x: give up" : "r: new run",
          offers_review() ? "   v: review" : "", options_.leaving)};
  if (picture.title.empty()) picture.title = ghost ? ghost->title() : client::title_of(run.info());
  if (ghost) {
    picture.ghost = ghost->picture();
  } else {
    picture.splits = split_rows_of(run);
  }
  return picture;
}

std::string RunScreen::figures_of(const client::RunMirror& run, Instant now) const {
  const Score score = run.position().score;
  std::string text = fmt::format("Score {}   ", score);
  if (!options_.ghost) {
    const v1::Record* best = run.best(0);
    text += fmt::format("Best {}   ", std::max<Score>(score, best != nullptr ? best->score() : 0));
  }
  text += client::run_time_text(run.time_at(now));
  if (const std::optional<Instant>& end = runs_.ends_at()) {
    text +=
        "   " + client::clock_text(std::chrono::ceil<std::chrono::seconds>(*end - now)) + " left";
  }
  return text;
}

std::vector<Line> RunScreen::overlay() const {
  if (question_) {
    return question_overlay(question_->action == restart_key ? "Give up this run, and start anew?"
                                                             : "Give up this run?");
  }
  if (!runs_.has_open_run()) return {};
  const Line safe{"Your run is kept", styles::alarm};
  if (live_.me().reconnecting()) return {{"Connection lost. Reconnecting...", styles::alarm}, safe};
  if (live_.offline()) return {{"No answer from the server...", styles::alarm}, safe};
  if (runs_.held()) return {{"Paused: the server is in trouble", styles::alarm}, safe};
  return {};
}

Line RunScreen::status_of(const client::RunMirror& run, Instant now) const {
  if (run.is_open() && key_limit_.has_just_refused(now)) return {"Too fast.", styles::bad};
  if (options_.ghost) return options_.ghost->verdict_on(run.position().score, !run.is_open());
  if (!run.is_open()) return end_of(run);
  return {run.position().moves == 0 ? "The timer starts with your first move." : "", styles::quiet};
}

Line RunScreen::detail_of(const client::RunMirror& run) const {
  if (Line line = trouble(); !line.text.empty()) return line;
  const RunChecks& checks = live_.run_checks();
  if (const client::RunReport* report = checks.report_on(run.info().id())) {
    const bool passed = report->check == client::RunReport::Check::passed;
    return {(run.end() ? "" : report->result + " ") + report->fairness,
            passed ? styles::plain : styles::bad};
  }
  if (const auto& failed = checks.failure()) {
    return {fmt::format("Run {}: {}", wire::printable(failed->run_id), failed->fairness),
            styles::bad};
  }
  return {};
}

Line RunScreen::trouble() const {
  if (live_.offline()) return live_.trouble();
  if (!runs_.refusal()) return {};
  return {fmt::format("Refused: {}{}", wire::printable(runs_.refusal()->message()),
                      runs_.will_retry() ? ". Trying again." : ""),
          styles::bad};
}

}  // namespace tilebout::console
