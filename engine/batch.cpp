#include "engine/batch.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

#include "engine/dice.hpp"
#include "engine/grid4.hpp"
#include "engine/slide.hpp"

namespace tilebout::batch {
namespace {

static_assert(std::int64_t{Board::max_cells} << highest_rank <= Board::max_sum);

constexpr std::size_t ways = all_directions.size();

template <class Grid>
struct Slid {
  Grid grid;
  Score gained = 0;
};

bool are_ranks(std::span<const Cell> cells) {
  std::uint8_t highest = 0;
  for (const Cell cell : cells) highest = std::max(highest, std::bit_cast<std::uint8_t>(cell));
  return highest <= highest_rank;
}

// What the loops below need of a board, once for 4 x 4 and once for any shape.
struct VectorPath {
  using Halves = std::array<std::uint64_t, 2>;  // Two rows in each, the first cell lowest.

  static constexpr std::size_t cells = Grid4::cells;
  static constexpr Grid4 empty{};

  static std::optional<Grid4> read(const std::uint8_t* bytes) {
    Halves halves;
    std::memcpy(halves.data(), bytes, cells);
    // Eight cells at a time: a byte above the highest rank has its top bit set, or gets it here.
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    const auto raised = [](std::uint64_t half) {
      return half | (half + (127 - highest_rank) * each_byte);
    };
    if (((raised(halves[0]) | raised(halves[1])) & 128 * each_byte) != 0) return std::nullopt;
    return std::bit_cast<Grid4>(halves);
  }

  static void write(Grid4 grid, std::uint8_t* bytes) { std::memcpy(bytes, &grid, cells); }
  static Grid4 spawned(Grid4 grid, Draw draw) { return grid.spawned(draw); }

  [[gnu::always_inline]] static Slid<Grid4> slide(Grid4 grid, Direction direction) {
    const Grid4::Slide slide = grid.slide(direction);
    return {slide.grid, slide.gained()};
  }

  // A slide changes the grid if some cell can take the tile behind it. Seeing that in masks of a
  // bit a cell is a few times quicker than making the four slides.
  [[gnu::always_inline]] static void write_legal(Grid4 grid, std::uint8_t* legal) {
    const std::uint64_t top = std::bit_cast<Halves>(grid)[0];
    const std::uint64_t bottom = std::bit_cast<Halves>(grid)[1];
    const auto same_as = [&](Halves neighbours) {
      return std::bit_cast<Grid4>(Halves{top ^ neighbours[0], bottom ^ neighbours[1]})
          .empty_cells();
    };
    const unsigned gaps = grid.empty_cells();
    const unsigned tiles = gaps ^ 0xffff;
    const unsigned pairs_in_rows = tiles & same_as({top >> 8, bottom >> 8});
    const unsigned pairs_in_columns = tiles & same_as({top >> 32 | bottom << 32, bottom >> 32});
    constexpr unsigned before_last_column = 0x7777;
    const auto set = [&](Direction direction, unsigned movers) {
      legal[static_cast<int>(direction)] = static_cast<std::uint8_t>(movers != 0);
    };
    set(Direction::left, (pairs_in_rows | (gaps & tiles >> 1)) & before_last_column);
    set(Direction::right, (pairs_in_rows | (tiles & gaps >> 1)) & before_last_column);
    set(Direction::up, pairs_in_columns | (gaps & tiles >> 4));
    set(Direction::down, pairs_in_columns | (tiles & gaps >> 4));
  }
};

struct BoardPath {
  Board empty;
  std::size_t cells = empty.cells().size();

  [[nodiscard]] std::optional<Board> read(const std::uint8_t* bytes) const {
    const Board board = empty.edited(
        [&](std::span<Cell> all) { std::memcpy(static_cast<void*>(all.data()), bytes, cells); });
    if (!are_ranks(board.cells())) return std::nullopt;
    return board;
  }

  void write(const Board& board, std::uint8_t* bytes) const {
    std::memcpy(bytes, board.cells().data(), cells);
  }

