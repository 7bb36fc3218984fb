#include "cli/program_test.hpp"

namespace wavereel::test {
namespace {

class ShaderCache : public ProgramTest {};

TEST_F(ShaderCache, ServesOnlyTheBuildThatFilledIt) {
    // The same program as another build: its GNU build id, a note of 20 bytes, differs.
    std::string bytes = folder.read(programPath());
    const std::string_view noteHeader("\4\0\0\0\24\0\0\0\3\0\0\0GNU\0", 16);
    bytes.at(bytes.find(noteHeader) + noteHeader.size()) ^= 1;
    const std::filesystem::path other = folder.write("other", bytes);
    permissions(other, std::filesystem::perms::owner_all);

    const auto filesAfter = [&](const std::filesystem::path& build) {
        const Words command{build, "check", sourcePath() / "examples/shaders/PackedDepth.shader"};
        EXPECT_EQ(Process(command, folder.path(), {"XDG_CACHE_HOME=" + (folder / "cache").string()}).wait().status, 0);
        return namesIn("cache/wavereel/shaders").size();
    };
    const size_t ofOneBuild = filesAfter(programPath());
    EXPECT_GT(ofOneBuild, 0U);
    EXPECT_EQ(filesAfter(programPath()), ofOneBuild);
    EXPECT_EQ(filesAfter(other), 2 * ofOneBuild);
}

}  // namespace
}  // namespace wavereel::test
