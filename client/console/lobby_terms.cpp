#include "client/console/lobby_terms.hpp"

#include <algorithm>

#include "client/core/series_wording.hpp"
#include "proto/convert.hpp"

namespace tilebout::console {
namespace {

v1::Mode mode_after(v1::Mode mode) { return static_cast<v1::Mode>(mode % all_modes.size() + 1); }

}  // namespace

bool Terms::has(v1::Mode mode) const {
  return rules.mode() == mode || std::ranges::count(other_modes, mode) > 0;
}

void Terms::change_mode() {
  rules.set_mode(mode_after(rules.mode()));
  other_modes.clear();
}

void Terms::add_mode() {
  if (other_modes.size() + 1 == all_modes.size()) return other_modes.clear();
  v1::Mode next = rules.mode();
  while (has(next)) next = mode_after(next);
  other_modes.push_back(next);
}

std::optional<Rules> rules_in(const Terms& terms) {
  const auto rules = wire::requested_rules(terms.rules, {}, terms.rules_version);
  return rules ? std::optional{*rules} : std::nullopt;
}

std::optional<Rules> rules_in(const v1::Status::Invitation& invitation) {
  const MatchTime pace{invitation.rules().move_interval_ms()};
  const auto rules = wire::requested_rules(invitation.rules(), pace, invitation.rules_version());
  return rules && invitation.has_rules() ? std::optional{*rules} : std::nullopt;
}

std::string title_of(const Terms& terms) {
  std::string title = client::title_of(terms.rules, terms.first_to);
  v1::Rules other = terms.rules;
  for (const v1::Mode mode : terms.other_modes) {
    other.set_mode(mode);
    title += (mode == terms.other_modes.back() ? " or " : ", ") + client::title_of(other, 0);
  }
  return title;
}

bool is_for(const v1::Status::Challenge& challenge, const Terms& terms) {
  const auto open = wire::requested_rules(challenge.rules(), {});
  const auto chosen = wire::requested_rules(terms.rules, {});
  return open && chosen && *open == *chosen && challenge.first_to() == terms.first_to;
}

}  // namespace tilebout::console
