#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "client/load/report.hpp"
#include "proto/codec.hpp"

namespace tilebout::load {

// What the followers of one tournament share.
struct FollowedTournament {
  std::string id;
  std::size_t followers = 0;
  std::size_t told_of_its_end = 0;

  [[nodiscard]] bool is_over() const { return followers > 0 && told_of_its_end == followers; }
};

// One guest's part in a tournament, apart from its matches. As a page does, it follows the
// tournament and has a Status. It counts the bytes of every frame that has either.
class Follower {
 public:
  // The tournament and the report outlive this.
  Follower(FollowedTournament& tournament, Report& report, bool enters);

  void greet(v1::Hello& hello);

  // Returns the requests to send. Throws client::Failure if the tournament is not of races.
  [[nodiscard]] std::vector<v1::ClientMessage> hear(const v1::ServerFrame& frame,
                                                    std::size_t bytes);

  // It follows on this connection, and has entered if it is to.
  [[nodiscard]] bool is_in() const { return follows_ && (entered_ || !enters_); }

 private:
  void take(const v1::Tournament& told, std::vector<v1::ClientMessage>& requests);

  FollowedTournament& tournament_;
  Report& report_;
  std::size_t number_;
  bool enters_;
  bool entered_ = false;
  bool follows_ = false;
  bool told_of_the_end_ = false;
};

}  // namespace tilebout::load
