#pragma once

#include <memory>

#include "client/console/screen.hpp"
#include "client/core/address.hpp"
#include "engine/seat.hpp"

// The key `v`, which shows the review of the game that a screen has just finished.
namespace tilebout::console {

// Stands for `game`, and shows its review for as long as it offers one and the player wants it. The
// game's screen is updated meanwhile, so a match that opens takes the player back to it.
class ReviewAfterGame final : public Screen {
 public:
  explicit ReviewAfterGame(Screen& game) : game_(game) {}

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override;
  [[nodiscard]] int descriptor() const override { return game_.descriptor(); }

 private:
  [[nodiscard]] const Screen& shown() const { return review_ ? *review_ : game_; }

  Screen& game_;
  std::unique_ptr<Screen> review_;
};

// These fetch the replay on another thread, and show the cause if that fails.
[[nodiscard]] std::unique_ptr<Screen> review_of_match(const client::Address& server,
                                                      const std::string& id,
                                                      std::optional<Seat> you);
[[nodiscard]] std::unique_ptr<Screen> review_of_run(const client::Address& server,
                                                    const std::string& id);

}  // namespace tilebout::console
