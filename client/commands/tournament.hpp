#pragma once

#include <optional>
#include <string>

#include "client/commands/commands.hpp"

// What each subcommand of `tilebout tournament` does. All throw client::Failure.
namespace tilebout::commands {

struct TournamentFlags {
  std::string id;  // Or a link.

  std::string title;
  v1::TournamentFormat format = v1::TOURNAMENT_FORMAT_SWISS;
  v1::Eligibility eligibility = v1::ELIGIBILITY_ALL;
  std::optional<double> minutes;
  std::uint32_t rounds = 0;
  std::string board;
  std::string rule_of_matches;  // The first such option that was given, such as "--mode".
  bool rated = false;
  bool unlisted = false;
  std::optional<double> starts_in_minutes;

  std::string player;
  std::string state;
  int top = 20;
  std::optional<std::uint32_t> round;
  bool csv = false;
};

// Of `who`, these use the server and the name. Creating also uses the rules and `first_to`.
void create_tournament(const MatchFlags& who, const TournamentFlags& flags);
void manage_tournament(const MatchFlags& who, const TournamentFlags& flags,
                       v1::ManageTournament::Action action);
void leave_tournament(const MatchFlags& who, const TournamentFlags& flags);

void list_tournaments(const ServerFlags& server, const TournamentFlags& flags);
void show_tournament(const ServerFlags& server, const TournamentFlags& flags);

// The one entrant of that name, in any letter case. Where two guests share one, it is followed by
// a slash and the entrant's number.
[[nodiscard]] const v1::Standing& entrant_named(const v1::Tournament& tournament,
                                                const std::string& name);

}  // namespace tilebout::commands
