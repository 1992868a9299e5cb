#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/console/match_view.hpp"
#include "client/review/background_review.hpp"

namespace tilebout::console {

// What bot programs said of their moves, by a move's place in the game. It is printable.
using BotNotes = std::map<std::size_t, std::string>;

[[nodiscard]] BotNotes notes_in(const v1::ArenaRecord& transcript);

struct ReplayOptions {
  // For a replay that is opened from the game just played, by `you`. It begins at the overview.
  bool follows_game = false;
  std::optional<Seat> you;
  BotNotes notes;

  // What `q` is said to do.
  [[nodiscard]] std::string leaving() const { return follows_game ? "back" : "quit"; }
};

// What a replay shows of its game's review, and the keys for that. The review is made meanwhile, so
// the replay opens at once. Where there is no network, this shows only the bots' notes, and takes
// no key.
//
// Steps are those of ReplayControls.
class ReviewPanel {
 public:
  ReviewPanel(client::FinishedGame game, const ReplayOptions& options);

  // Nothing if the key is not for the review, and otherwise the step that it leads to.
  [[nodiscard]] std::optional<std::int64_t> press(Key pressed, std::int64_t step);

  // It is drawn in place of the boards.
  [[nodiscard]] bool shows_overview() const { return shows_overview_; }
  void draw_overview(Canvas& canvas) const;

  // On the move that is made from `step`. They take the same rows at every step.
  [[nodiscard]] Notes notes_at(std::int64_t step, const Canvas& canvas) const;

 private:
  [[nodiscard]] std::int64_t jump(const client::ReviewedGame& reviewed, Key pressed,
                                  std::int64_t step);
  void change_whose();

  [[nodiscard]] const client::FinishedGame& game() const { return review_.game(); }
  [[nodiscard]] std::vector<Line> move_lines(std::int64_t step, int width) const;
  [[nodiscard]] std::vector<Line> bot_note_lines(std::int64_t step, int width) const;
  [[nodiscard]] std::optional<std::size_t> move_from(std::int64_t step) const;
  [[nodiscard]] std::string progress() const;
  [[nodiscard]] std::string keys(int width) const;

  client::BackgroundReview review_;
  BotNotes bot_notes_;
  int widest_bot_note_ = 0;
  std::string leaving_;
  Seat graphed_;
  std::optional<Seat> whose_;  // Mistakes are jumped to. Absent for both seats'.
  bool shows_overview_;
  std::string notice_;  // Until the next key.
};

}  // namespace tilebout::console
