#include "client/console/lobby_challenges.hpp"

#include <fmt/format.h>

#include "client/console/lobby_terms.hpp"
#include "client/core/invitation_wording.hpp"
#include "client/core/series_wording.hpp"
#include "client/core/wording.hpp"

namespace tilebout::console {

std::string who_challenges(const v1::Status& status) {
  if (status.challenges_received().empty()) return {};
  const v1::Player& host = status.challenges_received(0).host();
  return client::name_of(host) + (host.bot() ? ", a bot," : "") + " challenges you";
}

std::string who_declined(const v1::Status& status) {
  if (!status.has_declined_by()) return {};
  return client::name_of(status.declined_by()) + " has declined your challenge.";
}

void add_challenge_received(TextRows& rows, const v1::Status& status, bool offline) {
  const v1::Status::Invitation& oldest = status.challenges_received(0);
  rows.push_back({{fmt::format(" {}: {}, unrated ", who_challenges(status),
                               client::title_of(oldest.rules(), oldest.first_to())),
                   styles::banner}});
  if (const auto rules = rules_in(oldest)) rows.push_back({{client::limits_of(*rules)}});
  const std::string absence = offline ? "" : client::absence_of(oldest.host(), oldest.host_is());
  if (!absence.empty()) rows.push_back({{absence + "."}, Need::context});
  if (const int more = status.challenges_received_size() - 1; more > 0) {
    rows.push_back({{fmt::format("After this one: {} more.", more)}, Need::context});
  }
}

void add_challenge_sent(TextRows& rows, const v1::Status::Challenge& challenge, bool offline) {
  const std::string name = client::name_of(challenge.opponent());
  if (challenge.code().empty()) return rows.push_back({{"Challenging " + name + "..."}});
  rows.push_back({{fmt::format("You have challenged {}: {}", name,
                               client::title_of(challenge.rules(), challenge.first_to())),
                   styles::accent}});
  if (offline) return;
  std::string news = "Waiting for an answer...";
  if (!challenge.waiting().empty()) {
    news = name + " has accepted.";
  } else if (challenge.opponent_is() == v1::AVAILABILITY_AWAY) {
    news = name + " is away, and sees it on coming back while you wait.";
  } else if (challenge.opponent_is() == v1::AVAILABILITY_BUSY) {
    news = name + " is in another match, and can accept after it.";
  }
  rows.push_back({{news}});
}

}  // namespace tilebout::console
