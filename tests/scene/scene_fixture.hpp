#pragma once

#include <memory>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "scene/evaluation/evaluate.hpp"
#include "scene/load.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {

/// Loads scenes as the file "s.json" of a new folder, which holds the image "a.pgm".
class SceneTest : public testing::Test {
protected:
    using Sets = std::vector<std::string>;

    SceneTest() { folder.write("a.pgm", "P5 2 2 255 \x01\x01\xff\xff"); }

    LoadContext context() { return {assets, inputs, diagnostics}; }

    static LoadOptions optionsOf(const Sets& sets) {
        LoadOptions options;
        for (const std::string& each : sets) options.overrides.push_back(parseOverride(each));
        return options;
    }

    std::shared_ptr<const Scene> load(std::string_view text, const Sets& sets = {}) {
        diagnostics = {};
        return loadSceneText(text, {.name = "s.json", .folder = folder.path()}, context(), optionsOf(sets));
    }

    SceneState stateAt(std::string_view text, double time = 0, const Sets& sets = {}) {
        return evaluate(*load(text, sets), time);
    }

    /// Everything that loading says, whether it fails or not; one message a line.
    std::string messages(std::string_view text, const Sets& sets = {}) {
        try {
            load(text, sets);
        } catch (const InputError& failure) {
            return failure.what();
        }
        return InputError(diagnostics.all()).what();
    }

    /// A value as a scene writes it.
    AnimatedNumber number(std::string_view json) {
        return load(fmt::format(R"({{"params": {{"x": {}}}}})", json))->params[0].value;
    }

    TempFolder folder;
    AssetCache assets;
    InputFiles inputs;
    Diagnostics diagnostics;
};

inline testing::AssertionResult isNear(const glm::vec3& value, const glm::vec3& wanted, float tolerance = 1e-5f) {
    if (glm::distance(value, wanted) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << fmt::format("[{}, {}, {}]", value.x, value.y, value.z);
}

}  // namespace wavereel::test
