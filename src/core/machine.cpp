#include "core/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <limits>
#include <system_error>
#include <thread>
#include <vector>

namespace wavereel {
namespace {

/// The numbers that a file begins with. "max", which means no limit, is not one.
std::vector<int64_t> leadingNumbers(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::vector<int64_t> numbers;
    for (int64_t number = 0; file >> number;) numbers.push_back(number);
    return numbers;
}

/// The folders of our control groups and of their ancestors, whose limits bind us too.
std::vector<std::filesystem::path> controlGroups(const std::filesystem::path& root) {
    std::vector<std::filesystem::path> folders;
    std::ifstream list(root / "proc/self/cgroup");
    // Lines read "id:controllers:/path"; version 2 names no controllers.
    for (std::string id, controllers, group;
         getline(list, id, ':') && getline(list, controllers, ':') && getline(list, group);) {
        folders.push_back(root / "sys/fs/cgroup" / controllers);
        for (const auto& step : std::filesystem::path(group).relative_path()) folders.push_back(folders.back() / step);
    }
    return folders;
}

void applyLimits(Machine& machine, const std::filesystem::path& group) {
    std::vector<int64_t> quota = leadingNumbers(group / "cpu.max");
    for (const char* name : {"cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
        for (const int64_t number : leadingNumbers(group / name)) quota.push_back(number);
    }
    if (quota.size() == 2 && quota[0] > 0 && quota[1] > 0) {
        machine.cores = static_cast<int>(std::min<int64_t>(machine.cores, (quota[0] + quota[1] - 1) / quota[1]));
    }
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
        for (const int64_t bytes : leadingNumbers(group / name)) {
            machine.memoryBytes = std::min(machine.memoryBytes, bytes);
        }
    }
}

int allowedCores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

int64_t availableMemory() {
    std::ifstream info("/proc/meminfo");
    int64_t kilobytes = 0;
    for (std::string name; info >> name >> kilobytes; info.ignore(std::numeric_limits<int>::max(), '\n')) {
        if (name == "MemAvailable:") return kilobytes * 1024;
    }
    return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

}  // namespace

Machine withinControlGroups(Machine machine, const std::filesystem::path& root) {
    for (const std::filesystem::path& group : controlGroups(root)) applyLimits(machine, group);
    return machine;
}

Machine thisMachine() {
    return withinControlGroups({.cores = allowedCores(), .memoryBytes = availableMemory()}, "/");
}

int tasksAtOnce(const Machine& machine, int threads, int64_t bytes) {
    // Tasks wait for the device and the disk, and an encoder's threads for each other, so it takes more threads than
    // cores to keep the cores busy.
    const int byCores =
        threads == 1 ? machine.cores + (machine.cores + 3) / 4 : std::max(1, 5 * machine.cores / (2 * threads));
    // The other half is for the scene, the driver and other programs.
    const int64_t byMemory = machine.memoryBytes / 2 / std::max<int64_t>(1, bytes);
    return static_cast<int>(std::clamp<int64_t>(byMemory, 1, byCores));
}

std::vector<std::string> startingCommand() {
    std::vector<std::string> words;
    std::ifstream file("/proc/self/cmdline");
    for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
    if (words.empty()) throw std::system_error(errno, std::generic_category());
    return words;
}

}  // namespace wavereel
