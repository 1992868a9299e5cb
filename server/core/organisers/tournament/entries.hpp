#pragma once

#include "server/core/organisers/tournament/feed.hpp"
#include "server/core/organisers/tournament/pairings.hpp"

namespace tilebout::server::tournament {

// Who may enter, leave and return, and what each entrant is waiting for.
class Entries {
 public:
  Entries(TournamentContext& context, Pairings& pairings, const Feed& feed)
      : context_(context), record_(context.record), pairings_(pairings), feed_(feed) {}

  // Each changes the draft, or nothing if it is so already.
  [[nodiscard]] RequestError enter(const OnlinePlayer& player);
  void leave(Number entrant);
  void remove(Number entrant);

  // As it is stored. Nothing for one who has not entered.
  [[nodiscard]] std::optional<v1::Entry> entry_of(Number entrant) const;

 private:
  [[nodiscard]] RequestError refusal_of_newcomer(const OnlinePlayer& player) const;
  [[nodiscard]] RequestError come_back(Number entrant);
  [[nodiscard]] bool is_knocked_out(Number entrant) const;
  [[nodiscard]] v1::Entry::Next next_without_a_pairing(Number entrant) const;

  TournamentContext& context_;
  Record& record_;
  Pairings& pairings_;
  const Feed& feed_;
};

}  // namespace tilebout::server::tournament
