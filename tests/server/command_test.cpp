#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/sandbox.h"
#include "server/engine.h"
#include "server/server.h"
#include "support/loopback.h"
#include "throng/core/text.h"

namespace throng::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class StudioCommand : public Sandbox {
protected:
    Json exported_startup(const std::string& arguments) const {
        output("throng studio --export page.html " + arguments);
        const std::string page = read("page.html");
        const std::string opening = R"(<script id="startup" type="application/json">)";
        const std::size_t start = page.find(opening) + opening.size();
        return Json::parse(page.substr(start, page.find('<', start) - start));
    }

    /// Runs the server until `condition` holds, and interrupts it. Its output is in `printed`.
    Outcome serve_until(const std::string& arguments, const std::string& condition) const {
        write("bin/xdg-open",
              "#!/bin/sh\n{ echo \"$@\"; stat -c %a \"$1\" \"${1%/*}\"; cat \"$1\"; } >o\nmv o "
              "opened\n");
        return shell("chmod +x bin/xdg-open; PATH=$PWD/bin:$PATH\nthrong studio " + arguments +
                     " >printed &\n" + wait_until(condition) + "kill -INT $!; wait $!");
    }
};

TEST_F(StudioCommand, PrintsItsAddressOpensItAndEndsOnCtrlC) {
    EXPECT_EQ(serve_until("pond.toml", "test -s opened").status, 130);
    EXPECT_THAT(read("printed"),
                testing::MatchesRegex("http://127\\.0\\.0\\.1:[0-9]+/\\?token=[0-9a-f]{32}\n"));

    // Other users can read the browser's arguments, so those name only a private file.
    const std::vector<std::string> opened = split(read("opened"), '\n');
    EXPECT_THAT(opened, testing::ElementsAre(testing::Not(HasSubstr("token")), "600", "700",
                                             HasSubstr("url=" + split(read("printed"), '\n')[0])));
    EXPECT_FALSE(std::filesystem::exists(opened.at(0)));
}

TEST_F(StudioCommand, TakesAPortAndCanLeaveTheBrowserAlone) {
    const std::uint16_t port = Address(server::Server(0, "", {}).address()).port;
    EXPECT_EQ(serve_until(fmt::format("--no-open --port {}", port), "test -s printed").status, 130);
    EXPECT_EQ(Address(read("printed")).port, port);
    EXPECT_FALSE(std::filesystem::exists(path("opened")));
}

TEST_F(StudioCommand, WithoutAPortItTakesOneThatLastsSoThatTheShelfIsFoundAgain) {
    EXPECT_EQ(serve_until("--no-open", "test -s printed").status, 130);
    EXPECT_THAT(Address(read("printed")).port, AllOf(testing::Ge(21991), testing::Le(21998)));
}

TEST_F(StudioCommand, ABusyPortIsAnError) {
    const server::Server other(0, "", {});
    const Outcome outcome =
        shell(fmt::format("throng studio --no-open --port {}", Address(other.address()).port));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("another program is using it"), HasSubstr("--port")));
}

TEST_F(StudioCommand, BadInputIsRefusedBeforeListeningOrWriting) {
    write("bad.toml", "steps = 5\nsped = 1\n");
    write("edits.toml", "[[edit]]\nstep = -1\n");
    write("page.html", "an earlier page");
    for (const std::string command :
         {"timeout 60 throng studio --no-open ", "throng studio --export page.html "}) {
        EXPECT_THAT(complaint(command + "bad.toml"), HasSubstr("bad.toml:2"));
        EXPECT_THAT(complaint(command + "pond.toml --set obstacles.map=gone.png"),
                    HasSubstr("gone.png"));
        EXPECT_THAT(complaint(command + "pond.toml --replay edits.toml"), HasSubstr("edits.toml"));
        EXPECT_THAT(complaint(command + "--seed 3"), HasSubstr("need a scenario"));
        EXPECT_THAT(complaint(command + "--port 65536"), HasSubstr("--port"));
    }
    EXPECT_THAT(complaint("throng studio --export pond.toml"), HasSubstr("ends in .html"));
    EXPECT_THAT(complaint("throng studio --export nowhere/a.html"), HasSubstr("nowhere/a.html"));
    EXPECT_THAT(complaint("throng studio --export a.html --threads 2"), HasSubstr("leave out"));
}

