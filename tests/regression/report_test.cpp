#include <csignal>
#include <thread>

#include "commands.hpp"
#include "regression/report/report.hpp"

namespace wavereel::test {
namespace {

using Report = Commands;

TEST_F(Report, AReportReplacesOnlyAnEarlierReport) {
    writeScene("a.json");
    write("site/index.html", "mine");
    run(2, {"test", "a.json", "--report", "site"});
    run(2, {"test", "a.json", "--junit", "a.json"});
    EXPECT_EQ(read("site/index.html"), "mine");

    write("report/pictures/mine.png", "mine");
    run(1, {"test", "a.json", "--report", "report"});
    writeScene("a.json", "#ffffff");
    run(1, {"test", "a.json", "--report", "report"});
    EXPECT_TRUE(has("report/pictures/mine.png"));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "work/report/pictures"), {}), 2);
}

TEST_F(Report, NamesStayTextInThePageAndInJunit) {
    writeScene("<b>&\"\x01\xff.json");
    run(1, {"test", ".", "--report", "report"});
    EXPECT_THAT(read("report/index.html"), Not(HasSubstr("<b>")));
    EXPECT_THAT(read("report/junit.xml"), HasSubstr("name=\"&#60;b&#62;&#38;&#34;\uFFFD\uFFFD.json\""));
}

TEST_F(Report, DeletesOnlyThePicturesThatItListed) {
    const std::string mine = "report/" + reportPictureName("not listed");
    write(mine, "mine");
    writeScene("a.json");
    run(1, {"test", "a.json", "--report", "report"});
    for (const std::string path : {"../a.json", "pictures/../../a.json"}) {
        replaceInFile("report/report.json", R"("golden": null)", R"("golden": ")" + path + '"');
        run(1, {"test", "a.json", "--report", "report"});
    }
    EXPECT_EQ(read(mine), "mine");
}

TEST_F(Report, WritesAndDeletesThroughNoPlantedLink) {
    writeScene("a.json");
    run(1, {"test", "a.json", "--report", "../outside"});
    const fs::path picture = fs::directory_iterator(folder / "outside/pictures")->path();
    const fs::path pictureName = "pictures" / picture.filename();
    folder.write(picture, "mine");
    const std::string junit = folder.read("outside/junit.xml");

    link("whole", "../outside");
    run(2, {"test", "a.json", "--report", "whole"});
    run(2, {"test", "a.json", "--junit", "whole/junit.xml"});
    for (const std::string name : {"index.html", "report.json", "junit.xml", "pictures", "pixels"}) {
        write("report/report.json", folder.read("outside/report.json"));
        fs::remove(folder / "work/report" / name);
        link("report/" + name, "../../outside/" + name);
        run(2, {"test", "a.json", "--report", "report"});
        fs::remove_all(folder / "work/report");
    }
    link("report" / pictureName, picture);
    run(1, {"test", "a.json", "--report", "report"});
    link("inside.xml", "a.json");
    run(2, {"test", "a.json", "--junit", "inside.xml"});
    EXPECT_THAT(read("a.json"), HasSubstr("background"));
    EXPECT_EQ(folder.read(picture), "mine");
    EXPECT_EQ(folder.read("outside/junit.xml"), junit);

    run(1, {"test", "a.json", "--report", "whole", "--allow", "../outside"});
}

TEST_F(Report, HoldsNoAbsolutePath) {
    for (const fs::path top : {"work", "without git"}) {
        const fs::path scenes = folder / top / "scenes";
        folder.write(scenes / "a.json", R"({"include": "part.json", "output": {"size": [8, 8], "duration": 0}})");
        folder.write(scenes / "part.json", "{}");
        folder.write(scenes / "b.json", R"({"background": "absent.png"})");
        folder.write(scenes / "c.json", fmt::format(R"({{"include": "{}"}})", (folder / "elsewhere.json").string()));
        folder.write(scenes / "golden/gone/0000.png", "");
        const Outcome outcome =
            runWavereel({"test", scenes, "--report", "report", "--junit", "j.xml", "--json"}, folder / "work");
        EXPECT_THAT(outcome.out, HasSubstr(top == "work" ? R"(\"scenes/absent.png\")" : R"(\"absent.png\")"));
        for (const std::string& text : {outcome.out, read("j.xml"), read("report/junit.xml"),
                                        read("report/report.json"), read("report/index.html")}) {
            EXPECT_THAT(text, AllOf(HasSubstr("b.json:1:"), Not(HasSubstr(folder.path().filename().string()))));
        }
    }
}

class EarlierVerdict : public Commands {
protected:
    void testWell() const {
        writeScene("a.json");
        write("golden/a/0000.png", pngOf(plain({0x33, 0x66, 0x99, 255}, {32, 24})));
        run(0, withOutputs({"a.json"}));
        ASSERT_TRUE(has("junit.xml") && has("report/junit.xml"));
    }

    static std::vector<std::string> withOutputs(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"test", "--report", "report", "--junit", "junit.xml"});
        return arguments;
    }

    bool stands() const {
        return has("junit.xml") || has("report/junit.xml") || has("report/report.json") || has("report/index.html");
    }
};

TEST_F(EarlierVerdict, GoesWithBadArgumentsAndWithAMissingDevice) {
    for (const std::vector<std::string>& bad : std::vector<std::vector<std::string>>{
             {"absent"}, {}, {"a.json", "--bogus"}, {"a.json", "--raster", "x"}, {"a.json", "--allow", "absent"}}) {
        testWell();
        run(2, withOutputs(bad));
        EXPECT_FALSE(stands()) << testing::PrintToString(bad);
    }
    testWell();
    EXPECT_EQ(runWavereel(withOutputs({"a.json"}), folder / "work", {"VK_DRIVER_FILES=/none", "VK_ICD_FILENAMES=/none"})
                  .status,
              3);
    EXPECT_FALSE(stands());
    EXPECT_TRUE(fs::is_empty(folder / "work/report/pictures"));
}

TEST_F(EarlierVerdict, IsGoneBeforeARunCanBeKilled) {
    write("long.json", R"({"output": {"size": [1920, 1080]}, "objects": {"o": {"mesh": "sphere", "count": 5000}}})");
    for (const int signal : {SIGINT, SIGKILL}) {
        testWell();
        std::vector<std::string> command = withOutputs({"long.json"});
        command.insert(command.begin(), programPath());
        Process process(command, folder / "work");
        for (int tries = 0; stands() && tries < 3000; ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        process.signal(signal);
        EXPECT_EQ(process.wait().status, 128 + signal);
        EXPECT_FALSE(stands());
    }
}

}  // namespace
}  // namespace wavereel::test