  static Board spawned(const Board& board, Draw draw) {
    const Spawn spawn = classic_spawn(board, draw);
    return board.with(spawn.cell, spawn.content);
  }

  static Slid<Board> slide(const Board& board, Direction direction) {
    const Slide slide = move(board, direction);
    return {slide.board, slide.gained};
  }

  static void write_legal(const Board& board, std::uint8_t* legal) {
    for (const Direction direction : all_directions) {
      *legal++ = static_cast<std::uint8_t>(move(board, direction).changed);
    }
  }
};

template <class Loop>
auto on_path_for(const Board& shape, Loop loop) {
  return Grid4::fits(shape) ? loop(VectorPath{}) : loop(BoardPath{shape});
}

Draw next_draw(std::uint64_t& state) {
  Dice dice{state};
  const Draw draw = dice.draw();
  state = std::bit_cast<std::uint64_t>(dice);
  return draw;
}

}  // namespace

void start(const Games& games, std::span<const std::uint8_t> which) {
  on_path_for(games.shape, [&](const auto& path) {
    for (std::size_t game = 0; game < which.size(); ++game) {
      if (which[game] == 0) continue;
      const auto first = path.spawned(path.empty, next_draw(games.dice[game]));
      const auto grid = path.spawned(first, next_draw(games.dice[game]));
      path.write(grid, &games.boards[game * path.cells]);
      path.write_legal(grid, &games.legal[game * ways]);
    }
  });
}

bool step(const Games& games, std::span<const std::uint8_t> directions,
          std::span<std::int64_t> gained, std::span<std::uint8_t> locked,
          const lanes::Kernel& kernel) {
  const lanes::Steps steps{directions.size(), games.boards.data(), games.legal.data(),
                           games.dice.data(), directions.data(),   gained.data(),
                           locked.data()};
  const bool has_lanes = Grid4::fits(games.shape);
  const auto left_from = [&](std::size_t game) {
    return has_lanes ? kernel.step(steps, game) : game;
  };
  return on_path_for(games.shape, [&](const auto& path) {
    for (std::size_t game = left_from(0); game < steps.count; game = left_from(game + 1)) {
      std::uint8_t* board = &games.boards[game * path.cells];
      const auto before = path.read(board);
      const std::uint8_t way = directions[game];
      if (!before || way >= ways) return false;

      auto [grid, points] = path.slide(*before, all_directions[way]);
      if (grid != *before) grid = path.spawned(grid, next_draw(games.dice[game]));
      std::uint8_t* legal = &games.legal[game * ways];
      path.write_legal(grid, legal);
      path.write(grid, board);
      gained[game] = static_cast<std::int64_t>(points);
      locked[game] = static_cast<std::uint8_t>((legal[0] | legal[1] | legal[2] | legal[3]) == 0);
    }
    return true;
  });
}

bool slide_each_way(const Board& shape, std::span<const std::uint8_t> boards,
                    std::span<std::uint8_t> slid, std::span<std::int64_t> gained,
                    std::span<std::uint8_t> legal, const lanes::Kernel& kernel) {
  const lanes::Slides slides{boards.size() / shape.cells().size(), boards.data(), slid.data(),
                             gained.data(), legal.data()};
  const bool has_lanes = Grid4::fits(shape);
  const auto left_from = [&](std::size_t board) {
    return has_lanes ? kernel.slide_each_way(slides, board) : board;
  };
  return on_path_for(shape, [&](const auto& path) {
    for (std::size_t board = left_from(0); board < slides.count; board = left_from(board + 1)) {
      const auto before = path.read(&boards[board * path.cells]);
      if (!before) return false;
      std::size_t result = board * ways;
      for (const Direction direction : all_directions) {
        const auto [grid, points] = path.slide(*before, direction);
        path.write(grid, &slid[result * path.cells]);
        gained[result] = static_cast<std::int64_t>(points);
        legal[result++] = static_cast<std::uint8_t>(grid != *before);
      }
    }
    return true;
  });
}

}  // namespace tilebout::batch
