#include "client/load/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace tilebout::load {
namespace {

double answer_ms(const Report& report, double share) {
  return std::chrono::duration<double, std::milli>{report.answers.percentile(share)}.count();
}

double ratio(std::uint64_t amount, double per) {
  return per > 0 ? static_cast<double>(amount) / per : 0;
}

double moves_a_second(const Report& report) {
  return ratio(report.answers.count(), report.time.count());
}

double bytes_a_delta(const Report& report) {
  return ratio(report.delta_bytes, static_cast<double>(report.deltas_sized));
}

struct FollowerRate {
  std::string who;
  double mean;
  double most;
};

// In bytes a second.
std::vector<FollowerRate> follower_rates(const Report& report) {
  std::vector<FollowerRate> rates;
  const auto add = [&](const char* who, const Report::BytesByFollower& followers) {
    if (followers.empty()) return;
    std::uint64_t sum = 0;
    std::uint64_t most = 0;
    for (const auto& [follower, bytes] : followers) {
      sum += bytes;
      most = std::max(most, bytes);
    }
    const double seconds = report.time.count();
    rates.push_back(
        {who, ratio(sum, seconds * static_cast<double>(followers.size())), ratio(most, seconds)});
  };
  add("entrant", report.entrant_bytes);
  add("spectator", report.spectator_bytes);
  return rates;
}

}  // namespace

void Report::add_error(const std::string& cause) {
  ++errors[errors.size() < max_causes || errors.contains(cause) ? cause : "other causes"];
}

std::uint64_t Report::error_count() const {
  std::uint64_t count = 0;
  for (const auto& [cause, times] : errors) count += times;
  return count;
}

std::string progress_of(const Report& report) {
  return fmt::format("{:4.0f} s  {:.0f} moves a second  p50 {:.2f} ms  p99 {:.2f} ms  {} errors",
                     report.time.count(), moves_a_second(report), answer_ms(report, 0.5),
                     answer_ms(report, 0.99), report.error_count());
}

std::string to_json(const Report& report) {
  nlohmann::ordered_json json{{"seconds", report.time.count()},
                              {"moves", report.answers.count()},
                              {"movesPerSecond", moves_a_second(report)},
                              {"p50Ms", answer_ms(report, 0.5)},
                              {"p99Ms", answer_ms(report, 0.99)},
                              {"p999Ms", answer_ms(report, 0.999)},
                              {"maxMs", answer_ms(report, 1)},
                              {"matches", report.match_ends / 2},
                              {"runs", report.runs},
                              {"deltasChecked", report.deltas},
                              {"bytesPerDelta", bytes_a_delta(report)},
                              {"errors", report.error_count()},
                              {"errorsByCause", report.errors}};
  for (const auto& [who, mean, most] : follower_rates(report)) {
    json[who + "BytesPerSecond"] = {{"mean", mean}, {"most", most}};
  }
  return json.dump();
}

std::string to_text(const Report& report) {
  std::string text = fmt::format(
      "Moves    {} in {:.1f} s: {:.0f} a second\n"
      "Answer   p50 {:.2f} ms, p99 {:.2f} ms, p99.9 {:.2f} ms, longest {:.2f} ms\n"
      "Matches  {} ended\n"
      "Deltas   {} checked, {:.1f} bytes each\n",
      report.answers.count(), report.time.count(), moves_a_second(report), answer_ms(report, 0.5),
      answer_ms(report, 0.99), answer_ms(report, 0.999), answer_ms(report, 1),
      report.match_ends / 2, report.deltas, bytes_a_delta(report));
  if (report.runs > 0) text += fmt::format("Runs     {} ended\n", report.runs);
  for (const auto& [who, mean, most] : follower_rates(report)) {
    text += fmt::format("Updates  {:.0f} bytes a second to each {}, and at most {:.0f}\n", mean,
                        who, most);
  }
  text += fmt::format("Errors   {}\n", report.error_count());
  for (const auto& [cause, times] : report.errors) text += fmt::format("  {} x {}\n", times, cause);
  return text;
}

}  // namespace tilebout::load
