#include "core/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"

namespace wavereel {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view changedMeanwhile = "it changed while it was in use; run the command again";
constexpr std::string_view nulInName = "a file's name cannot hold a NUL character";

/// The kernel would stop there, and so open another file than the one that was judged.
bool holdsNul(const fs::path& path) {
    return path.native().find('\0') != std::string::npos;
}

/// Whether the kernel agrees on where a path leads. The links in /proc need not go where their text says.
bool leadsTo(const fs::path& path, const fs::path& resolved) {
    std::error_code unknown;
    return !fs::is_regular_file(path, unknown) || fs::equivalent(path, resolved, unknown);
}

[[noreturn]] void failToRead(const fs::path& path, std::string_view why) {
    throw InputError(fmt::format("cannot read \"{}\": {}", path.string(), why));
}

int64_t nanosecondsOf(const timespec& time) {
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

unsigned bitOf(FileUse use) {
    return 1u << static_cast<unsigned>(use);
}

}  // namespace

ReadScope::ReadScope(std::span<const fs::path> folders) {
    std::vector<fs::path> resolved(folders.size());
    std::ranges::transform(folders, resolved.begin(), resolvedPath);
    folders_ = std::make_shared<const std::vector<fs::path>>(std::move(resolved));
}

std::string ReadScope::whyRefused(const fs::path& path) const {
    if (!folders_) return {};
    if (holdsNul(path)) return std::string(nulInName);
    fs::path file;
    try {
        file = resolvedPath(path);
    } catch (const InputError&) {
        return "its links form a loop, or lead too deep";
    }
    const auto isGit = [](const fs::path& name) { return lowercase(name.string()) == ".git"; };
    const std::string outside = "it lies outside the checkout; to let tests read its folder, name that with --allow";
    std::string why = outside;
    for (const fs::path& folder : *folders_) {
        if (!startsWith(file, folder)) continue;
        if (std::ranges::none_of(file.lexically_relative(folder), isGit)) return leadsTo(path, file) ? "" : outside;
        why = "tests read nothing in .git";
    }
    return why;
}

OpenFile::OpenFile(fs::path path, const ReadScope& scope) : path_(std::move(path)) {
    if (holdsNul(path_)) throw InputError(std::string(nulInName));
    if (const std::string why = scope.whyRefused(path_); !why.empty()) failToRead(path_, why);

    struct stat status{};
    // Asked first, since merely opening a FIFO or a device can block or set it going.
    if (stat(path_.c_str(), &status) != 0) failToRead(path_, std::generic_category().message(errno));
    if (S_ISDIR(status.st_mode)) failToRead(path_, std::generic_category().message(EISDIR));
    if (!S_ISREG(status.st_mode)) failToRead(path_, "it is not a regular file");
    descriptor_ = ::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor_ < 0) failToRead(path_, std::generic_category().message(errno));
    fstat(descriptor_, &status);
    size_ = status.st_size;
    writtenNanoseconds_ = nanosecondsOf(status.st_mtim);
}

OpenFile::~OpenFile() {
    close(descriptor_);
}

size_t OpenFile::read(int64_t offset, std::span<char> bytes) const {
    const auto wanted = static_cast<size_t>(std::clamp<int64_t>(size_ - offset, 0, std::ssize(bytes)));
    for (size_t done = 0; done < wanted;) {
        const ssize_t count = pread(descriptor_, bytes.data() + done, wanted - done, offset + done);
        if (count < 0 && errno != EINTR) failToRead(path_, std::generic_category().message(errno));
        if (count == 0) failToRead(path_, changedMeanwhile);
        if (count > 0) done += static_cast<size_t>(count);
    }
    struct stat status{};
    if (fstat(descriptor_, &status) != 0) failToRead(path_, std::generic_category().message(errno));
    if (status.st_size != size_ || nanosecondsOf(status.st_mtim) != writtenNanoseconds_) {
        failToRead(path_, changedMeanwhile);
    }
    return wanted;
}

std::string OpenFile::readAll(int64_t maxBytes) const {
    if (size_ > maxBytes) failToRead(path_, fmt::format("it has {} bytes, and the limit is {}", size_, maxBytes));
    std::string bytes(static_cast<size_t>(size_), '\0');
    read(0, bytes);
    return bytes;
}

Hash OpenFile::hash() const {
    std::string block(size_t{1} << 20, '\0');
    int64_t offset = 0;
    return hashOfBlocks([&] {
        const size_t count = read(offset, block);
        offset += static_cast<int64_t>(count);
        return std::string_view(block.data(), count);
    });
}

std::string readFile(const fs::path& path, int64_t maxBytes, const ReadScope& scope) {
    return OpenFile(path, scope).readAll(maxBytes);
}

InputFiles InputFiles::nested() {
    InputFiles inner(scope_, searches());
    inner.outer_ = this;
    return inner;
}

std::string InputFiles::read(const fs::path& path, int64_t maxBytes, FileUse use) {
    remember(path, {}, use);
    std::string bytes = readFile(path, maxBytes, scope_);
    remember(path, hashOf(bytes), use);
    return bytes;
}

std::shared_ptr<const OpenFile> InputFiles::open(const fs::path& path, FileUse use) {
    remember(path, {}, use);
    InputFiles* load = this;
    while (load->outer_ != nullptr && load->outer_->outer_ != nullptr) load = load->outer_;
    auto& [file, content] = load->open_[path];
    if (!file || outer_ == nullptr) {
        auto opened = std::make_shared<const OpenFile>(path, scope_);
        content = opened->hash();
        file = std::move(opened);
    }
    remember(path, content, use);
    return file;
}

void InputFiles::addMissing(const fs::path& path) {
    remember(path, {}, FileUse::Content);
}

void InputFiles::addLookout(const Lookout& lookout) {
    for (InputFiles* list = this; list != nullptr; list = list->outer_) list->lookouts_.push_back(lookout);
}

void InputFiles::add(const InputFiles& other) {
    for (const auto& [path, content] : other.files_) files_[path] = content;
    for (const auto& [path, uses] : other.uses_) uses_[path] |= uses;
    lookouts_.insert(lookouts_.end(), other.lookouts_.begin(), other.lookouts_.end());
    if (outer_ != nullptr) outer_->add(other);
}

bool InputFiles::isUsedAs(const fs::path& file, FileUse use) const {
    const auto uses = uses_.find(fs::absolute(file));
    return uses != uses_.end() && (uses->second & bitOf(use)) != 0;
}

/// A zero `content` leaves what is known as it is.
void InputFiles::remember(const fs::path& path, const Hash& content, FileUse use) {
    if (path.empty()) return;
    const fs::path file = fs::absolute(path);
    for (InputFiles* list = this; list != nullptr; list = list->outer_) {
        list->uses_[file] |= bitOf(use);
        Hash& known = list->files_[file];
        if (content == Hash{}) continue;
        if (list->outer_ != nullptr && known != Hash{} && known != content) failToRead(path, changedMeanwhile);
        known = content;
    }
}

}  // namespace wavereel
