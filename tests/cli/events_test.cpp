// What a program that runs `render` is told, and what it gets after a timeout.

#include <csignal>
#include <fstream>
#include <sstream>

#include <nlohmann/json.hpp>

#include "cli/program_test.hpp"
#include "job/outputs/parts_folder.hpp"

namespace wavereel::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class Events : public ProgramTest {
protected:
    Events() {
        folder.write("bad.json", "{\n \"objects\": {\"o\": {\"mesh\": \"cubee\"}}}");
        // From frame 6 on a frame takes a CPU minutes, in fewer rounds than make lavapipe cut a loop short.
        writeShader("_Time.y < 0.55 ? 1 : 60000");
        folder.write("endless.json", R"({"output": {"size": [512, 512], "fps": 10, "duration": 60, "samples": 1},
            "test": {"frames": [0, 6, 7, 8, 9, 10, 11, 12]}, "materials": {"m": {"shader": "endless.shader"}},
            "objects": {"o": {"mesh": "cube", "material": "m", "scale": 3}}})");
    }

    void writeShader(const std::string& rounds) const {
        folder.write("endless.shader", R"(Shader "Tests/Endless" { SubShader { Pass { CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #define STIR(v) sin(cos(sin(cos(v).yzwx + 1).yzwx * 2).yzwx * 3)
            float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
            float4 frag(float4 p : SV_POSITION) : SV_Target {
                for (int k = 0; k < ()" + rounds +
                                           R"(); k++) p = STIR(STIR(STIR(STIR(p))));
                return p;
            }
            ENDCG } } })");
    }

    /// Those that are whole.
    static std::vector<json> linesOf(const std::string& text) {
        std::vector<json> lines;
        std::istringstream stream(text.substr(0, text.rfind('\n') + 1));
        for (std::string line; std::getline(stream, line);) lines.push_back(json::parse(line));
        return lines;
    }

    json summaryOf(const std::string& arguments, int status, const Words& environment = {}) const {
        const Outcome outcome = run("render --json " + arguments, environment);
        EXPECT_EQ(outcome.status, status) << outcome.err;
        return json::parse(outcome.out);
    }

    static Words statusesIn(const json& summary) {
        Words statuses;
        for (const json& job : summary.at("jobs")) statuses.push_back(job.at("status"));
        return statuses;
    }

    /// `ending` follows the command in a shell.
    Process start(const std::string& arguments, const std::string& ending = "> events") const {
        folder.write("events", "");
        Words words = program("render --json --progress json " + arguments);
        words.insert(words.begin(), {"bash", "-o", "pipefail", "-c", "exec \"$@\" " + ending, "bash"});
        return {words, folder.path()};
    }

    bool sees(const std::function<bool(const json&)>& wanted) const {
        return eventually([&] { return std::ranges::any_of(eventsSoFar(), wanted); });
    }

    json lastEvent() const { return eventsSoFar().back(); }

    /// `folder.read` would refuse a file that grows meanwhile.
    std::vector<json> eventsSoFar() const {
        std::ostringstream text;
        text << std::ifstream(folder / "events").rdbuf();
        return linesOf(text.str());
    }
};

TEST_F(Events, EndWithTheFinalCountAndThenTheSummary) {
    render("ramp.json -o ramp/%d.png --frames 0-4");
    const Outcome outcome = run("render ramp.json bad.json -o {scene}/%d.png --quiet --json --progress json");
    const std::vector<json> lines = linesOf(outcome.out);
    const json& last = lines.at(lines.size() - 2);
    EXPECT_EQ(last["stage"], "ended");
    EXPECT_EQ(last["frames_done"], 20);
    EXPECT_EQ(last["frames"], 20);
    EXPECT_EQ(last["frames_reused"], 5);
    EXPECT_EQ(last["jobs_failed"], 1);
    EXPECT_LE(lines.size() - 3.0, last["seconds"].get<double>());

    EXPECT_THAT(statusesIn(lines.back()), ElementsAre("done", "bad_input"));
    const json& error = lines.back()["jobs"][1]["error"];
    EXPECT_THAT(outcome.err, HasSubstr("bad.json:2:28: error: " + error["message"].get<std::string>()));
    EXPECT_EQ(error["file"], "bad.json");
    EXPECT_EQ(error["line"], 2);
    EXPECT_EQ(error["column"], 28);
    EXPECT_EQ(lines.back()["error"], error);
}

