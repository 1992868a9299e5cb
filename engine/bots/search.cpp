#include "engine/bots/search.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "engine/bots/heuristic.hpp"
#include "engine/bots/memo.hpp"
#include "engine/bots/network.hpp"
#include "engine/bots/options.hpp"

namespace tilebout::bots {
namespace {

constexpr int most_spawns_ahead = 8;
constexpr float no_move = std::numeric_limits<float>::lowest();

// `worth(spawned, other_cell, depth)` is for the grid with the tile on it. A 4 is rare, so what
// follows one is searched less deeply.
template <class Grid, class Worth>
float mean_over_spawns(const Grid& grid, int depth, int less_after_four, Worth worth) {
  const Landings landings = landings_on(grid);
  float sum = 0;
  for (int i = 0; i < landings.count; ++i) {
    const int cell = landings.cells[i];
    const int other_cell = landings.cells[(i + landings.count / 2) % landings.count];
    sum += 0.9F * worth(grid.with(cell, Cell::two()), other_cell, depth - 1) +
           0.1F * worth(grid.with(cell, Cell::four()), other_cell,
                        std::max(depth - 1 - less_after_four, 0));
  }
  return sum / static_cast<float>(landings.count);
}

class OwnBoard {
 public:
  OwnBoard(const Position& position, Seat seat, const Network* network) {
    const ModeTraits& mode = traits_of(position.rules.mode, position.rules.version);
    if (!mode.has_stones && Grid4::fits(position.board_of(seat))) network_ = network;
    stakes = {.points = network_ != nullptr,
              .stones = mode.has_stones,
              .volleys = mode.reload.has_value()};
    if (const auto target = position.rules.target_tile) {
      stakes.winning_rank = std::countr_zero(static_cast<std::uint64_t>(*target));
    }
    const MatchTime now = std::max(position.at, position.earliest_move(seat));
    MatchTime pace = std::max(position.rules.move_interval, MatchTime{1});
    if (mode.reload) {
      // Its next moves are taken to be as slow as this one, unless it has waited to reload.
      pace = std::max(pace, std::min(now - position.waiting_since(seat), slowest_pace));
    }
    for (const MatchTime due : position.incoming[seat]) {
      moves_before_stone_.push_back((due - now) / pace);
    }
  }

  template <class Grid>
  float worth_of(const Option<Grid>& option, int depth) {
    return worth_of(option, depth, {});
  }

  Stakes stakes;
  int work = 0;

 private:
  // In the heuristic's units, which are also a fair number of points.
  static constexpr float locking = -100'000;
  static constexpr float winning = 1'000'000;
  static constexpr float winning_a_move_later = -20'000;
  static constexpr float throwing = 60;
  static constexpr MatchTime slowest_pace{1000};

  // Where stones come in volleys, each is worth more, and so is the room to take one. The search
  // counts on every throw, since the bot waits for its reload.
  static constexpr float throwing_in_a_volley = 400;
  static constexpr float room_for_a_volley = 600;  // For each empty cell.
  static constexpr float stone_of_a_volley = -400;

  struct Course {
    int moves = 0;
    int stones_gone = 0;  // Of the incoming ones: fallen, or met by a throw.
  };

  template <class Grid>
  float worth_of(const Option<Grid>& option, int depth, Course course) {
    if (option.wins) return winning + winning_a_move_later * static_cast<float>(course.moves);
    const float reward = option.points + (stakes.volleys ? throwing_in_a_volley : throwing) *
                                             static_cast<float>(option.throws);
    if (depth == 0) return reward + judge(option.grid) + readiness_for_a_volley(option.grid);

    const auto incoming = static_cast<int>(moves_before_stone_.size());
    course.stones_gone = std::min(course.stones_gone + option.throws, incoming);
    int falling = 0;
    while (course.stones_gone + falling < incoming &&
           moves_before_stone_[course.stones_gone + falling] <= course.moves) {
      ++falling;
    }
    ++course.moves;
    const auto go_on = [&](Grid spawned, int other_cell, int depth_left) {
      Course next = course;
      if (falling > 0 && spawned[other_cell].is_empty()) {
        spawned = spawned.with(other_cell, Cell::stone());
        next.stones_gone += 1 + (stakes.volleys ? drop_stones(spawned, falling - 1) : 0);
      }
      return best_on(spawned, depth_left, next);
    };
    const int tag = course.moves + (most_spawns_ahead + 1) * course.stones_gone;
    return reward + memo_.recall(option.grid, tag, depth,
                                 [&] { return mean_over_spawns(option.grid, depth, 1, go_on); });
  }

