#include "client/bot/runner.hpp"

#include <fmt/format.h>

#include <random>

#include "client/bot/match_reports.hpp"
#include "client/core/failure.hpp"
#include "client/core/interruption.hpp"
#include "client/core/leaving.hpp"
#include "client/core/own_series.hpp"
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
      go_on(std::chrono::steady_clock::now());
    }
    leave(client_, me_);
    return reports_.tally();
  }

 private:
  [[nodiscard]] bool has_move() const {
    const std::optional<Mirror>& match = me_.match();
    return match && match->in_play() && me_.unanswered_moves() == 0 && !pause_until_ &&
           !forfeited_ && match->position()->can_move(match->seat().value()) &&
           match->time_at(std::chrono::steady_clock::now()) >= waits_until_;
  }

  void decide(const Mirror& match) {
    const auto answer = bot_.answer({*match.position(), *match.seat(),
                                     match.time_at(std::chrono::steady_clock::now()), luck_()});
    if (answer) {
      forfeits_since_a_move_ = 0;
      if (answer->direction) return me_.move(*answer->direction);
      waits_until_ = match.position()->loaded_at[*match.seat()];
    } else if (!Interruption::came()) {
      log_ << "the bot forfeits: " << answer.error().cause << std::endl;
      forfeited_ = true;
      ++forfeits_since_a_move_;
      me_.resign();
    }
  }

  void go_on(Instant now) {
    if (pause_until_ && *pause_until_ > now) return;
    if (std::exchange(pause_until_, std::nullopt)) repeat_what_was_refused();
    if (!me_.settled()) return;
    series_.update(me_, now);
    if (const auto& series = series_.series()) {
      reports_.add(*series, series_.side(), me_.in_match() ? me_.match()->info().id() : "");
    }
    reports_.print(now);
    if (run_.matches == 0 && forfeits_since_a_move_ >= most_forfeits_without_a_move &&
        !forfeited_) {
      leave(client_, me_);
      throw Failure{fmt::format("the bot forfeited {} matches without a move in between",
                                most_forfeits_without_a_move)};
    }
    finished_ = finished_ || (run_.matches > 0 && reports_.tally().played() >= run_.matches);
    const bool is_free = !me_.in_match() && me_.status().match_id().empty() && !series_.running();
    if (!finished_ && is_free && reports_.all_printed()) look_for_a_match();
  }

  void repeat_what_was_refused() {
    if (forfeited_) me_.resign();
    if (me_.in_match() && me_.status().match_id().empty()) {
      me_.ask(request::watch(me_.match()->info().id()));
    }
  }

  void look_for_a_match() {
    const v1::Status& status = me_.status();
    if (status.has_challenge() && !run_.request.has_challenge()) {
      return me_.cancel(v1::ACTIVITY_CHALLENGE);  // An earlier run left it open.
    }
    if (std::exchange(after_a_match_, false)) {
      // A match that never started has no rematch, but its code is open again.
      const bool never_started = me_.match() && me_.match()->result()->has_no_start();
      const bool starts_over = run_.request.has_seek() || (never_started && !status.has_rematch());
      return ask(starts_over ? run_.request : request::rematch());
    }
    if (std::exchange(friend_left_, false)) return ask(run_.request);
    if (!me_.request() || me_.request()->body_case() != last_request_.body_case()) {
      ask(last_request_);
    }
  }

  void ask(const v1::ClientMessage& request) {
    bot_.get_ready();
    last_request_ = request;
    me_.ask(request);
    if (me_.refusal()) refused(*me_.refusal());
  }

  void take(const Notice& notice) {
    const bool was_in_match = me_.in_match();
    const std::optional<std::string> was_set_aside = me_.set_aside();
    const bool was_reconnecting = me_.reconnecting().has_value();
    const bool was_refused = me_.refusal().has_value();
    const Instant now = std::chrono::steady_clock::now();
    me_.handle(notice, now);

    if (const auto* lost = std::get_if<Reconnecting>(&notice)) {
      log_ << fmt::format("connection lost ({}); reconnecting in {} ms\n", lost->cause,
                          lost->in.count());
      if (was_in_match && !was_reconnecting) reports_.note_interrupted(*me_.match());
      return;
    }
    const auto& message = std::get<v1::ServerMessage>(notice);
    say_what_happens(message, was_reconnecting);
    if (message.has_match_found() || message.has_status()) series_.update(me_, now);
    if (message.has_match_found() && me_.match()->info().id() != match_id_) {
      match_id_ = me_.match()->info().id();
      forfeited_ = friend_left_ = false;
      waits_until_ = {};
    }
    after_a_match_ = after_a_match_ || message.has_match_found() || series_.running();
    if (message.has_snapshot() && forfeited_) me_.resign();  // The first may have been refused.
    if (me_.refusal() && (!was_refused || message.error().code() == me_.refusal()->code())) {
      refused(*me_.refusal());
    }
    if (me_.set_aside() && me_.set_aside() != was_set_aside) {
      out_ << set_aside_notice(*me_.set_aside()) << std::endl;
    }
    if (message.has_match_ended() && was_in_match && !me_.in_match()) {
      reports_.add(*me_.match());
      forfeited_ = false;
      if (series_.running()) bot_.get_ready();
    }
  }

  void say_what_happens(const v1::ServerMessage& message, bool was_reconnecting) {
    if (message.has_welcome() && was_reconnecting) log_ << "reconnected\n";
    if (!was_reconnecting && !message.welcome().match_id().empty()) {
      log_ << "going on with the match that was left unfinished\n";
    }
    const bool seeks_others =
        last_request_.has_seek() && last_request_.seek().house_bot_level() == 0;
    if (message.has_waiting() && seeks_others && reports_.tally().played() == 0) {
      log_ << "looking for an opponent\n";
    }
    if (last_request_.has_challenge() && !me_.code().empty() && me_.code() != printed_code_) {
      printed_code_ = me_.code();
      out_ << "challenge code: " << wire::printable(printed_code_) << std::endl;
    }
  }

  void refused(const v1::Error& error) {
    const std::string cause = wire::printable(error.message());
    const bool had_a_friend =
        last_request_.has_rematch() || (last_request_.has_join() && reports_.tally().played() > 0);
    friend_left_ = had_a_friend && error.code() == v1::ERROR_CODE_NOT_FOUND;
    const bool can_go_on = friend_left_ && (run_.request.has_challenge() || run_.matches == 0);
    if (error.retry_after_ms() == 0 && !can_go_on) throw Failure{cause};
    if (!me_.in_match()) log_ << cause << '\n';
    finished_ = friend_left_ && run_.request.has_join();
    pause_until_ = std::chrono::steady_clock::now() + MatchTime{error.retry_after_ms()};
  }

  const BotRun& run_;
  Bot& bot_;
  std::ostream& out_;
  std::ostream& log_;
  Client client_;
  Participant me_{[this](const v1::ClientMessage& message) { client_.send(message); }};
  OwnSeries series_;
  MatchReports reports_{run_.client.server, out_};
  v1::ClientMessage last_request_;
  std::string printed_code_;
  std::string match_id_;
  std::mt19937_64 luck_{std::random_device{}()};
  std::optional<Instant> pause_until_;  // The server has asked for one.
  MatchTime waits_until_{};             // The bot has chosen to wait for its reload.
  bool forfeited_ = false;
  int forfeits_since_a_move_ = 0;
  bool after_a_match_ = false;  // And nothing has been asked for since.
  bool friend_left_ = false;
  bool finished_ = false;
};

}  // namespace

Tally run_bot(const BotRun& run, Bot& bot, std::ostream& out, std::ostream& log) {
  const Interruption interruption;
  return Runner{run, bot, out, log}.play();
}

}  // namespace tilebout::client