TEST_F(Events, EachJobHasItsMessagesThoughTheyArePrintedOnce) {
    const json summary = summaryOf("ramp.json --set background=[0,0,0,0] --frames 0 -o a.mp4", 0);
    EXPECT_EQ(summary["jobs"][0]["messages"].at(0)["severity"], "warning");
    const json sweep = summaryOf("bad.json --sweep output.fps=1,2 -o {value}.png", 2);
    for (const json& job : sweep["jobs"]) EXPECT_THAT(job["messages"].dump(), HasSubstr("cubee"));
}

TEST_F(Events, ARefusedCommandHasASummary) {
    for (const std::string arguments : {"--nonsense", "--size big", "--timeout 0", "--progress jsno", "--time 1"}) {
        const json summary = summaryOf("ramp.json -o a.mp4 " + arguments, 2);
        EXPECT_EQ(summary["status"], "bad_input");
        EXPECT_THAT(summary["error"]["message"].dump(), HasSubstr(arguments.substr(0, arguments.find(' '))));
    }
    expectFailure("render ramp.json -o - --progress json", 2, "standard output");
}

TEST_F(Events, JobsThatNeverStartedSayWhy) {
    const json summary = summaryOf("ramp.json --sweep params.base=1,2 -o {value}.png", 3, noDriver());
    EXPECT_EQ(summary["status"], "machine_failed");
    EXPECT_THAT(statusesIn(summary), ElementsAre("not_started", "not_started"));
    EXPECT_THAT(summary["jobs"][1]["error"]["message"].dump(), HasSubstr("Vulkan"));
}

TEST_F(Events, AClosedPipeStopsTheRunTidily) {
    const Outcome outcome = start("ramp.json --duration 100000 -o a.mp4", "| true").wait();
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("standard output"));
    EXPECT_THAT(namesIn("a.mp4.parts"), testing::Each(testing::EndsWith(".segment")));
}

TEST_F(Events, ATimeoutCostsOnlyItsOwnJobAndKeepsItsFrames) {
    folder.write("caf\xE9.json", folder.read("ramp.json"));
    const std::string options = " -o {scene}.mp4 --segment 6 --device cpu --workers 1";
    const json summary = summaryOf("caf\xE9.json endless.json ramp.json --timeout 10" + options, 4);
    EXPECT_THAT(statusesIn(summary), ElementsAre("done", "timed_out", "done"));
    EXPECT_EQ(summary["jobs"][0]["output"], "caf\uFFFD.mp4");
    EXPECT_EQ(summary["jobs"][0]["frames_rendered"], 20);
    EXPECT_EQ(summary["error"]["file"], "endless.json");
    expectRamp("caf\xE9.mp4", 0, 20);
    expectRamp("ramp.mp4", 0, 20);
    EXPECT_THAT(namesIn("endless.mp4.parts"), ElementsAre(testing::EndsWith(".segment")));
    EXPECT_EQ(render("endless.json --frames 0-5" + options).reused, 6);
}

constexpr const char* endlessSweep =
    "render endless.json --sweep output.fps=9,10 -o {value}.png --frames 6 --device cpu --timeout 1";

TEST_F(Events, EachTimeoutOfASweepNamesItsOutput) {
    const Outcome outcome = run(endlessSweep);
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.err, HasSubstr("\"9.png\" is not finished"));
    EXPECT_THAT(outcome.err, HasSubstr("\"10.png\" is not finished"));
}

