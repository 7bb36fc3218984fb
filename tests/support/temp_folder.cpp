#include "support/temp_folder.hpp"

#include <cstdlib>
#include <iostream>

#include <gtest/gtest.h>

#include "core/atomic_file.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"

namespace wavereel::test {

TempFolder::TempFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "wavereel-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throwWriteError(pattern, errno);
    path_ = pattern;
}

TempFolder::~TempFolder() {
    if (::testing::Test::HasFailure()) {
        std::cerr << "The test's files are kept in " << path_ << '\n';
        return;
    }
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
    writeFileAtomically(path_ / name, bytes);
    return path_ / name;
}

std::string TempFolder::read(const std::filesystem::path& name) const {
    return readFile(path_ / name, limits::assetFileBytes);
}

}  // namespace wavereel::test
