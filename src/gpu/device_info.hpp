#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wavereel {

/// In order of preference.
enum class DeviceKind { Discrete, Integrated, Virtual, Cpu };

struct DeviceInfo {
    int index = 0;
    std::string name;
    std::string driver;  ///< Its name and version.
    DeviceKind kind = DeviceKind::Cpu;
    std::string lacks;  ///< What it would need to run the renderer; empty if it can.

    /// Then they draw the same bytes.
    bool isLike(const DeviceInfo& other) const { return name == other.name && driver == other.driver; }
};

/// "discrete GPU", "CPU" and so on.
std::string_view toString(DeviceKind kind);

/// Every Vulkan device of this machine. Throws MachineError, naming the package to install, if there is none.
std::vector<DeviceInfo> listDevices();

/// The device that `wanted` means: "auto", "gpu", "cpu", an index, or part of a name in any letter case.
/// Throws InputError for an index or name that matches nothing, and MachineError if no match is usable.
const DeviceInfo& chooseDevice(std::span<const DeviceInfo> devices, std::string_view wanted);

/// Whether it is "all", or indices with commas between them.
bool namesSeveral(std::string_view wanted);

/// As `chooseDevice`, for those too. "all" is every usable GPU, or without one what "auto" is. An index may be
/// repeated.
std::vector<DeviceInfo> chooseDevices(std::span<const DeviceInfo> devices, std::string_view wanted);

/// Whether `wanted` could name this device on some machine.
bool mayBeChosen(const DeviceInfo& device, std::string_view wanted);

}  // namespace wavereel