  template <class Grid>
  [[nodiscard]] float readiness_for_a_volley(const Grid& grid) const {
    if (!stakes.volleys) return 0;
    const auto [empty, stones] = census_of(grid);
    return room_for_a_volley * static_cast<float>(empty) +
           stone_of_a_volley * static_cast<float>(stones);
  }

  // Spread over the empty cells. Returns how many found room.
  template <class Grid>
  static int drop_stones(Grid& grid, int stones) {
    if (stones == 0) return 0;
    const Landings landings = landings_on(grid);
    const int landed = std::min(stones, landings.count);
    for (int i = 0; i < landed; ++i) {
      grid = grid.with(landings.cells[i * landings.count / landed], Cell::stone());
    }
    return landed;
  }

  template <class Grid>
  float best_on(const Grid& grid, int depth, Course course) {
    work += cost_of(grid) * (network_ != nullptr ? 3 : 1);
    float best = no_move;
    for_each_option(grid, stakes, [&](Direction /*direction*/, const Option<Grid>& option) {
      best = std::max(best, worth_of(option, depth, course));
    });
    if (best != no_move) return best;
    return network_ != nullptr ? 0 : locking;
  }

  [[nodiscard]] float judge(Grid4 grid) const {
    return network_ != nullptr ? std::max(network_->value_of(grid), 1.0F) : promise_of(grid);
  }

  static float judge(const Board& board) { return promise_of(board); }

  const Network* network_ = nullptr;
  std::vector<std::int64_t> moves_before_stone_;
  Memo memo_;
};

class SharedBoard {
 public:
  SharedBoard(const Position& position, Seat seat)
      : lead_(static_cast<float>(position.scores[seat]) -
              static_cast<float>(position.scores[other(seat)])) {}

  template <class Grid>
  float worth_of(const Option<Grid>& option, int depth) {
    return worth_of(option, depth, lead_);
  }

  Stakes stakes{.points = true};
  int work = 0;

 private:
  // On top of the lead, for having it when the board locks.
  static constexpr float winning = 1'000;

  // `lead` is the mover's. Where the search ends, the opponent takes what it can without a spawn.
  template <class Grid>
  float worth_of(const Option<Grid>& option, int depth, float lead) {
    lead += option.points;
    if (depth == 0) {
      const float taken =
          best_on(option.grid, [](const Option<Grid>& reply) { return reply.points; });
      return lead - std::max(taken, 0.0F);
    }
    return mean_over_spawns(option.grid, depth, 0, [&](const Grid& spawned, int, int depth_left) {
      const float theirs = best_on(
          spawned, [&](const Option<Grid>& reply) { return worth_of(reply, depth_left, -lead); });
      return theirs != no_move ? -theirs : lead + winning * std::clamp(lead, -1.0F, 1.0F);
    });
  }

  template <class Grid, class Worth>
  float best_on(const Grid& grid, Worth worth) {
    work += cost_of(grid);
    float best = no_move;
    for_each_option(grid, stakes, [&](Direction /*direction*/, const Option<Grid>& option) {
      best = std::max(best, worth(option));
    });
    return best;
  }

  float lead_;
};

template <class Grid, class Search>
Worths deepen(const Grid& grid, Search search, const Effort& effort) {
  Worths worths;
  std::int64_t last_work = cost_of(grid);
  for (int depth = effort.spawns_ahead;; ++depth) {
    search.work = cost_of(grid);
    int options = 0;
    for_each_option(grid, search.stakes, [&](Direction direction, const Option<Grid>& option) {
      worths.at(static_cast<std::size_t>(direction)) = search.worth_of(option, depth);
      ++options;
    });
    const std::int64_t work = search.work;
    const bool affordable = work * work / std::exchange(last_work, work) <= effort.budget;
    if (!affordable || options == 1 || depth == most_spawns_ahead) return worths;
  }
}

template <class Search>
Worths search_on(const Board& board, Search search, const Effort& effort) {
  if (Grid4::fits(board)) return deepen(Grid4{board}, std::move(search), effort);
  return deepen(board, std::move(search), effort);
}

}  // namespace

Worths worths_of_moves(const Position& position, Seat seat, const Effort& effort) {
  const Board& board = position.board_of(seat);
  if (traits_of(position.rules.mode).takes_turns) {
    return search_on(board, SharedBoard{position, seat}, effort);
  }
  return search_on(board, OwnBoard{position, seat, effort.network}, effort);
}

}  // namespace tilebout::bots
