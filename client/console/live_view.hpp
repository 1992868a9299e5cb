#pragma once

#include <future>
#include <optional>
#include <string>

#include "client/console/match_view.hpp"
#include "client/core/participant.hpp"

namespace tilebout::console {

// What playing and watching share: the connection, and the picture of the match at hand with its
// holds, its result and the check that follows.
class LiveView {
 public:
  explicit LiveView(const client::ClientOptions& options);

  // Takes in what the server has sent. Throws client::Failure once the connection is over.
  void update(Instant now);

  [[nodiscard]] client::Participant& me() { return me_; }
  [[nodiscard]] const client::Participant& me() const { return me_; }
  [[nodiscard]] const client::Address& server() const { return server_; }
  [[nodiscard]] int descriptor() const { return client_.notice_descriptor(); }
  [[nodiscard]] bool animating(Instant now) const { return any_running(motions_, now); }

  // There must be a match. The caller adds the keys.
  [[nodiscard]] MatchPicture picture(Instant now) const;

  // Empty unless the connection is lost or the last request was refused.
  [[nodiscard]] Line trouble() const;

  // Empty unless the server has set a match aside before it could be shown.
  [[nodiscard]] Line set_aside() const;

  // The last result in a few lines, to leave in the terminal. Empty if there is none.
  [[nodiscard]] const std::string& summary() const { return summary_; }

 private:
  void take(const client::Notice& notice, Instant now);
  void start_check(const client::Mirror& match);

  client::Address server_;
  client::Client client_;
  client::Participant me_;
  BySeat<std::optional<BoardMotion>> motions_;
  std::future<Line> check_;
  Line fairness_;
  std::string summary_;
};

}  // namespace tilebout::console
