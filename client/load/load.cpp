#include "client/load/load.hpp"

#include "client/core/failure.hpp"
#include "client/load/crowd.hpp"
#include "client/load/guests.hpp"

namespace tilebout::load {

void run(const client::Address& server, const Plan& plan, std::ostream& out,
         std::ostream& progress) {
  if (plan.players == 1 || (plan.players == 0 && plan.spectators > 0)) {
    throw client::Failure{"a match needs at least 2 --players"};
  }
  Report report;
  Scene scene{plan.json_messages ? wire::Form::json : wire::Form::binary, report,
              plan.churn_percent / 100.0};
  Crowd crowd{{server, scene.form}, plan.rate, report};
  for (int i = 0; i < plan.idlers; ++i) crowd.add(make_idler(scene), false);
  for (int i = 0; i < plan.players; ++i) crowd.add(make_player(scene, i == 0), true);
  for (int i = 0; i < plan.spectators; ++i) crowd.add(make_spectator(scene), false);

  const std::chrono::duration<double> time{plan.seconds};
  crowd.run(std::chrono::round<Crowd::Clock::duration>(time), progress);
  out << (plan.json_report ? to_json(report) + "\n" : to_text(report)) << std::flush;
  if (!report.errors.empty()) {
    throw client::Failure{"the run had errors, such as: " + report.errors.begin()->first};
  }
}

}  // namespace tilebout::load
