#pragma once

#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "pictures.hpp"
#include "support/process.hpp"

namespace wavereel::test {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Runs the program in a folder that is a checkout of its own.
class Commands : public testing::Test {
protected:
    Commands() { folder.write("work/.git/HEAD", ""); }

    /// Returns all that it printed.
    std::string run(int status, const std::vector<std::string>& arguments, const fs::path& from = "work") const {
        const Outcome outcome = runWavereel(arguments, folder / from);
        EXPECT_EQ(outcome.status, status) << testing::PrintToString(arguments) << '\n' << outcome.out << outcome.err;
        return outcome.out + outcome.err;
    }

    void write(const fs::path& name, std::string_view bytes) const { folder.write("work" / name, bytes); }
    std::string read(const fs::path& name) const { return folder.read("work" / name); }
    bool has(const fs::path& name) const { return fs::exists(folder / "work" / name); }

    void link(const fs::path& name, const fs::path& target) const {
        fs::create_directories((folder / "work" / name).parent_path());
        fs::create_symlink(target, folder / "work" / name);
    }

    /// A shell splits `arguments`.
    void ffmpeg(const std::string& arguments) const {
        const Outcome outcome = Process({"sh", "-c", "ffmpeg -v error " + arguments}, folder / "work").wait();
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    /// Five frames of one colour.
    void writeScene(const fs::path& name, std::string_view color = "#336699",
                    std::string_view test = R"({"frames": [0]})") const {
        write(name, fmt::format(R"({{"output": {{"size": [32, 24], "fps": 5, "duration": 1}}, "background": "{}",
                                     "test": {}}})",
                                color, test));
    }

    void replaceInFile(const fs::path& name, const std::string& from, const std::string& to) const {
        std::string text = read(name);
        const size_t at = text.find(from);
        ASSERT_NE(at, std::string::npos) << from;
        write(name, text.replace(at, from.size(), to));
    }

    void makeGoldens() const {
        run(1, {"test", ".", "--report", "report"});
        run(0, {"approve", "report"});
    }

    TempFolder folder;
};

}  // namespace wavereel::test
