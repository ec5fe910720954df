#include "throng/formats/table.h"

#include <fmt/core.h>

#include "support/checks.h"
#include "support/property.h"

namespace throng {
namespace {

using test::refusal;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using namespace std::string_literals;

const TableKind xy{{"x", "y"}, "x and y"};

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
    }
    return bytes;
}

ByteSource byte_by_byte(std::string_view bytes) {
    return [bytes]() mutable {
        const std::string_view piece = bytes.substr(0, 1);
        bytes.remove_prefix(piece.size());
        return piece;
    };
}

/// The columns x and y, as "1.5 2|3 gap|".
std::string numbers_in(ByteSource source) {
    TableReader table(std::move(source), "t.csv", xy);
    std::string shown;
    while (table.next_row()) {
        for (const char* name : {"x", "y"}) {
            const auto number = table.number(table.find_column(name).value_or(99));
            shown += (number ? fmt::format("{}", *number) : "gap") + (*name == 'x' ? " " : "|");
        }
    }
    return shown + (table.doubt().empty() ? "" : "doubt");
}

std::string numbers_in(std::string_view bytes) {
    return numbers_in(source_of(bytes));
}

std::string complaint(std::string_view bytes) {
    return refusal([&] { numbers_in(bytes); });
}

TEST(TextFile, EveryEncodingAndLineEndGivesTheSameText) {
    const std::string clean = "Bär €\nfish 🐟\n\nend";
    const std::u16string wide = u"Bär €\r\nfish 🐟\r\n\r\nend";
    for (const std::string& bytes :
         {clean, "\xef\xbb\xbf" + clean, "Bär €\rfish 🐟\r\r\nend"s, utf16(wide, false),
          utf16(wide, true), utf16(u"\ufeff" + wide, false), utf16(u"\ufeff" + wide, true)}) {
        EXPECT_EQ(decode_text(bytes, "f"), clean);
        LineReader reader(byte_by_byte(bytes), "f", "text");
        std::vector<std::string> lines;
        for (std::string_view line; reader.next(line);) lines.emplace_back(line);
        EXPECT_THAT(lines, ElementsAre("Bär €", "fish 🐟", "", "end"));
    }
    EXPECT_EQ(decode_text("B\xe4r \x80 \x93q\x94\x9f\r\n", "f"), "Bär € “q”Ÿ\n");
    EXPECT_EQ(decode_text("", "f"), "");
}

TEST(TextFile, NamesWhatIsNotText) {
    EXPECT_EQ(complaint("\x93NUMPY\x01"), "t.csv: this is a NumPy array; expected x and y");
    EXPECT_THAT(complaint("PK\x03\x04"), HasSubstr(".xlsx"));
    EXPECT_THAT(complaint("x,y\n1,\0"s), StartsWith("t.csv:2: this is binary data"));
    EXPECT_THAT(complaint(utf16(u"\ufeffx,y\n1,2", false) + "3"), HasSubstr("not whole UTF-16LE"));
}

TEST(Table, ReadsFilesAsPeopleSaveThem) {
    for (const std::string& bytes : {
             "x,y\n1.5,2\n-3,40.25\n"s,
             "\xef\xbb\xbfX,Y\r\n1.5,2\r\n-3,40.25"s,
             utf16(u"\ufeffx\ty\r\n1,5\t2\r\n-3\t40,25\r\n", false),
             "x;y\n1,5;2\n-3;40,25\n"s,
             "sep=;\nx;y\n1.5;2\n-3;40.25\n"s,
             "sep=:\nx:y\n1.5:2\n-3:40.25\n"s,
             " x , y \n\n 1.5 ,\u00a02 \n , \n  \n-3,40.25,,\n\n"s,
             "\"x\", \"y\"\n\"1,5\",\"2\"\n\"-3\",\"40,25\"\n"s,
             "Fish x y positions; tank 2, day 3\n\"a stray quote\n\nx,y\n1.5,2\n-3,40.25\n"s,
             "# x y\n1.5e0   2\n# a remark\n  \u22123\t+40.25\n"s,
             ",Y [px],\"X\n\",note\n0,2,1.5,\"two\nlines, \"\"quoted\"\"\"\n1,40.25,'-3\n"s,
             "X (cm),Y (cm)\n1.5,2\nX (cm),Y (cm)\n-3,40.25\n"s,
         }) {
        EXPECT_EQ(numbers_in(bytes), "1.5 2|-3 40.25|") << bytes;
        EXPECT_EQ(numbers_in(byte_by_byte(bytes)), "1.5 2|-3 40.25|") << bytes;
    }
}

