#include "engine/bots/master/battle_course.hpp"

#include <vector>

#include "engine/bots/master/amateur.hpp"
#include "engine/bots/master/battle_odds.hpp"
#include "engine/bots/master/battle_search.hpp"

namespace tilebout::bots {
namespace {

// One seat of a training battle. It plays by the network with no search, and corrects each of its
// afterstates towards what followed: TD(0.5), a stretch of moves at a time, from the last back.
class BattleLearner {
 public:
  BattleSide side;
  Score score = 0;
  int moves = 0;
  int moves_at = 0;

  BattleLearner(int pace, Dice& dice) : pace_(pace), amateur_(dice) {
    side.grid = Grid4{}.spawned(dice.draw()).spawned(dice.draw());
    side.pace = BattleSide::mean_pace(side.grid, 0);
    moves_at = time_for_move(dice);
    path_.reserve(stretch);
  }

  // Moves or waits, and returns the stones that it throws. A careless move is an amateur's, at
  // once.
  int act(LearnedWeights& weights, int now, bool careless, Dice& dice) {
    const std::span options = weigh_options(weights);
    const Choice* chosen = &*std::ranges::max_element(options, {}, &Choice::strength);
    const float waiting = BattleSearch{weights}.strength_of_waiting(side, 0).value_or(-1);
    const float best = std::max(chosen->strength, waiting);
    if (careless) {
      chosen = &*std::ranges::find(options, amateur_.move_on(side.grid.board(), dice),
                                   &Choice::direction);
    } else if (waiting > chosen->strength) {
      moves_at = now + side.loaded_in;
      return 0;
    }
    // What follows a careless move says nothing about the afterstates before it.
    if (careless || path_.size() == stretch) learn(weights, best, now);
    path_.push_back({chosen->features, BattleNetwork::reward_of(chosen->move), now});

    side = chosen->move.side;
    side.grid = side.grid.spawned(dice.draw());
    side.pace = BattleSide::mean_pace(side.grid, now);
    score += chosen->merged.sum();
    ++moves;
    moves_at = now + time_for_move(dice);
    return chosen->move.thrown;
  }

  [[nodiscard]] BattleOdds::Prospect prospect(const LearnedWeights& weights) const {
    return {BattleSearch{weights}.best_of_moves(side, 0), static_cast<float>(score)};
  }

  // Unless its board is locked, the last afterstate has nothing to learn from.
  void finish(LearnedWeights& weights, int now) {
    if (side.grid.is_locked()) return learn(weights, 0, now);
    if (path_.empty()) return;
    const Step last = path_.back();
    path_.pop_back();
    learn(weights, last.reward + strength_by(weights, last.features), last.at);
  }

 private:
  static constexpr std::size_t stretch = 48;
  static constexpr float lambda = 0.5;

  struct Choice {
    Direction direction = Direction::left;
    BattleMove move;
    Grid4 merged;
    float strength = 0;
    BattleNetwork::Features features{};
  };

  struct Step {
    BattleNetwork::Features features;
    float reward;
    int at;
  };

  static float strength_by(const LearnedWeights& weights, Features features) {
    return BattleNetwork::strength_of_sum(weights.sum_of(features));
  }

  // A program keeps the rules' pace exactly, and a person's varies.
  int time_for_move(Dice& dice) const {
    return pace_ < 100 ? pace_ : pace_ / 2 + static_cast<int>(dice.roll() % pace_);
  }

  // All are looked up before any is summed, so that their cache misses overlap.
  std::span<Choice> weigh_options(const LearnedWeights& weights) {
    std::size_t count = 0;
    side.grid.for_each_slide([&](Direction direction, const Grid4::Slide& slide) {
      Choice& choice = choices_[count++];
      choice.direction = direction;
      choice.move = side.after(slide);
      choice.merged = slide.merged;
      BattleNetwork::find_features(choice.move.side, choice.features);
      weights.prefetch_sum(choice.features);
    });
    const std::span options = std::span{choices_}.first(count);
    for (Choice& choice : options) {
      choice.strength =
          BattleNetwork::reward_of(choice.move) + strength_by(weights, choice.features);
    }
    return options;
  }