TEST_F(Events, ARunThatTheLoaderStartedGoesOnAfterATimeout) {
    const std::string loader = "/usr/bin/ld.so";
    if (!std::filesystem::exists(loader)) GTEST_SKIP() << "there is no " << loader;
    Words words = program(endlessSweep);
    words.insert(words.begin(), loader);
    const Outcome outcome = Process(words, folder.path()).wait();
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.err, HasSubstr("2 of 2 jobs failed"));
}

TEST_F(Events, AJoinWaitsForAShardAndTakesItsWork) {
    for (const std::string output : {"a.mp4", "f/#.exr"}) {
        const std::string job = "ramp.json --frames 0-3 -o " + output;
        std::optional<PartsFolder> shard(std::in_place, folder / output, FrameList(), PartsFolder::Access::Shared,
                                         [] {});
        Process join = start(job + " --join");
        ASSERT_TRUE(sees([](const json& event) { return event["stage"] == "waiting"; }));
        render(job + " --shard 1/1");
        shard.reset();
        EXPECT_EQ(join.wait().status, 0);
        EXPECT_EQ(lastEvent()["frames_reused"], 4);
    }
}

TEST_F(Events, ASignalStillStopsTheRunAfterATimeout) {
    const PartsFolder held(folder / "ramp.mp4", FrameList(), PartsFolder::Access::Alone, [] {});
    Process process = start("endless.json ramp.json -o {scene}.mp4 --device cpu --timeout 3");
    ASSERT_TRUE(sees([](const json& event) { return event["jobs_failed"] == 1; }));
    // The second job waits for longer than it may work.
    const double since = lastEvent()["seconds"];
    ASSERT_TRUE(sees([&](const json& event) { return event["seconds"] > since + 4 && event["stage"] == "waiting"; }));
    EXPECT_EQ(lastEvent()["job"]["scene"], "ramp.json");
    process.signal(SIGTERM);
    EXPECT_EQ(process.wait().status, 128 + SIGTERM);
    EXPECT_THAT(statusesIn(lastEvent()), ElementsAre("timed_out", "not_started"));
    EXPECT_EQ(lastEvent()["jobs"][1]["error"]["message"], "interrupted by signal 15");
    EXPECT_FALSE(exists(folder / "endless.mp4.parts"));
}

TEST_F(Events, ASceneThatTimesOutIsBrokenAndTheSuiteGoesOn) {
    folder.write("after.json", folder.read("ramp.json"));
    run("test after.json --device cpu --report r");
    ASSERT_EQ(run("approve r").status, 0);
    const json alone = json::parse(run("test after.json --device cpu --report r --json").out).at("scenes").at(0);
    const Outcome outcome = run("test after.json endless.json ramp.json --device cpu --timeout 10 --report r --json");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.err.find("after.json"), outcome.err.rfind("after.json"));
    const json scenes = json::parse(outcome.out).at("scenes");
    ASSERT_EQ(scenes.size(), 3U);
    EXPECT_THAT(scenes[0]["log"].dump(), HasSubstr("endless.json: error: timed out after 10 s, while drawing"));
    EXPECT_EQ(scenes[0]["frames"].size(), 1U);
    EXPECT_EQ(scenes[1]["frames"].size(), 3U);
    EXPECT_EQ(scenes[2]["frames"], alone["frames"]);
    EXPECT_EQ(run("approve r ramp").status, 0);
    EXPECT_EQ(run("test after.json ramp.json --device cpu --exact").status, 0);
}

TEST_F(Events, WatchingGoesOnAfterATimeout) {
    Process process = start("endless.json -o a.png --size 2048x2048 --frames 6 --device cpu --timeout 10 --watch");
    ASSERT_TRUE(sees([](const json& event) { return event["stage"] == "drawing"; }));
    writeShader("0");  // While the frame is stuck.
    EXPECT_TRUE(sees([](const json& event) { return event.value("status", "") == "timed_out"; }));
    EXPECT_TRUE(sees([](const json& event) { return event.value("status", "") == "done"; }));
}

}  // namespace
}  // namespace wavereel::test
