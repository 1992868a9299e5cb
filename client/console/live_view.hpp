#pragma once

#include <future>
#include <optional>
#include <string>
#include <vector>

#include "client/console/match_view.hpp"
#include "client/console/run_checks.hpp"
#include "client/core/participant.hpp"
#include "client/core/run_client.hpp"

namespace tilebout::console {

// What playing and watching share: the connection, and the picture of the match at hand with its
// holds, its result and the check that follows.
class LiveView {
 public:
  explicit LiveView(client::ClientOptions options);

  // Takes in what the server has sent. Throws client::Failure once the connection is over.
  void update(Instant now);

  [[nodiscard]] client::Participant& me() { return me_; }
  [[nodiscard]] const client::Participant& me() const { return me_; }
  [[nodiscard]] client::RunClient& runs() { return runs_; }
  [[nodiscard]] const client::RunClient& runs() const { return runs_; }
  [[nodiscard]] const RunChecks& run_checks() const { return run_checks_; }
  [[nodiscard]] const client::Address& server() const { return server_; }
  [[nodiscard]] const v1::Welcome& welcome() const { return welcome_; }
  [[nodiscard]] int descriptor() const { return client_.notice_descriptor(); }
  [[nodiscard]] bool animating(Instant now) const { return recent_.in_motion(now); }

  // There must be a match. The caller adds the keys.
  [[nodiscard]] MatchPicture picture(Instant now) const;

  // The connection is lost, or the server has stopped answering.
  [[nodiscard]] bool offline() const { return me_.reconnecting() || client_.server_is_silent(); }

  // The player has a seat in a match that has not ended.
  [[nodiscard]] bool playing() const { return me_.in_match() && me_.match()->seat(); }

  // The match at hand is over, had some play, and has a network.
  [[nodiscard]] bool can_review() const;

  // What the entrant waits for, counted down from the last Status.
  [[nodiscard]] std::string next_for(v1::Entry entry, Instant now) const;

  // The time since the followed tournament was last heard of.
  [[nodiscard]] MatchTime tournament_age(Instant now) const {
    return std::chrono::floor<MatchTime>(now - tournament_heard_at_);
  }

  // Empty unless it is offline or the last request was refused.
  [[nodiscard]] Line trouble() const;

  // The score of a series in the last Status, and how it ended or when it goes on.
  [[nodiscard]] std::vector<Line> series_lines(const v1::Series& series,
                                               std::optional<std::uint32_t> you, Instant now) const;

  // Those lines, to lay over the match at hand. None until it has ended and is counted in them.
  [[nodiscard]] std::vector<Line> series_overlay(const v1::Series& series,
                                                 std::optional<std::uint32_t> you,
                                                 Instant now) const;

  // Gives up all that another player would wait for, as client::leave says.
  void leave();

  // Empty unless the server has set a match aside before it could be shown.
  [[nodiscard]] Line set_aside() const;

  // The last run that has ended, and the one that is open, to leave in the terminal.
  [[nodiscard]] std::string summary_of_runs() const;

  // The last result in a few lines, to leave in the terminal, after the last earlier one that
  // failed its check. Empty if there is none.
  [[nodiscard]] std::string summary() const { return earlier_failure_ + summary_ + review_hint_; }

 private:
  void take(const client::Notice& notice, Instant now);
  void start_check(const client::Mirror& match);
  void finish_check();

  client::Address server_;
  client::Client client_;
  client::Participant me_;
  v1::Welcome welcome_;  // The last.
  client::RunClient runs_;
  RunChecks run_checks_;
  RecentEvents recent_;
  std::future<Line> check_;
  Line fairness_;
  std::string summary_;
  std::string review_hint_;
  std::string earlier_failure_;
  Instant status_heard_at_;
  Instant tournament_heard_at_;
};

}  // namespace tilebout::console
