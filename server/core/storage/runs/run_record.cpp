#include "server/core/storage/runs/run_record.hpp"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>

#include "proto/convert.hpp"
#include "proto/run.hpp"
#include "proto/scratchpad.hpp"

namespace tilebout::server {
namespace {

// Thousands of years. A time beyond it is damage, and could overflow a sum.
constexpr std::uint64_t latest_ms = std::uint64_t{1} << 47;

// More than any run reaches, so that no score or tile outgrows its message.
constexpr std::int64_t largest_tile_of_a_run = 1 << 20;

class LogReader {
 public:
  explicit LogReader(std::string_view log)
      : size_(static_cast<int>(log.size())),
        stream_(reinterpret_cast<const std::uint8_t*>(log.data()), size_) {}

  [[nodiscard]] bool at_end() const { return stream_.CurrentPosition() == size_; }

  std::optional<std::uint64_t> time() {
    std::uint64_t value = 0;
    return stream_.ReadVarint64(&value) && value < latest_ms ? std::optional{value} : std::nullopt;
  }

  std::optional<RunMove> move_after(RunTime last) {
    const std::optional<std::uint64_t> value = time();
    if (!value || last.count() + *value / all_directions.size() >= latest_ms) return std::nullopt;
    return RunMove{all_directions.at(*value % all_directions.size()),
                   last + RunTime{*value / all_directions.size()}};
  }

 private:
  int size_;
  google::protobuf::io::CodedInputStream stream_;
};

}  // namespace

RunRecord::RunRecord(StoredRun stored, RunPosition position)
    : stored_(std::move(stored)),
      chance_(run_chance(stored_.row.seed(), stored_.row.entropy())),
      position_(std::move(position)) {}

std::optional<RunRecord> RunRecord::of(StoredRun stored) {
  const stored::RunRow& row = stored.row;
  const RunBoard* kind = run_board_named(row.info().board());
  const std::optional<Board> board = kind ? wire::board_from(row.cells(), *kind) : std::nullopt;
  if (!board || board->largest_tile() > largest_tile_of_a_run ||
      sha256(row.seed()) != row.info().seed_commitment() || row.time_ms() >= latest_ms ||
      static_cast<std::uint64_t>(row.first_move_at()) >= latest_ms ||
      static_cast<std::uint64_t>(row.closes_at()) >= latest_ms) {
    return std::nullopt;
  }
  RunPosition position{kind,
                       *board,
                       row.score(),
                       row.move_count(),
                       RunTime{row.time_ms()},
                       wire::splits_from(row.splits())};
  return RunRecord{std::move(stored), std::move(position)};
}

RunRecord RunRecord::start(StoredRun stored, const RunBoard& kind) {
  RunRecord record{std::move(stored), {}};
  record.position_ = start_run(kind, record.chance_);
  return record;
}

std::optional<Spawn> RunRecord::play(Direction direction, RunTime at, WallTime wall,
                                     std::string& log) {
  const RunTime since_the_last = at - position_.at;
  const std::optional<Spawn> spawn = play_in_place(position_, chance_, direction, at);
  if (!spawn) return std::nullopt;
  wire::Scratchpad entry;
  if (position_.moves == 1) {
    stored_.row.set_first_move_at(wall.time_since_epoch().count());
    entry.varint(stored_.row.first_move_at());
  }
  entry.varint(since_the_last.count() * all_directions.size() +
               (std::ranges::find(all_directions, direction) - all_directions.begin()));
  log += entry.written();
  stored_.row.set_log_size(log_size() + entry.written().size());
  return spawn;
}

bool RunRecord::redo(std::uint64_t offset, std::string_view part) {
  if (offset > log_size()) return false;
  part.remove_prefix(std::min<std::uint64_t>(log_size() - offset, part.size()));
  LogReader reader{part};
  while (!reader.at_end()) {
    if (position_.moves == 0) {
      stored_.row.set_first_move_at(static_cast<std::int64_t>(reader.time().value_or(0)));
    }
    const std::optional<RunMove> move = reader.move_after(position_.at);
    if (!move || !play_in_place(position_, chance_, move->direction, move->at)) return false;
  }
  stored_.row.set_log_size(log_size() + part.size());
  return true;
}

WallTime RunRecord::first_move_at() const { return WallTime{RunTime{stored_.row.first_move_at()}}; }

StoredRun RunRecord::stored() const {
  StoredRun run = stored_;
  *run.row.mutable_cells() = wire::to_wire(position_.board);
  run.row.set_score(static_cast<std::uint32_t>(position_.score));
  run.row.set_move_count(position_.moves);
  run.row.set_time_ms(position_.at.count());
  *run.row.mutable_splits() = wire::to_wire(position_.splits);
  return run;
}

std::optional<std::vector<RunMove>> moves_in(std::string_view log, const stored::RunRow& row) {
  LogReader reader{log};
  if (log.size() != row.log_size() || (!log.empty() && !reader.time())) return std::nullopt;
  std::vector<RunMove> moves;
  while (!reader.at_end()) {
    const auto move = reader.move_after(moves.empty() ? RunTime{} : moves.back().at);
    if (!move) return std::nullopt;
    moves.push_back(*move);
  }
  if (moves.size() != row.move_count()) return std::nullopt;
  return moves;
}

}  // namespace tilebout::server
