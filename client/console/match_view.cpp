#include "client/console/match_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/wording.hpp"

namespace tilebout::console {
namespace {

// Above the boards: the title, and two rows for the players. Below: status, detail and keys.
constexpr int rows_above = 3;
constexpr int rows_below = 3;
constexpr int between_boards = 3;
constexpr int least_panel_width = 15;
constexpr int widest_clock = 6;
constexpr MatchTime short_of_time{10'000};

// Where one player's name, score and stones or clock go.
struct Panel {
  Point corner;
  int width = 0;
};

void draw_chess_clock(Canvas& canvas, Panel panel, const MatchPicture& picture, Seat seat) {
  const MatchTime left = picture.position.clock_at(seat, picture.time);
  const Board& board = picture.position.board_of(seat);
  const bool has_begun = board.empty_count() < board.cell_count();
  const bool running = has_begun && picture.position.turn == seat && !picture.position.outcome;
  const std::string text = client::clock_text(left, left < short_of_time ? 1 : 0);
  if (!running) return canvas.write(panel.corner, text, styles::quiet);
  canvas.write(panel.corner, " " + text + " to move ",
               left < short_of_time ? styles::alarm : styles::banner);
}

void draw_panel(Canvas& canvas, Panel panel, const MatchPicture& picture, Seat seat) {
  const Position& position = picture.position;
  const std::string score = std::to_string(position.scores[seat]);
  const v1::Player& player = picture.info.players(index_of(seat));
  const int room = std::max(panel.width - width_of(score) - 1, 0);
  std::string name = client::name_and_rating(player) + (seat == picture.you ? " (you)" : "");
  if (width_of(name) > room) name = seat == picture.you ? "You" : client::name_of(player);
  canvas.write(panel.corner, fitted(name, room),
               seat == picture.you ? styles::accent : styles::plain);
  canvas.write({panel.corner.x + panel.width - width_of(score), panel.corner.y}, score,
               position.leader() == seat ? styles::good : styles::strong);

  const Panel below{{panel.corner.x, panel.corner.y + 1}, panel.width};
  const Board& board = position.board_of(seat);
  if (picture.away[seat] && !position.outcome) {
    canvas.write(below.corner, "disconnected", styles::bad);
  } else if (traits_of(position.rules.mode).takes_turns) {
    draw_chess_clock(canvas, below, picture, seat);
  } else if (board.empty_count() == 0 && is_locked(board)) {
    canvas.write(below.corner, "locked", styles::bad);
  } else {
    draw_stones(canvas, below.corner, below.width, position, seat, picture.time);
  }
}

void draw_title(Canvas& canvas, Panel panel, const MatchPicture& picture) {
  const Rules& rules = picture.position.rules;
  std::string title = client::title_of(rules) + (picture.info.rated() ? ", rated" : "");
  if (const std::string longer = title + ", tournament";
      picture.info.has_tournament() && width_of(longer) + widest_clock <= panel.width) {
    title = longer;
  }
  if (const std::string& note = picture.series_score.empty() ? picture.aside : picture.series_score;
      !note.empty()) {
    title += ". " + note;
    if (width_of(title) + widest_clock > panel.width) title = note;
  }
  canvas.write(panel.corner, title, styles::strong);
  if (traits_of(rules.mode).takes_turns) return;
  const MatchTime left = rules.time_limit - picture.time;
  const std::string text = " " + client::clock_text(std::chrono::ceil<std::chrono::seconds>(left));
  canvas.write({panel.corner.x + panel.width - width_of(text), panel.corner.y}, text,
               left < short_of_time ? styles::bad : styles::strong);
}

Line detail_of(const MatchPicture& picture) {
  if (!picture.detail.text.empty()) return picture.detail;
  std::string throws;
  const Seat left = picture.you.value_or(Seat::first);
  for (const Seat seat : {left, other(left)}) {
    if (!picture.recent.throws[seat]) continue;
    const std::string name =
        seat == picture.you ? "You" : client::name_of(picture.info.players(index_of(seat)));
    const std::string news = news_of(*picture.recent.throws[seat], name, picture.time);
    throws += (throws.empty() || news.empty() ? "" : "   ") + news;
  }
  if (!throws.empty()) return {throws, styles::accent};
  return {client::goal_of(picture.position.rules), styles::quiet};
}

}  // namespace

void RecentEvents::add(const Position& before, const Event& event, Instant now) {
  motions[before.board_owner(event.seat)] =
      BoardMotion{before.board_of(event.seat), event.direction, event.placed_cell, now};
  if (const auto thrown = throw_in(before, event)) throws[event.seat] = thrown;
}

bool RecentEvents::in_motion(Instant now) const {
  return std::ranges::any_of(
      both_seats, [&](Seat seat) { return motions[seat] && motions[seat]->running(now); });
}

void draw_match(Canvas& canvas, const MatchPicture& picture, Instant now) {
  const Position& position = picture.position;
  const Seat left = picture.you.value_or(Seat::first);
  const int room = canvas.height() - rows_above - rows_below - picture.notes.rows();
  const auto fit = [&](int width) {
    return BoardLayout::fit(*Board::empty(position.rules.board_size), {width, room},
                            canvas.abilities());
  };
  const bool shared = traits_of(position.rules.mode).takes_turns;
  auto layout = shared ? std::nullopt : fit((canvas.width() - between_boards) / 2);
  const bool two_boards = layout.has_value();
  if (!layout) layout = fit(canvas.width());
  if (!layout) return draw_too_small(canvas);

  const Size board = layout->size();
  const int panel = std::max(two_boards ? board.width : (board.width - between_boards) / 2,
                             std::min(least_panel_width, (canvas.width() - between_boards) / 2));
  const int width = std::min(std::max(2 * panel + between_boards, shared ? 48 : 0), canvas.width());
  const int x = (canvas.width() - width) / 2;
  const int spare = room - board.height;
  const int breath = std::min(spare, 1);
  const int top = (spare - breath) / 2;
  const int board_y = top + breath + rows_above;

  draw_title(canvas, {{x, top}, width}, picture);
  const int half = (width - between_boards) / 2;
  for (const Seat seat : both_seats) {
    const Point corner{seat == left ? x : x + width - half, board_y - 2};
    draw_panel(canvas, {corner, half}, picture, seat);
    if (!two_boards && seat != left) continue;
    const int board_x = two_boards ? corner.x : (canvas.width() - board.width) / 2;
    draw_board(canvas, {board_x, board_y}, *layout, position.board_of(seat),
               picture.recent.motions[position.board_owner(seat)], now);
    if (seat != left) continue;
    canvas.write({board_x + (board.width - width_of(picture.on_own_board)) / 2, board_y},
                 picture.on_own_board, styles::alarm);
  }
  draw_overlay(canvas, board_y + board.height / 2, picture.overlay);
  draw_words(canvas, board_y + board.height, picture.status, detail_of(picture), picture.keys,
             picture.notes);
}

void draw_overlay(Canvas& canvas, int middle, const std::vector<Line>& lines) {
  if (lines.empty()) return;
  int width = 0;
  for (const Line& line : lines) width = std::max(width, width_of(line.text) + 6);
  const int height = static_cast<int>(lines.size()) + 2;
  int y = middle - height / 2;
  canvas.fill({(canvas.width() - width) / 2, y}, {width, height}, U' ', lines.front().style);
  for (const Line& line : lines) canvas.write_centred(++y, line.text, line.style);
}

void draw_words(Canvas& canvas, int y, const Line& status, const Line& detail,
                const std::string& keys, const Notes& notes) {
  for (const Line& line : notes.under_board) canvas.write_centred(y++, line.text, line.style);
  const std::string padding = status.style.reverse ? " " : "";
  y = canvas.write_wrapped(y, padding + status.text + padding, status.style);
  // Where there is no room for both, the keys come before the detail.
  const int key_rows = width_of(keys) > canvas.width() ? 2 : 1;
  const int keys_y = std::min(canvas.write_wrapped(y, detail.text, detail.style),
                              std::max(canvas.height() - key_rows, y));
  canvas.fill({0, keys_y}, {canvas.width(), canvas.height()}, U' ', {});
  y = canvas.write_wrapped(keys_y, keys, styles::quiet);
  for (const Line& line : notes.under_keys) canvas.write_centred(y++, line.text, line.style);
}

void draw_too_small(Canvas& canvas) {
  canvas.write_wrapped(std::max(canvas.height() / 2 - 1, 0), "The window is too small.",
                       styles::strong);
}

}  // namespace tilebout::console
