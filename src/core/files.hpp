#pragma once

#include <any>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/hash.hpp"
#include "core/once_map.hpp"

// The one place where the files that a scene names are opened.

namespace wavereel {

/// Where files may be read.
class ReadScope {
public:
    /// Anywhere.
    ReadScope() = default;

    /// Under these folders once all links are followed, but not in a `.git` below them.
    explicit ReadScope(std::span<const std::filesystem::path> folders);

    bool allows(const std::filesystem::path& path) const { return whyRefused(path).empty(); }

    /// Empty if the path is allowed. It does not depend on whether the file exists.
    std::string whyRefused(const std::filesystem::path& path) const;

private:
    std::shared_ptr<const std::vector<std::filesystem::path>> folders_;
};

/// A regular file that is open for reading. It keeps its content when another takes its name, as editors save.
/// Any thread may read. Failures throw InputError, with no location.
class OpenFile {
public:
    explicit OpenFile(std::filesystem::path path, const ReadScope& scope = {});
    ~OpenFile();
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    int64_t size() const { return size_; }

    /// Returns how many bytes there were: fewer than asked for only at the end. Throws if the file has been written to
    /// since it was opened, so nobody gets half of an old content and half of a new one.
    size_t read(int64_t offset, std::span<char> bytes) const;

    /// Refuses a file of more than `maxBytes`.
    std::string readAll(int64_t maxBytes) const;

    /// As `hashOf(readAll())`, in little memory.
    Hash hash() const;

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
    int64_t size_ = 0;
    int64_t writtenNanoseconds_ = 0;
};

/// A whole file that the program or its command line names. What a scene names goes through `InputFiles`.
std::string readFile(const std::filesystem::path& path, int64_t maxBytes, const ReadScope& scope = {});

/// What a file is read for.
enum class FileUse {
    Description,  ///< A scene, a film or an include, which counts by what it says.
    Content,      ///< A model, an image, a shader or a font, which counts by its bytes.
    Display,      ///< Text that is only shown: captions and listings.
    Sound,
};

/// What was learnt by searching all that lies under a folder, which is too slow to do twice. It is never brought up to
/// date, so it must not outlive one run over the files, nor serve two scopes.
using SearchCache = OnceMap<std::filesystem::path, std::any>;

/// Looks again for files that were sought by something other than their paths. Gives one that has come, or "".
using Lookout = std::function<std::filesystem::path()>;

/// Opens a scene's files within a scope, and remembers each one that was read or sought, by absolute path, with the
/// hash of its content. That decides whether earlier frames are stale, and is what `--watch` watches.
class InputFiles {
public:
    InputFiles() = default;

    /// With `searches`, all loads share those. Otherwise each has its own.
    explicit InputFiles(ReadScope scope, std::shared_ptr<SearchCache> searches = nullptr)
        : scope_(std::move(scope)), searches_(std::move(searches)) {}

    /// An empty list with the same scope, for one load. All that it gains this one gains too, and must outlive it.
    /// Within it, a file that changes between two reads is an error, and `open` opens each file once.
    InputFiles nested();

    const ReadScope& scope() const { return scope_; }
    std::shared_ptr<SearchCache> searches() const { return searches_ ? searches_ : std::make_shared<SearchCache>(); }

    /// A file that cannot be read is remembered too, with a zero hash. Throws InputError, with no location.
    std::string read(const std::filesystem::path& path, int64_t maxBytes, FileUse use = FileUse::Content);

    /// As `read`, for a file that is too large to hold.
    std::shared_ptr<const OpenFile> open(const std::filesystem::path& path, FileUse use);

    /// For a file that was sought and is not there.
    void addMissing(const std::filesystem::path& path);

    /// For files that were sought and may appear anywhere.
    void addLookout(const Lookout& lookout);

    /// Gains another list's files.
    void add(const InputFiles& other);

    const std::map<std::filesystem::path, Hash>& all() const { return files_; }
    const std::vector<Lookout>& lookouts() const { return lookouts_; }
    bool isUsedAs(const std::filesystem::path& file, FileUse use) const;

private:
    void remember(const std::filesystem::path& path, const Hash& content, FileUse use);

    ReadScope scope_;
    std::shared_ptr<SearchCache> searches_;
    InputFiles* outer_ = nullptr;
    std::map<std::filesystem::path, Hash> files_;
    std::map<std::filesystem::path, unsigned> uses_;  ///< A bit for each `FileUse`.
    std::map<std::filesystem::path, std::pair<std::shared_ptr<const OpenFile>, Hash>> open_;
    std::vector<Lookout> lookouts_;
};

}  // namespace wavereel
