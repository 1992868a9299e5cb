#pragma once

#include <list>
#include <map>
#include <string>
#include <vector>

#include "server/review/finding.hpp"
#include "server/review/queue.hpp"
#include "server/review/worker.hpp"

namespace tilebout::server::reviews {

// Takes each request through a query, a claim, the worker's turns and storing, and does none of
// that work itself.
//
// Invariants, and why they hold:
//   - A game has at most one job here, since jobs go by their keys.
//   - Only the holder of a key's claim computes it. A job whose claim is another's asks for it
//     again and again, until the review is stored or the claim has lapsed.
//   - No request hears of a job before a claim to it is stored, so every node knows its key.
class Dispatcher final : public Actor<Task> {
 public:
  // The worker is used only while the context's runtime runs.
  Dispatcher(const Context& context, Worker& worker);

  // From a task of this actor.
  void ask(Request request);

  void receive(Task&& task, Instant now) override;
  void wake(Instant now) override;
  [[nodiscard]] std::optional<Instant> next_wake() const override;

 private:
  struct Job {
    std::shared_ptr<review::Reviewer> reviewer;  // Null during its turn, and after its last.
    std::uint32_t moves = 0;
    Instant queued_at;
    std::optional<ReviewClaim> claim;  // Whoever holds it, with the progress as last known.
    bool is_claiming = false;
    bool has_news = false;  // Progress that the stored claim lacks.
    std::list<Request> askers;
    std::string match_or_run;  // Its id, so that asking again needs no query.
  };

  void on_found(Request request, std::optional<Finding> finding);
  [[nodiscard]] std::optional<Refusal> admit(const Origin& origin, std::size_t moves);
  void join(const std::string& key, Request request);
  void tell_progress(const std::string& key);

  void claim(const std::string& key);
  void on_claimed(const std::string& key, const std::optional<ReviewClaim>& standing);
  void renew_claims();
  void release(const std::string& key);
  void look_again();

  void run_turns();
  void save(const std::string& key, const std::shared_ptr<const Worker::Turn>& last,
            std::size_t part);
  [[nodiscard]] std::list<Request> end(const std::string& key);
  void answer_all(const std::string& key, const Answer& answer);

  [[nodiscard]] bool holds(const Job& job) const {
    return job.claim && job.claim->holder == holder_;
  }

  template <class Then>
  [[nodiscard]] auto then(Then next) const {
    return carry_on_in<Task>(self(), std::move(next));
  }

  const Context& context_;
  Worker& worker_;
  std::int64_t holder_ = 0;
  Instant now_;
  Instant next_check_;
  bool is_renewing_ = false;

  std::map<std::string, Job> jobs_;
  Queue queue_;
  std::optional<std::string> in_turn_;
  std::vector<Request> waiting_on_others_;  // For a key that is another node's to compute.
};

}  // namespace tilebout::server::reviews
