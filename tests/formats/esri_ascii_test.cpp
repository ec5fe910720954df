#include "throng/formats/grid/grids.h"

#include <cmath>

#include "support/checks.h"

namespace throng {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsNan;

class EsriAscii : public testing::Test {
protected:
    Raster read(const std::string& bytes, CellUnit unit = CellUnit::guess) {
        notes.clear();
        return parse_esri_ascii(bytes, "g.asc", unit, notes);
    }
    std::string complaint(const std::string& bytes, CellUnit unit = CellUnit::guess) {
        return test::refusal([&] { read(bytes, unit); });
    }

    const std::string header = "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 900\ncellsize 2.5\n";
    std::vector<std::string> notes;
};

TEST_F(EsriAscii, ReadsEverySpelling) {
    const std::string body = "1 2.5 -3\n-9999 0 1700.25";
    std::string wide = "\xff\xfe";
    for (const char letter : header + body) wide += {letter, '\0'};
    const std::string untidy =
        "\xef\xbb\xbfNROWS\t2\r\nNCols 3\r\nXLLCENTER 5e2\r\nyllcentre 900\r\nDX 2.5\r\nDY "
        "2.5\r\n"
        "NODATA_value 7\r\n\r\n 1 2.5 -3 \r\n 7.0 0 1700.25\r\n\r\n\x1a";
    for (const std::string& bytes : std::vector<std::string>{
             header + body, wide, untidy,
             "ncols 3\nnrows 2\ncellsize 2,5\nnodata_value NaN\n1 2,5 -3\nNaN 0 1700,25\n",
             "ncols;3;\nnrows;2;\ncellsize;2,5;\n1;2,5;-3\n-nan(ind);0;1700,25\n",
             "ncols,3,\nnrows,2,\ncellsize,2.5,\n1,2.5,-3\n-9999,0,1700.25\n",
             header + "1.0e+00 2.5\n-3\n-9.999e+03 0 +1.70025E3\n",
             header + "NODATA_value -3.40282346639e+38\n1 2.5 -3 -3.402823e38 0 1700.25\n"}) {
        SCOPED_TRACE(bytes);
        const Raster raster = read(bytes);
        EXPECT_EQ(raster.width, 3);
        EXPECT_EQ(raster.cell_width, 2.5);
        EXPECT_EQ(raster.cell_height, 2.5);
        EXPECT_THAT(raster.values, ElementsAre(1, 2.5, -3, IsNan(), 0, 1700.25));
        EXPECT_THAT(notes, IsEmpty());
    }
    EXPECT_THAT(read(header + "NODATA_value 0\nnan 0 -9999\n1 2 3").values,
                ElementsAre(IsNan(), IsNan(), -9999, 1, 2, 3));
    EXPECT_EQ(read("ncols 1\nnrows 1\ndx 4\ndy 7\n5").cell_height, 7);
}

TEST_F(EsriAscii, ConvertsDegreesAndSaysWhenItGuesses) {
    // At 60°, a degree is 55,800 m along the parallel and 111,412 m along the meridian.
    const std::string bytes =
        "ncols 1\nnrows 2\nxllcenter 10\nyllcenter 59.9995\ncellsize 0.001\n1\n2\n";
    EXPECT_NEAR(read(bytes).cell_width, 55.800, 0.001);
    EXPECT_THAT(notes,
                ElementsAre(AllOf(HasSubstr("taken as degrees"), HasSubstr("terrain.cell_unit"))));
    EXPECT_NEAR(read(bytes, CellUnit::degrees).cell_height, 111.412, 0.001);
    EXPECT_THAT(notes, IsEmpty());
    EXPECT_EQ(read(bytes, CellUnit::meters).cell_width, 0.001);
    EXPECT_THAT(notes, IsEmpty());

    EXPECT_EQ(read("ncols 1\nnrows 1\nxllcorner 5e5\nyllcorner 4e6\ncellsize 0.01\n1").cell_width,
              0.01);
    EXPECT_THAT(notes, IsEmpty());
    EXPECT_EQ(read("ncols 1\nnrows 1\nxllcorner 5\nyllcorner 40\ncellsize 0.5\n1").cell_width, 0.5);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("taken as meters")));
    EXPECT_THAT(complaint(header + "1 2 3 4 5 6", CellUnit::degrees),
                HasSubstr("cannot be in degrees"));
}

TEST_F(EsriAscii, SaysWhatIsWrong) {
    const std::vector<std::pair<std::string, std::string>> messages{
        {"", "g.asc:1: the file is empty"},
        {"\x89PNG\r\n\x1a\n", "a PNG picture"},
        {"1 2\n3 4\n", "an ESRI ASCII grid that starts with"},
        {header, "ends after its header"},
        {header + "1 2 3\n4 5", "g.asc:7: the file ends after 5 of 6 values"},
        {header + "1 2 3\n4 5 6\n7 8 9", "g.asc:8: the values go on"},
        {header + "1 2\n3 4\n5 6", "swap ncols and nrows"},
        {header + "1 2 3\n4 five 6", "g.asc:7: 'five' is not a number"},
        {header + "1,234 2.5 3\n4 5 6", "both a point and a comma"},
        {header + "nrows 2\n1", "nrows is given twice"},
        {header + "NODATA_value 1\n1 1 1\n1 1 1", "no cell has data"},
        {"ncols 16000\nnrows 16000\ncellsize 1\n1 2 3", "cannot fit in a file of 40 bytes"},
        {"ncols 4000000000\n", "a whole number from 1 to 16384"},
        {"ncols 1\nnrows 1\ncelsize 1\n1", "did you mean 'cellsize'"},
        {"ncols 1\nnrows 1\ncellsize 0\n1", "a number above 0"},
        {"ncols 1\nnrows 1\ncellsize 1e300\n1", "the cell size is"},
        {"ncols 1\nnrows 1\ndx 1\n1", "'dx N' and 'dy N'"},
        {"ncols 1\ncellsize 1\n1", "'nrows N'"}};
    for (const auto& [bytes, message] : messages) EXPECT_THAT(complaint(bytes), HasSubstr(message));
    read(header + "1,234 998 3\n4 5 6");
    EXPECT_THAT(notes, ElementsAre(HasSubstr("read as decimal marks")));
}

}  // namespace
}  // namespace throng
