#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client/core/address.hpp"
#include "engine/position.hpp"
#include "tilebout/v1/tournament.pb.h"

// Tournaments in words. Whatever came from a server is made printable.
namespace tilebout::client {

// The id in what a person typed or pasted, in capitals. Empty if there is none.
[[nodiscard]] std::string tournament_id_in(std::string_view typed);

[[nodiscard]] std::string tournament_link(const Address& server, const std::string& id);

// What a printed command needs to reach that server: " --server URL", or nothing for the default.
[[nodiscard]] std::string server_flag(const Address& server);

[[nodiscard]] bool is_over(v1::TournamentState state);

// It lasts for a set time, and an entrant who leaves only pauses.
[[nodiscard]] bool is_timed(v1::TournamentFormat format);

// Its entrants play solo runs, and no matches.
[[nodiscard]] bool has_runs(v1::TournamentFormat format);

// Of a time attack, as in "Best score on 4x4" or "Least time to 512 on 3x3".
[[nodiscard]] std::string goal_of(const v1::TournamentSettings& settings);

// As in "Round robin".
[[nodiscard]] std::string name_of(v1::TournamentFormat format);

// As in "Swiss for bots: Race to 512, first to 2, rated".
[[nodiscard]] std::string description_of(const v1::TournamentSettings& settings);

// As in "Round 2 of 4", or "12:30 left". `age` is the time since the server said so.
[[nodiscard]] std::string progress_of(const v1::Tournament& tournament, MatchTime age = {});

// As in "ada wins.", or why it was cancelled. Empty until it is over.
[[nodiscard]] std::string conclusion_of(const v1::Tournament& tournament);

// As in "Round 2", or in a knockout "Semi-finals".
[[nodiscard]] std::string round_name(v1::TournamentFormat format, std::uint32_t round,
                                     std::uint32_t rounds);

// As in "1 point" or "2.5 points".
[[nodiscard]] std::string counted(double count, std::string_view noun);

// As in "3rd of 8 with 1.5 points", or with a time to a target "3rd of 8 in 1:05.20".
[[nodiscard]] std::string place_of(const v1::Standing& standing, std::uint32_t entrants);

// What the entrant waits for, as in "Round 2: you play bob in 5 s." `age` is the time since the
// Status, and `busy` says that the entrant is in another match.
[[nodiscard]] std::string next_for(const v1::Entry& entry, MatchTime age, bool busy);

// As in "tournament round 2" or "an arena". Empty for a match that is in none.
[[nodiscard]] std::string tournament_round_of(const v1::MatchInfo& info);

}  // namespace tilebout::client
