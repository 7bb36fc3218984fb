// Imports the input as a Unity scene, which may hold its materials and clips too. A NUL byte ends the scene, and what
// follows it is a prefab whose GUID is all ones.

#include <fstream>

#include <unistd.h>

#include "fuzzer.hpp"
#include "scene/load.hpp"

namespace {

namespace fs = std::filesystem;

class FuzzProject {
public:
    FuzzProject() {
        fs::create_directories(root / "Assets");
        write("Part.prefab.meta", "guid: " + std::string(32, '1'));
    }
    ~FuzzProject() {
        std::error_code ignored;
        fs::remove_all(root, ignored);
    }
    FuzzProject(const FuzzProject&) = delete;
    FuzzProject& operator=(const FuzzProject&) = delete;

    void write(const char* name, std::string_view bytes) const { std::ofstream(root / "Assets" / name) << bytes; }

    const fs::path root = fs::temp_directory_path() / ("wavereel-fuzz-" + std::to_string(getpid()));
};

}  // namespace

void fuzz(std::string_view input) {
    using namespace wavereel;
    static const FuzzProject project;
    const size_t end = std::min(input.find('\0'), input.size());
    project.write("Main.unity", input.substr(0, end));
    project.write("Part.prefab", input.substr(std::min(end + 1, input.size())));
    AssetCache assets(0);
    InputFiles inputs{ReadScope(std::span(&project.root, 1))};
    Diagnostics diagnostics;
    const std::string text =
        importSceneText(project.root / "Assets/Main.unity", project.root, {assets, inputs, diagnostics});
    Diagnostics repeatedKeys;
    parseJson(text, {"fuzz.json"}, repeatedKeys);
    require(!repeatedKeys.hasErrors());
}
