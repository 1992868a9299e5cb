#include "client/bot/tournament_runner.hpp"

#include <fmt/format.h>

#include "client/bot/bot_player.hpp"
#include "client/bot/pairing_reports.hpp"
#include "client/bot/time_attacker.hpp"
#include "client/core/interruption.hpp"
#include "client/core/own_entry.hpp"
#include "client/core/tournament_routes.hpp"
#include "client/core/tournament_wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

constexpr std::chrono::seconds between_fetches{2};
constexpr std::chrono::seconds between_entries{1};
constexpr std::chrono::seconds longest_recount{3};
constexpr std::chrono::seconds longest_count_of_runs{30};
constexpr int most_fetches_at_the_end = 10;

class TournamentRunner {
 public:
  TournamentRunner(const ClientOptions& options, const std::string& id, Bot& bot, std::ostream& out,
                   std::ostream& log)
      : server_(options.server),
        bot_(bot),
        out_(out),
        log_(log),
        player_(options, bot, out, log),
        attacker_(player_.connection(), options.server, bot, out, log),
        entry_(id),
        pairings_(options.server, out) {}

  void play() {
    bot_.get_ready();
    entry_.enter(me_);
    while (!finished_ && !Interruption::came() && !player_.is_broken() && !attacker_.forfeit()) {
      const bool in_runs = attacker_.has_open_run() && !me_.in_match();
      const auto notice = in_runs ? attacker_.next_notice_or_move() : player_.next_notice_or_move();
      if (notice) take(*notice);
      go_on(std::chrono::steady_clock::now());
    }
    if (finished_) return;
    withdraw();
    if (attacker_.forfeit()) throw Failure{"the bot forfeits: " + attacker_.forfeit()->cause};
    if (!Interruption::came()) throw BotPlayer::broken();
  }

 private:
  void take(const Notice& notice) {
    const Instant now = std::chrono::steady_clock::now();
    const BotPlayer::Heard heard = player_.take(notice, now);
    attacker_.take(notice, now);
    was_away_ = was_away_ || me_.reconnecting();
    if (heard == BotPlayer::Heard::result) {
      pairings_.add(*me_.match());
      bot_.get_ready();
    }
    if (heard == BotPlayer::Heard::refusal && is_temporary(*me_.refusal())) {
      const std::string cause = wire::printable(me_.refusal()->message());
      if (std::exchange(last_cause_, cause) != cause) log_ << "waiting, since " << cause << '\n';
      player_.pause_until(now + MatchTime{me_.refusal()->retry_after_ms()});
    }
  }

  void go_on(Instant now) {
    entry_.update(me_, now);
    if (!player_.is_unpaused(now) || !me_.settled() || entry_.is_asking()) return;
    if (!entered_) check_entry();
    player_.reports().print(now);
    if (me_.in_match() || !me_.status().match_id().empty() || !player_.reports().all_printed()) {
      return;
    }
    if (entry_.entry()) last_ = *entry_.entry();

    const bool was_no_show = !entry_.is_gone() && last_.next() == v1::Entry::NEXT_RETURN &&
                             last_.standing().state() == v1::ENTRANT_STATE_NO_SHOW;
    if (was_no_show && !entry_.refusal()) return enter_again(now);
    const bool at_the_end = entry_.is_gone() || !has_more_to_play(last_);
    if (!at_the_end) say_what_is_next();
    if (!at_the_end && last_.next() == v1::Entry::NEXT_RUNS) attacker_.play_in(entry_.id(), now);
    if (at_the_end && awaits_the_last_count(now)) return;
    if (now >= next_fetch_) report(at_the_end, now);
  }

  void check_entry() {
    const std::string cannot = "cannot enter " + entry_.id() + ": ";
    if (entry_.refusal()) throw Failure{cannot + wire::printable(entry_.refusal()->message())};
    // For a minute after the end, the server grants the request of one who had entered.
    if (entry_.entry() && is_over(entry_.entry()->state()) && !was_away_) {
      throw Failure{cannot + "this tournament is over"};
    }
    entered_ = true;
    if (const auto& entry = entry_.entry()) {
      log_ << fmt::format("entered \"{}\" as {}\n", wire::printable(entry->title()),
                          wire::printable(me_.player().value().name()));
    }
  }

  void enter_again(Instant now) {
    if (now < next_entry_) return;
    next_entry_ = now + between_entries;
    log_ << "the bot missed a match, and enters again\n";
    entry_.enter(me_);
  }

