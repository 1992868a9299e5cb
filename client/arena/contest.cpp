// A round robin, in pairs of matches.

#include "client/arena/in_order.hpp"
#include "client/arena/standings.hpp"
#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "client/core/interruption.hpp"
#include "proto/replay.hpp"
#include "proto/text.hpp"

namespace tilebout::arena {
namespace {

using Pairing = std::array<std::size_t, 2>;

std::vector<Pairing> pairings_of(std::size_t entrants) {
  std::vector<Pairing> pairings;
  for (std::size_t one = 0; one < entrants; ++one) {
    for (std::size_t other = one + 1; other < entrants; ++other) pairings.push_back({one, other});
  }
  return pairings;
}

// The bots' luck comes from a hash of its own, so that it tells them nothing of the seed.
std::optional<PlayedPair> play_pair(const Rules& rules, const std::string& name, Pairing pairing,
                                    Stable& stable) {
  PlayedPair pair{pairing};
  for (std::size_t leg = 0; leg < 2; ++leg) {
    std::uint64_t luck = 0;
    std::memcpy(&luck, sha256(fmt::format("luck {} {}", name, leg)).data(), sizeof luck);
    auto match =
        play_match(rules, sha256("seed " + name),
                   {stable.player(pairing.at(leg)), stable.player(pairing.at(1 - leg))}, luck);
    if (!match) return std::nullopt;
    pair.matches.at(leg) = std::move(*match);
  }
  return pair;
}

void save_replays(const Field& field, const PlayedPair& pair, std::int64_t number,
                  const std::filesystem::path& folder) {
  for (std::size_t leg = 0; leg < 2; ++leg) {
    v1::MatchInfo info;
    info.set_id(fmt::format("{}-{:05}", field.seed, 2 * number + leg + 1));
    for (const std::size_t side : {leg, 1 - leg}) {
      v1::Player& player = *info.add_players();
      player.set_name(shown(field.entrants[pair.entrants.at(side)].name));
      player.set_bot(true);
    }
    const std::filesystem::path file = folder / (info.id() + ".json");
    const std::string text = wire::to_json(wire::to_wire(pair.matches.at(leg).replay, info)) + '\n';
    if (is_regular_file(file) && client::read_text(file) != text) {
      throw client::Failure{file.string() + " is from another run: give --replays a new folder"};
    }
    client::write_file(file, [&](std::ostream& out) { out << text; });
  }
}

void make_replay_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw client::Failure{fmt::format("cannot make {}: {}", folder.string(), error.message())};
  client::check_writable(folder / "replay.json");
}

}  // namespace

// Round by round, so that a run that is cut short has had everyone meet about as often.
void run(const Field& field, const Contest& contest, std::ostream& out) {
  const client::Interruption interruption;
  const bool saving = !contest.replay_folder.empty();
  if (saving) make_replay_folder(contest.replay_folder);
  const std::vector<Pairing> pairings = pairings_of(field.entrants.size());
  Standings standings{field, contest};
  client::Progress progress;

  const auto make_worker = [&] {
    return [&, stable = std::make_shared<Stable>(field)](std::int64_t number) {
      return play_pair(contest.rules, fmt::format("{} {}", field.seed, number),
                       pairings[number % pairings.size()], *stable);
    };
  };
  const auto take = [&](std::int64_t number, const PlayedPair& pair) {
    standings.add(pair, progress);
    if (saving) save_replays(field, pair, number, contest.replay_folder);
    if (progress.is_due()) progress.show(standings.in_brief());
    return !standings.is_decided();
  };
  const auto print = [&] {
    progress.clear();
    out << standings.in_full();
  };
  try {
    run_in_order<PlayedPair>(field.matches / 2 * std::ssize(pairings), field.threads, make_worker,
                             take);
  } catch (const client::Failure&) {
    print();
    throw;
  }
  print();
}

}  // namespace tilebout::arena
