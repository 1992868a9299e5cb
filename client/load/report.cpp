#include "client/load/report.hpp"

#include <fmt/format.h>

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
  return nlohmann::ordered_json{{"seconds", report.time.count()},
                                {"moves", report.answers.count()},
                                {"movesPerSecond", moves_a_second(report)},
                                {"p50Ms", answer_ms(report, 0.5)},
                                {"p99Ms", answer_ms(report, 0.99)},
                                {"p999Ms", answer_ms(report, 0.999)},
                                {"maxMs", answer_ms(report, 1)},
                                {"matches", report.match_ends / 2},
                                {"deltasChecked", report.deltas},
                                {"bytesPerDelta", bytes_a_delta(report)},
                                {"errors", report.error_count()},
                                {"errorsByCause", report.errors}}
      .dump();
}

std::string to_text(const Report& report) {
  std::string text = fmt::format(
      "Moves    {} in {:.1f} s: {:.0f} a second\n"
      "Answer   p50 {:.2f} ms, p99 {:.2f} ms, p99.9 {:.2f} ms, longest {:.2f} ms\n"
      "Matches  {} ended\n"
      "Deltas   {} checked, {:.1f} bytes each\n"
      "Errors   {}\n",
      report.answers.count(), report.time.count(), moves_a_second(report), answer_ms(report, 0.5),
      answer_ms(report, 0.99), answer_ms(report, 0.999), answer_ms(report, 1),
      report.match_ends / 2, report.deltas, bytes_a_delta(report), report.error_count());
  for (const auto& [cause, times] : report.errors) text += fmt::format("  {} x {}\n", times, cause);
  return text;
}

}  // namespace tilebout::load
