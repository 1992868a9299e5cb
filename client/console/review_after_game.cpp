#include "client/console/review_after_game.hpp"

#include <future>
#include <thread>

#include "client/console/recording_screen.hpp"
#include "client/console/replay_screen.hpp"
#include "client/console/text_rows.hpp"
#include "client/core/fetch.hpp"
#include "client/core/run_wording.hpp"
#include "client/core/wording.hpp"
#include "proto/url.hpp"

namespace tilebout::console {
namespace {

// Stands for a screen that takes a while to make.
class FetchingScreen final : public Screen {
 public:
  using Fetch = std::packaged_task<std::unique_ptr<Screen>(const std::stop_token&)>;

  explicit FetchingScreen(Fetch fetch) : coming_(fetch.get_future()), thread_(std::move(fetch)) {}

  void update(Instant now) override {
    if (coming_.valid() && coming_.wait_for(std::chrono::seconds{}) == std::future_status::ready) {
      try {
        screen_ = coming_.get();
      } catch (const client::Failure& failure) {
        status_ = {std::string{"No review: "} + failure.what(), styles::bad};
      }
    }
    if (screen_) screen_->update(now);
  }

  void press(Key pressed, Instant now) override {
    if (screen_) screen_->press(pressed, now);
    if (screen_ ? screen_->finished() : is_quit(pressed)) finish();
  }

  void draw(Canvas& canvas, Instant now) const override {
    if (screen_) return screen_->draw(canvas, now);
    draw_rows(canvas, {{status_}, {{"q: back", styles::quiet}}}, canvas.height() / 2 - 1);
  }

  [[nodiscard]] bool animating(Instant now) const override {
    return screen_ && screen_->animating(now);
  }

 private:
  Line status_{"Fetching the replay...", styles::strong};
  std::unique_ptr<Screen> screen_;
  std::future<std::unique_ptr<Screen>> coming_;
  std::jthread thread_;
};

}  // namespace

void ReviewAfterGame::update(Instant now) {
  game_.update(now);
  if (game_.take_bell()) ring();
  if (game_.finished()) finish();
  if (review_ && !game_.offers_review()) review_.reset();
  if (review_) review_->update(now);
}

void ReviewAfterGame::press(Key pressed, Instant now) {
  if (review_ && pressed != Key::interrupt) {
    review_->press(pressed, now);
    if (review_->finished()) review_.reset();
  } else if (pressed == key('v') && game_.offers_review()) {
    review_ = game_.open_review();
  } else {
    game_.press(pressed, now);
    if (game_.finished()) finish();
  }
}

void ReviewAfterGame::draw(Canvas& canvas, Instant now) const { shown().draw(canvas, now); }

bool ReviewAfterGame::animating(Instant now) const { return shown().animating(now); }

std::unique_ptr<Screen> review_of_match(const client::Address& server, const std::string& id,
                                        std::optional<Seat> you) {
  return std::make_unique<FetchingScreen>(FetchingScreen::Fetch{[=](const std::stop_token& stop) {
    return std::make_unique<ReplayScreen>(
        client::fetch<v1::Replay>(server, "matches/" + wire::percent_encoded(id), stop),
        ReplayOptions{.follows_game = true, .you = you});
  }});
}

std::unique_ptr<Screen> review_of_run(const client::Address& server, const std::string& id) {
  return std::make_unique<FetchingScreen>(FetchingScreen::Fetch{[=](const std::stop_token& stop) {
    const auto run =
        client::fetch<v1::RunReplay>(server, "runs/" + wire::percent_encoded(id), stop);
    return std::make_unique<RecordingScreen>(client::verified_recording(run, "the run"),
                                             client::title_of(run.run()), client::fairness_of({}),
                                             ReplayOptions{.follows_game = true});
  }});
}

}  // namespace tilebout::console
