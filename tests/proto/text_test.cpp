#include "proto/text.hpp"

#include "proto/url.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

TEST(Printable, KeepsTheLettersOfEveryScript) {
  for (const char* name : {"Müller", "李明", "Zoe\u0308", "שרה\u200f", "👩\u200d💻", "\ufffd"}) {
    EXPECT_EQ(wire::printable(name), name);
  }
}

TEST(Printable, MasksControlsAndWhatIsNotUtf8) {
  EXPECT_EQ(wire::printable({"a\0b", 3}), "a?b");
  for (const char32_t point : {0x85, 0x9b, 0x2028, 0x202a, 0x202e, 0x2066, 0x2069}) {
    std::string text;
    wire::append_utf8(point, text);
    EXPECT_EQ(wire::printable(text), "?");
  }
  EXPECT_EQ(wire::printable("M\xfcller \xe6\x9d"), "M?ller ?");
  EXPECT_EQ(wire::printable("\xc0\x80 \xed\xa0\x80 \xf4\x90\x80\x80"), "?? ??? ????");
}

TEST(Printable, CutsBetweenCharacters) {
  EXPECT_EQ(wire::printable("李明李", 2), "李明...");
  EXPECT_EQ(wire::printable("李明", 2), "李明");
  EXPECT_EQ(wire::printable("Zoe\u0308", 3), "Zo...");
}

TEST(Invisible, IsWhatCannotBeSeenButNotWhatShapesAWord) {
  EXPECT_EQ(wire::invisible_in("a\u00a0b"), "U+00A0");
  EXPECT_EQ(wire::invisible_in("ü\u200d"), "U+200D");
  EXPECT_EQ(wire::invisible_in("a\u00ad"), "U+00AD");
  EXPECT_EQ(wire::invisible_in("\U000e0041"), "U+E0041");
  for (const char* fine : {"a b\tc", "Müller", "می\u200cروم", "❤\ufe0f"}) {
    EXPECT_EQ(wire::invisible_in(fine), std::nullopt) << fine;
  }
}

TEST(PlainText, ReadsAShortFileWhollyAsUtf8OrWhollyAsWindows1252) {
  EXPECT_EQ(wire::plain_text("M\xfcller,1\r\nBob,2\r\n"), "Müller,1\nBob,2\n");
  EXPECT_EQ(wire::plain_text("Müller,random\nThe other one,searching"),
            "Müller,random\nThe other one,searching");
  EXPECT_EQ(wire::plain_text("\x84Spa\xdf\x93,1"), "„Spaß“,1") << "its end is UTF-8 by chance";
  EXPECT_EQ(wire::plain_text("caf\xe9"), "café");
  EXPECT_EQ(wire::plain_text("\xef\xbb\xbf\x80"), "€");
  EXPECT_EQ(wire::plain_text("caf\xe9\r\n", wire::Legacy::kept), "caf\xe9\n");
}

TEST(PlainText, TakesAnEmptyFileAndUtf16WithAByteAdded) {
  EXPECT_EQ(wire::plain_text(""), "");
  EXPECT_EQ(wire::plain_text(as_utf16("")), "");
  EXPECT_EQ(wire::plain_text(as_utf16("a\r\n") + "\n"), "a\n");
}

TEST(PlainText, TakesTheMarksOfOtherEncodingsAsText) {
  EXPECT_EQ(wire::plain_text("\xddsfs"), "Ýsfs") << "UTF-EBCDIC";
  EXPECT_EQ(wire::plain_text("+/v8 and more"), "+/v8 and more") << "UTF-7";
  EXPECT_EQ(wire::plain_text("\xfb\xee("), "ûî(") << "BOCU-1";
  EXPECT_EQ(wire::plain_text("\x0e\xfe\xff"), "\x0eþÿ") << "SCSU";
}

TEST(Hex, HasOneSpellingForEachRunOfBytes) {
  EXPECT_EQ(wire::to_hex({"\0\xfe", 2}), "00fe");
  EXPECT_EQ(wire::from_hex("00fe"), (std::string{"\0\xfe", 2}));
  for (const char* bad : {"00FE", "00f", "0g"}) EXPECT_EQ(wire::from_hex(bad), "") << bad;
}

TEST(Url, GivesItsPartsAsTheyWereTyped) {
  const auto read = [](const char* text) -> std::string {
    const auto url = wire::read_url(text, wire::BareIpv6::has_port);
    return url ? url->host + " " + url->port.value_or("-") + " " + url->path : "none";
  };
  EXPECT_EQ(read("ws://A.example:081/a%20b|100%+?x#y#z"), "A.example 081 /a%20b|100%+");
  EXPECT_EQ(read("127.0.0.1.example:1"), "127.0.0.1.example 1 ");
  EXPECT_EQ(read("[fe80::1%eth0]:1"), "fe80::1%eth0 1 ");
  EXPECT_EQ(read(":::2048"), ":: 2048 ");
  EXPECT_EQ(read("[localhost]"), "localhost - ");
  for (const char* bad : {"a:b", "a:81b", "[::1]81", "[::1:81"}) EXPECT_EQ(read(bad), "none");
  EXPECT_EQ(wire::percent_decoded("a+%2C"), "a+,");
  EXPECT_EQ(wire::percent_decoded("a%2"), std::nullopt);
}

}  // namespace
}  // namespace tilebout::testing
