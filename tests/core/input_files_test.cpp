#include <sys/stat.h>

#include <fstream>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "core/file_search.hpp"
#include "core/files.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {
namespace {

namespace fs = std::filesystem;

auto refusedWith(const std::string& text) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(text));
}

/// The scope is "in"; "inner" only starts like it.
class InputReading : public testing::Test {
protected:
    TempFolder folder;
    const fs::path inside = folder.write("in/a", "12345");
    const fs::path outside = folder.write("inner/a", "outside");
    const ReadScope scope{std::vector{folder / "in"}};
};

TEST_F(InputReading, AScopeJudgesWhereAPathLeadsWhetherOrNotItExists) {
    fs::create_symlink("../inner", folder / "in/out");
    fs::create_symlink("../inner/absent", folder / "in/dangling");
    fs::create_symlink("loop", folder / "in/loop");
    fs::create_symlink("../in", folder / "inner/back");
    for (const char* name : {"in", "in/a", "in/absent", "inner/back/a", "in/out/../in/a", "in/.gitignore"}) {
        EXPECT_TRUE(scope.allows(folder / name)) << name;
    }
    for (const char* name : {"inner/a", "in/..", "in/out/a", "in/dangling", "in/absent/../out/a", "in/loop",
                             "in/.git/config", "in/module/.GIT"}) {
        EXPECT_FALSE(scope.allows(folder / name)) << name;
    }
    EXPECT_EQ(scope.whyRefused(outside), scope.whyRefused(folder / "inner/absent"));
    EXPECT_TRUE(ReadScope().allows(outside));
    EXPECT_FALSE(ReadScope(std::vector<fs::path>()).allows(inside));
}

TEST_F(InputReading, ANulCannotHideWhereAPathEnds) {
    const fs::path path = outside.string() + std::string(1, '\0') + "/../../in/a";
    EXPECT_FALSE(scope.allows(path));
    EXPECT_THAT([&] { readFile(path, 99); }, refusedWith("NUL"));
}

TEST_F(InputReading, ALinkDeeperThanAPathMayBeIsNotTakenOnTrust) {
    fs::path deep;
    for (int level = 0; level < 10; ++level) deep /= std::string(250, 'd');
    fs::create_directories(folder / "in" / deep);
    fs::create_symlink(deep, folder / "in/down");
    fs::create_directories(folder / "in/down" / deep);
    fs::create_symlink(outside, folder / "in/down" / deep / "out");
    EXPECT_FALSE(scope.allows(folder / "in/down" / deep / "out"));
    fs::remove_all(folder / "in/down" / *deep.begin());
}

TEST_F(InputReading, ASearchIgnoresCaseAndFindsNothingOutsideTheScope) {
    EXPECT_EQ(findFileInAnyCase(folder.path(), "INNER/A", {}), outside);
    EXPECT_EQ(findFileInAnyCase(folder / "in", "A", scope), inside);
    for (const char* name : {"../inner/a", "../IN/a", ".", "absent"}) {
        EXPECT_EQ(findFileInAnyCase(folder / "in", name, scope), "") << name;
    }
}

TEST_F(InputReading, AnOpenFileReadsAnyPartAndOutlivesItsName) {
    const OpenFile file(inside, scope);
    fs::rename(folder.write("new", "other"), inside);
    std::string bytes(4, '-');
    EXPECT_EQ(file.read(3, bytes), 2);
    EXPECT_EQ(bytes, "45--");
    EXPECT_EQ(file.read(9, bytes), 0);
    EXPECT_EQ(file.readAll(5), "12345");

    const std::string large((size_t{3} << 20) + 1, 'x');
    EXPECT_EQ(OpenFile(folder.write("large", large)).hash(), hashOf(large));
}

TEST_F(InputReading, AnOpenFileRefusesWhatChangesBlocksOrLiesOutside) {
    const OpenFile file(inside);
    std::ofstream(inside, std::ios::app) << '6';
    EXPECT_THAT([&] { file.readAll(99); }, refusedWith("changed while it was in use"));
    ASSERT_EQ(mkfifo((folder / "fifo").c_str(), 0600), 0);
    EXPECT_THAT([&] { readFile(folder / "fifo", 99); }, refusedWith("not a regular file"));
    EXPECT_THAT([&] { readFile(outside, 99, scope); }, refusedWith("--allow"));
}

TEST_F(InputReading, ANestedListKeepsTheScopeAndPassesItsFilesOn) {
    InputFiles outer(scope);
    InputFiles inner = outer.nested();
    EXPECT_THAT([&] { inner.read(outside, 99); }, refusedWith("outside the checkout"));
    EXPECT_THAT([&] { inner.open(outside, FileUse::Sound); }, refusedWith("outside the checkout"));
    EXPECT_EQ(inner.read(inside, 99, FileUse::Display), "12345");
    EXPECT_EQ(outer.all(), (std::map<fs::path, Hash>{{inside, hashOf("12345")}, {outside, {}}}));
    EXPECT_TRUE(outer.isUsedAs(inside, FileUse::Display));
    EXPECT_FALSE(outer.isUsedAs(inside, FileUse::Content));
}

TEST_F(InputReading, OneLoadRefusesAFileThatChangesAndTheNextOneReadsIt) {
    InputFiles inputs;
    InputFiles load = inputs.nested();
    load.read(inside, 99);
    EXPECT_EQ(load.nested().open(inside, FileUse::Sound), load.open(inside, FileUse::Sound));
    folder.write("in/a", "654321");
    EXPECT_THAT([&] { load.nested().read(inside, 99); }, refusedWith("changed while it was in use"));
    EXPECT_EQ(inputs.nested().read(inside, 99), "654321");
    EXPECT_EQ(inputs.nested().open(inside, FileUse::Sound)->size(), 6);
}

}  // namespace
}  // namespace wavereel::test
