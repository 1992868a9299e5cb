#pragma once

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>

#include "proto/events.hpp"
#include "proto/replay.hpp"

namespace tilebout::testing {

// Tests write their messages as JSON, and may quote with ' to keep them readable.
template <class Message>
Message parsed(const std::string& json) {
  Message message;
  if (const auto bad = wire::from_json(json, wire::UnknownKeys::refuse, message)) {
    throw std::invalid_argument{json + ": " + bad->cause};
  }
  return message;
}

// The name of the body's field, as in "match_found".
inline std::string kind_of(const v1::ServerMessage& message) {
  const std::string_view name =
      v1::ServerMessage::descriptor()->FindFieldByNumber(message.body_case())->name();
  return std::string{name};
}

inline v1::Replay message_for(const Replay& replay) {
  return wire::to_wire(
      replay, parsed<v1::MatchInfo>("{id: '00ff', players: [{name: 'ada'}, {name: 'bob'}]}"));
}

inline v1::MatchInfo info_for(const Replay& replay) { return message_for(replay).match(); }

// The text of what `action` throws, or "nothing thrown".
template <class Action>
std::string failure_of(Action action) {
  try {
    action();
  } catch (const std::exception& failure) {
    return failure.what();
  }
  return "nothing thrown";
}

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using namespace std::chrono_literals;

}  // namespace tilebout::testing
