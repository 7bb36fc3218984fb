#include "job/running/input_watcher.hpp"

#include <utility>

#include "core/error.hpp"

namespace wavereel {

Hash InputWatcher::contentNow(const std::filesystem::path& path) {
    try {
        return OpenFile(path).hash();
    } catch (const InputError&) {
        return {};  // As InputFiles records a file that cannot be read.
    }
}

InputWatcher::InputWatcher(const InputFiles& inputs) : lookouts_(inputs.lookouts()) {
    for (const auto& [path, content] : inputs.all()) add(path, content);
}

std::optional<std::filesystem::path> InputWatcher::poll() {
    for (Watched& file : files_) {
        if (const Stamp stamp = stampOf(file.path); stamp != file.stamp) {
            file.stamp = stamp;
            file.compared = false;
        } else if (!std::exchange(file.compared, true) && contentNow(file.path) != file.content) {
            return file.path;
        }
    }
    for (const Lookout& lookout : lookouts_) {
        if (std::filesystem::path come = lookout(); !come.empty()) return come;
    }
    return std::nullopt;
}

InputWatcher::Stamp InputWatcher::stampOf(const std::filesystem::path& path) {
    std::error_code error;  // Both calls give a fixed value for a missing file.
    return {last_write_time(path, error), file_size(path, error)};
}

}  // namespace wavereel
