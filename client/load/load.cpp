#include "client/load/load.hpp"

#include "client/core/failure.hpp"
#include "client/load/crowd.hpp"
#include "client/load/guests.hpp"

namespace tilebout::load {

std::optional<Game> game_named(std::string_view name) {
  if (name == "race") return Game::race;
  if (name == "battle") return Game::battle;
  return name == "run" ? std::optional{Game::run} : std::nullopt;
}

void run(const client::Address& server, const Plan& plan, std::ostream& out,
         std::ostream& progress) {
  const bool seeks = plan.tournament_id.empty();
  if (plan.game == Game::run && plan.spectators > 0) {
    throw client::Failure{"a run has no --spectators"};
  }
  if (seeks && plan.game != Game::run &&
      (plan.players == 1 || (plan.players == 0 && plan.spectators > 0))) {
    throw client::Failure{"a match needs at least 2 --players"};
  }
  Report report;
  const auto trace = plan.trace_path.empty() ? nullptr : std::make_unique<Trace>(plan.trace_path);
  Scene scene{plan.json_messages ? wire::Form::json : wire::Form::binary,
              report,
              plan.churn_percent / 100.0,
              trace.get(),
              {plan.tournament_id},
              plan.game};
  Crowd crowd{{server, scene.form}, plan.rate, report, trace.get()};
  crowd.limit_arrivals(plan.arrivals);
  for (int i = 0; i < plan.idlers; ++i) crowd.add(make_idler(scene), false);
  for (int i = 0; i < plan.players; ++i) {
    crowd.add(seeks ? make_player(scene, i == 0) : make_entrant(scene), true);
  }
  for (int i = 0; i < plan.spectators; ++i) {
    crowd.add(seeks ? make_spectator(scene) : make_follower(scene), false);
  }

  const std::chrono::duration<double> time{plan.seconds};
  crowd.run(std::chrono::round<Crowd::Clock::duration>(time), progress,
            [&] { return scene.tournament.is_over(); });
  if (trace) trace->finish();
  out << (plan.json_report ? to_json(report) + "\n" : to_text(report)) << std::flush;
  if (!report.errors.empty()) {
    throw client::Failure{"the run had errors, such as: " + report.errors.begin()->first};
  }
}

}  // namespace tilebout::load