  // The standing may lack the bot's last result, or the tournament may be about to finish.
  bool awaits_the_last_count(Instant now) {
    if (!ended_at_) ended_at_ = now;
    const bool is_running = !entry_.is_gone() && last_.state() == v1::TOURNAMENT_STATE_RUNNING;
    if (has_runs(last_.format())) {
      const bool is_closing = is_running && last_.standing().state() == v1::ENTRANT_STATE_ACTIVE;
      return (is_closing && now < *ended_at_ + longest_count_of_runs) ||
             (attacker_.has_open_run() && now < *ended_at_ + longest_recount);
    }
    return is_running && (last_.unfinished() == 0 || pairings_.are_ahead_of(last_)) &&
           now < *ended_at_ + longest_recount;
  }

  void say_what_is_next() {
    const v1::Entry::Next next = last_.next();
    const bool may_take_long = next == v1::Entry::NEXT_START || next == v1::Entry::NEXT_ARRIVAL ||
                               next == v1::Entry::NEXT_HOST;
    if (std::exchange(said_, next) != next && may_take_long) {
      log_ << next_for(last_, {}, false) << '\n';
    }
  }

  // A route that fails never stops the bot from playing, and delays its end only for a while.
  void report(bool at_the_end, Instant now) {
    try {
      if (entry_.is_gone()) take_standing_from(fetch_tournament(server_, entry_.id()));
      if (pairings_.are_due(last_)) pairings_.print(last_);
    } catch (const Failure& failure) {
      next_fetch_ = now + between_fetches;
      if (!at_the_end || ++failed_fetches_ < most_fetches_at_the_end) return;
      log_ << "some results could not be fetched: " << failure.what() << '\n';
    }
    if (!at_the_end) return;
    print_standing(has_more_to_play(last_) ? "You are no longer entered."
                                           : next_for(last_, {}, false));
    finished_ = true;
  }

  void take_standing_from(const v1::Tournament& tournament) {
    last_.set_state(tournament.state());
    last_.set_entrants(tournament.entrants());
    if (is_over(tournament.state())) last_.set_next(v1::Entry::NEXT_NOTHING);
    for (const v1::Standing& standing : tournament.standings()) {
      if (standing.entrant() == last_.standing().entrant()) *last_.mutable_standing() = standing;
    }
  }

  void withdraw() {
    entry_.leave(me_);
    player_.leave();
    if (!entry_.entry()) return;
    entry_.update(me_, std::chrono::steady_clock::now());
    last_ = *entry_.entry();
    print_standing(entry_.is_asking() ? "The server has not heard that you withdraw."
                                      : "You have withdrawn.");
  }

  void print_standing(const std::string& why) {
    const v1::Standing& standing = last_.standing();
    out_ << why << ' ' << tournament_link(server_, entry_.id()) << std::endl;
    if (last_.state() != v1::TOURNAMENT_STATE_RUNNING &&
        last_.state() != v1::TOURNAMENT_STATE_FINISHED) {
      return;
    }
    const std::string played = standing.has_runs()
                                   ? counted(standing.runs(), "run")
                                   : fmt::format("{} won, {} drawn, {} lost", standing.wins(),
                                                 standing.draws(), standing.losses());
    out_ << fmt::format("{}{}: {}", place_of(standing, last_.entrants()),
                        is_over(last_.state()) ? "" : " so far", played)
         << std::endl;
  }

  Address server_;
  Bot& bot_;
  std::ostream& out_;
  std::ostream& log_;
  BotPlayer player_;
  Participant& me_ = player_.me();
  TimeAttacker attacker_;
  OwnEntry entry_;
  PairingReports pairings_;
  v1::Entry last_;
  v1::Entry::Next said_ = v1::Entry::NEXT_UNSPECIFIED;
  std::string last_cause_;
  Instant next_entry_;
  Instant next_fetch_;
  std::optional<Instant> ended_at_;
  int failed_fetches_ = 0;
  bool was_away_ = false;
  bool entered_ = false;
  bool finished_ = false;
};

}  // namespace

void run_bot_in_tournament(const ClientOptions& options, const std::string& tournament_id, Bot& bot,
                           std::ostream& out, std::ostream& log) {
  const Interruption interruption;
  TournamentRunner{options, tournament_id, bot, out, log}.play();
}

}  // namespace tilebout::client