  // `reached` is the strength that the path led to, at time `at`.
  void learn(LearnedWeights& weights, float reached, int at) {
    for (std::size_t i = path_.size(); i-- > 0;) {
      if (i > 0) weights.prefetch_correction(path_[i - 1].features);
      const Step& step = path_[i];
      const float target = reached == 0 ? 0 : BattleNetwork::discounted(reached, at - step.at);
      float strength = strength_by(weights, step.features);
      strength += weights.correct(step.features, target - strength);
      reached = step.reward + lambda * target + (1 - lambda) * strength;
      at = step.at;
    }
    path_.clear();
  }

  int pace_;
  Amateur amateur_;
  std::array<Choice, 4> choices_;
  std::vector<Step> path_;
};

// The seats have all sorts of paces, and some begin carelessly, so that the network also knows the
// slow games, messy boards and lopsided scores that a review will find.
class BattleCourse final : public Course {
 public:
  explicit BattleCourse(std::uint64_t seed) : dice_(seed) {}

  Lesson practise(LearnedWeights& weights) override {
    const int pace = any_pace();
    BySeat<BattleLearner> seats{{pace, dice_}, {one_in(2) ? pace : any_pace(), dice_}};
    const BySeat<std::uint64_t> slips{any_slips(), any_slips()};
    const int careful_from = slips.first + slips.second > 0 ? below(time_limit / 2) : 0;

    samples_.clear();
    int sample_at = careful_from + below(sample_interval);
    int now = 0;
    const auto is_over = [&] {
      return now == time_limit || seats.first.side.grid.is_locked() ||
             seats.second.side.grid.is_locked();
    };
    while (!is_over()) {
      const Seat seat = seats.second.moves_at < seats.first.moves_at ? Seat::second : Seat::first;
      const int time = std::min(seats[seat].moves_at, time_limit) - now;
      for (const Seat one : both_seats) seats[one].side = seats[one].side.later(time, dice_);
      now += time;
      if (is_over()) break;
      if (now >= sample_at) {
        samples_.emplace_back(seats.first.prospect(weights), seats.second.prospect(weights),
                              static_cast<float>(time_limit - now) / 1000);
        sample_at = now + std::min(sample_interval, (time_limit - now) / 2 + 200);
      }
      const bool careless = now < careful_from && dice_.roll() % 100 < slips[seat];
      seats[other(seat)].side.receive(seats[seat].act(weights, now, careless, dice_));
    }

    for (const Seat seat : both_seats) seats[seat].finish(weights, now);
    for (const BattleOdds& sample : samples_) sample.learn(weights, result_of(seats));
    return {seats.first.moves + seats.second.moves,
            static_cast<double>(seats.first.score + seats.second.score) / 2};
  }

 private:
  static constexpr int time_limit = 180'000;
  static constexpr int sample_interval = 8'000;

  // For the first seat.
  static float result_of(const BySeat<BattleLearner>& seats) {
    const auto standing = [](const BattleLearner& seat) {
      return seat.side.grid.is_locked() ? 0 : seat.score + 1;
    };
    if (standing(seats.first) == standing(seats.second)) return 0.5;
    return standing(seats.first) > standing(seats.second) ? 1 : 0;
  }

  int below(int bound) { return static_cast<int>(dice_.roll() % bound); }
  bool one_in(int times) { return below(times) == 0; }

  int any_pace() {
    constexpr std::array paces{50, 50, 120, 200, 280, 400, 600, 1'000};
    return paces.at(dice_.roll() % paces.size());
  }

  // How many of a seat's moves in a hundred are careless.
  std::uint64_t any_slips() {
    constexpr std::array<std::uint64_t, 8> slips{0, 0, 0, 0, 10, 50, 100, 100};
    return slips.at(dice_.roll() % slips.size());
  }

  Dice dice_;
  std::vector<BattleOdds> samples_;
};

}  // namespace

std::unique_ptr<Course> new_battle_course(std::uint64_t seed) {
  return std::make_unique<BattleCourse>(seed);
}

}  // namespace tilebout::bots
