#pragma once

#include <chrono>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/core/absentees.hpp"
#include "server/core/challenges.hpp"
#include "server/core/dodges.hpp"
#include "server/core/matchmaker.hpp"
#include "server/core/member.hpp"
#include "server/core/rooms.hpp"

namespace tilebout::server {

// Knows what every player is doing, and so is the one place where two are put into a match.
// lobby.cpp has coming and going, lobby_pairing.cpp the ways to find an opponent,
// lobby_matches.cpp the opening, watching and end of a match, lobby_absence.cpp what players leave
// behind, and lobby_recovery.cpp what outlives a lobby.
class Lobby final : public Actor<LobbyMessage> {
 public:
  // How soon a ban or a new token, issued beside the running server, ends a connection.
  static constexpr std::chrono::seconds revocation_interval{1};

  static constexpr std::chrono::seconds first_wait_of_a_dodger{5};

  struct Census {
    std::size_t members = 0;
    std::size_t matches = 0;
    std::size_t seekers = 0;
    std::size_t challenges = 0;

    friend bool operator==(const Census&, const Census&) = default;
  };

  Lobby(const Context& context, Rooms& rooms);

  void receive(LobbyMessage&& message, Instant now) override;
  void wake(Instant now) override;
  [[nodiscard]] std::optional<Instant> next_wake() const override;

  [[nodiscard]] Census census() const;

 private:
  struct LiveMatch {
    Pairing pairing;
    std::shared_ptr<RoomMailbox> room;  // Null until the pairing is stored.
    bool called_off = false;            // It counts against no limit any more.
  };

  // Nothing when the request went through.
  using Refusal = std::optional<v1::Error>;

  void on(const to_lobby::Resume& resume);
  void on(to_lobby::Arrival& arrival);
  void on(const to_lobby::Departure& departure);
  void on(to_lobby::Request& request);
  void on(const to_lobby::MatchOver& over);
  static void on(const Errand& errand) { errand(); }
  void on(const Halt& halt);

  [[nodiscard]] Refusal serve(Member& member, const v1::ClientMessage& message);
  void cancel(Member& member);
  void disconnect(Member& member);
  void set_free(Member& member);
  void turn_away(const std::vector<PlayerId>& joiners, const std::string& why);
  void forget_last_match(Member& member);
  void look_for_revocations();
  void revoke(const Revocation& revocation);
  [[nodiscard]] Member* find(PlayerId player);

  // Each checks the request in full before it gives up what the member was doing.
  [[nodiscard]] Refusal seek(Member& member, const v1::Seek& seek);
  [[nodiscard]] Refusal challenge(Member& member, const v1::Challenge& challenge);
  [[nodiscard]] Refusal join(Member& member, const v1::Join& join);
  [[nodiscard]] Refusal rematch(Member& member);
  [[nodiscard]] Refusal take_place(Member& member, bool against_house);
  [[nodiscard]] Result<Rules, v1::Error> rules_for(const v1::Rules& asked) const;
  [[nodiscard]] Member* last_opponent(const Member& member);
  void greet_host(Member& host);
  Challenge close_challenge(const std::string& code);
  void accept_challenge(const std::string& code, PlayerId joiner);
  void pair_seekers();

  void open_match(const Pairing& pairing);
  void match_opened(const std::string& id, std::optional<StoredMatch> match);
  [[nodiscard]] Member* player_in(const std::string& id, PlayerId player);
  [[nodiscard]] Pairing release_match(const std::string& id);
  void note_attendance(Member& member, Seat seat, const BySeat<bool>& dodged);
  [[nodiscard]] std::string group_of(const Member& member) const;
  void watch(Member& member, const std::string& id);
  [[nodiscard]] BySeat<PlayerId> toss(PlayerId a, PlayerId b);

  void note_absent(const Member& member);
  void note_not_absent(PlayerId player);
  [[nodiscard]] bool can_give_way(PlayerId absentee);
  void give_way(PlayerId absentee);
  [[nodiscard]] bool make_room(const Absentees& absentees);

  void resume_match(const StoredMatch& match);
  void reopen_challenge(const StoredChallenge& challenge, Instant host_left_at);
  void store_challenges();

  // A storage callback that carries on in the lobby.
  template <class Then>
  auto back_here(Then then) {
    return carry_on_in(std::weak_ptr{self()}, std::move(then));
  }

  const Context& context_;
  Rooms& rooms_;
  Instant now_;
  bool halted_ = false;

  // Of the request that is being served. All work on its behalf keeps a copy, so that the request
  // counts as unanswered until its effects would outlive this lobby.
  Ticket in_hand_;

  std::unordered_map<PlayerId, Member> members_;
  std::unordered_map<std::string, LiveMatch> matches_;
  int house_matches_ = 0;
  Matchmaker matchmaker_;
  Challenges challenges_;
  std::set<PlayerId> unstored_hosts_;  // Whose challenge has opened or closed.
  std::set<PlayerId> refused_hosts_;   // Whose last write failed by itself.
  Dodges<PlayerId> dodges_{first_wait_of_a_dodger};
  Absentees absent_hosts_;
  Absentees absent_from_the_house_;
  Absentees absent_from_people_;

  static constexpr auto none_unread = std::numeric_limits<std::int64_t>::max();
  std::int64_t last_revocation_ = 0;
  std::int64_t unread_from_ = none_unread;
  std::optional<Instant> next_revocation_check_ = Instant::min();  // Absent during one.
};

}  // namespace tilebout::server
