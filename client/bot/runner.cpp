#include "client/bot/runner.hpp"

#include <fmt/format.h>

#include <random>

#include "client/core/audit.hpp"
#include "client/core/failure.hpp"
#include "client/core/interruption.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

using namespace std::chrono_literals;

// A program that cannot make a single move must not go on losing for ever.
constexpr int most_forfeits_without_a_move = 3;

class Runner {
 public:
  Runner(const BotRun& run, Bot& bot, std::ostream& out, std::ostream& log)
      : run_(run), bot_(bot), out_(out), log_(log), client_(run.client) {}

  Tally play() {
    ask(run_.request);
    while (!finished_ && !Interruption::came()) {
      // All that has come is taken in before a move is chosen.
      const bool to_move = has_move();
      if (const auto notice = client_.next(to_move ? 0ms : 50ms)) {
        take(*notice);
      } else if (to_move) {
        decide(*me_.match());
      }
      if (pause_until_ && *pause_until_ <= std::chrono::steady_clock::now()) go_on();
    }
    me_.resign();
    return tally_;
  }

 private:
  [[nodiscard]] bool has_move() const {
    const std::optional<Mirror>& match = me_.match();
    return match && match->in_play() && me_.unanswered_moves() == 0 && !pause_until_ &&
           !forfeited_ && match->position()->can_move(match->seat().value());
  }

  void decide(const Mirror& match) {
    const auto answer = bot_.answer({*match.position(), *match.seat(),
                                     match.time_at(std::chrono::steady_clock::now()), luck_()});
    if (answer) {
      forfeits_since_a_move_ = 0;
      me_.move(answer->direction);
    } else if (!Interruption::came()) {
      log_ << "the bot forfeits: " << answer.error().cause << std::endl;
      forfeited_ = true;
      ++forfeits_since_a_move_;
      me_.resign();
    }
  }

  void go_on() {
    pause_until_.reset();
    if (forfeited_) me_.resign();
    if (!me_.in_match()) me_.ask(last_request_);
  }

  void ask(const v1::ClientMessage& request) {
    bot_.get_ready();
    last_request_ = request;
    me_.ask(request);
  }

  void take(const Notice& notice) {
    const bool was_in_match = me_.in_match();
    const std::optional<std::string> was_set_aside = me_.set_aside();
    const bool was_reconnecting = me_.reconnecting().has_value();
    me_.handle(notice, std::chrono::steady_clock::now());

    if (const auto* lost = std::get_if<Reconnecting>(&notice)) {
      log_ << fmt::format("connection lost ({}); reconnecting in {} ms\n", lost->cause,
                          lost->in.count());
      return;
    }
    const auto& message = std::get<v1::ServerMessage>(notice);
    if (message.has_welcome() && was_reconnecting) log_ << "reconnected\n";
    if (!was_reconnecting && !message.welcome().match_id().empty()) {
      log_ << "going on with the match that was left unfinished\n";
    }
    const bool seeks_others =
        last_request_.has_seek() && last_request_.seek().house_bot_level() == 0;
    if (message.has_waiting() && seeks_others && tally_.played() == 0) {
      log_ << "looking for an opponent\n";
    }
    if (message.has_snapshot() && forfeited_) me_.resign();  // The first may have been lost.
    if (message.has_waiting() && last_request_.has_challenge()) {
      out_ << "challenge code: " << wire::printable(me_.code()) << std::endl;
    }
    if (message.has_error() && me_.refusal()) refused(*me_.refusal());
    if (me_.set_aside() && me_.set_aside() != was_set_aside) {
      out_ << set_aside_notice(*me_.set_aside()) << std::endl;
    }
    if (message.has_match_ended() && was_in_match && !me_.in_match()) conclude(*me_.match());
  }

  void refused(const v1::Error& error) {
    const std::string cause = wire::printable(error.message());
    const bool friend_left =
        last_request_.has_rematch() && error.code() == v1::ERROR_CODE_NOT_FOUND;
    const bool can_go_on = friend_left && (run_.request.has_challenge() || run_.matches == 0);
    if (error.retry_after_ms() == 0 && !can_go_on) throw Failure{cause};
    if (!me_.in_match()) log_ << cause << '\n';
    if (friend_left) last_request_ = run_.request;
    finished_ = friend_left && run_.request.has_join();
    pause_until_ = std::chrono::steady_clock::now() + MatchTime{error.retry_after_ms()};
  }

  void conclude(const Mirror& match) {
    if (is_set_aside(match.result().value())) {
      out_ << set_aside_notice(match.info().id()) << std::endl;
    } else {
      report(match);
    }
    forfeited_ = false;
    if (run_.matches == 0 && forfeits_since_a_move_ == most_forfeits_without_a_move) {
      throw Failure{fmt::format("the bot forfeited {} matches without a move in between",
                                most_forfeits_without_a_move)};
    }
    finished_ = run_.matches > 0 && tally_.played() == run_.matches;
    if (!finished_) ask(run_.request.has_seek() ? run_.request : request::rematch());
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
  }

  const BotRun& run_;
  Bot& bot_;
  std::ostream& out_;
  std::ostream& log_;
  Client client_;
  Participant me_{[this](const v1::ClientMessage& message) { client_.send(message); }};
  v1::ClientMessage last_request_;
  std::mt19937_64 luck_{std::random_device{}()};
  std::optional<Instant> pause_until_;  // The server has asked for one.
  bool forfeited_ = false;
  int forfeits_since_a_move_ = 0;
  bool finished_ = false;
  Tally tally_;
};

}  // namespace

Tally run_bot(const BotRun& run, Bot& bot, std::ostream& out, std::ostream& log) {
  const Interruption interruption;
  return Runner{run, bot, out, log}.play();
}

}  // namespace tilebout::client
