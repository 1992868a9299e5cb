#include "client/bot/runner.hpp"

#include "client/bot/bot_player.hpp"
#include "client/core/failure.hpp"
#include "client/core/interruption.hpp"
#include "client/core/own_series.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

constexpr std::chrono::seconds wait_before_advice{10};

class Runner {
 public:
  Runner(const BotRun& run, Bot& bot, std::ostream& out, std::ostream& log)
      : run_(run), bot_(bot), out_(out), log_(log), player_(run.client, bot, out, log) {}

  Tally play() {
    ask(run_.request);
    while (!finished_ && !Interruption::came()) {
      if (const auto notice = player_.next_notice_or_move()) take(*notice);
      go_on(std::chrono::steady_clock::now());
    }
    player_.leave();
    return reports_.tally();
  }

 private:
  void go_on(Instant now) {
    if (!player_.is_unpaused(now) || !me_.settled()) return;
    series_.update(me_, now);
    if (const auto& series = series_.series()) {
      reports_.add(*series, series_.side(), me_.in_match() ? me_.match()->info().id() : "");
    }
    reports_.print(now);
    advise_if_alone(now);
    if (run_.matches == 0 && player_.is_broken()) {
      player_.leave();
      throw BotPlayer::broken();
    }
    finished_ = finished_ || (run_.matches > 0 && reports_.tally().played() >= run_.matches);
    const bool is_free = !me_.in_match() && me_.status().match_id().empty() && !series_.running();
    if (!finished_ && is_free && reports_.all_printed()) look_for_a_match();
  }

  void advise_if_alone(Instant now) {
    if (!me_.status().has_seek()) last_not_in_queue_ = now;
    if (advice_.empty() || now - last_not_in_queue_ < wait_before_advice) return;
    log_ << std::exchange(advice_, "") << std::endl;
  }

  void look_for_a_match() {
    const v1::Status& status = me_.status();
    if (status.has_challenge() && !run_.request.has_challenge()) {
      return me_.cancel(v1::ACTIVITY_CHALLENGE);  // An earlier run left it open.
    }
    if (status.has_declined_by() && run_.request.challenge().has_opponent()) {
      throw Failure{name_of(status.declined_by()) + " has declined the challenge"};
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
    last_not_in_queue_ = std::chrono::steady_clock::now();
    me_.ask(request);
    if (me_.refusal()) refused(*me_.refusal());
  }

  void take(const Notice& notice) {
    const Instant now = std::chrono::steady_clock::now();
    const BotPlayer::Heard heard = player_.take(notice, now);
    const auto* message = std::get_if<v1::ServerMessage>(&notice);
    if (message == nullptr) return;
    say_what_happens(*message);
    if (message->has_match_found() || message->has_status()) series_.update(me_, now);
    if (heard == BotPlayer::Heard::new_match) friend_left_ = false;
    after_a_match_ = after_a_match_ || message->has_match_found() || series_.running();
    if (heard == BotPlayer::Heard::refusal) refused(*me_.refusal());
    if (heard == BotPlayer::Heard::result && series_.running()) bot_.get_ready();
  }

  void say_what_happens(const v1::ServerMessage& message) {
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
    player_.pause_until(std::chrono::steady_clock::now() + MatchTime{error.retry_after_ms()});
  }

  const BotRun& run_;
  Bot& bot_;
  std::ostream& out_;
  std::ostream& log_;
  BotPlayer player_;
  Participant& me_ = player_.me();
  MatchReports& reports_ = player_.reports();
  OwnSeries series_;
  v1::ClientMessage last_request_;
  std::string printed_code_;
  std::string advice_ = run_.advice_when_alone;  // Until it has been given.
  Instant last_not_in_queue_;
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
