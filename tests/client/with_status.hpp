#pragma once

#include "client/core/participant.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::testing {

// A Participant whose server sends a Status, and says what the test tells it to.
class WithStatus : public ::testing::Test {
 protected:
  void hear(const std::string& json) { me.handle(parsed<v1::ServerMessage>(json), {}); }
  void drop() { me.handle(client::Reconnecting{}, {}); }

  // A Status that answers all that has been sent.
  void answer(const std::string& fields = "") {
    hear("{status: {answered: " + std::to_string(last_id) + ", " + fields + "}}");
  }

  void refuse(const std::string& code, const std::string& fields = "") {
    hear("{error: {code: 'ERROR_CODE_" + code + "', requestId: " + std::to_string(last_id) + ", " +
         fields + "}}");
  }

  void arrive(const std::string& fields = "", const std::string& match_id = "") {
    hear("{welcome: {statusFollows: true, matchId: '" + match_id + "'}}");
    hear("{status: {matchId: '" + match_id + "', " + fields + "}}");
  }

  static std::string info_of(const std::string& id) {
    v1::MatchInfo info = info_for({.rules = traits_of(Mode::race).standard});
    info.set_id(id);
    return wire::to_json(info);
  }

  void find_match(const std::string& id = "m1") {
    hear("{matchFound: {match: " + info_of(id) + "}}");
  }

  void end_match(const std::string& id = "m1") {
    hear("{matchEnded: {matchId: '" + id + "', result: {reason: 5, winner: 0, scores: [0, 0]}}}");
  }

  // The kinds of what was sent since the last call.
  std::string said() {
    std::string kinds;
    for (; told < sent.size(); ++told) {
      kinds += v1::ClientMessage::descriptor()->FindFieldByNumber(sent[told].body_case())->name();
      kinds += ' ';
    }
    return kinds;
  }

  std::vector<v1::ClientMessage> sent;
  std::size_t told = 0;
  std::uint32_t last_id = 0;
  client::Participant me{[this](const v1::ClientMessage& message) {
    last_id = std::max(last_id, message.request_id());
    sent.push_back(message);
  }};
};

}  // namespace tilebout::testing
