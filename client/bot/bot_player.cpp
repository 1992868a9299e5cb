#include "client/bot/bot_player.hpp"

#include <fmt/format.h>

#include "client/core/interruption.hpp"
#include "client/core/leaving.hpp"
#include "client/core/queue_requests.hpp"
#include "client/core/wording.hpp"
#include "proto/convert.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

constexpr int most_forfeits_without_a_move = 3;
constexpr MatchTime wait_for_a_notice{50};

}  // namespace

BotPlayer::BotPlayer(const ClientOptions& options, Bot& bot, std::ostream& out, std::ostream& log)
    : bot_(bot), out_(out), log_(log), client_(options), reports_(options.server, out) {}

std::optional<Notice> BotPlayer::next_notice_or_move() {
  const bool to_move = has_move();
  std::optional<Notice> notice = client_.next(to_move ? MatchTime{} : wait_for_a_notice);
  if (!notice && to_move) decide(*me_.match());
  return notice;
}

BotPlayer::Heard BotPlayer::take(const Notice& notice, Instant now) {
  const bool was_in_match = me_.in_match();
  const std::optional<std::string> was_set_aside = me_.set_aside();
  const bool was_reconnecting = me_.reconnecting().has_value();
  const bool was_refused = me_.refusal().has_value();
  me_.handle(notice, now);

  if (const auto* lost = std::get_if<Reconnecting>(&notice)) {
    log_ << fmt::format("connection lost ({}); reconnecting in {} ms\n", lost->cause,
                        lost->in.count());
    if (was_in_match && !was_reconnecting) reports_.note_interrupted(*me_.match());
    return Heard::other;
  }
  const auto& message = std::get<v1::ServerMessage>(notice);
  if (message.has_welcome() && was_reconnecting) log_ << "reconnected\n";
  if (!was_reconnecting && message.welcome().has_notice()) {
    log_ << "the server's notice: " << wire::printable(message.welcome().notice()) << '\n';
  }
  if (!was_reconnecting && !message.welcome().match_id().empty()) {
    log_ << "going on with the match that was left unfinished\n";
  }
  count_moves(message);
  if (message.has_status()) decline_challenges();
  if (message.has_snapshot() && forfeited_) me_.resign();  // The first may have been refused.
  if (me_.set_aside() && me_.set_aside() != was_set_aside) {
    out_ << set_aside_notice(*me_.set_aside()) << std::endl;
  }
  if (message.has_match_found() && me_.match()->info().id() != match_id_) {
    match_id_ = me_.match()->info().id();
    forfeited_ = false;
    waits_until_ = {};
    moves_ = {};
    return Heard::new_match;
  }
  if (message.has_match_ended() && was_in_match && !me_.in_match()) {
    reports_.add(*me_.match());
    tell_result(*me_.match());
    forfeited_ = false;
    return Heard::result;
  }
  const bool refused =
      me_.refusal() && (!was_refused || message.error().code() == me_.refusal()->code());
  return refused ? Heard::refusal : Heard::other;
}

bool BotPlayer::is_unpaused(Instant now) {
  if (!pause_until_) return true;
  if (*pause_until_ > now) return false;
  pause_until_.reset();
  if (forfeited_) me_.resign();
  if (me_.in_match() && me_.status().match_id().empty()) {
    me_.ask(request::watch(me_.match()->info().id()));
  }
  return true;
}

bool BotPlayer::is_broken() const {
  return forfeits_since_a_move_ >= most_forfeits_without_a_move && !forfeited_;
}

Failure BotPlayer::broken() {
  return Failure{fmt::format("the bot forfeited {} matches without a move in between",
                             most_forfeits_without_a_move)};
}

void BotPlayer::leave() { client::leave(client_, me_); }

// A bot plays only what its owner has asked for, and nobody should wait for its answer.
void BotPlayer::decline_challenges() {
  const v1::Status status = me_.expected_status();
  if (status.has_invitation()) return;  // It may be joining one of them.
  for (const v1::Status::Invitation& received : status.challenges_received()) {
    log_ << "declining a challenge from " << name_of(received.host()) << '\n';
    me_.ask(request::decline(received.code()));
  }
}

bool BotPlayer::has_move() const {
  const std::optional<Mirror>& match = me_.match();
  return match && match->in_play() && me_.unanswered_moves() == 0 && !pause_until_ && !forfeited_ &&
         match->position()->can_move(match->seat().value()) &&
         match->time_at(std::chrono::steady_clock::now()) >= waits_until_;
}

// A server of version 0.1.0 gives no counts. Its move ids are the nearest thing.
void BotPlayer::count_moves(const v1::ServerMessage& message) {
  const auto mover = wire::seat_from(message.delta().seat());
  if (const auto direction = wire::direction_from(message.delta().direction());
      direction && mover) {
    moves_.add(*mover, *direction);
  }
  const v1::Snapshot& snapshot = message.snapshot();
  const auto& counts =
      snapshot.move_counts().empty() ? snapshot.last_move_ids() : snapshot.move_counts();
  if (counts.size() != 2) return;
  moves_ = {.counts = {counts[0], counts[1]}};
  if (snapshot.last_directions_size() != 2) return;
  moves_.last = {wire::direction_from(snapshot.last_directions(0)),
                 wire::direction_from(snapshot.last_directions(1))};
}

// The server knows a forfeit only as a resignation.
void BotPlayer::tell_result(const Mirror& match) {
  const v1::Result& result = match.result().value();
  Outcome outcome = *wire::outcome_from(result);
  if (forfeited_ && outcome.reason == EndReason::resigned) outcome.reason = EndReason::forfeit;
  bot_.hear(match_ending(match.info().id(), match.seat().value(), outcome,
                         {result.scores(0), result.scores(1)}, moves_));
}

void BotPlayer::decide(const Mirror& match) {
  const auto answer = bot_.answer({.position = *match.position(),
                                   .seat = *match.seat(),
                                   .now = match.time_at(std::chrono::steady_clock::now()),
                                   .luck = luck_(),
                                   .match_id = match.info().id(),
                                   .moves = moves_});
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

}  // namespace tilebout::client
