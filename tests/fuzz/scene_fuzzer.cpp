// Reads the input as a scene and evaluates it. A NUL byte ends the scene, and what follows it is a `--set`.

#include "fuzzer.hpp"
#include "scene/evaluation/evaluate.hpp"
#include "scene/load.hpp"

void fuzz(std::string_view input) {
    using namespace wavereel;
    const size_t end = input.find('\0');
    AssetCache assets(0);
    InputFiles inputs{ReadScope(std::span<const std::filesystem::path>())};
    Diagnostics diagnostics;
    LoadOptions options;
    if (end != std::string_view::npos) options.overrides.push_back(parseOverride(input.substr(end + 1)));
    const auto scene = loadSceneText(input.substr(0, end), {"fuzz.json"}, {assets, inputs, diagnostics}, options);
    evaluate(*scene, 1.25);
}
