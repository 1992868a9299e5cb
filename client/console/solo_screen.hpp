#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/console/solo_keeper.hpp"
#include "client/console/solo_view.hpp"
#include "engine/solo.hpp"

namespace tilebout::console {

struct SoloOptions {
  Board board;
  std::int64_t target_tile = 2048;
  std::optional<std::uint64_t> seed;  // Without one, each game has its own.
  std::optional<PersonalBests> timed;
  SoloKeeper::Keeps keeps = SoloKeeper::Keeps::nothing;
  std::optional<std::filesystem::path> folder;  // In place of the config folder.
  std::string leaving = "quit";                 // What `q` is said to do.
};

// `tilebout solo`: the classic game or, timed, a speedrun.
class SoloScreen final : public Screen {
 public:
  explicit SoloScreen(SoloOptions options);

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override;
  [[nodiscard]] bool offers_review() const override;
  [[nodiscard]] std::unique_ptr<Screen> open_review() const override;

  // To leave in the terminal.
  [[nodiscard]] std::string summary() const;

  // Call it at the end. Throws client::Failure.
  void save_bests() const;

 private:
  // The clock of a timed run starts with the first move.
  struct Run {
    Splits splits;
    Splits bests;  // From before this run.
    std::optional<Instant> started_at;
    std::optional<Instant> stopped_at;
  };

  void start_game(GameHistory history);
  void restart();
  void quit();
  void play(Direction direction, Instant now);
  void undo();
  [[nodiscard]] bool is_worth_a_question() const;
  [[nodiscard]] std::vector<SplitRow> split_rows() const;
  [[nodiscard]] MatchTime elapsed(Instant now) const;
  [[nodiscard]] Line status() const;

  SoloOptions options_;
  SoloKeeper keeper_;
  GameHistory history_;
  std::optional<SoloGame> game_;
  Run run_;
  std::string save_failure_;
  std::optional<BoardMotion> motion_;
  std::optional<Key> asked_about_;  // The key that would throw the game away.
};

}  // namespace tilebout::console
