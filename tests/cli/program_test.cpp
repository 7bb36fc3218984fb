#include "cli/program_test.hpp"

#include <algorithm>
#include <chrono>
#include <sstream>
#include <thread>

#include <nlohmann/json.hpp>

#include "assets/image/image_file.hpp"
#include "media/video/video_reader.hpp"

namespace wavereel::test {

ProgramTest::ProgramTest() {
    folder.write("ramp.json", R"x({
  "output": {"size": [64, 48], "fps": 10, "duration": 2, "samples": 1},
  "params": {"base": 10},
  "background": ["(base + 12*(floor(10*t + 0.5) % 20))/255", "(base + 12*(floor(10*t + 0.5) % 20))/255",
                 "(base + 12*(floor(10*t + 0.5) % 20))/255"]
})x");
}

Words ProgramTest::noDriver() {
    return {"VK_DRIVER_FILES=none.json", "VK_ICD_FILENAMES=none.json"};
}

Words ProgramTest::program(const std::string& command) {
    Words words{programPath()};
    std::istringstream text(command);
    for (std::string word; text >> word;) words.push_back(word);
    return words;
}

Outcome ProgramTest::run(const std::string& command, const Words& environment) const {
    return Process(program(command), folder.path(), environment).wait();
}

Summary ProgramTest::render(const std::string& arguments, const Words& environment) const {
    const Outcome outcome = run("render --json " + arguments, environment);
    EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
    const auto json = nlohmann::json::parse(outcome.out);
    EXPECT_GT(json.at("seconds").get<double>(), 0);
    return {json.at("device"), json.at("frames"), json.at("frames_rendered"), json.at("frames_reused"), outcome.err};
}

void ProgramTest::expectFailure(const std::string& command, int status, const std::string& message,
                                const Words& environment) const {
    const Outcome outcome = run(command, environment);
    EXPECT_EQ(outcome.status, status) << command;
    EXPECT_THAT(outcome.err, testing::HasSubstr(message)) << command;
}

Words ProgramTest::namesIn(const std::filesystem::path& subfolder) const {
    Words names;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder / subfolder, missing)) {
        names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    return names;
}

Image ProgramTest::picture(const std::filesystem::path& name) const {
    return decodeImage(folder.read(name), name);
}

void ProgramTest::expectRamp(const std::filesystem::path& video, int64_t first, int64_t count) const {
    const auto reader = openVideoFile(folder / video);
    int64_t frame = first;
    while (const std::optional<Image> image = reader->next()) {
        EXPECT_NEAR(image->at(32, 24)[1], rampGrey(frame), 4) << video << ", frame " << frame;
        ++frame;
    }
    EXPECT_EQ(frame - first, count) << video;
}

bool ProgramTest::eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
}

}  // namespace wavereel::test
