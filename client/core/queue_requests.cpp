#include "client/core/queue_requests.hpp"

#include "client/core/participant.hpp"

namespace tilebout::client::request {

v1::ClientMessage seek_any(const v1::Rules& rules, const std::vector<v1::Mode>& other_modes) {
  v1::ClientMessage message = seek(rules);
  for (const v1::Mode mode : other_modes) {
    v1::Rules& other = *message.mutable_seek()->add_also() = rules;
    other.set_mode(mode);
  }
  return message;
}

v1::ClientMessage house_meanwhile(const v1::Rules& rules, std::uint32_t level) {
  v1::ClientMessage message = seek(rules, level);
  message.mutable_seek()->set_meanwhile(true);
  return message;
}

v1::ClientMessage challenge_player(const std::string& name, const v1::Rules& rules,
                                   std::uint32_t first_to) {
  v1::ClientMessage message = challenge(rules, first_to);
  if (!name.empty()) message.mutable_challenge()->set_opponent(name);
  return message;
}

v1::ClientMessage decline(const std::string& code) {
  v1::ClientMessage message;
  message.mutable_decline()->set_code(code);
  return message;
}

v1::ClientMessage refuse_challenges(bool refuses) {
  v1::ClientMessage message;
  message.mutable_set_preferences()->set_refuses_challenges(refuses);
  return message;
}

}  // namespace tilebout::client::request
