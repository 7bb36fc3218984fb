#include "commands.hpp"

namespace wavereel::test {
namespace {

using Approve = Commands;

TEST_F(Approve, TakesAReportFromAnotherCheckoutInAnyFolderOfThisOne) {
    writeScene("scenes/a.json");
    folder.write("runner/scenes/a.json", read("scenes/a.json"));
    run(1, {"test", (folder / "runner/scenes").string(), "--report", "../download"}, "runner");
    run(0, {"approve", "../../download/index.html", "a.json"}, "work/scenes");
    run(0, {"test", "scenes"});
    EXPECT_FALSE(fs::exists(folder / "runner/scenes/golden"));
}

TEST_F(Approve, TakesNamedScenesAndLeavesGoldensThatPassed) {
    for (const std::string name : {"x/a.json", "y/a.json", "river.json"}) writeScene(name);
    run(1, {"test", ".", "--report", "report"});
    EXPECT_THAT(run(2, {"approve", "report", "river", "a"}), HasSubstr("could be"));
    EXPECT_THAT(run(2, {"approve", "report", "rivr"}), HasSubstr(R"(closest is "river")"));
    EXPECT_FALSE(has("golden"));
    run(0, {"approve", "report", "river", "./x/a.json"});
    EXPECT_TRUE(has("golden/river/0000.png") && has("x/golden/a/0000.png") && !has("y/golden"));

    const std::string before = read("golden/river/0000.png");
    writeScene("river.json", "#346699");
    run(0, {"test", "river.json", "--report", "report"});
    run(0, {"approve", "report"});
    EXPECT_EQ(read("golden/river/0000.png"), before);
    run(0, {"approve", "report", "--passed"});
    run(0, {"test", "river.json", "--exact"});
}

TEST_F(Approve, WritesNothingOutsideTheCheckout) {
    writeScene("a.json");
    folder.write("outside/a.json", read("a.json"));
    fs::create_directory_symlink("../outside", folder / "work/.link");
    run(1, {"test", ".", "--report", "report"});
    const std::string honest = read("report/report.json");
    for (const std::string& path : {std::string("../outside/a.json"), (folder / "outside/a.json").string(),
                                    std::string(".link/a.json"), std::string("absent/../.link/a.json")}) {
        replaceInFile("report/report.json", R"("file": "a.json")", R"("file": ")" + path + '"');
        EXPECT_THAT(run(2, {"approve", "report"}), HasSubstr("not in this checkout"));
        write("report/report.json", honest);
    }
    for (const std::string target : {"../outside", "../outside/not yet", ".git"}) {
        fs::create_directory_symlink(target, folder / "work/golden");
        EXPECT_THAT(run(2, {"approve", "report"}), HasSubstr("not a golden of this checkout"));
        fs::remove(folder / "work/golden");
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "outside"), {}), 1);
}

TEST_F(Approve, WritesNothingFromADamagedReport) {
    writeScene("a.json");
    writeScene("b.json", "#ffffff");
    run(1, {"test", ".", "--report", "report"});
    const std::string honest = read("report/report.json");
    for (const auto& [from, to] : {std::pair(R"("frame": 0)", R"("frame": -1)"), std::pair(R"("scenes")", R"("scene")"),
                                   std::pair(R"("new": ")", R"("new": "../a.json", "was": ")")}) {
        replaceInFile("report/report.json", from, to);
        run(2, {"approve", "report"});
        write("report/report.json", honest);
    }
    write(fs::directory_iterator(folder / "work/report/pictures")->path(), pngOf(plain(grey(1))));
    EXPECT_THAT(run(2, {"approve", "report"}), HasSubstr("fetch the report again"));
    EXPECT_FALSE(has("golden"));
    EXPECT_THAT(run(2, {"approve", "."}), HasSubstr("no report"));
}

TEST_F(Approve, ReplacesAGoldenThatIsALinkAndLeavesItsTarget) {
    writeScene("a.json");
    write("Makefile", "mine");
    link("golden/a/0000.png", "../../Makefile");
    run(2, {"test", "a.json", "--report", "report"});
    run(0, {"approve", "report"});
    run(0, {"test", "a.json"});
    EXPECT_EQ(read("Makefile"), "mine");
}

TEST_F(Approve, TakesNamesThatAreNotUtf8) {
    writeScene("a.json");
    writeScene("caf\xe9.json", "#ff0000");
    writeScene("caf\xe8.json", "#00ff00");
    makeGoldens();
    EXPECT_THAT(run(0, {"test", "."}), HasSubstr("3 frames passed"));

    fs::remove_all(folder / "work/golden");
    replaceInFile("report/report.json", "file_bytes", "lost");
    EXPECT_THAT(run(0, {"approve", "report"}), AllOf(HasSubstr("not UTF-8"), HasSubstr("2 goldens approved")));
}

}  // namespace
}  // namespace wavereel::test
