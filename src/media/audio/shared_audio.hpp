#pragma once

// Private to src/media.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "media/audio/audio_source.hpp"

namespace wavereel {

/// Sound is shared in pages of this many samples. Only a file's last page is shorter.
constexpr int64_t pageSamples = 8192;

/// Holds pages until they are played: the first 32 MiB in memory, and any more in a temporary file with no name.
/// Throws MachineError if that cannot be written.
class PageStore {
public:
    PageStore() = default;
    ~PageStore();
    PageStore(const PageStore&) = delete;
    PageStore& operator=(const PageStore&) = delete;

    /// Returns the slot to ask for.
    size_t put(std::vector<StereoSample> page);
    std::vector<StereoSample> get(size_t slot) const;
    void release(size_t slot) { freeSlots_.insert(slot); }

private:
    static constexpr size_t slotsInMemory = 512;

    struct Slot {
        size_t samples = 0;
        std::vector<StereoSample> page;  ///< Empty if it is in the file.
    };

    std::vector<Slot> slots_;
    std::set<size_t> freeSlots_;
    int descriptor_ = -1;
};

/// Decodes a file once, from the front, for any number of clips that play parts of it in any order. A page that the
/// decoder passes is kept until the last clip that wants it has read it.
class SharedAudio {
public:
    SharedAudio(std::shared_ptr<const OpenFile> file, PageStore& store) : file_(std::move(file)), store_(store) {}

    /// Says, before the first `read`, that a clip will read each of these pages once.
    void reserve(int64_t firstPage, int64_t lastPage);

    /// Empty past the file's end.
    std::vector<StereoSample> read(int64_t page);

private:
    struct KeptPage {
        size_t slot = 0;
        int readers = 0;
    };

    void decodeThrough(int64_t page);

    std::shared_ptr<const OpenFile> file_;
    PageStore& store_;
    std::optional<AudioSource> source_;
    std::map<int64_t, int> readerChanges_;  ///< At each page to come, how many more clips want it than the one before.
    int64_t nextPage_ = 0;
    int readers_ = 0;  ///< Of the page before the next.
    bool ended_ = false;
    std::map<int64_t, KeptPage> kept_;
};

}  // namespace wavereel
