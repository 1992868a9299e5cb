// Where the event loop puts rooms, and when and on which thread they hear of a commit.

#include "server/net/event_loop.hpp"

#include <future>
#include <latch>

#include "server/net/strand_host.hpp"
#include "server/store/threaded_store_queue.hpp"
#include "tests/support/memory_store.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::server::net {
namespace {

using namespace std::chrono_literals;

TEST(Ticks, BeginAtWholeLengthsFromAnyStartAndCommitALagLater) {
  const Instant start{1h + 3ms};
  const Ticks ticks{.length = 10ms, .commit_lag = 2ms, .any_start = start};
  EXPECT_EQ(ticks.start_after(start), start + 10ms);
  EXPECT_EQ(ticks.start_after(start + 29ms), start + 30ms);
  EXPECT_EQ(ticks.start_after(start - 11ms), start - 10ms);
  EXPECT_EQ(ticks.commit_after(start + 1ms), start + 2ms);
  EXPECT_EQ(ticks.commit_after(start + 2ms), start + 12ms);
}

class ListeningRoom final : public Actor<RoomMessage> {
 public:
  explicit ListeningRoom(Task on_message) : on_message_(std::move(on_message)) {}

  void receive(RoomMessage&& /*message*/, Instant /*now*/) override { on_message_(); }
  void wake(Instant /*now*/) override {}
  [[nodiscard]] std::optional<Instant> next_wake() const override { return std::nullopt; }

 private:
  Task on_message_;
};

// Three threads, which two rooms each fill.
class ThreeThreads : public ::testing::Test {
 protected:
  void SetUp() override { loop.start(); }

  std::shared_ptr<RoomMailbox> new_room(Task on_message = nullptr) {
    auto room = loop.host(std::make_unique<ListeningRoom>(std::move(on_message)));
    await_threads();
    return room;
  }

  static std::size_t home_of(const std::shared_ptr<RoomMailbox>& room) {
    return dynamic_cast<StrandHost<RoomMessage>&>(*room).home().number();
  }

  void await_threads() {
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> waited = done->get_future();
    loop.run_behind_all([done] { done->set_value(); });
    waited.wait();
  }

  const Ticks ticks{.length = 2ms};
  EventLoop loop{{3, 1, nullptr, 2, ticks, [](const auto& serve) { serve(); }}};
};

TEST_F(ThreeThreads, AreFilledWithRoomsOneAfterTheOtherAndThenEvenly) {
  std::vector<std::shared_ptr<RoomMailbox>> rooms;
  std::vector<std::size_t> homes;
  homes.reserve(10);
  while (rooms.size() < 10) homes.push_back(home_of(rooms.emplace_back(new_room())));
  EXPECT_THAT(homes, ::testing::ElementsAre(0, 0, 1, 1, 2, 2, 0, 1, 2, 0));
  std::erase_if(rooms, [](const auto& room) { return home_of(room) == 2; });
  EXPECT_EQ(home_of(new_room()), 2);
}

TEST_F(ThreeThreads, TellARoomOfItsMoveOnTheThreadThatBroughtItAndBeforeALaterWriteIsAnswered) {
  Metrics metrics;
  ThreadedStoreQueue storage{std::make_unique<testing::MemoryStore>(), {}, loop, ticks, metrics};
  std::vector<std::string> news;
  const auto room = new_room([&] { news.push_back("on " + std::to_string(loop.this_thread())); });
  std::latch committing{1};
  std::latch answered{1};
  loop.run_on(2, [&] {
    storage.submit(Append{1, 0, "move", room});
    storage.submit(Write{[&](Store& /*store*/) { committing.count_down(); },
                         [&](bool stored) {
                           news.emplace_back(stored ? "written" : "refused");
                           answered.count_down();
                         }});
    committing.wait();
    std::this_thread::sleep_for(50ms);  // In which a free thread could have answered the write.
  });
  answered.wait();
  loop.stop();
  EXPECT_THAT(news, ::testing::ElementsAre("on 2", "written"));
}

}  // namespace
}  // namespace tilebout::server::net
