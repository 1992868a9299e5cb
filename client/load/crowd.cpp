#include "client/load/crowd.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <random>

#include "client/core/failure.hpp"
#include "client/core/interruption.hpp"

namespace tilebout::load {
namespace {

using namespace std::chrono_literals;
using State = Visitor::State;

constexpr std::chrono::milliseconds look_interval{250};
constexpr rlim_t other_descriptors = 16;

void make_room_for(std::size_t connections) {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  if (limit.rlim_max < connections + other_descriptors) {
    throw client::Failure{
        fmt::format("{} connections need more than the {} open files that the "
                    "system allows (ulimit -Hn)",
                    connections, limit.rlim_max)};
  }
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

Visitor::Say Crowd::Place::say() {
  return [this](std::string_view message) { connection->send(message); };
}

Crowd::Crowd(Destination destination, double rate, Report& report, Trace* trace)
    : destination_(std::move(destination)),
      period_(std::chrono::round<Clock::duration>(rate > 0 ? 1.0s / rate : 0.0s)),
      report_(report),
      trace_(trace),
      epoll_(::epoll_create1(EPOLL_CLOEXEC)),
      scratch_(std::size_t{1} << 16) {}

void Crowd::add(std::unique_ptr<Visitor> visitor, bool plays) {
  places_.emplace_back(std::make_unique<Place>())->visitor = std::move(visitor);
  if (plays && period_ > 0s) turns_.push_back(places_.back().get());
}

void Crowd::run(Clock::duration time, std::ostream& progress,
                const std::function<bool()>& is_over) {
  const client::Interruption interruption;
  make_room_for(places_.size());
  // Neighbours are paired, and if they moved together the server could answer both in one send.
  std::ranges::shuffle(turns_, std::mt19937{std::random_device{}()});
  // Lateness here counts against the server, and by default a timer may be 50 us late.
  ::prctl(PR_SET_TIMERSLACK, 1'000);
  began_ = now_ = Clock::now();
  gather(progress);

  report_ = {.errors = std::move(report_.errors)};
  measuring_ = true;
  const Clock::time_point start = now_;
  for (auto next_line = start + 1s; now_ < start + time && !client::Interruption::came();) {
    if (is_over && is_over()) break;
    step();
    report_.time = now_ - start;
    if (now_ < next_line) continue;
    progress << progress_of(report_) << std::endl;
    next_line += 1s;
  }

  // The moves that are still out may be the slowest of all.
  closing_ = true;
  turns_.clear();
  for (const auto& place : places_) {
    while (place->connection && place->visitor->state() == State::moved) step();
  }
  report_.time = now_ - start;
}

// One player may be left without an opponent.
void Crowd::gather(std::ostream& progress) {
  Clock::time_point last_news = now_;
  for (auto next_line = now_ + 1s; arrived_ < places_.size() || settled_ + 1 < places_.size();) {
    if (client::Interruption::came()) return;
    while (invited_ < std::min(places_.size(), arrived_ + max_arriving_))
      connect(*places_[invited_++]);
    const std::size_t before = arrived_ + settled_;
    step();
    if (arrived_ + settled_ > before) last_news = now_;
    if (now_ - last_news > 4 * patience) throw client::Failure{"the server starts no matches"};
    if (now_ < next_line) continue;
    progress << fmt::format("{} of {} are in", settled_, places_.size()) << std::endl;
    next_line += 1s;
  }
  progress << fmt::format("all {} are in", places_.size()) << std::endl;
}

void Crowd::step() {
  std::array<epoll_event, 64> events;
  const int count = ::epoll_wait(epoll_.number(), events.data(), events.size(), 0);
  if (count <= 0) wait();
  for (const epoll_event& event : std::span{events}.first(std::max(count, 0))) {
    serve(*static_cast<Place*>(event.data.ptr), (event.events & EPOLLRDHUP) != 0);
  }
  now_ = Clock::now();
  make_due_moves();
  if (now_ >= next_look_) look_around();
}

// By ppoll, since epoll_wait counts in whole milliseconds.
void Crowd::wait() {
  const Clock::duration left = std::min(next_turn_at(), next_look_) - Clock::now();
  if (left <= 0s) return;
  pollfd ready{epoll_.number(), POLLIN};
  const timespec timeout{0, std::chrono::nanoseconds{left}.count()};
  ::ppoll(&ready, 1, &timeout, nullptr);
}

Crowd::Clock::time_point Crowd::next_turn_at() const {
  if (turns_.empty()) return Clock::time_point::max();
  const auto [rounds, turns] =
      std::div(static_cast<std::int64_t>(turns_taken_), std::ssize(turns_));
  return began_ + period_ * rounds + period_ * turns / std::ssize(turns_);
}

// No legal move can be chosen before the last one's spawn is known. One that must wait for that is
// still timed from when it was due, so a slow server cannot hide by slowing the load.
void Crowd::make_due_moves() {
  for (Clock::time_point due; (due = next_turn_at()) <= now_; ++turns_taken_) {
    Place& place = *turns_[turns_taken_ % turns_.size()];
    if (!place.connection) continue;
    if (place.visitor->state() == State::moved) ++place.owed;
    if (place.visitor->state() != State::to_move) continue;
    place.due = due;
    place.visitor->move(place.say());
  }
}

void Crowd::look_around() {
  next_look_ = now_ + look_interval;
  for (const auto& place : std::span{places_}.first(invited_)) {
    const State state = place->visitor->state();
    if (!place->connection) {
      connect(*place);
    } else if ((state == State::moved || state == State::arriving) &&
               now_ - place->due > patience) {
      lose(*place, fmt::format("no answer in {} s", patience.count()));
    } else {
      place->visitor->look_around(place->say());
    }
  }
}

void Crowd::connect(Place& place) {
  try {
    place.connection.emplace(destination_);
  } catch (const client::Failure& failure) {
    return lose(place, failure.what());
  }
  epoll_event event{EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, {.ptr = &place}};
  ::epoll_ctl(epoll_.number(), EPOLL_CTL_ADD, place.connection->descriptor(), &event);
  place.due = now_;
  place.visitor->greet(place.say());
}

void Crowd::serve(Place& place, bool peer_has_closed) {
  try {
    place.connection->pump(peer_has_closed, scratch_, [&](std::string_view message) {
      if (!place.visitor->hear(message, place.say())) return;
      now_ = Clock::now();
      report_.answers.add(std::chrono::round<std::chrono::microseconds>(now_ - place.due));
      if (trace_) trace_->answer(place.due, now_);
    });
  } catch (const client::Failure& failure) {
    return lose(place, failure.what());
  }
  follow_up(place);
}

void Crowd::follow_up(Place& place) {
  const State state = place.visitor->state();
  if (state == State::arriving) return;
  if (!std::exchange(place.arrived, true)) ++arrived_;
  if (state != State::seeking && !std::exchange(place.settled, true)) ++settled_;

  if (state == State::to_move && (period_ == 0s ? !closing_ : place.owed > 0)) {
    place.due = period_ == 0s ? now_ : place.due + period_;
    place.owed = std::max(place.owed - 1, 0);
    place.visitor->move(place.say());
  } else if (state != State::moved) {
    place.owed = 0;
  }
  if (state == State::leaving) connect(place);
}

void Crowd::lose(Place& place, const std::string& cause) {
  if (!measuring_) {
    throw client::Failure{
        fmt::format("{} of {} connections got in, and then: {}", arrived_, places_.size(), cause)};
  }
  report_.add_error(cause);
  place.connection.reset();
}

}  // namespace tilebout::load
