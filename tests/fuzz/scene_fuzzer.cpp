// Reads its input as a scene and evaluates it. A NUL byte ends the scene, and what follows it is a `--set`.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "scene/evaluation/evaluate.hpp"
#include "scene/load.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace wavereel;
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    const size_t end = input.find('\0');
    AssetCache assets(0);
    InputFiles inputs;
    Diagnostics diagnostics;
    try {
        LoadOptions options;
        if (end != std::string_view::npos) options.overrides.push_back(parseOverride(input.substr(end + 1)));
        const auto scene = loadSceneText(input.substr(0, end), {"fuzz.json"}, {assets, inputs, diagnostics}, options);
        evaluate(*scene, 1.25);
    } catch (const InputError&) {
        return 0;  // The right answer to most inputs.
    }
    return 0;
}
