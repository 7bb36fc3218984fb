#include "media/audio/shared_audio.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "core/atomic_file.hpp"

namespace wavereel {
namespace {

constexpr size_t pageBytes = pageSamples * sizeof(StereoSample);

std::filesystem::path scratchPattern() {
    return std::filesystem::temp_directory_path() / "wavereel-sound-XXXXXX";
}

/// `moved` is what `pread` or `pwrite` returned. A regular file takes fewer bytes than asked only when it has no room.
void checkTransfer(ssize_t moved, size_t wanted) {
    if (moved == static_cast<ssize_t>(wanted)) return;
    const int error = moved < 0 ? errno : ENOSPC;
    throwWriteError(scratchPattern(), error);
}

}  // namespace

PageStore::~PageStore() {
    if (descriptor_ >= 0) close(descriptor_);
}

size_t PageStore::put(std::vector<StereoSample> page) {
    const size_t slot = freeSlots_.empty() ? slots_.size() : freeSlots_.extract(freeSlots_.begin()).value();
    if (slot == slots_.size()) slots_.emplace_back();
    slots_[slot].samples = page.size();
    if (slot < slotsInMemory) {
        slots_[slot].page = std::move(page);
        return slot;
    }
    if (descriptor_ < 0) {
        std::string path = scratchPattern();
        descriptor_ = mkostemp(path.data(), O_CLOEXEC);
        if (descriptor_ < 0) checkTransfer(-1, 0);
        unlink(path.c_str());
    }
    const size_t bytes = page.size() * sizeof(StereoSample);
    checkTransfer(pwrite(descriptor_, page.data(), bytes, (slot - slotsInMemory) * pageBytes), bytes);
    return slot;
}

std::vector<StereoSample> PageStore::get(size_t slot) const {
    if (slot < slotsInMemory) return slots_[slot].page;
    std::vector<StereoSample> page(slots_[slot].samples);
    const size_t bytes = page.size() * sizeof(StereoSample);
    checkTransfer(pread(descriptor_, page.data(), bytes, (slot - slotsInMemory) * pageBytes), bytes);
    return page;
}

void SharedAudio::reserve(int64_t firstPage, int64_t lastPage) {
    ++readerChanges_[firstPage];
    --readerChanges_[lastPage + 1];
}

std::vector<StereoSample> SharedAudio::read(int64_t page) {
    decodeThrough(page);
    const auto kept = kept_.find(page);
    if (kept == kept_.end()) return {};
    std::vector<StereoSample> samples = store_.get(kept->second.slot);
    if (--kept->second.readers == 0) {
        store_.release(kept->second.slot);
        kept_.erase(kept);
    }
    return samples;
}

void SharedAudio::decodeThrough(int64_t page) {
    while (nextPage_ <= page && !ended_) {
        const auto change = readerChanges_.begin();
        if (readers_ == 0) nextPage_ = change->first;
        if (change->first == nextPage_) readers_ += readerChanges_.extract(change).mapped();
        if (readers_ == 0) continue;

        if (!source_) source_.emplace(file_);
        std::vector<StereoSample> samples = source_->read(nextPage_ * pageSamples, pageSamples);
        ended_ = std::ssize(samples) < pageSamples;
        if (!samples.empty()) kept_[nextPage_] = {store_.put(std::move(samples)), readers_};
        ++nextPage_;
    }
    if (ended_) source_.reset();
}

}  // namespace wavereel
