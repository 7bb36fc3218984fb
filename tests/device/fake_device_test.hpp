#pragma once

#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/process.hpp"

namespace wavereel::test {

/// Runs the shipped program on a device that layer/fake_device.cpp changes, in a folder of its own. That holds
/// `cube.json`: 12 frames of a turning cube and its shadow, 32x24 pixels. Commands are split at spaces.
class FakeDeviceTest : public testing::Test {
protected:
    FakeDeviceTest() {
        folder.write("cube.json",
                     R"({"output": {"size": [32, 24], "fps": 12, "duration": 1}, "test": {"frames": [0, 3]},
            "camera": {"position": [0, 2, -3], "look_at": [0, 0, 0]},
            "lights": {"sun": {"direction": [1, -2, 1], "shadows": {"resolution": 64}}}, "materials": {"m": {}},
            "objects": {"cube": {"mesh": "cube", "material": "m", "rotation": [0, "90*t", 0]},
                        "floor": {"mesh": "plane", "position": [0, -1, 0]}}})");
    }

    Outcome run(const std::string& device, const std::string& command) const {
        std::vector<std::string> arguments;
        std::istringstream text(command);
        for (std::string word; text >> word;) arguments.push_back(word);
        return runWavereel(arguments, folder.path(),
                           {"VK_ADD_LAYER_PATH=" LAYER_FOLDER, "VK_INSTANCE_LAYERS=VK_LAYER_WAVEREEL_fake_device",
                            "FAKE_DEVICE=" + device});
    }

    /// Runs `render ARGUMENTS --json --stats`, which must succeed.
    nlohmann::json render(const std::string& device, const std::string& arguments) const {
        const Outcome outcome = run(device, "render --json --stats " + arguments);
        EXPECT_EQ(outcome.status, 0) << device << ": " << arguments << '\n' << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }

    /// The bytes of the first frame.
    std::string picture(const std::string& device, const std::string& arguments) const {
        render(device, arguments + " -o picture.png");
        return folder.read("picture.png");
    }

    void expectMachineFailure(const std::string& device, const std::string& command, const std::string& pattern) const {
        const Outcome outcome = run(device, command);
        EXPECT_EQ(outcome.status, 3) << device << ": " << command;
        EXPECT_THAT(outcome.err, testing::ContainsRegex(pattern)) << device << ": " << command;
    }

    const TempFolder folder;
};

}  // namespace wavereel::test
