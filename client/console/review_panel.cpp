#include "client/console/review_panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/review/report.hpp"
#include "client/review/review_wording.hpp"
#include "proto/text.hpp"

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

constexpr int longest_name_shown = 20;
constexpr int shortest_name_shown = 3;

constexpr int widest_overview = 80;

constexpr std::string_view bot_note_lead = "Note: ";
constexpr int most_rows_of_a_bot_note = 4;
constexpr int longest_word_kept_whole = 12;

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

std::vector<std::string> value_rows(const client::ReviewedGame& reviewed, std::size_t index,
                                    int width) {
  const review::ReviewedMove& move = reviewed.move(index);
  const std::string across =
      value_pair(move, Direction::left, Direction::right, reviewed.review.unit);
  const std::string along = value_pair(move, Direction::up, Direction::down, reviewed.review.unit);
  if (width < width_of_values) return {across, along};
  if (width < width_of_sentences) return {across + " " + along};
  return {fmt::format("{}: {} {}", client::measure_of(reviewed).label, across, along)};
}

std::size_t rows_of_a_sentence(int width) { return width >= width_of_sentences ? 1 : 2; }

// The player's name gives way to what is said of the move.
std::vector<std::string> sentence_rows(const client::ReviewedGame& reviewed, std::size_t index,
                                       int width) {
  std::vector<std::string> rows;
  for (int name = longest_name_shown; name >= shortest_name_shown; --name) {
    rows = client::wrapped("Next, " + client::move_text(reviewed, index, name), width);
    if (rows.size() <= rows_of_a_sentence(width)) break;
  }
  rows.resize(rows_of_a_sentence(width));
  return rows;
}

}  // namespace

BotNotes notes_in(const v1::ArenaRecord& transcript) {
  BotNotes notes;
  for (const auto& note : transcript.notes()) notes[note.move()] = wire::printable(note.text());
  return notes;
}

ReviewPanel::ReviewPanel(client::FinishedGame game, const ReplayOptions& options)
    : review_(std::move(game)),
      bot_notes_(options.notes),
      leaving_(options.leaving()),
      graphed_(options.you.value_or(Seat::first)),
      whose_(options.you),
      shows_overview_(options.follows_game && review_.is_possible()) {
  for (const auto& [move, text] : bot_notes_) {
    widest_bot_note_ =
        std::max(widest_bot_note_, client::columns_of(bot_note_lead) + client::columns_of(text));
  }
}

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
      client::overview_of(*reviewed, {width, height, canvas.abilities().unicode, graphed_});
  int y = std::max(height - static_cast<int>(lines.size()), 0) / 2;
  for (const std::string& line : lines) {
    if (y <= height) canvas.write({(canvas.width() - width) / 2, y++}, line);
  }
  canvas.write_wrapped(std::min(y, height) + 1, words,
                       notice_.empty() ? styles::quiet : styles::accent);
}

Notes ReviewPanel::notes_at(std::int64_t step, const Canvas& canvas) const {
  Notes notes{bot_note_lines(step, canvas.width())};
  if (review_.is_possible()) {
    const std::vector<Line> lines = move_lines(step, canvas.width());
    notes.under_board.insert(notes.under_board.begin(), lines.begin(), lines.end());
    notes.under_keys.push_back(notice_.empty() ? Line{keys(canvas.width()), styles::quiet}
                                               : Line{notice_, styles::accent});
    // There the replay's own keys take a second row.
    if (canvas.width() < width_of_sentences) notes.under_keys.emplace_back();
  }
  const int room = std::max(canvas.height() - least_rows_of_a_replay, 0);
  if (notes.rows() > room && !notice_.empty()) {
    notes.under_board.insert(notes.under_board.begin(), notes.under_keys.front());
    notes.under_keys.clear();
  }
  while (notes.rows() > room) {
    (notes.under_keys.empty() ? notes.under_board : notes.under_keys).pop_back();
  }
  return notes;
}

std::vector<Line> ReviewPanel::move_lines(std::int64_t step, int width) const {
  const client::ReviewedGame* reviewed = review_.result();
  const std::optional<std::size_t> move = move_from(step);
  std::vector<Line> lines(rows_of_a_sentence(width) + (width >= width_of_values ? 1 : 2));
  if (reviewed == nullptr || !move) {
    const bool more_moves_come = !game().turns().empty() && game().turns().back().step > step;
    const std::string other = more_moves_come ? "Next a stone falls." : "";
    lines.front() = {reviewed == nullptr ? progress() : other, styles::quiet};
    return lines;
  }
  const std::size_t index = *move;
  auto line = lines.begin();
  for (std::string& row : sentence_rows(*reviewed, index, width)) {
    *line++ = {std::move(row), style_of(reviewed->move(index))};
  }
  for (std::string& row : value_rows(*reviewed, index, width)) *line++ = {std::move(row)};
  return lines;
}

std::vector<Line> ReviewPanel::bot_note_lines(std::int64_t step, int width) const {
  if (bot_notes_.empty()) return {};
  std::vector<Line> lines(
      std::min(widest_bot_note_ / std::max(width - longest_word_kept_whole, 1) + 1,
               most_rows_of_a_bot_note));
  const std::optional<std::size_t> move = move_from(step);
  const auto note = move ? bot_notes_.find(*move) : bot_notes_.end();
  if (note == bot_notes_.end()) return lines;
  std::string rest = std::string{bot_note_lead} + note->second;
  for (Line& line : lines) {
    line = {client::fitted(rest, width), styles::accent};
    const std::size_t gap = line.text.rfind(' ');
    const bool breaks_a_word = line.text.size() < rest.size() && gap != std::string::npos;
    if (breaks_a_word && line.text.size() - gap <= longest_word_kept_whole)
      line.text.resize(gap + 1);
    rest.erase(0, line.text.size());
  }
  return lines;
}

// Its place in the game. Nothing at the end, or where a stone falls next.
std::optional<std::size_t> ReviewPanel::move_from(std::int64_t step) const {
  const auto& turns = game().turns();
  const auto found = std::ranges::lower_bound(turns, step, {}, &client::FinishedGame::Turn::step);
  if (found == turns.end() || found->step != step) return std::nullopt;
  return found - turns.begin();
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
