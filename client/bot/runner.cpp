#include "client/bot/runner.hpp"

#include <fmt/format.h>

#include <thread>

#include "client/core/audit.hpp"
#include "client/core/failure.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

class Runner {
 public:
  Runner(const BotRun& run, std::ostream& out, std::ostream& log)
      : run_(run), out_(out), log_(log), client_(run.client) {}

  Tally play() {
    ask(run_.request);
    while (run_.matches == 0 || tally_.played() < run_.matches) {
      // All that has come is taken in before a move is chosen.
      const bool to_move = has_move();
      if (const auto notice = client_.next(std::chrono::seconds{to_move ? 0 : 60})) {
        take(*notice);
      } else if (to_move) {
        me_.move(run_.choose(*me_.match()->position(), *me_.match()->seat()));
      }
    }
    return tally_;
  }

 private:
  [[nodiscard]] bool has_move() const {
    const std::optional<Mirror>& match = me_.match();
    return match && match->in_play() && me_.unanswered_moves() == 0 &&
           match->position()->can_move(match->seat().value());
  }

  void ask(const v1::ClientMessage& request) {
    last_request_ = request;
    me_.ask(request);
  }

  void take(const Notice& notice) {
    const bool was_in_match = me_.in_match();
    const bool was_reconnecting = me_.reconnecting().has_value();
    me_.handle(notice, std::chrono::steady_clock::now());

    if (const auto* lost = std::get_if<Reconnecting>(&notice)) {
      log_ << fmt::format("connection lost ({}); reconnecting in {} ms\n", lost->cause,
                          lost->in.count());
      return;
    }
    const auto& message = std::get<v1::ServerMessage>(notice);
    if (message.has_welcome() && was_reconnecting) log_ << "reconnected\n";
    if (message.has_waiting() && last_request_.has_challenge()) {
      out_ << "challenge code: " << wire::printable(me_.code()) << std::endl;
    }
    if (message.has_error() && me_.refusal()) refused(*me_.refusal());
    if (message.has_match_ended() && was_in_match && !me_.in_match()) report(*me_.match());
  }

  void refused(const v1::Error& error) {
    const std::string cause = wire::printable(error.message());
    if (error.retry_after_ms() == 0) throw Failure{cause};
    if (!me_.in_match()) log_ << cause << '\n';
    std::this_thread::sleep_for(std::chrono::milliseconds{error.retry_after_ms()});
    if (!me_.in_match()) me_.ask(last_request_);
  }

  void report(const Mirror& match) {
    const v1::Result& result = match.result().value();
    const Seat seat = match.seat().value();
    const std::string rating = rating_change_of(result, seat);
    const std::optional<Difference> difference = audit(match, run_.client.server);
    const std::string id = wire::printable(match.info().id());
    out_ << fmt::format("{} {} against {}, {} to {}. {}{} {}", id, title_of(match.rules()),
                        name_of(match.info().players(index_of(other(seat)))),
                        result.scores(index_of(seat)), result.scores(index_of(other(seat))),
                        verdict_of(match.info(), result, seat),
                        rating.empty() ? "" : " Rating " + rating + ".", fairness_of(difference))
         << std::endl;
    if (difference) throw Failure{"match " + id + " does not verify: " + difference->message};

    if (result.has_winner()) {
      ++(result.winner() == static_cast<std::uint32_t>(index_of(seat)) ? tally_.won : tally_.lost);
    } else if (result.reason() != v1::END_REASON_ABORTED) {
      ++tally_.drawn;
    }
    if (tally_.played() != run_.matches || run_.matches == 0) {
      ask(run_.request.has_seek() ? run_.request : request::rematch());
    }
  }

  const BotRun& run_;
  std::ostream& out_;
  std::ostream& log_;
  Client client_;
  Participant me_{[this](const v1::ClientMessage& message) { client_.send(message); }};
  v1::ClientMessage last_request_;
  Tally tally_;
};

}  // namespace

Tally run_bot(const BotRun& run, std::ostream& out, std::ostream& log) {
  return Runner{run, out, log}.play();
}

}  // namespace tilebout::client
