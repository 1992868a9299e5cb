#include "server/net/site.hpp"

#include "server/net/api.hpp"
#include "server/net/asio.hpp"
#include "server/net/openapi/document.hpp"
#include "server/net/page.hpp"
#include "server/net/review_replies.hpp"

namespace tilebout::server::net {
namespace {

constexpr std::chrono::seconds retry_when_refused{5};
constexpr int max_scrapers = 64;

v1::Error stopping_error() {
  return closing(make_error(v1::ERROR_CODE_UNAVAILABLE,
                            "the server is stopping; matches go on when it is back",
                            std::chrono::seconds{1}));
}

HttpReply too_many_from_address() {
  return failure(429, make_error(v1::ERROR_CODE_RATE_LIMITED,
                                 "too many connections from your address", retry_when_refused));
}

HttpReply plain(std::string text) {
  return {.body = std::move(text), .content_type = "text/plain"};
}

auto as_http(Site::Respond respond) {
  return [respond = std::move(respond)](const reviews::Answer& answer) {
    respond(review_reply(answer));
  };
}

}  // namespace

Site::Site(const GatewaySettings& settings, const Session::Environment& environment,
           reviews::Reviews& reviews, const PrometheusMetrics* scraped)
    : settings_(settings), environment_(environment), reviews_(reviews), scraped_(scraped) {
  if (has_players() && !settings.tls_cert.empty()) {
    certificate_.emplace(settings.tls_cert, settings.tls_key);
  }
}

std::optional<Admission> Site::admit(const IpAddress& peer) {
  Admission admission{peer};
  admission.slot =
      take_slot(connections_, has_players() ? settings_.max_connections : max_scrapers);
  if (!admission.slot) {
    environment_.context.metrics.limit_hit(Limit::connections);
    admission.refusal = failure(
        503, make_error(v1::ERROR_CODE_UNAVAILABLE, "the server is full", retry_when_refused));
  } else if (has_players() && !settings_.origins.is_proxy(peer)) {
    admission.address = environment_.context.limits.claim(settings_.origins.of(peer),
                                                          Holding::http_connection, Clock::now());
    if (!admission.address) admission.refusal = too_many_from_address();
  }
  if (admission.refusal) admission.slot = take_slot(being_refused_, max_being_refused);
  if (!admission.slot) return std::nullopt;
  return admission;
}

// An upgrade spends no allowance of requests, so that a program that reconnects in a loop cannot
// keep its neighbours out.
std::optional<HttpReply> Site::refuse_upgrade(Admission& admission, const Origin& origin) {
  if (stopping_) return failure(503, stopping_error());
  Claim claim = environment_.context.limits.claim(origin, Holding::connection, Clock::now());
  if (!claim) return too_many_from_address();
  admission.address = std::move(claim);
  return std::nullopt;
}

std::optional<HttpReply> Site::refuse_request(const Target& target, const Origin& origin) const {
  if (!has_players() || target.path == "/healthz" || target.path == "/readyz") return std::nullopt;
  const Duration wait =
      environment_.context.limits.spend(origin, Allowance::http_request, Clock::now());
  if (wait == Duration{}) return std::nullopt;
  return failure(
      429, make_error(v1::ERROR_CODE_RATE_LIMITED, "too many requests from your address", wait));
}

void Site::get(const Target& target, const Origin& origin, std::weak_ptr<const void> client,
               const Respond& respond) const {
  const Context& context = environment_.context;
  const std::string& path = target.path;
  if (path == "/healthz") return respond(plain("ok\n"));
  if (path == "/readyz") return respond(readiness());
  if (!has_players()) {
    if (path != "/metrics") {
      return respond(failure(404, make_error(v1::ERROR_CODE_NOT_FOUND, "this port has /metrics")));
    }
    const bool ready = readiness().status == 200;
    return respond({.body = scraped_->text(ready), .content_type = "text/plain; version=0.0.4"});
  }
  if (path == "/ws") {
    return respond(failure(426, make_error(v1::ERROR_CODE_BAD_MESSAGE, "/ws is for WebSockets")));
  }
  if (path == openapi::own_path)
    return respond({.body = openapi::document(context.settings.version)});
  if (auto file = page_file(path)) return respond(std::move(*file));
  if (auto subject = review_subject(target)) {
    const auto waits = asks_to_wait(target);
    if (!waits) return respond(waits.error());
    return reviews_.ask({std::move(*subject), *waits, origin, std::move(client), as_http(respond)});
  }
  const auto route = parse_route(target);
  if (!route) return respond(route.error());
  const bool is_game =
      std::holds_alternative<route::Match>(*route) || std::holds_alternative<route::Run>(*route);
  const auto requester = is_game ? Requester::for_game : Requester::for_list;
  context.storage.read(
      requester(origin.address, std::move(client)),
      [asked = *route, &games = context.finished_games,
       now = context.runtime.wall_time()](StoreReader& reader) {
        return answer(asked, {reader, games, now});
      },
      [respond](std::optional<HttpReply> reply) {
        respond(reply ? std::move(*reply) : failure(503, storage_down()));
      });
}

void Site::post(std::shared_ptr<const std::string> file, const Origin& origin,
                std::weak_ptr<const void> client, const Respond& respond) const {
  reviews_.ask({.subject = {.kind = reviews::Subject::Kind::file, .file = std::move(file)},
                .waits = false,
                .origin = origin,
                .client = std::move(client),
                .respond = as_http(respond)});
}

void Site::call(const AccountCall& call, const Origin& origin, const Respond& respond) const {
  serve(call, origin, Clock::now(), accounts_, respond);
}

void Site::add(const std::shared_ptr<Link>& link) {
  environment_.context.metrics.connections_changed(1);
  const std::scoped_lock lock{mutex_};
  links_.emplace(link.get(), link);
}

void Site::remove(const Link* link) {
  environment_.context.metrics.connections_changed(-1);
  const std::scoped_lock lock{mutex_};
  links_.erase(link);
  if (links_.empty()) emptied_.notify_all();
}

void Site::close_all(std::chrono::milliseconds patience) {
  const Announcement farewell = say::error(stopping_error());
  std::unique_lock lock{mutex_};
  for (const auto& [address, weak] : links_) {
    if (const auto link = weak.lock()) link->close(farewell);
  }
  emptied_.wait_for(lock, patience, [this] { return links_.empty(); });
}

Claim Site::take_slot(std::atomic<int>& taken, int limit) {
  const bool fits = ++taken <= limit;
  const Claim slot{&taken, [site = shared_from_this()](std::atomic<int>* count) { --*count; }};
  return fits ? slot : nullptr;
}

HttpReply Site::readiness() const {
  if (stopping_) return failure(503, stopping_error());
  if (environment_.context.storage.failing()) return failure(503, storage_down());
  if (!environment_.in_touch()) return failure(503, out_of_touch_error());
  return plain("ready\n");
}

}  // namespace tilebout::server::net
