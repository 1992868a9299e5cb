#include "server/review/games.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/bots/master/embedded.hpp"
#include "proto/match_or_run.hpp"
#include "proto/text.hpp"
#include "proto/vrs.hpp"
#include "server/core/base/messages.hpp"
#include "server/core/storage/damage.hpp"
#include "server/core/storage/runs/opening_mark.hpp"
#include "server/core/storage/runs/run_record.hpp"
#include "server/threads/yield_timer.hpp"

namespace tilebout::server::reviews {
namespace {

using Cause = Refusal::Cause;

constexpr std::size_t key_bytes = 16;

// A move has three. Millions of empty ones fit in a file, and would take seconds to parse.
constexpr std::ptrdiff_t most_values = 3 * max_moves + 2'000;

Refusal too_long() {
  return refusal(Cause::unreviewable,
                 fmt::format("this server reviews no game of over {} moves", max_moves));
}

Refusal unverified(const std::string& cause) {
  return refusal(Cause::bad_file, "the file does not verify: " + cause);
}

Result<Game, Refusal> verified(const v1::Replay& replay) {
  if (replay.moves().size() > static_cast<int>(max_moves)) return too_long();
  if (const auto end = wire::verify(replay); !end) return unverified(end.error().message);
  return Game{*wire::replay_from(replay)};
}

Result<Game, Refusal> verified(const v1::RunReplay& replay) {
  const auto claim = wire::run_replay_from(replay);
  if (!claim) return unverified(claim.error().message);
  if (const auto end = verify(*claim); !end) return unverified(end.error().message);
  return Game{recording_of(*claim)};
}

Result<Game, Refusal> stored_match(const std::string& id, StoreReader& reader,
                                   FinishedGames& games) {
  const std::optional<StoredMatch> match = reader.match(id);
  if (!match) return refusal(Cause::not_found, "there is no such match");
  if (!match->result) return refusal(Cause::still_played, "that match is still being played");
  try {
    const std::shared_ptr<const FinishedGame> game = games.of(*match, reader);
    if (game->moves.size() > max_moves) return too_long();
    v1::Replay replay;
    *replay.mutable_match() = match->opening.info();
    *replay.mutable_result() = *match->result;
    for (std::size_t i = 0; i < game->moves.size(); ++i) {
      v1::Replay::Move& move = *replay.add_moves();
      move.set_seat(game->moves[i].seat);
      move.set_direction(static_cast<v1::Direction>(game->moves[i].direction));
      move.set_at_ms(game->times_ms[i]);
    }
    auto whole = wire::replay_from(replay);
    if (!whole) throw DamagedMatch{whole.error().message};
    return Game{std::move(*whole)};
  } catch (const DamagedMatch& damage) {
    return Refusal{Cause::not_found, damaged_match_error(damage)};
  }
}

Result<Game, Refusal> stored_run(const std::string& id, RunReader& runs) {
  const std::optional<StoredRun> run = runs.run(id);
  if (!run) return refusal(Cause::not_found, "there is no such run");
  if (run->is_open()) return refusal(Cause::still_played, "that run is still being played");
  const std::optional<RunRecord> record = RunRecord::of(*run);
  auto moves = moves_in(runs.log(run->number), run->row);
  if (!record || !moves || run->row.end() == v1::RUN_END_DAMAGED) {
    return refusal(Cause::not_found, "that run is damaged, and has no review");
  }
  return Game{recording_of({.kind = record->position().kind,
                            .seed = run->row.seed(),
                            .entropy = run->row.entropy(),
                            .moves = std::move(*moves)})};
}

// So many runs share a first board that, for a file which stops within its opening, a run that
// nobody is playing just now does not count.
bool begins_as_an_open_run(const Recording& file, RunReader& runs) {
  std::int64_t sum = tile_sum(file.start);
  for (const RecordedMove& move : file.moves) sum += move.spawn.content.value();
  return runs.has_open_run_marked(opening_mark(file), sum < sum_after_the_opening);
}

Result<Game, Refusal> game_in_text(const std::string& text) {
  if (wire::trimmed(text).empty()) return refusal(Cause::bad_file, "the file is empty");
  if (wire::looks_like_vrs(text)) {
    auto recording = wire::read_vrs(text);
    if (!recording) return unverified(recording.error().cause);
    if (recording->moves.size() > max_moves) return too_long();
    return Game{std::move(*recording)};
  }
  if (std::ranges::count(text, ',') > most_values) return too_long();
  const auto parsed = wire::parse_match_or_run(text);
  if (!parsed) {
    return refusal(Cause::bad_file,
                   "the file is no replay, or is cut short: " + parsed.error().cause);
  }
  return std::visit([](const auto& replay) { return verified(replay); }, *parsed);
}

// A file with a seed is no live game's, since a seed stays secret until its game has ended.
Result<Game, Refusal> game_in_file(const std::string& saved, RunReader& runs) {
  std::optional<YieldTimer> timer{std::in_place};
  const std::string text = wire::plain_text(saved);
  Result<Game, Refusal> game = game_in_text(text);
  timer.reset();
  if (game && wire::looks_like_vrs(text) &&
      begins_as_an_open_run(std::get<Recording>(*game), runs)) {
    return refusal(
        Cause::still_played,
        "the file begins as a run does that is still being played here: end that run first");
  }
  return game;
}

std::string bytes_of(const Replay& replay) {
  return "match " + wire::to_wire(replay, {}).SerializeAsString();
}

// Without the times, which a review of a solo game ignores and a .vrs file rounds.
std::string bytes_of(const Recording& recording) {
  std::string bytes = "solo " + to_string(recording.start) + '\n';
  for (const RecordedMove& move : recording.moves) {
    bytes += {static_cast<char>(move.direction), static_cast<char>(move.spawn.cell),
              static_cast<char>(move.spawn.content.rank())};
  }
  return bytes;
}

v1::ErrorCode code_for(Cause cause) {
  switch (cause) {
    case Cause::bad_file: return v1::ERROR_CODE_BAD_MESSAGE;
    case Cause::not_found: return v1::ERROR_CODE_NOT_FOUND;
    case Cause::still_played: return v1::ERROR_CODE_NOT_ALLOWED;
    case Cause::unreviewable: return v1::ERROR_CODE_BAD_RULES;
    case Cause::too_many: return v1::ERROR_CODE_RATE_LIMITED;
    case Cause::unavailable: break;
  }
  return v1::ERROR_CODE_UNAVAILABLE;
}

}  // namespace

Refusal refusal(Refusal::Cause cause, std::string text, Duration retry_after) {
  return {cause, make_error(code_for(cause), std::move(text), retry_after)};
}

Result<Game, Refusal> game_for(const Subject& subject, StoreReader& reader, FinishedGames& games) {
  if (subject.kind == Subject::Kind::match) return stored_match(subject.id, reader, games);
  if (subject.kind == Subject::Kind::run) return stored_run(subject.id, reader.runs());
  return game_in_file(*subject.file, reader.runs());
}

std::string key_of(const Game& game, const std::string& version) {
  const YieldTimer timer;
  const std::string bytes = std::visit([](const auto& one) { return bytes_of(one); }, game);
  return wire::to_hex(
      sha256(version + '\n' + bots::network_checksums() + bytes).substr(0, key_bytes));
}

}  // namespace tilebout::server::reviews
