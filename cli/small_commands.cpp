// `devices`, `schema` and `new`.

#include <algorithm>

#include <fmt/format.h>

#include "commands.hpp"
#include "console.hpp"
#include "core/atomic_file.hpp"
#include "core/text.hpp"
#include "job/outputs/device_record.hpp"
#include "scene/load.hpp"

namespace wavereel {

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
    std::error_code error;
    if (exists(symlink_status(file, error))) {
        throw InputError(
            fmt::format("\"{}\" exists already, and new never overwrites; name another file", file.string()));
    }
    writeFileAtomically(file, starterScene());
    printMessage(fmt::format("Wrote {0}. Next: wavereel render {0} -o {1}.mp4\n", file.string(), file.stem().string()));
    return exit_status::done;
}

}  // namespace wavereel