TEST_F(StudioCommand, APartThatIsNotBuiltIsNamedWithItsCommand) {
    output("mkdir -p bin lib/throng; cp \"$(command -v throng)\" bin");
    for (const std::string command : {"studio pond.toml", "dis pond.toml --studio"}) {
        const Outcome outcome = shell("bin/throng " + command + " --no-open");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("run `./dev studio`"));
    }

    output("cp \"$(command -v throng-studio)\" lib/throng");
    const Outcome outcome = shell("bin/throng studio --export a.html");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("engine"), HasSubstr("`./dev studio`")));

    output("cp \"$(command -v throng-studio | xargs dirname)\"/throng-engine.txt lib/throng");
    EXPECT_THAT(output("bin/throng studio --export a.html"), HasSubstr("Wrote a.html"));
}

TEST_F(StudioCommand, WithoutAScenarioThePageOpensTheGallery) {
    EXPECT_EQ(exported_startup(""), Json::parse(R"({"recipe":null, "edits":null, "files":[]})"));
}

TEST_F(StudioCommand, NoTextCanLeaveItsPlaceInThePage) {
    const std::string text =
        std::string("# </script><!-- <script id=\"engine\" type=\"text/plain\">\n") + pond_scenario;
    write("own/<b>.toml", text);
    const Json recipe =
        exported_startup("'own/<b>.toml' --set 'title=</SCRIPT>' --seed 7")["recipe"];
    EXPECT_EQ(recipe["name"], "<b>.toml");
    EXPECT_EQ(recipe["text"], text);
    EXPECT_EQ(recipe["sets"], Json::parse(R"([{"path": "title", "toml": "</SCRIPT>"},
                                              {"path": "seed", "toml": "7"}])"));
}

TEST_F(StudioCommand, FilesOfOneNameStayApart) {
    write("a/start.csv", "x,y\n1,2\n");
    write("b/start.csv", "x,y\n3,4\n");
    write("two.toml",
          "world.size = [9, 9]\nspecies.a.start.file = 'a/start.csv'\n"
          "species.b.start.file = 'b/start.csv'\nspecies.c.start.file = 'a/start.csv'\n");
    const Json startup = exported_startup("two.toml");
    EXPECT_EQ(startup["files"], Json::parse(R"([{"name": "start.csv", "base64": "eCx5CjEsMgo="},
                                              {"name": "start-2.csv", "base64": "eCx5CjMsNAo="}])"));
    EXPECT_EQ(startup["recipe"]["sets"],
              Json::parse(R"([{"path": "species.b.start.file", "toml": "\"start-2.csv\""}])"));
}

TEST_F(StudioCommand, IncludedFilesAndTheirScriptsTravelInThePage) {
    write("lib/rules.toml", "rules.rest.script_file = 'rest.py'\n");
    write("lib/rest.py", "pass\n");
    write("one.toml", "include = ['lib/rules.toml']\nspecies.a = { count = 2, rest = {} }\n");
    const Json files = exported_startup("one.toml")["files"];
    ASSERT_EQ(files.size(), 2);
    EXPECT_EQ(files[0]["name"], "rules.toml");
    EXPECT_EQ(files[1]["name"], "rest.py");

    write("rules.toml", "rules.other.script = 'pass'\n");
    write("two.toml", "include = ['lib/rules.toml', 'rules.toml']\nspecies.a.count = 2\n");
    EXPECT_THAT(complaint("throng studio --export page.html two.toml"),
                AllOf(HasSubstr("two.toml:1"), HasSubstr("rename one")));
}

TEST_F(StudioCommand, TheEngineReadsNoPathThatAPageNames) {
    write("private.csv", "x,y\n1,2\n");
    const server::Server running(0, "", server::native_engines({.threads = 1}));
    const WebSocket socket{Address(running.address())};
    const auto open = [&](const std::string& text) {
        const Json request{{"id", 1},
                           {"type", "open"},
                           {"name", "a.toml"},
                           {"text", text},
                           {"sets", Json::array()}};
        socket.send(message_of(request.dump()));
        return Json::parse(header_of(socket.receive()));
    };
    const std::string text = fmt::format("world.size = [9, 9]\nspecies.a.start.file = '{}'\n",
                                         path("private.csv").string());
    write("a.toml", text);
    output("throng check a.toml");
    EXPECT_EQ(open(text)["error"]["missingFile"], "private.csv");
    EXPECT_TRUE(open(pond_scenario).contains("result"));
}

}  // namespace
}  // namespace throng::test
