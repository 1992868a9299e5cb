#pragma once

#include <optional>
#include <string>

#include "client/console/ghost.hpp"
#include "client/console/key_limit.hpp"
#include "client/console/live_view.hpp"

namespace tilebout::console {

struct RunOptions {
  v1::RunSlot slot;
  std::optional<Ghost> ghost;    // For a slot that is a ghost's.
  std::string title;             // In place of the usual one.
  std::string leaving = "quit";  // What `q` is said to do.
};

// The runs of one slot, which is open for as long as this exists. Its owner updates the LiveView.
class RunScreen final : public Screen {
 public:
  RunScreen(LiveView& live, RunOptions options);
  RunScreen(const RunScreen&) = delete;
  RunScreen& operator=(const RunScreen&) = delete;
  ~RunScreen() override;

  void update(Instant now) override;
  void press(Key pressed, Instant now) override;
  void draw(Canvas& canvas, Instant now) const override;
  [[nodiscard]] bool animating(Instant now) const override;
  [[nodiscard]] int descriptor() const override { return live_.descriptor(); }
  [[nodiscard]] bool offers_review() const override;
  [[nodiscard]] std::unique_ptr<Screen> open_review() const override;

 private:
  // One that ends the open run.
  struct Question {
    Key action;
    std::string run_id;
  };

  void act(Key action);
  void play(Direction direction, Instant now);

  [[nodiscard]] SoloPicture picture_of(const client::RunMirror& run, Instant now) const;
  [[nodiscard]] std::string figures_of(const client::RunMirror& run, Instant now) const;
  [[nodiscard]] std::vector<Line> overlay() const;
  [[nodiscard]] Line status_of(const client::RunMirror& run, Instant now) const;
  [[nodiscard]] Line detail_of(const client::RunMirror& run) const;
  [[nodiscard]] Line trouble() const;

  LiveView& live_;
  client::RunClient& runs_;
  RunOptions options_;
  KeyLimit key_limit_;
  std::optional<Question> question_;
};

}  // namespace tilebout::console
