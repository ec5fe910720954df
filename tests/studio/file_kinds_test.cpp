#include "throng/studio/file_kinds.h"

#include "support/checks.h"

namespace throng::test {
namespace {

TEST(DroppedFiles, AreToldApartByTheirEndingsOrByTheReaders) {
    struct Case {
        const char* name;
        const char* bytes;
        Value kind;
    };
    for (const auto& [name, bytes, kind] : std::vector<Case>{
             {"REEF.TOML", "[world", "scenario"},
             {"reef.toml.txt", "", "scenario"},
             {"reef.txt", "# mine\r\n[species.fish]", "scenario"},
             {"reef.txt", "include = ['rules.toml']\n[species.fish.hunger]", "scenario"},
             {"mine.toml", "format = 1\n[rules.hunger]\nscript = 'pass'", "rules"},
             {"fish.py", "pass", "script"},
             {"log.toml", "format = 1\r\n\r\n[[edit]]\r\n", "edits"},
             {"log.toml", "# nothing happened\nformat = 1\n", "edits"},
             {"town.txt", "type octile\nheight 1\nwidth 1\nmap\n.\n", "map"},
             {"dem.txt", "NCOLS 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 5\n1 2\n",
              "terrain"},
             {"glider", "x = 3, y = 3\nbo$2bo$3o!", "pattern"},
             {"tracks.txt", "Tank 3\nid\tX (cm)\tY (cm)\n1\t2\t3\n", "start"},
             {"tracks.npy", "\x93NUMPY", "start"},
             {"notes.txt", "buy milk", {}},
             {"tracks.xlsx", "x y", {}}})
        EXPECT_EQ(to_toml(*studio::identify_file(name, bytes).table().find("kind")), to_toml(kind))
            << name;
}

}  // namespace
}  // namespace throng::test
