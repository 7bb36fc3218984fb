#include <set>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "regression/report/report.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Shards : public Commands {
protected:
    nlohmann::json reportOf(int status, std::vector<std::string> arguments, const fs::path& from = "work") const {
        arguments.emplace_back("--json");
        const Outcome outcome = runWavereel(arguments, folder / from);
        EXPECT_EQ(outcome.status, status) << testing::PrintToString(arguments) << '\n' << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }

    static std::set<std::string> scenesOf(const nlohmann::json& report) {
        std::set<std::string> files;
        for (const auto& scene : report["scenes"]) files.insert(scene["file"].get<std::string>());
        return files;
    }
};

TEST_F(Shards, AreDealtByPathWhereverTheCheckoutLiesAndHoweverItIsNamed) {
    for (const std::string name : {"b/1", "b/2", "a/3", "a/1", "a/2"}) writeScene(name + ".json");
    fs::copy(folder / "work", folder / "other copy", fs::copy_options::recursive);
    const auto first = reportOf(1, {"test", ".", "--shard", "1/2"});
    const auto second = reportOf(1, {"test", folder / "other copy/b", ".", "--shard", "2/2"}, "other copy/a");
    EXPECT_THAT(scenesOf(first), ElementsAre("a/1.json", "a/3.json", "b/2.json"));
    EXPECT_THAT(scenesOf(second), ElementsAre("a/2.json", "b/1.json"));
    EXPECT_EQ(first["shard"]["suite"], second["shard"]["suite"]);
    EXPECT_THAT(scenesOf(reportOf(0, {"test", ".", "--shard", "6/6"})), IsEmpty());
    EXPECT_THAT(run(2, {"test", ".", "--shard", "3/2"}), HasSubstr("I from 1 to N"));
}

