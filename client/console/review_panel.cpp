#include "client/console/review_panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/review/report.hpp"
#include "client/review/review_wording.hpp"

namespace tilebout::console {
namespace {

constexpr Key overview_key = key('v');
constexpr Key whose_key = key('m');
constexpr Key next_mistake_key = key('n');
constexpr Key previous_mistake_key = key('p');
constexpr Key turning_point_key = key('t');

// In a narrower window each takes two rows.
constexpr int width_of_sentences = 78;
constexpr int width_of_values = 56;

constexpr int widest_overview = 80;

// What a replay needs for its smallest board and its own words.
constexpr int least_rows_of_a_replay = 10;

Style style_of(const review::ReviewedMove& move) {
  if (move.grade != review::Grade::sound) return styles::bad;
  return move.played == move.best ? styles::good : styles::plain;
}

// Padded, so that the words stand still from move to move.
std::string value_pair(const review::ReviewedMove& move, Direction one, Direction another,
                       bots::ValueUnit unit) {
  return fmt::format("{:>5} {:<7} {:>5} {:<7}", name_of(one), client::value_text(move, one, unit),
                     name_of(another), client::value_text(move, another, unit));
}

void add_halves(std::vector<Line>& lines, const std::string& first, const std::string& second,
                Style style, bool in_one_row) {
  if (in_one_row) return lines.push_back({second.empty() ? first : first + " " + second, style});
  lines.insert(lines.end(), {{first, style}, {second, style}});
}

}  // namespace

ReviewPanel::ReviewPanel(client::FinishedGame game, const ReplayOptions& options)
    : review_(std::move(game)),
      leaving_(options.leaving()),
      whose_(options.you),
      shows_overview_(options.follows_game && review_.is_possible()) {}

std::optional<std::int64_t> ReviewPanel::press(Key pressed, std::int64_t step) {
  if (!review_.is_possible()) return std::nullopt;
  notice_.clear();
  if (pressed == whose_key && !game().is_solo()) {
    change_whose();
    return step;
  }
  if (pressed == next_mistake_key || pressed == previous_mistake_key ||
      pressed == turning_point_key) {
    const client::ReviewedGame* reviewed = review_.result();
    return reviewed == nullptr ? step : jump(*reviewed, pressed, step);
  }
  if (pressed == overview_key) {
    shows_overview_ = !shows_overview_;
    return step;
  }
  shows_overview_ = false;
  return std::nullopt;
}

// From the last turning point it goes round to the first.
std::int64_t ReviewPanel::jump(const client::ReviewedGame& reviewed, Key pressed,
                               std::int64_t step) {
  std::vector<std::int64_t> stops;
  for (std::size_t i = 0; i < game().turns().size(); ++i) {
    const auto& turn = game().turns()[i];
    const review::ReviewedMove& move = reviewed.move(i);
    const bool is_wanted =
        pressed == turning_point_key ? move.turning_point : move.grade != review::Grade::sound;
    if (is_wanted && (!whose_ || whose_ == turn.seat)) stops.push_back(turn.step);
  }
  const std::string by = whose_ ? " by " + game().name_of(*whose_) : "";
  if (stops.empty()) {
    notice_ = "There is no clear mistake" + by + ".";
    return step;
  }
  // The overview hides the step, so the move from it has not been seen yet.
  const bool from_overview = std::exchange(shows_overview_, false);
  if (pressed == previous_mistake_key) {
    const auto after = std::ranges::lower_bound(stops, step);
    if (after != stops.begin()) return *std::prev(after);
    notice_ = "There is no earlier mistake" + by + ".";
    return step;
  }
  const auto next = std::ranges::lower_bound(stops, from_overview ? step : step + 1);
  if (next != stops.end()) return *next;
  if (pressed == turning_point_key) return stops.front();
  notice_ = "There is no later mistake" + by + ".";
  return step;
}

void ReviewPanel::change_whose() {
  if (whose_ == Seat::second) return whose_.reset();
  whose_ = whose_ ? Seat::second : Seat::first;
}

void ReviewPanel::draw_overview(Canvas& canvas) const {
  const client::ReviewedGame* reviewed = review_.result();
  if (reviewed == nullptr) {
    const int y =
        canvas.write_wrapped(std::max(canvas.height() / 2 - 1, 0), progress(), styles::strong);
    canvas.write_wrapped(y, "v: the replay   q: " + leaving_, styles::quiet);
    return;
  }
  const std::string words =
      notice_.empty() ? "t: turning point   n: next mistake   v: the replay   q: " + leaving_
                      : notice_;
  const int word_rows = Canvas{{canvas.width(), 0}, {}}.write_wrapped(0, words);
  const int width = std::min(canvas.width() - 2, widest_overview);
  const int height = canvas.height() - word_rows - 1;
  const std::vector<std::string> lines =
      client::overview_of(*reviewed, {width, height, canvas.abilities().unicode});
  int y = std::max(height - static_cast<int>(lines.size()), 0) / 2;
  for (const std::string& line : lines) {
    if (y <= height) canvas.write({(canvas.width() - width) / 2, y++}, line);
  }
  canvas.write_wrapped(std::min(y, height) + 1, words,
                       notice_.empty() ? styles::quiet : styles::accent);
}

Notes ReviewPanel::notes_at(std::int64_t step, const Canvas& canvas) const {
  if (!review_.is_possible()) return {};
  Notes notes{move_lines(step, canvas.width()),
              {notice_.empty() ? Line{keys(canvas.width()), styles::quiet}
                               : Line{notice_, styles::accent}}};
  // There the replay's own keys take a second row.
  if (canvas.width() < width_of_sentences) notes.under_keys.emplace_back();
  while (notes.rows() > std::max(canvas.height() - least_rows_of_a_replay, 0)) {
    (notes.under_keys.empty() ? notes.under_board : notes.under_keys).pop_back();
  }
  return notes;
}

std::vector<Line> ReviewPanel::move_lines(std::int64_t step, int width) const {
  const client::ReviewedGame* reviewed = review_.result();
  const auto& turns = game().turns();
  const auto found = std::ranges::lower_bound(turns, step, {}, &client::FinishedGame::Turn::step);
  std::vector<Line> lines;
  if (reviewed == nullptr || found == turns.end() || found->step != step) {
    const std::string other = found == turns.end() ? "" : "Next a stone falls.";
    add_halves(lines, reviewed == nullptr ? progress() : other, "", styles::quiet,
               width >= width_of_sentences);
    add_halves(lines, "", "", {}, width >= width_of_values);
    return lines;
  }
  const auto index = static_cast<std::size_t>(found - turns.begin());
  const review::ReviewedMove& move = reviewed->move(index);
  const bots::ValueUnit unit = reviewed->review.unit;
  const std::string grade = client::grade_text(move);
  add_halves(lines,
             fmt::format("Next, {} is {}{}.", client::turn_text(reviewed->game, index),
                         name_of(move.played), grade.empty() ? "" : ", " + grade),
             client::better_move_text(move, unit), style_of(move), width >= width_of_sentences);
  add_halves(lines, value_pair(move, Direction::left, Direction::right, unit),
             value_pair(move, Direction::up, Direction::down, unit), {}, width >= width_of_values);
  return lines;
}

std::string ReviewPanel::progress() const {
  return fmt::format("Reviewing the game: {}%", review_.percent_done());
}

std::string ReviewPanel::keys(int width) const {
  const std::string whose =
      game().is_solo()
          ? ""
          : "m: " + (whose_ ? fitted(game().name_of(*whose_), 12) + "'s" : "both players'") + "  ";
  const std::string full = "n/p: next/previous mistake  t: turning point  " + whose + "v: overview";
  return width_of(full) <= width ? full : "n/p/t: mistakes  " + whose + "v: overview";
}

}  // namespace tilebout::console
