#include <utility>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "gpu/buffer.hpp"

namespace wavereel::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

const std::vector<DeviceInfo> machine{{0, "llvmpipe", "", DeviceKind::Cpu},
                                      {1, "Intel Xe", "", DeviceKind::Integrated},
                                      {2, "Old Radeon", "", DeviceKind::Discrete, "Vulkan 1.3"},
                                      {3, "GeForce RTX 4090", "", DeviceKind::Discrete}};

TEST(ChooseDevice, PrefersDiscreteThenIntegratedThenCpu) {
    EXPECT_EQ(chooseDevice(machine, "auto").index, 3);
    EXPECT_EQ(chooseDevice(std::span(machine).first(3), "auto").index, 1);
    EXPECT_EQ(chooseDevice(std::span(machine).first(1), "auto").index, 0);
}

TEST(ChooseDevice, TakesAKindAnIndexOrPartOfAName) {
    EXPECT_EQ(chooseDevice(machine, "cpu").index, 0);
    EXPECT_EQ(chooseDevice(machine, "gpu").index, 3);
    EXPECT_EQ(chooseDevice(machine, "1").index, 1);
    EXPECT_EQ(chooseDevice(machine, "intel").index, 1);
    EXPECT_EQ(chooseDevice(machine, "4090").index, 3);
}

TEST(ChooseDevice, SaysWhatThereIsAndWhatIsMissing) {
    EXPECT_THAT([] { chooseDevice(machine, "voodoo"); }, ThrowsMessage<InputError>(HasSubstr("1 \"Intel Xe\"")));
    EXPECT_THAT([] { chooseDevice(machine, "9"); }, ThrowsMessage<InputError>(HasSubstr("no device matches")));
    EXPECT_THAT([] { chooseDevice(machine, "radeon"); }, ThrowsMessage<MachineError>(HasSubstr("lacks Vulkan 1.3")));
    EXPECT_THAT([] { chooseDevice(std::span(machine).first(1), "gpu"); },
                ThrowsMessage<MachineError>(HasSubstr("no GPU")));
}

std::vector<int> indicesOf(std::span<const DeviceInfo> devices, std::string_view wanted) {
    std::vector<int> indices;
    for (const DeviceInfo& device : chooseDevices(devices, wanted)) indices.push_back(device.index);
    return indices;
}

TEST(ChooseDevices, TakesAListOrEveryGpuThatCanDraw) {
    EXPECT_THAT(indicesOf(machine, "3, 1,3"), ElementsAre(3, 1, 3));
    EXPECT_THAT(indicesOf(machine, "All"), ElementsAre(1, 3));
    EXPECT_THAT(indicesOf(std::span(machine).first(1), "all"), ElementsAre(0));
    EXPECT_THAT(indicesOf(machine, "intel"), ElementsAre(1));
}

TEST(ChooseDevices, RefusesAListThatItCannotServeWhole) {
    EXPECT_THAT([] { chooseDevices(machine, "1,,3"); }, ThrowsMessage<InputError>(HasSubstr("not a list of devices")));
    EXPECT_THAT([] { chooseDevices(machine, "1,9"); }, ThrowsMessage<InputError>(HasSubstr("no device matches \"9\"")));
    EXPECT_THAT([] { chooseDevices(machine, "1,2"); }, ThrowsMessage<MachineError>(HasSubstr("lacks Vulkan 1.3")));
    std::string many = "0";
    for (int more = 0; more < 64; ++more) many += ",0";
    EXPECT_THAT([&] { chooseDevices(machine, many); }, ThrowsMessage<InputError>(HasSubstr("at most 64")));
}

TEST(ChooseDevices, TellsWhoseEarlierWorkCounts) {
    EXPECT_TRUE(mayBeChosen(machine[3], "1, 3"));
    EXPECT_FALSE(mayBeChosen(machine[0], "1,3"));
    EXPECT_TRUE(mayBeChosen(machine[3], "all"));
    EXPECT_FALSE(mayBeChosen(machine[0], "GPU"));
}

TEST(Device, RunningOutOfMemoryNamesWhatNeededIt) {
    const gpu::Device device("auto");
    const VkMemoryRequirements petabyte{.size = VkDeviceSize{1} << 50, .alignment = 1, .memoryTypeBits = ~0u};
    EXPECT_THAT([&] { device.allocate(petabyte, gpu::Memory::Device, "the moon"); },
                ThrowsMessage<MachineError>(HasSubstr("for the moon: out of device memory")));
}

TEST(Device, MemoryThatWasLetGoServesTheNextOfItsKindAndSize) {
    const gpu::Device device("auto");
    const auto stage = [&](VkDeviceSize bytes) {
        return device.allocate({.size = bytes, .alignment = 1, .memoryTypeBits = ~0u}, gpu::Memory::Staging, "a frame");
    };
    gpu::Allocation first = stage(1'000'000);
    const gpu::Allocation second = stage(1'000'000);
    EXPECT_NE(first.memory, second.memory);

    std::byte* const mapped = std::exchange(first, {}).mapped;
    mapped[999'999] = std::byte{42};
    EXPECT_NE(stage(2'000'000).mapped, mapped);
    const gpu::Allocation third = stage(1'010'000);
    ASSERT_EQ(third.mapped, mapped);
    EXPECT_EQ(third.mapped[999'999], std::byte{42});
}

TEST(Device, LosingItIsTheMachinesFault) {
    EXPECT_THAT([] { gpu::check(VK_ERROR_DEVICE_LOST, "drawing a frame"); },
                ThrowsMessage<MachineError>(HasSubstr("drawing a frame: the device was lost")));
}

}  // namespace
}  // namespace wavereel::test
