#include <fmt/format.h>

#include <iostream>
#include <random>

#include "client/arena/roster.hpp"
#include "client/commands/commands.hpp"
#include "client/commands/solo.hpp"
#include "client/core/failure.hpp"
#include "engine/review/refusals.hpp"

namespace tilebout::commands {
namespace {

constexpr std::int64_t most_matches_of_a_test = 20'000;

void give_effort(int effort, std::vector<arena::Entrant>& entrants) {
  bool is_used = false;
  for (arena::Entrant& entrant : entrants) {
    if (entrant.recipe.strategy != bots::Strategy::master || entrant.recipe.effort) continue;
    entrant.recipe.effort = effort;
    is_used = true;
  }
  if (!is_used) throw client::Failure{"--effort is for the bot master, which is not named"};
}

arena::Field field_of(const ArenaFlags& flags) {
  arena::Field field = flags.field;
  for (const auto& [text, is_command] : flags.bots) {
    field.entrants.push_back(is_command ? arena::Entrant{text, {.command = text}}
                                        : arena::entrant_from(text));
  }
  if (!flags.roster.empty()) {
    arena::Roster roster = arena::read_roster(flags.roster, flags.columns);
    std::cerr << roster.account;
    std::ranges::move(roster.entrants, std::back_inserter(field.entrants));
  }
  if (flags.effort) give_effort(*flags.effort, field.entrants);
  arena::tell_apart(field.entrants);
  field.matches =
      flags.matches.value_or(flags.sprt.empty() ? field.matches : most_matches_of_a_test);
  field.seed = flags.seed.value_or(std::random_device{}());
  return field;
}

// `start` is a match's position or a solo game's recording.
template <class Start>
void check_reviewable(const arena::Field& field, const Start& start) {
  if (!field.review) return;
  if (field.format == arena::Format::csv)
    throw client::Failure{"--review needs --format text or json"};
  if (const auto game = review::game_for(start); !game)
    throw client::Failure{"--review: " + game.error().cause};
}

void run_solo(const arena::Field& field, const ArenaFlags& flags) {
  if (field.entrants.empty()) throw client::Failure{"name a bot, as in: arena --solo master"};
  const Board board = empty_board_of(
      {.size = static_cast<int>(flags.rules.board_size.value_or(4)), .board = flags.board});
  check_reviewable(field, Recording{board});
  arena::run(field, arena::SoloRun{board, flags.most_moves}, std::cout);
}

void give_paces(const std::vector<int>& paces, const Rules& rules, arena::Field& field) {
  if (paces.empty()) return;
  if (paces.size() != 1 && paces.size() != field.entrants.size()) {
    throw client::Failure{
        fmt::format("--pace has {} times for {} bots: give one for each, or one for all",
                    paces.size(), field.entrants.size())};
  }
  for (std::size_t i = 0; i < field.entrants.size(); ++i) {
    const MatchTime pace{paces[i % paces.size()]};
    if (pace < rules.move_interval) {
      throw client::Failure{
          fmt::format("--pace {} is faster than these rules allow: the least is {}", pace.count(),
                      rules.move_interval.count())};
    }
    field.entrants[i].pace = pace;
  }
}

void run_contest(arena::Field field, const ArenaFlags& flags) {
  if (field.entrants.size() < 2) {
    throw client::Failure{"name two bots or more, as in: arena steady \"python3 my_bot.py\""};
  }
  if (field.matches % 2 != 0) throw client::Failure{"--matches must be even: they come in pairs"};
  arena::Contest contest{.rules = checked_rules(flags.rules), .charges_time = flags.charges_time};
  check_reviewable(field, start_match(contest.rules, Chance{"", {}}).position);
  give_paces(flags.paces, contest.rules, field);
  if (!flags.sprt.empty()) {
    if (field.entrants.size() > 2) throw client::Failure{"--sprt is for two bots"};
    if (flags.sprt.size() != 2 || flags.sprt[0] >= flags.sprt[1]) {
      throw client::Failure{"--sprt takes two Elo gains, the lower first, as in 0,20"};
    }
    contest.sprt = {flags.sprt[0], flags.sprt[1]};
  }
  arena::run(field, contest, std::cout);
}

}  // namespace

void arena(const ArenaFlags& flags) {
  flags.solo ? run_solo(field_of(flags), flags) : run_contest(field_of(flags), flags);
}

}  // namespace tilebout::commands
