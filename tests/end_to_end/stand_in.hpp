#pragma once

#include "proto/text.hpp"
#include "tests/end_to_end/process.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::testing {

// One of the misbehaving peers of stand_ins.py.
struct StandIn {
  // The system's Python is the one that has the `websockets` package.
  explicit StandIn(const Words& words)
      : process(Words{"/usr/bin/python3", in_source("tests/end_to_end/stand_ins.py")} + words),
        address("127.0.0.1:" + process.line_after("port ")) {}

  // For a server that answers each message with the next of these lists of messages.
  static Words reciting(const Words& lists) {
    Words words{"recite"};
    for (const std::string& list : lists) {
      words.push_back(
          wire::to_hex(parsed<v1::ServerFrame>("{messages: [" + list + "]}").SerializeAsString()));
    }
    return words;
  }

  Process process;
  std::string address;
};

// What a server says of a match that it has to set aside.
namespace damaged_match {

inline const std::string welcome = "{welcome: {player: {name: 'ada'}}}";
inline const std::string welcome_back = "{welcome: {player: {name: 'ada'}, matchId: '00ff'}}";
inline const std::string found =
    "{matchFound: {match: {id: '00ff', rulesVersion: 1, players: [{name: 'ada'}, {name: 'bob'}], "
    "rules: {mode: 1, boardSize: 4, targetTile: 2048, timeLimitMs: 60000, idleLimitMs: 30000, "
    "moveIntervalMs: 0}}}}";
inline const std::string ended =
    "{matchEnded: {matchId: '00ff', result: {reason: 'END_REASON_ABORTED'}}}";

}  // namespace damaged_match
}  // namespace tilebout::testing
