#include "core/atomic_file.hpp"

#include <sys/stat.h>
#include <sys/xattr.h>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {
namespace {

namespace fs = std::filesystem;

TEST(AtomicFile, LeavesTheOldFileUntilItIsCommitted) {
    const TempFolder folder;
    folder.write("out", "old");
    AtomicFile(folder / "out").write("abandoned");
    EXPECT_EQ(folder.read("out"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    writeFileAtomically(folder / "out", "new");
    EXPECT_EQ(folder.read("out"), "new");
}

TEST(AtomicFile, WritesThroughLinks) {
    const TempFolder folder;
    folder.write("store/real", "old");
    fs::create_symlink("real", folder / "store/inner");
    fs::create_symlink("store/inner", folder / "outer");
    fs::create_symlink("new/file", folder / "dangling");
    for (const char* link : {"outer", "dangling"}) {
        writeFileAtomically(folder / link, link);
        EXPECT_TRUE(is_symlink(folder / link));
    }
    EXPECT_EQ(folder.read("store/real"), "outer");
    EXPECT_EQ(folder.read("new/file"), "dangling");

    // The scratch folder may lie on another file system than the link's target.
    EXPECT_EQ(AtomicFile(folder / "outer", folder / "new").temporaryPath().parent_path(), canonical(folder / "store"));
    EXPECT_EQ(AtomicFile(folder / "plain", folder / "new").temporaryPath().parent_path(), folder / "new");
}

TEST(AtomicFile, KeepsPermissionsAndShowsNobodyElseTheContentMeanwhile) {
    const TempFolder folder;
    for (const auto mode : {fs::perms{0600}, fs::perms{0444}, fs::perms{0666}, fs::perms{0750}}) {
        permissions(folder.write("out", "old"), mode);
        AtomicFile file(folder / "out");
        EXPECT_EQ(status(file.temporaryPath()).permissions(), fs::perms{0600});
        file.commit();
        EXPECT_EQ(status(folder / "out").permissions(), mode);
    }
}

TEST(AtomicFile, KeepsAnAccessList) {
    using namespace std::string_view_literals;
    // Version 2, then tag, bits and id for the owner, user 1, the group, the mask and others. The group may not read,
    // though the mode, which shows the mask in its place, says so.
    constexpr std::string_view list =
        "\2\0\0\0\1\0\6\0\377\377\377\377\2\0\4\0\1\0\0\0\4\0\0\0\377\377\377\377"
        "\20\0\4\0\377\377\377\377\40\0\0\0\377\377\377\377"sv;
    constexpr const char* name = "system.posix_acl_access";
    const TempFolder folder;
    const fs::path file = folder.write("out", "old");
    const auto listNow = [&] {
        std::string bytes(100, '\0');
        bytes.resize(std::max<ssize_t>(0, getxattr(file.c_str(), name, bytes.data(), bytes.size())));
        return bytes;
    };
    const bool supported = setxattr(file.c_str(), name, list.data(), list.size(), 0) == 0;
    writeFileAtomically(file, "new");
    EXPECT_EQ(listNow(), supported ? list : "");
}

TEST(AtomicFile, ReplacesNothingButARegularFile) {
    const TempFolder folder;
    AtomicFile early(folder / "pipe");
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    EXPECT_THROW(early.commit(), MachineError);

    fs::create_symlink("pipe", folder / "link");
    fs::create_symlink("loop", folder / "loop");
    for (const char* name : {"pipe", "link", "loop", "."}) {
        EXPECT_THROW(writeFileAtomically(folder / name, ""), MachineError) << name;
    }
    EXPECT_TRUE(is_fifo(folder / "link"));
    EXPECT_TRUE(is_symlink(folder / "loop"));
}

}  // namespace
}  // namespace wavereel::test
