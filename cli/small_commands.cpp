// `devices`, `schema`, `new` and `import`.

#include <algorithm>

#include <fmt/format.h>

#include "commands.hpp"
#include "console.hpp"
#include "core/atomic_file.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "job/outputs/device_record.hpp"
#include "scene/load.hpp"
#include "unity/project/folders.hpp"

namespace wavereel {
namespace {

void refuseToOverwrite(const std::filesystem::path& file, std::string_view command) {
    std::error_code error;
    if (!exists(symlink_status(file, error))) return;
    throw InputError(
        fmt::format("\"{}\" exists already, and {} never overwrites; name another file", file.string(), command));
}

int writeScene(const std::filesystem::path& file, std::string_view text) {
    writeFileAtomically(file, text);
    printMessage(fmt::format("Wrote {0}. Next: wavereel render {0} -o {1}.mp4\n", file.string(), file.stem().string()));
    return exit_status::done;
}

}  // namespace

int runDevices() {
    const std::vector<DeviceInfo> devices = listDevices();
    const bool anyUsable = std::ranges::any_of(devices, [](const DeviceInfo& device) { return device.lacks.empty(); });
    const int chosen = anyUsable ? chooseDevice(devices, "auto").index : -1;
    for (const DeviceInfo& device : devices) {
        const std::string remark = !device.lacks.empty()    ? ", unusable: it lacks " + device.lacks
                                   : device.index == chosen ? ", the default"
                                                            : "";
        printOutput(fmt::format("{}: {}{}\n", device.index, describeDevice(device), remark));
    }
    if (!anyUsable) chooseDevice(devices, "auto");  // Throws the error that says what to install.
    return exit_status::done;
}

int runSchema() {
    printOutput(fmt::format("{}\n", trimmed(sceneSchema())));
    return exit_status::done;
}

int runNew(const std::filesystem::path& file) {
    refuseToOverwrite(file, "new");
    return writeScene(file, starterScene());
}

int runImport(const ImportCommand& command) {
    std::filesystem::path file = command.output;
    if (file.empty()) file = std::filesystem::path(command.scene).filename().replace_extension(".json");
    refuseToOverwrite(file, "import");
    if (const auto root = unity::projectRootOf(resolvedPath(file)); !root.empty() && unity::isProjectRoot(root))
        throw InputError(
            fmt::format("\"{}\" lies among a project's assets, where Unity would import it; name another place with -o",
                        file.string()));
    AssetCache assets;
    InputFiles inputs;
    Diagnostics notes;
    std::string text;
    try {
        text = importSceneText(command.scene, file.parent_path(), {assets, inputs, notes});
    } catch (const InputError& failure) {
        notes.add(failure, {command.scene});
    }
    notes.throwIfErrors();
    for (const Diagnostic& note : notes.all()) printDiagnostic(note);
    return writeScene(file, text);
}

}  // namespace wavereel