TEST(Table, GapsAreNeverZero) {
    EXPECT_EQ(numbers_in("x,y\nNaN,0\n-inf,NA\n,1\n2\n#N/A,null\n"),
              "gap 0|gap gap|gap 1|2 gap|gap gap|");
}

TEST(Table, TheFileSettlesThousandsOrSaysThatItCannot) {
    EXPECT_EQ(numbers_in("x,y\n1.234,5\n"), "1.234 5|");
    EXPECT_EQ(numbers_in("x;y\n1,234;5\n"), "1.234 5|");
    EXPECT_EQ(numbers_in("x;y\n1.234;0.125\n"), "1.234 0.125|");
    EXPECT_EQ(numbers_in("x;y\n1.234;2.345,5\n1 234,5;1\n"), "1234 2345.5|1234.5 1|");
    EXPECT_EQ(numbers_in("x,y\n\"1,234\",\"1,000,000.5\"\n"), "1234 1000000.5|");
    EXPECT_EQ(numbers_in("x\ty\n853,333\t173,355\n"), "853.333 173.355|doubt");
    EXPECT_EQ(complaint("x;y\n1.234;2,5\n"),
              "t.csv:2: column 'x': '1.234' may mean 1.234 or 1234; write it as 1.2340 or as 1234");
    EXPECT_THAT(complaint("x,y\n950,1\n\"1,234\",2\n"), HasSubstr("t.csv:3: column 'x': '1,234'"));
}

TEST(Table, ErrorsNameTheLineAndTheColumn) {
    for (const std::string cell : {"abc", "1.2.3", "--1", "1e999", "12 px", "0x10", "1 2"})
        EXPECT_THAT(complaint("title\n\nx,Y\n1,2\n\n3," + cell),
                    StartsWith("t.csv:6: column 'Y': '" + cell + "' is not a number"));
    EXPECT_THAT(complaint("x,y\n1,5,2,5\n"), StartsWith("t.csv:2: this row has 4 cells"));
    EXPECT_THAT(complaint("x,y\n1,2\n3,\"4\n5,6\n"), StartsWith("t.csv:3: a quote"));
    EXPECT_THAT(complaint("x,y,X\n1,2,3\n"), StartsWith("t.csv:1: columns 1 and 3 are both"));
    EXPECT_EQ(complaint("A long title\nid;x;height\n1;2;3\n"),
              "t.csv:2: there is no column y in 'id;x;height'; expected x and y");
    EXPECT_THAT(complaint("1,2\n3,4\n"), StartsWith("t.csv:1: no header line"));
    EXPECT_THAT(complaint(" \n"), StartsWith("t.csv: the file holds no table"));
}

TEST(Table, ReadsRowsBeforeTheFileHasEnded) {
    std::size_t pieces = 0;
    TableReader table([&] { return pieces++ == 0 ? "x,y\n" : "1,2\n"; }, "t.csv", xy);
    for (int row = 0; row < 5000; ++row) ASSERT_TRUE(table.next_row());
    EXPECT_EQ(table.line(), 5001U);
    EXPECT_LE(pieces, 5002U);
}

TEST(Table, AnyQuotedTextAndAnyNumberComeBackExactly) {
    test::check_property(300, [] {
        const auto word = *rc::gen::container<std::string>(rc::gen::elementOf("a,;\t\"\n #'"s));
        const auto number = *rc::gen::arbitrary<double>();
        const char separator = *rc::gen::elementOf(",;\t"s);
        std::string quoted;
        for (const char letter : word) quoted.append(letter == '"' ? 2 : 1, letter);
        const std::string bytes =
            fmt::format("x{0}y\n\"<{1}>\"{0}{2}\n", separator, quoted, number);
        TableReader table(source_of(bytes), "t.csv", xy);
        RC_ASSERT(table.next_row());
        RC_ASSERT(table.text(0) == "<" + word + ">");
        RC_ASSERT(table.number(1).value_or(number + 1) == number);
        RC_ASSERT(!table.next_row());
    });
}

TEST(Table, AnyBytesAreReadOrRefusedByName) {
    test::check_property(1000, [] {
        const auto letters = rc::gen::elementOf("xy01,;.\t\"\n\r -e#\xff\xfe\xc2\xa0\xd8\0"s);
        const std::string bytes = *rc::gen::element(""s, "x,y\n"s, "x;y\n"s, "\xff\xfe"s) +
                                  *rc::gen::container<std::string>(letters);
        const std::string outcome = complaint(bytes);
        RC_ASSERT(outcome == "accepted" || outcome.starts_with("t.csv:"));
    });
}

}  // namespace
}  // namespace throng
