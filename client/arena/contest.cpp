// A round robin, in pairs of matches.

#include "client/arena/in_order.hpp"
#include "client/arena/replay_folder.hpp"
#include "client/arena/replay_messages.hpp"
#include "client/arena/standings.hpp"
#include "client/core/failure.hpp"
#include "client/core/interruption.hpp"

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

struct FinishedPair {
  PlayedPair played;
  std::vector<v1::Replay> replays;  // Only if they are wanted.
  std::vector<GradedPlay> grades;
};

// The bots' luck comes from a hash of its own, so that it tells them nothing of the seed.
std::optional<FinishedPair> play_pair(const Field& field, const Contest& contest,
                                      std::int64_t pair_number, Pairing pairing, Stable& stable) {
  FinishedPair pair{{pairing}};
  const std::string name = fmt::format("{} {}", field.seed, pair_number);
  for (int leg = 0; leg < 2; ++leg) {
    const std::int64_t number = 2 * pair_number + leg + 1;
    const BySeat<std::size_t> entrants{pairing.at(leg), pairing.at(1 - leg)};
    MatchSetup setup{contest.rules, sha256("seed " + name), 0, id_for_bots(number),
                     contest.charges_time};
    std::memcpy(&setup.luck, sha256(fmt::format("luck {} {}", name, leg)).data(),
                sizeof setup.luck);
    auto match = play_match(setup, {stable.player(entrants.first), stable.player(entrants.second)});
    if (!match) return std::nullopt;
    if (field.review || !field.replay_folder.empty()) {
      pair.replays.push_back(message_of(*match, field, number, entrants));
      std::ranges::move(grade(pair.replays.back(), field, entrants),
                        std::back_inserter(pair.grades));
    }
    pair.played.matches.at(leg) = std::move(*match);
  }
  return pair;
}

}  // namespace

// Round by round, so that a run that is cut short has had everyone meet about as often.
void run(const Field& field, const Contest& contest, std::ostream& out) {
  const client::Interruption interruption;
  std::optional<ReplayFolder> folder;
  if (!field.replay_folder.empty()) folder.emplace(field.replay_folder);
  const std::vector<Pairing> pairings = pairings_of(field.entrants.size());
  Standings standings{field, contest};
  MistakeLists mistakes{field};
  client::Progress progress;

  const auto make_worker = [&] {
    return [&, stable = std::make_shared<Stable>(field)](std::int64_t number) {
      return play_pair(field, contest, number, pairings[number % pairings.size()], *stable);
    };
  };
  const auto take = [&](std::int64_t /*number*/, const FinishedPair& pair) {
    standings.add(pair.played, progress);
    for (const v1::Replay& replay : pair.replays) {
      if (folder) folder->save(replay);
    }
    mistakes.add(pair.grades);  // Only now, since each names its file.
    if (progress.is_due()) progress.show(standings.in_brief());
    return !standings.is_decided();
  };
  const auto print = [&] {
    progress.clear();
    out << standings.in_full(mistakes) << std::flush;
    for (const std::string& warning : standings.warnings()) progress.note(warning);
  };
  try {
    run_in_order<FinishedPair>(field.matches / 2 * std::ssize(pairings), field.threads, make_worker,
                               take);
  } catch (const client::Failure&) {
    print();
    throw;
  }
  print();
}

}  // namespace tilebout::arena
