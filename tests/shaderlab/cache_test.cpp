// Compiled shaders on disk.

#include <sys/stat.h>

#include "shaderlab/shader_fixture.hpp"

namespace wavereel::shaderlab {
namespace {

namespace fs = std::filesystem;

TEST_F(Shaders, TheCacheServesEqualTextAndSurvivesDamage) {
    const auto compile = [](const std::string& value) {
        const std::string text = withPass(programWith("float4 frag() : COLOR { return " + value + "; }"));
        return parsed(text)->drawn().passes[0].program({}).stages.back()->spirv;
    };
    const auto inodes = [&] {
        std::map<fs::path, ino_t> found;
        for (const auto& entry : fs::directory_iterator(folder / "cache/wavereel/shaders")) {
            struct stat status{};
            stat(entry.path().c_str(), &status);
            found[entry.path()] = status.st_ino;
        }
        return found;
    };
    const std::vector<uint32_t> first = compile("0.25");
    const auto written = inodes();
    EXPECT_EQ(written.size(), 2u);
    EXPECT_EQ(compile("/* the same */ 0.25"), first);
    EXPECT_EQ(inodes(), written) << "nothing should have been written again";
    EXPECT_NE(compile("0.5"), first);

    for (const auto& [path, inode] : written) fs::resize_file(path, fs::file_size(path) - 8);
    EXPECT_EQ(compile("0.25"), first);
    setenv("XDG_CACHE_HOME", folder.write("not a folder", "").c_str(), 1);
    EXPECT_EQ(compile("0.25"), first);
}

TEST_F(Shaders, AFullCacheDropsItsOldestFiles) {
    const auto oldFile = [&](const std::string& name, int days) {
        fs::path path = folder.write("cache/wavereel/shaders/" + name, "");
        fs::resize_file(path, 20 << 20);
        fs::last_write_time(path, fs::last_write_time(path) - std::chrono::days(days));
        return path;
    };
    const fs::path old = oldFile(hashOf("old").hex(), 1);
    const fs::path older = oldFile(hashOf("older").hex(), 2);
    const fs::path foreign = oldFile("notes.txt", 3);
    for (int value = 0; value < 64 && fs::exists(older); ++value) {
        const std::string function = "float4 frag() : COLOR { return " + std::to_string(value) + ".125; }";
        parsed(withPass(programWith(function)))->drawn().passes[0].program({});
    }
    EXPECT_FALSE(fs::exists(older));
    EXPECT_TRUE(fs::exists(old));
    EXPECT_TRUE(fs::exists(foreign));
}

}  // namespace
}  // namespace wavereel::shaderlab
