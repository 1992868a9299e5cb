// A bot on the client library. It plays one duel against the house on the server that it is given.

#include <iostream>

#include "client/core/audit.hpp"
#include "client/core/participant.hpp"
#include "engine/slide.hpp"

int main(int argc, char** argv) try {
  using namespace tilebout;
  const auto server = client::Address::parse(argc > 1 ? argv[1] : "localhost");
  client::Client connection{{.server = server, .bot = true}};
  client::Participant me{[&](const v1::ClientMessage& message) { connection.send(message); }};

  v1::Rules rules;
  rules.set_mode(v1::MODE_DUEL);
  me.ask(client::request::seek(rules, 1));
  while (!me.match() || me.in_match()) {
    if (const auto notice = connection.next(std::chrono::seconds{1})) {
      me.handle(*notice, std::chrono::steady_clock::now());
    }
    const auto& match = me.match();
    if (match && match->in_play() && me.unanswered_moves() == 0 &&
        match->position()->can_move(*match->seat())) {
      me.move(legal_moves(match->position()->board_of(*match->seat())).front());
    }
  }
  std::cout << (client::audit(*me.match(), server) ? "unfair\n" : "fair\n");
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
