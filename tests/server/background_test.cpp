#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <future>

#include "server/threads/background_threads.hpp"
#include "server/threads/yield_timer.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::server::net {
namespace {

using namespace std::chrono_literals;

bool is_interrupted_within(std::chrono::milliseconds time) {
  return ::poll(nullptr, 0, static_cast<int>(time.count())) < 0 && errno == EINTR;
}

TEST(YieldTimer, InterruptsItsThreadAgainAndAgainUntilItIsGone) {
  {
    const YieldTimer timer;
    for (int i = 0; i < 5; ++i) EXPECT_TRUE(is_interrupted_within(10s));
  }
  EXPECT_FALSE(is_interrupted_within(10ms));
}

TEST(YieldTimer, LeavesOtherThreadsAlone) {
  std::promise<void> timed;
  std::promise<void> done;
  BackgroundThreads threads{1};
  threads.run([&] {
    timed.set_value();
    done.get_future().wait();
  });
  timed.get_future().wait();
  EXPECT_FALSE(is_interrupted_within(10ms));
  done.set_value();
}

TEST(YieldTimer, StopsYieldingWhileTheWorkHasHadLessThanAQuarterOfTheTime) {
  EXPECT_TRUE(YieldTimer::may_yield(200us, 5ms));
  EXPECT_FALSE(YieldTimer::may_yield(200us, 50ms));
  EXPECT_TRUE(YieldTimer::may_yield(200ms, 800ms));
  EXPECT_FALSE(YieldTimer::may_yield(200ms, 900ms));
}

TEST(BackgroundThreads, RunTasksInOrderAtALowerPriorityAndUnderATimer) {
  const auto niceness = [] { return ::getpriority(PRIO_PROCESS, static_cast<id_t>(::gettid())); };
  const int usual = niceness();
  std::vector<int> order;
  std::promise<void> done;
  BackgroundThreads threads{1};
  for (int i = 0; i < 3; ++i) {
    threads.run([&, i] {
      order.push_back(i);
      EXPECT_GE(niceness(), std::min(usual + 1, PRIO_MAX - 1));
      EXPECT_TRUE(is_interrupted_within(10s));
    });
  }
  threads.run([&] { done.set_value(); });
  done.get_future().wait();
  EXPECT_THAT(order, ::testing::ElementsAre(0, 1, 2));
}

}  // namespace
}  // namespace tilebout::server::net
