#include "server/review/finding.hpp"

#include "proto/codec.hpp"
#include "server/review/games.hpp"
#include "server/review/saved_reviews.hpp"
#include "server/threads/yield_timer.hpp"

namespace tilebout::server::reviews {
namespace {

Finding refused(Refusal why) { return {{.content = std::move(why)}}; }

std::optional<Finding> if_saved(const std::string& key, ReviewReader& rows) {
  const std::optional<v1::Review> review = saved_review(rows, key);
  if (!review) return std::nullopt;
  const YieldTimer timer;
  return Finding{{key, std::make_shared<const std::string>(wire::to_json(*review))}};
}

// The claim is read first, since it ends in the commit that stores the review's last part.
Finding look_up_key(const std::string& key, ReviewReader& rows, WallTime now) {
  const std::optional<ReviewClaim> claim = rows.claim_to(key);
  if (auto saved = if_saved(key, rows)) return std::move(*saved);
  if (claim && claim->until > now) return {{key, progress_of(*claim)}};
  return refused(
      refusal(Refusal::Cause::not_found, "there is no such review: send its file again"));
}

}  // namespace

Finding look_up(const Subject& subject, StoreReader& reader, const Context& context) {
  if (subject.kind == Subject::Kind::key) {
    return look_up_key(subject.id, reader.reviews(), context.runtime.wall_time());
  }
  const auto game = game_for(subject, reader, context.finished_games);
  if (!game) return refused(game.error());
  const std::string key = key_of(*game, context.settings.version);
  if (auto saved = if_saved(key, reader.reviews())) return std::move(*saved);

  const YieldTimer timer;
  auto reviewer = std::visit([](const auto& one) { return review::Reviewer::of(one); }, *game);
  if (!reviewer) return refused(refusal(Refusal::Cause::unreviewable, reviewer.error().cause));

  // This unpacks the network if nothing has yet. A house bot may have to wait for that, and must
  // not wait for the worker, whose priority is far lower.
  reviewer->advance(1);
  v1::ReviewProgress progress;
  progress.set_moves(static_cast<std::uint32_t>(reviewer->moves_in_all()));
  return {{key, progress}, std::make_shared<review::Reviewer>(std::move(*reviewer))};
}

v1::ReviewProgress progress_of(const ReviewClaim& claim) {
  v1::ReviewProgress progress;
  progress.set_moves_done(claim.moves_done);
  progress.set_moves(claim.moves);
  return progress;
}

}  // namespace tilebout::server::reviews
