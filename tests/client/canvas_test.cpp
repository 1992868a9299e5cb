#include "client/console/canvas.hpp"

#include "tests/support/messages.hpp"

namespace tilebout::testing {
namespace {

console::Canvas canvas_of(int width, int height = 1) {
  return {{width, height}, {.unicode = true}};
}

TEST(Canvas, GivesAWideLetterTwoColumnsAndAnAccentNone) {
  console::Canvas canvas = canvas_of(10);
  canvas.write({0, 0}, "李e\u0308ü\x1b");
  canvas.write({6, 0}, "|");
  EXPECT_EQ(canvas.to_text(), "李e\u0308ü? |\n");
  EXPECT_EQ(console::width_of("李e\u0308ü\x1b"), 5);
  EXPECT_EQ(console::fitted("e\u0308李明", 4), "e\u0308李");
}

TEST(Canvas, NeverKeepsHalfOfAWideLetter) {
  console::Canvas canvas = canvas_of(8);
  canvas.write({-1, 0}, "一二三四五");
  EXPECT_EQ(canvas.to_text(), " 二三四\n");
  canvas.write({2, 0}, "六");
  EXPECT_EQ(canvas.to_text(), "  六 四\n");
  canvas.put({3, 0}, U'a', {});
  canvas.put({5, 0}, U'b', {});
  EXPECT_EQ(canvas.to_text(), "   a b\n");
}

TEST(Canvas, WrapsBetweenLettersHoweverNarrowItIs) {
  console::Canvas canvas = canvas_of(5, 3);
  EXPECT_EQ(canvas.write_wrapped(0, "üüüüü 一二三"), 3);
  EXPECT_EQ(canvas.to_text(), "üüüüü\n一二\n 三\n");
  EXPECT_EQ(canvas_of(1).write_wrapped(0, "\u0308一二"), 2);
}

TEST(Canvas, OutsideAUtf8LocaleIsAsciiWithTheSameLayout) {
  console::Canvas canvas{{10, 1}, {}};
  canvas.write({0, 0}, "Müe\u0308李|");
  EXPECT_EQ(canvas.to_text(), "M?e?\?|\n");
}

}  // namespace
}  // namespace tilebout::testing
