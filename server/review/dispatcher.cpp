#include "server/review/dispatcher.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "server/core/base/messages.hpp"
#include "server/review/games.hpp"
#include "server/review/saved_reviews.hpp"

namespace tilebout::server::reviews {
namespace {

// How often it asks whether the worker's turn is over, and sees to claims.
constexpr std::chrono::milliseconds turn_check_interval{5};
constexpr std::chrono::milliseconds claim_check_interval{500};

constexpr std::chrono::seconds retry_when_full{5};

Answer storage_is_down() {
  return {.content = Refusal{Refusal::Cause::unavailable, storage_down()}};
}

// Empty unless the subject is a stored game.
std::string name_of_game(const Subject& subject) {
  if (subject.kind == Subject::Kind::match) return "match " + subject.id;
  return subject.kind == Subject::Kind::run ? "run " + subject.id : "";
}

}  // namespace

Dispatcher::Dispatcher(const Context& context, Worker& worker)
    : context_(context), worker_(worker) {
  std::memcpy(&holder_, context.runtime.random_bytes(sizeof holder_).data(), sizeof holder_);
}

void Dispatcher::ask(Request request) {
  const Subject subject = request.subject;
  const std::string name = name_of_game(subject);
  for (const auto& [key, job] : jobs_) {
    const bool is_meant = subject.kind == Subject::Kind::key
                              ? key == subject.id
                              : !name.empty() && job.match_or_run == name;
    if (is_meant) return join(key, std::move(request));
  }
  context_.storage.read(
      Requester::for_game(request.origin.address, request.client),
      [subject, &context = context_](StoreReader& reader) {
        return look_up(subject, reader, context);
      },
      then([this, request](std::optional<Finding> finding) {
        on_found(request, std::move(finding));
      }));
}

void Dispatcher::receive(Task&& task, Instant now) {
  now_ = now;
  task();
  run_turns();
}

void Dispatcher::wake(Instant now) {
  now_ = now;
  if (now >= next_check_) {
    next_check_ = now + claim_check_interval;
    renew_claims();
    look_again();
  }
  run_turns();
}

std::optional<Instant> Dispatcher::next_wake() const {
  if (in_turn_) return now_ + turn_check_interval;
  if (jobs_.empty() && waiting_on_others_.empty()) return std::nullopt;
  return next_check_;
}

void Dispatcher::on_found(Request request, std::optional<Finding> finding) {
  if (!finding) return request.respond(storage_is_down());
  const std::string& key = finding->answer.key;
  const auto* progress = std::get_if<v1::ReviewProgress>(&finding->answer.content);
  if (progress == nullptr) return request.respond(std::move(finding->answer));
  if (request.subject.kind == Subject::Kind::file) request.subject = {.id = key};
  if (jobs_.contains(key)) return join(key, std::move(request));
  if (!finding->reviewer) {
    if (!request.waits) return request.respond(std::move(finding->answer));
    return waiting_on_others_.push_back(std::move(request));
  }
  if (auto refused = admit(request.origin, progress->moves())) {
    return request.respond({.content = std::move(*refused)});
  }
  jobs_[key] = {
      .reviewer = std::move(finding->reviewer), .moves = progress->moves(), .queued_at = now_};
  queue_.add(key, request.origin.address, progress->moves());
  context_.metrics.reviews_changed(jobs_.size());
  join(key, std::move(request));
  claim(key);
}

std::optional<Refusal> Dispatcher::admit(const Origin& origin, std::size_t moves) {
  using enum Refusal::Cause;
  if (const auto limit = queue_.limit_on(origin.address, context_.limits.exempt(origin), moves)) {
    context_.metrics.limit_hit(*limit);
    return limit == Limit::reviews
               ? refusal(unavailable, "the queue of reviews is full", retry_when_full)
               : refusal(too_many, "your address has its share of the queue of reviews",
                         retry_when_full);
  }
  const Duration wait = context_.limits.spend(origin, Allowance::new_review, now_);
  if (wait == Duration{}) return std::nullopt;
  return refusal(too_many, "too many new reviews from your address", wait);
}

// The review also gets this address's turns, so that it does not wait behind the first asker's.
void Dispatcher::join(const std::string& key, Request request) {
  Job& job = jobs_.at(key);
  if (!queue_.limit_on(request.origin.address, false, 0)) {
    queue_.add(key, request.origin.address, job.moves);
  }
  if (job.match_or_run.empty()) job.match_or_run = name_of_game(request.subject);
  job.askers.push_back(std::move(request));
  tell_progress(key);
}

void Dispatcher::tell_progress(const std::string& key) {
  Job& job = jobs_.at(key);
  job.askers.remove_if([&](const Request& asker) {
    if (asker.waits || !job.claim) return asker.client.expired();
    v1::ReviewProgress progress = progress_of(*job.claim);
    if (holds(job) && progress.moves_done() == 0 && in_turn_ != key) {
      progress.set_ahead(static_cast<std::uint32_t>(queue_.ahead_of(key)));
    }
    asker.respond({key, progress});
    return true;
  });
}

void Dispatcher::claim(const std::string& key) {
  Job& job = jobs_.at(key);
  job.is_claiming = true;
  context_.storage.write(
      Patience::brief,
      [key, holder = holder_, moves = job.moves, &runtime = context_.runtime](Store& store) {
        const WallTime now = runtime.wall_time();
        return try_to_claim(store.reviews(), key, {holder, now + claim_time, 0, moves}, now);
      },
      then([this, key](const std::optional<std::optional<ReviewClaim>>& standing) {
        if (standing) return on_claimed(key, *standing);
        release(key);
        answer_all(key, storage_is_down());
      }));
}

void Dispatcher::on_claimed(const std::string& key, const std::optional<ReviewClaim>& standing) {
  if (!standing) {
    for (Request& asker : end(key)) ask(std::move(asker));
    return;
  }
  Job& job = jobs_.at(key);
  job.is_claiming = false;
  job.claim = standing;
  if (holds(job)) queue_.note(key, job.moves);
  tell_progress(key);
}

void Dispatcher::renew_claims() {
  const auto is_held = [this](const auto& entry) { return holds(entry.second); };
  if (is_renewing_ || std::ranges::none_of(jobs_, is_held)) return;
  is_renewing_ = true;
  const WallTime now = context_.runtime.wall_time();
  std::map<std::string, ReviewClaim> news;
  for (auto& [key, job] : jobs_) {
    if (std::exchange(job.has_news, false)) news[key] = job.claim.value();
  }
  context_.storage.write(
      Patience::brief,
      [news, now, holder = holder_](Store& store) {
        for (const auto& [key, claim] : news) store.reviews().claim(key, claim, now);
        store.reviews().renew(holder, now + claim_time);
        return true;
      },
      then([this](std::optional<bool> /*stored*/) { is_renewing_ = false; }));
}

void Dispatcher::look_again() {
  for (const auto& [key, job] : jobs_) {
    if (!holds(job) && !job.is_claiming) claim(key);
  }
  for (Request& request : std::exchange(waiting_on_others_, {})) ask(std::move(request));
}

void Dispatcher::run_turns() {
  if (in_turn_) {
    std::optional<Worker::Turn> turn = worker_.collect();
    if (!turn) return;
    const std::string key = *std::exchange(in_turn_, std::nullopt);
    Job& job = jobs_.at(key);
    job.claim.value().moves_done = static_cast<std::uint32_t>(turn->moves_done);
    job.reviewer = std::move(turn->reviewer);
    job.has_news = job.reviewer != nullptr;
    queue_.note(key, job.reviewer ? std::optional{job.moves - turn->moves_done} : std::nullopt);
    if (!job.reviewer) {
      context_.metrics.review_computed(job.moves, now_ - job.queued_at);
      save(key, std::make_shared<const Worker::Turn>(std::move(*turn)), 0);
    }
  }
  in_turn_ = queue_.take_turn();
  if (in_turn_) worker_.begin(std::move(jobs_.at(*in_turn_).reviewer));
}

// If a part cannot be stored, those who wait still get the review.
void Dispatcher::save(const std::string& key, const std::shared_ptr<const Worker::Turn>& last,
                      std::size_t part) {
  const bool is_the_end = part + 1 == last->parts.size();
  context_.storage.write(
      Patience::brief,
      [key, last, part, is_the_end, holder = holder_](Store& store) {
        store.reviews().add_part(key, static_cast<int>(part), last->parts[part], parts_kept);
        if (is_the_end) store.reviews().release(key, holder);
        return true;
      },
      then([this, key, last, part, is_the_end](std::optional<bool> stored) {
        if (stored && !is_the_end) return save(key, last, part + 1);
        if (!stored) release(key);
        answer_all(key, {key, last->json});
      }));
}

// Or else `renew_claims` would keep a claim alive that has no job.
void Dispatcher::release(const std::string& key) {
  context_.storage.submit(
      Write{[key, holder = holder_](Store& store) { store.reviews().release(key, holder); },
            [](bool /*stored*/) {}});
}

std::list<Request> Dispatcher::end(const std::string& key) {
  std::list<Request> askers = std::move(jobs_.at(key).askers);
  queue_.remove(key);
  jobs_.erase(key);
  context_.metrics.reviews_changed(jobs_.size());
  return askers;
}

void Dispatcher::answer_all(const std::string& key, const Answer& answer) {
  for (const Request& asker : end(key)) asker.respond(answer);
}

}  // namespace tilebout::server::reviews
