#include "client/core/participant.hpp"

namespace tilebout::client::request {

v1::ClientMessage seek(const v1::Rules& rules, std::uint32_t house_bot_level) {
  v1::ClientMessage message;
  *message.mutable_seek()->mutable_rules() = rules;
  message.mutable_seek()->set_house_bot_level(house_bot_level);
  return message;
}

v1::ClientMessage challenge(const v1::Rules& rules) {
  v1::ClientMessage message;
  *message.mutable_challenge()->mutable_rules() = rules;
  return message;
}

v1::ClientMessage join(const std::string& code) {
  v1::ClientMessage message;
  message.mutable_join()->set_code(code);
  return message;
}

v1::ClientMessage rematch() {
  v1::ClientMessage message;
  message.mutable_rematch();
  return message;
}

v1::ClientMessage watch(const std::string& match_id) {
  v1::ClientMessage message;
  message.mutable_watch()->set_match_id(match_id);
  return message;
}

v1::ClientMessage seek(const v1::Rules& rules, std::uint32_t house_bot_level,
                       std::uint32_t first_to) {
  v1::ClientMessage message = seek(rules, house_bot_level);
  if (first_to > 0) message.mutable_seek()->set_first_to(first_to);
  return message;
}

v1::ClientMessage challenge(const v1::Rules& rules, std::uint32_t first_to) {
  v1::ClientMessage message = challenge(rules);
  if (first_to > 0) message.mutable_challenge()->set_first_to(first_to);
  return message;
}

v1::ClientMessage look(const std::string& code) {
  v1::ClientMessage message;
  message.mutable_look()->set_code(code);
  return message;
}

v1::ClientMessage follow(const std::string& series_id) {
  v1::ClientMessage message;
  message.mutable_follow()->set_series_id(series_id);
  return message;
}

v1::ClientMessage enter_tournament(const std::string& id) {
  v1::ClientMessage message;
  message.mutable_enter_tournament()->set_tournament_id(id);
  return message;
}

v1::ClientMessage leave_tournament(const std::string& id) {
  v1::ClientMessage message;
  message.mutable_leave_tournament()->set_tournament_id(id);
  return message;
}

v1::ClientMessage follow_tournament(const std::string& id) {
  v1::ClientMessage message;
  message.mutable_follow_tournament()->set_tournament_id(id);
  return message;
}

}  // namespace tilebout::client::request
