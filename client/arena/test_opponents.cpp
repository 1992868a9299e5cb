#include "client/arena/test_opponents.hpp"

#include <algorithm>
#include <array>

#include "engine/slide.hpp"

namespace tilebout::arena {
namespace {

using Answered = Result<client::Answer, client::Forfeit>;

// Nearly as long as a seat can wait without losing: 14 s under the standard idle limit.
MatchTime stalling_time(const Position& position, Seat seat) {
  return (position.move_deadline(seat).value() - position.waiting_since(seat)) * 7 / 10;
}

// Presses left, down, right, down without looking, and up only if nothing else moves. A key that
// changes nothing costs it no time, as on a server.
class Masher : public client::Bot {
 public:
  void get_ready() override { next_key_ = 0; }

  Answered answer(const client::Question& question) override {
    using enum Direction;
    constexpr std::array keys{left, down, right, down};
    for (std::size_t tried = 0; tried < keys.size(); ++tried) {
      const Direction key = keys.at(next_key_++ % keys.size());
      if (move(question.position.board_of(question.seat), key).changed) return client::Answer{key};
    }
    return client::Answer{up};
  }

 private:
  std::size_t next_key_ = 0;
};

// Keeps its board empty while the opponent's fills, and then mashes.
class WaitingMasher final : public Masher {
 public:
  [[nodiscard]] MatchTime time_for_move(const Position& position, Seat seat,
                                        MatchTime pace) const override {
    constexpr MatchTime wait{30'000};
    const MatchTime left = wait - position.waiting_since(seat);
    return std::max(pace, std::min(left, stalling_time(position, seat)));
  }
};

// Mashes until it sees that it has fired, and rests until it is loaded, so as to waste few volleys.
template <int ReactionMs>
class BurstMasher final : public Masher {
 public:
  [[nodiscard]] MatchTime time_for_move(const Position& position, Seat seat,
                                        MatchTime pace) const override {
    const auto reload = traits_of(position.rules.mode, position.rules.version).reload;
    const MatchTime left = position.loaded_at[seat] - position.waiting_since(seat);
    if (!reload || *reload - left + pace <= MatchTime{ReactionMs}) return pace;
    return std::max(pace, std::min(left, stalling_time(position, seat)));
  }
};

// Moves well, but only as often as it must.
class Staller final : public client::Bot {
 public:
  Answered answer(const client::Question& question) override { return steady_->answer(question); }

  [[nodiscard]] MatchTime time_for_move(const Position& position, Seat seat,
                                        MatchTime pace) const override {
    return std::max(pace, stalling_time(position, seat));
  }

 private:
  std::unique_ptr<client::Bot> steady_ = client::Recipe{bots::Strategy::steady}.make({});
};

template <class Opponent>
client::Recipe recipe_for() {
  return {.maker = []() -> std::unique_ptr<client::Bot> { return std::make_unique<Opponent>(); }};
}

}  // namespace

std::optional<client::Recipe> test_opponent_named(std::string_view name) {
  if (name == "masher") return recipe_for<Masher>();
  if (name == "waiting-masher") return recipe_for<WaitingMasher>();
  if (name == "burst-masher") return recipe_for<BurstMasher<250>>();
  if (name == "instant-masher") return recipe_for<BurstMasher<0>>();
  if (name == "staller") return recipe_for<Staller>();
  return std::nullopt;
}

}  // namespace tilebout::arena
