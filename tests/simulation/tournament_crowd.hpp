#pragma once

#include <list>
#include <memory>
#include <optional>
#include <string>

#include "tests/simulation/stage.hpp"

namespace tilebout::testing {

// Those who make a storm's tournaments happen: a host, entrants who do all that they can to be
// there, and others who never show. Each Person enters, leaves and returns as well.
class TournamentCrowd {
 public:
  explicit TournamentCrowd(Stage& stage);

  // Does one thing at random.
  void act();

  // The host starts or cancels what is open, and lets go of what is held.
  void see_them_out();

  void go_home();

 private:
  // A client that reconnects as soon as its link ends or goes silent, and is always ready.
  class Client {
   public:
    Client(Stage& stage, std::string hello, bool comes_back);

    void say(const std::string& json) const;
    void go_home();

    [[nodiscard]] const v1::Status& status() const { return status_; }

   private:
    void keep_in_touch();
    void connect();
    void hear(const v1::ServerMessage& message);

    Stage& stage_;
    const std::string hello_;
    const bool comes_back_;
    std::string token_;
    std::shared_ptr<FakeServer::Wire> wire_;
    Instant heard_at_;
    v1::Status status_;
    bool is_home_ = false;
  };

  void create();
  void manage(const std::string& id, const std::string& action);
  void enter_and_vanish(const std::string& id);

  Stage& stage_;
  Timeline& dice_;
  Client host_;
  std::list<Client> diligent_;
  std::map<const Client*, std::string> entered_;
};

}  // namespace tilebout::testing
