#include "server/logging.hpp"

#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "proto/protobuf_log.hpp"
#include "proto/text.hpp"

namespace tilebout::server {
namespace {

constexpr std::size_t max_queued_lines = 8'192;
constexpr std::size_t max_line_length = 1'000;

// Writes a line's text so that nothing in it can pass for another line or another field.
class SafeText final : public spdlog::custom_flag_formatter {
 public:
  explicit SafeText(bool json) : json_(json) {}

  void format(const spdlog::details::log_msg& line, const std::tm& /*time*/,
              spdlog::memory_buf_t& out) override {
    std::string text = wire::printable({line.payload.data(), line.payload.size()}, max_line_length);
    if (json_) text = as_fields(text);
    out.append(text.data(), text.data() + text.size());
  }

  [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<SafeText>(json_);
  }

 private:
  // Every line about a match begins "match ID ".
  static std::string as_fields(const std::string& text) {
    constexpr std::string_view lead = "match ";
    std::string fields = R"("message":)" + nlohmann::json(text).dump();
    if (!text.starts_with(lead)) return fields;
    const std::string id = text.substr(lead.size(), text.find(' ', lead.size()) - lead.size());
    return R"("match":)" + nlohmann::json(id).dump() + "," + fields;
  }

  bool json_;
};

}  // namespace

void start_logging(const LogSettings& settings) {
  wire::silence_protobuf();

  const bool json = settings.format == "json";
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<SafeText>('*', json).set_pattern(
      json ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l",%*})" : "%Y-%m-%dT%T.%eZ %-7l %*");

  spdlog::init_thread_pool(max_queued_lines, 1);
  spdlog::set_default_logger(spdlog::create_async_nb<spdlog::sinks::stderr_sink_mt>("server"));
  spdlog::set_formatter(std::move(formatter));
  spdlog::set_level(spdlog::level::from_str(settings.level));
}

void log_at_once(const std::string& error) {
  spdlog::logger{"server", spdlog::default_logger()->sinks().front()}.error("{}", error);
}

}  // namespace tilebout::server
