// A file is "ROWSxCOLUMNS-TAG_" and then a record of 21 bits for each starting tile and each move,
// as three digits to base 128.

#include "proto/vrs.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/slide.hpp"
#include "proto/text.hpp"

namespace tilebout::wire {
namespace {

constexpr std::u32string_view vrs_digits =
    U"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    U"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ¤¾";
static_assert(vrs_digits.size() == 128);

constexpr std::size_t digits_in_a_record = 3;
constexpr std::size_t starting_records = 2;
constexpr int longest_vrs_side = 8;

constexpr std::array vrs_directions{Direction::up, Direction::down, Direction::left,
                                    Direction::right};

// A time is `offset + step * count` milliseconds, on one of eight scales.
struct TimeScale {
  std::int64_t offset;
  std::int64_t step;
};

constexpr std::array<TimeScale, 8> time_scales{{{0, 1},
                                                {256, 3},
                                                {1'024, 12},
                                                {4'096, 48},
                                                {16'384, 192},
                                                {65'536, 768},
                                                {266'734, 3'072},
                                                {1'053'166, 12'288}}};
constexpr unsigned highest_count = 255;

// The last count of the last scale means that the time is unknown.
struct VrsTime {
  unsigned scale = time_scales.size() - 1;
  unsigned count = highest_count;

  friend bool operator==(VrsTime, VrsTime) = default;
};

struct VrsRecord {
  unsigned direction = 0;
  unsigned tile = 0;
  unsigned column = 0;
  unsigned row = 0;
  VrsTime time;
};

std::optional<RunTime> duration_of(VrsTime time) {
  if (time == VrsTime{}) return std::nullopt;
  const auto [offset, step] = time_scales.at(time.scale);
  return RunTime{offset + step * time.count};
}

VrsTime nearest_time(std::optional<RunTime> took) {
  if (!took) return {};
  for (unsigned scale = 0; scale < time_scales.size(); ++scale) {
    const auto [offset, step] = time_scales.at(scale);
    const std::int64_t count = std::max<std::int64_t>(took->count() - offset + step / 2, 0) / step;
    if (count <= highest_count) return {scale, static_cast<unsigned>(count)};
    if (scale + 1 == time_scales.size()) break;
    const std::int64_t gap_middle =
        (offset + step * highest_count + time_scales.at(scale + 1).offset) / 2;
    if (took->count() <= gap_middle) return {scale, highest_count};
  }
  return {};
}

void append_record(const Board& board, const RecordedMove& move, std::string& text) {
  const VrsTime time = nearest_time(move.took);
  const auto direction = static_cast<unsigned>(std::ranges::find(vrs_directions, move.direction) -
                                               vrs_directions.begin());
  const unsigned bits = direction | (move.spawn.content == Cell::four() ? 1U : 0U) << 2 |
                        move.spawn.cell % board.width() << 4 |
                        move.spawn.cell / board.width() << 7 | time.scale << 10 | time.count << 13;
  for (const int shift : {14, 7, 0}) append_utf8(vrs_digits[bits >> shift & 127], text);
}

// Each cause in the next three follows the record's name, as in "move 7".
Result<VrsRecord, Malformed> record_in(std::u32string_view digits) {
  unsigned bits = 0;
  for (const char32_t letter : digits) {
    const std::size_t digit = vrs_digits.find(letter);
    if (digit == std::u32string_view::npos) {
      std::string shown;
      append_utf8(letter, shown);
      return Malformed{"has " + invisible_in(shown).value_or('"' + printable(shown) + '"') +
                       ", which is not one of the format's digits"};
    }
    bits = bits << 7 | static_cast<unsigned>(digit);
  }
  if (digits.size() < digits_in_a_record) return Malformed{"is cut short"};
  return VrsRecord{
      bits & 3, bits >> 2 & 3, bits >> 4 & 7, bits >> 7 & 7, {bits >> 10 & 7, bits >> 13}};
}

Result<Spawn, Malformed> spawn_on(const Board& board, const VrsRecord& record) {
  const auto row = static_cast<int>(record.row);
  const auto column = static_cast<int>(record.column);
  const auto misplaced = [&](const std::string& why) {
    return Malformed{"puts a tile in row " + std::to_string(row + 1) + ", column " +
                     std::to_string(column + 1) + ", which is " + why};
  };
  if (record.tile > 1) return Malformed{"spawns a tile that is neither a 2 nor a 4"};
  if (row >= board.height() || column >= board.width()) return misplaced("off the board");
  if (!board.at(row, column).is_empty()) return misplaced("not empty");
  return Spawn{row * board.width() + column, record.tile == 0 ? Cell::two() : Cell::four()};
}

// A starting tile is a record without its slide.
Result<RecordedMove, Malformed> play_record(Board& board, std::u32string_view digits, bool slides) {
  const auto record = record_in(digits);
  if (!record) return record.error();
  const Direction direction = vrs_directions.at(record->direction);
  if (slides) {
    const Slide slide = move(board, direction);
    if (!slide.changed) {
      return Malformed{"goes " + std::string{name_of(direction)} + ", which changes nothing"};
    }
    board = slide.board;
  }
  const auto spawn = spawn_on(board, *record);
  if (!spawn) return spawn.error();
  board = board.with(spawn->cell, spawn->content);
  return RecordedMove{direction, *spawn, duration_of(record->time)};
}

// Removes a number, and the one of `ends` that follows it, from the start of `text`.
std::optional<int> take_side(std::string_view& text, std::string_view ends) {
  int side = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), side);
  text.remove_prefix(end - text.data());
  if (error != std::errc{} || text.find_first_of(ends) != 0) return std::nullopt;
  text.remove_prefix(1);
  return side;
}

// Leaves the records in `text`. No digit is an underscore, so a tag may have some.
Result<Board, Malformed> take_heading(std::string_view& text) {
  const std::optional<int> rows = take_side(text, "xX");
  const std::optional<int> columns = take_side(text, "-");
  const std::size_t tag_end = text.rfind('_');
  if (!rows || !columns || tag_end == std::string_view::npos) {
    return Malformed{"it does not begin with a board and a tag, as in 4x4-1_"};
  }
  text.remove_prefix(tag_end + 1);
  if (std::min(*rows, *columns) < Board::min_size || std::max(*rows, *columns) > longest_vrs_side) {
    return Malformed{"its board is " + std::to_string(*rows) + "x" + std::to_string(*columns) +
                     ", but each side must be from 2 to 8"};
  }
  return *Board::rectangle(*rows, *columns);
}

}  // namespace

bool looks_like_vrs(std::string_view text) {
  text = trimmed(text);
  return take_side(text, "xX").has_value();
}

Result<Recording, Malformed> read_vrs(std::string_view saved) {
  if (saved.size() > max_vrs_bytes) return Malformed{"it is over the limit of 4 MiB"};
  const std::string plain = plain_text(saved);
  std::string_view text = trimmed(plain);
  auto board = take_heading(text);
  if (!board) return board.error();

  std::u32string digits = code_points(text);
  std::erase(digits, U'\n');  // A mail program may have wrapped the line.
  const std::size_t records = (digits.size() + digits_in_a_record - 1) / digits_in_a_record;
  Recording recording;
  for (std::size_t i = 0; i < std::max(records, starting_records); ++i) {
    const bool is_move = i >= starting_records;
    const auto played = play_record(
        *board, std::u32string_view{digits}.substr(i * digits_in_a_record, digits_in_a_record),
        is_move);
    if (!played) {
      return Malformed{(is_move ? "move " + std::to_string(i - starting_records + 1)
                                : "starting tile " + std::to_string(i + 1)) +
                       " " + played.error().cause};
    }
    if (is_move) {
      recording.moves.push_back(*played);
    } else {
      recording.start = *board;
    }
  }
  return recording;
}

std::string to_vrs(const Recording& recording) {
  const Board& start = recording.start;
  TILEBOUT_CHECK(std::max(start.height(), start.width()) <= longest_vrs_side);
  std::string text = std::to_string(start.height()) + "x" + std::to_string(start.width()) + "-1_";
  for (int cell = 0; cell < start.cell_count(); ++cell) {
    if (start[cell].is_tile()) append_record(start, {Direction::up, {cell, start[cell]}}, text);
  }
  for (const RecordedMove& move : recording.moves) append_record(start, move, text);
  return text;
}

std::string to_vrs(const RunReplay& replay) { return to_vrs(recording_of(replay)); }

}  // namespace tilebout::wire