TEST_F(Shards, TakeNoPartOfAnotherShardsSceneForASceneNorItsGoldensForUnused) {
    write("a.json", R"({"include": "a_part.json", "output": {"size": [8, 8], "duration": 0}})");
    write("a_part.json", R"({"background": "#ff0000"})");
    writeScene("b.json");
    makeGoldens();
    write("golden/a/0007.png", "");
    write("golden/gone/0000.png", "");
    const auto first = reportOf(0, {"test", ".", "--shard", "1/2"});
    const auto second = reportOf(0, {"test", ".", "--shard", "2/2"});
    EXPECT_THAT(scenesOf(first), ElementsAre("a.json"));
    EXPECT_THAT(scenesOf(second), ElementsAre("b.json"));
    EXPECT_THAT(first["unused_goldens"], ElementsAre("golden/a/0007.png", "golden/gone/0000.png"));
    EXPECT_THAT(second["unused_goldens"], ElementsAre("golden/gone/0000.png"));
    EXPECT_THAT(run(2, {"test", ".", "--filter", "a_part"}), HasSubstr("matches no scene"));
}

TEST_F(Shards, AFilterChoosesByPathAndMustMatch) {
    for (const std::string name : {"water/Pond", "water/river", "sky/dawn [2]"}) writeScene(name + ".json");
    makeGoldens();
    const auto report = reportOf(0, {"test", ".", "--filter", "pond", "--filter", "s*[2]"});
    EXPECT_THAT(scenesOf(report), ElementsAre("sky/dawn [2].json", "water/Pond.json"));
    EXPECT_THAT(report["unused_goldens"], IsEmpty());
    EXPECT_THAT(scenesOf(reportOf(0, {"test", ".", "--filter", "water/", "--shard", "2/2"})),
                ElementsAre("water/river.json"));
    EXPECT_THAT(run(2, {"test", ".", "--filter", "pond", "--filter", "rivre", "--shard", "9/9", "--report", "report"}),
                HasSubstr(R"(--filter "rivre" matches no scene; closest is "river")"));
    EXPECT_FALSE(has("report/report.json"));
    run(2, {"test", ".", "--filter", "work"});  // The checkout's own name is no part of a scene's.
}

class Merge : public Shards {
protected:
    void testShards(int status, int count) const {
        for (int i = 1; i <= count; ++i) {
            run(status, {"test", ".", "--shard", fmt::format("{}/{}", i, count), "--report", fmt::format("s{}", i)});
        }
    }

    /// A merge that is refused must take away the last one's results.
    void expectRefusal(std::vector<std::string> arguments, const std::string& why) const {
        write("all/index.html", "wavereel-report-1");
        write("all.xml", "");
        arguments.insert(arguments.begin(), {"merge", "--report", "all", "--junit", "all.xml"});
        EXPECT_THAT(run(2, arguments), HasSubstr(why));
        for (const std::string name : {"all.xml", "all/index.html", "all/report.json", "all/junit.xml"}) {
            EXPECT_FALSE(has(name)) << why;
        }
    }

    static nlohmann::json withoutTimes(nlohmann::json report) {
        report.erase("seconds");
        for (auto& scene : report["scenes"]) scene.erase("seconds");
        return report;
    }
};

TEST_F(Merge, GivesWhatOneRunWouldHaveAndCanBeApproved) {
    for (const std::string name : {"a", "b", "gone"}) writeScene(name + ".json");
    makeGoldens();
    fs::remove(folder / "work/gone.json");
    writeScene("b.json", "#ffffff");
    writeScene("c\xff.json");
    write("d.json", "{");
    write("package.json", R"({"name": "site"})");
    const auto whole = reportOf(2, {"test", ".", "--report", "whole"});
    std::vector<std::string> merge{"merge", "--report", "all", "--junit", "all.xml"};
    for (const auto& [number, status] : {std::pair(5, 0), {1, 0}, {2, 1}, {3, 1}, {4, 2}}) {
        merge.push_back(fmt::format("../s{}", number));
        run(status, {"test", ".", "--shard", fmt::format("{}/5", number), "--report", merge.back()});
    }
    EXPECT_EQ(withoutTimes(reportOf(2, merge)), withoutTimes(whole));
    EXPECT_THAT(read("all.xml"), HasSubstr(R"(tests="4" failures="2" errors="1")"));
    for (const fs::path kind : {"pictures", "pixels"}) {
        for (const auto& file : fs::directory_iterator(folder / "work/whole" / kind)) {
            EXPECT_EQ(read("all" / kind / file.path().filename()), folder.read(file.path()));
        }
    }
    EXPECT_THAT(run(0, {"approve", "all"}), HasSubstr("2 goldens approved"));
    fs::remove(folder / "work/d.json");
    testShards(0, 2);
    EXPECT_THAT(run(0, {"merge", "s1", "s2/index.html"}), HasSubstr("3 frames passed"));
}

TEST_F(Merge, RefusesShardsThatAreMissingDoubledEmptiedOrOfAnotherSuite) {
    for (const std::string name : {"a", "b", "c", "d"}) writeScene(name + ".json");
    makeGoldens();
    testShards(0, 4);
    expectRefusal({"s1"}, "these are missing: 2-4");
    expectRefusal({"s2", "s3"}, "these are missing: 1, 4");
    expectRefusal({"s1", "s2", "s3", "absent"}, R"(no report in "absent")");
    expectRefusal({"s1", "s2", "s3", "s4", "s2"}, "both shard 2/4");
    expectRefusal({"s1", "s2", "s3", "s4", "report"}, R"("a.json" is in both "s1" and "report")");
    expectRefusal({"s1", "s2", "s3", "s4", "--bogus"}, "unknown option");

    replaceInFile("s4/report.json", R"("scenes": [)", R"("scenes": [], "were": [)");
    expectRefusal({"s1", "s2", "s3", "s4"}, "do not hold the scenes");
    run(0, {"test", ".", "--shard", "4/4", "--report", "s4", "--exclude", "d.json"});
    expectRefusal({"s1", "s2", "s3", "s4"}, "divide the same scenes");

    EXPECT_THAT(run(2, {"merge", "s1/index.html", "s2", "--report", "./s1/"}), HasSubstr("one of its parts"));
    EXPECT_TRUE(has("s1/report.json"));
}

TEST_F(Merge, KeepsEachScenesDevice) {
    writeScene("a.json");
    writeScene("b.json");
    testShards(1, 2);
    auto second = nlohmann::json::parse(read("s2/report.json"));
    second["scenes"][0]["origin"]["device"] = "Other GPU";
    write("s2/report.json", second.dump());
    const auto merged = reportOf(1, {"merge", "s1", "s2", "--junit", "all.xml"});
    ASSERT_EQ(merged["origins"].size(), 2);
    EXPECT_EQ(merged["scenes"][0]["origin"], merged["origin"]);
    EXPECT_EQ(merged["scenes"][1]["origin"]["device"], "Other GPU");
    EXPECT_THAT(read("all.xml"), HasSubstr(R"(value="Other GPU")"));
}

TEST_F(Merge, TakesNothingButAReportsOwnPictures) {
    writeScene("a.json");
    testShards(1, 1);
    const std::string honest = read("s1/report.json");
    for (const std::string name : {"../a.json", "https://example.invalid/a.png", "pictures/../report.json"}) {
        replaceInFile("s1/report.json", R"("golden": null)", R"("golden": ")" + name + '"');
        expectRefusal({"s1"}, "not the name of a report's picture");
        write("s1/report.json", honest);
    }
    replaceInFile("s1/report.json", R"("file": "a.json")", R"("file": "/a.json")");
    expectRefusal({"s1"}, "absolute path");
    write("s1/report.json", honest);

    const fs::path script = fs::directory_iterator(folder / "work/s1/pixels")->path();
    const std::string honestScript = folder.read(script);
    folder.write(script, "alert(1)");
    run(1, {"merge", "s1", "--report", "all"});
    EXPECT_EQ(read("all/pixels" / script.filename()), honestScript);

    fs::copy(folder / "work/s1", folder / "outside", fs::copy_options::recursive);
    link("linked", "../outside");
    expectRefusal({"linked"}, "outside the checkout");
    run(1, {"merge", "linked", "--allow", "../outside"});
    EXPECT_THAT(run(2, {"merge", "linked", "--allow", "nowhere"}), HasSubstr("--allow takes a folder"));
    link("half/report.json", "../../outside/report.json");
    expectRefusal({"half"}, "leads out of its report");
    run(2, {"merge", "s1", "--report", "linked"});
    EXPECT_EQ(folder.read("outside/report.json"), honest);

    const fs::path picture = fs::directory_iterator(folder / "work/s1/pictures")->path();
    folder.write(picture, "cut short");
    expectRefusal({"s1"}, "fetch the report again");
    fs::remove(picture);
    fs::create_symlink(folder / "outside/pictures" / picture.filename(), picture);
    expectRefusal({"s1"}, "lies outside of it");
    EXPECT_TRUE(fs::is_empty(folder / "work/all/pictures"));
    EXPECT_TRUE(fs::is_empty(folder / "work/all/pixels"));
}

TEST_F(Merge, PrintsOnlyTheSummaryAsMarkdownAlsoWithoutAVerdict) {
    writeScene("a.json");
    const auto printed = [&](const std::vector<std::string>& words) { return runWavereel(words, folder / "work").out; };
    EXPECT_THAT(printed({"test", ".", "--shard", "1/2", "--report", "s1", "--markdown"}),
                testing::StartsWith("### ❌ wavereel: 1 of 1 scene failed in shard 1/2\n"));
    EXPECT_EQ(printed({"merge", "s1", "--markdown"}),
              "### ❌ wavereel: no verdict\n\n- `error: \"s1\" is one of 2 shards, and these are missing: 2`\n\n");
    run(2, {"test", ".", "--markdown", "--json"});
}

}  // namespace
}  // namespace wavereel::test
