#include "client/bot/solo_player.hpp"

#include <fmt/format.h>

#include "client/core/failure.hpp"
#include "client/core/interruption.hpp"
#include "client/core/run_audit.hpp"
#include "client/core/run_wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

constexpr RunTime idle_wait{50};
constexpr RunTime pause_after_a_refused_move{100};
constexpr RunTime time_to_give_up{2'000};
constexpr int most_tries_to_check = 10;

void log_trouble(const Notice& notice, bool& reconnecting, std::ostream& log) {
  if (const auto* lost = std::get_if<Reconnecting>(&notice)) {
    log << fmt::format("connection lost ({}); reconnecting in {} ms\n", lost->cause,
                       lost->in.count());
    reconnecting = true;
  } else if (const auto* message = std::get_if<v1::ServerMessage>(&notice)) {
    if (message->has_welcome() && std::exchange(reconnecting, false)) log << "reconnected\n";
    if (message->run_hold().held()) log << "the server cannot store moves just now; waiting\n";
  }
}

}  // namespace

SoloPlayer::SoloPlayer(Client& connection, Address server, Bot& bot, std::ostream& out)
    : connection_(connection),
      server_(std::move(server)),
      bot_(bot),
      out_(out),
      runs_([&connection](const v1::ClientMessage& message) { connection.send(message); }) {}

std::optional<Notice> SoloPlayer::next_notice_or_move() {
  const Instant now = std::chrono::steady_clock::now();
  runs_.update(now);
  const bool to_move =
      runs_.in_play() && runs_.unanswered_moves() == 0 && now >= paused_until_ && !forfeit_;
  std::optional<Notice> notice = connection_.next(to_move ? RunTime{} : idle_wait);
  if (!notice && to_move) decide();
  return notice;
}

void SoloPlayer::take(const Notice& notice, Instant now) {
  runs_.handle(notice, now);
  const auto* message = std::get_if<v1::ServerMessage>(&notice);
  if (message != nullptr && (message->has_run_move_rejected() || message->error().about_run())) {
    paused_until_ = now + pause_after_a_refused_move;
  }
  report();
}

void SoloPlayer::give_up() {
  runs_.give_up();
  const Instant deadline = std::chrono::steady_clock::now() + time_to_give_up;
  for (Instant now; runs_.has_open_run() && (now = std::chrono::steady_clock::now()) < deadline;) {
    if (const auto notice = connection_.next(idle_wait)) take(*notice, now);
  }
}

void SoloPlayer::decide() {
  const RunPosition& run = runs_.run()->position();
  const Position position = solo_position_of(run.board, run.score);
  const auto answer =
      bot_.answer(solo_question(position, runs_.run()->info().id(), run.moves, luck_()));
  if (answer) return runs_.move(answer->direction.value());
  if (!Interruption::came()) forfeit_ = answer.error();
}

void SoloPlayer::report() {
  for (const RunMirror& run : runs_.take_ended()) {
    const RunReport checked = report_on(run, server_, most_tries_to_check);
    const std::string id = wire::printable(checked.run_id);
    out_ << fmt::format("{} {} {}", id, checked.result, checked.fairness) << std::endl;
    if (checked.check == RunReport::Check::failed) throw Failure{"run " + id + " does not verify"};
    ++ended_;
    if (run.end()) {
      const v1::RunSummary& summary = run.end()->run();
      bot_.hear(solo_ending(checked.run_id, summary.end(), summary.score(), summary.move_count()));
    }
  }
  if (!runs_.has_open_run() || runs_.run()->info().id() == announced_) return;
  const RunMirror& run = *runs_.run();
  announced_ = run.info().id();
  const std::uint32_t moves = run.position().moves;
  out_ << fmt::format("{} {}{}.", wire::printable(announced_), title_of(run.info()),
                      moves == 0 ? "" : fmt::format(", going on from move {}", moves))
       << std::endl;
}

void run_bot_solo(const ClientOptions& options, const v1::RunSlot& slot, int runs, Bot& bot,
                  std::ostream& out, std::ostream& log) {
  const Interruption interruption;
  Client connection{options};
  SoloPlayer player{connection, options.server, bot, out};
  RunClient& client = player.runs();
  bot.get_ready();
  client.open(slot);

  bool reconnecting = false;
  while (!Interruption::came() && !player.forfeit() && (runs == 0 || player.ended() < runs)) {
    if (!client.has_open_run() && !client.will_retry()) client.restart();
    const std::optional<Notice> notice = player.next_notice_or_move();
    if (!notice) continue;
    log_trouble(*notice, reconnecting, log);
    const bool was_refused = client.refusal().has_value();
    player.take(*notice, std::chrono::steady_clock::now());
    if (!client.refusal() || was_refused || client.in_play()) continue;
    const std::string cause = wire::printable(client.refusal()->message());
    if (!client.will_retry() && !client.held()) throw Failure{cause};
    log << cause << "; trying again\n";
  }

  if (options.name.empty() && options.token_file.empty()) player.give_up();
  if (client.has_open_run()) log << "the run is still open\n";
  if (player.forfeit()) throw Failure{"the bot forfeits: " + player.forfeit()->cause};
}

}  // namespace tilebout::client
