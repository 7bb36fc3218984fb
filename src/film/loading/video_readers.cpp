#include "film/loading/video_readers.hpp"

#include <algorithm>

namespace wavereel {
namespace {

constexpr int readersOfOneUse = 2;  // A cross-fade may show one scene at two times.
constexpr int64_t requestsUntilIdle = 64;

/// Each thread has one, whose flag outlives it.
struct ThreadEnding {
    std::shared_ptr<std::atomic<bool>> flag = std::make_shared<std::atomic<bool>>(false);

    ~ThreadEnding() { *flag = true; }
};

}  // namespace

std::shared_ptr<const Texture> VideoReaders::read(const Use& use, int64_t frame) {
    Set& own = setOfThisThread(use, frame);
    std::list<Open>& readers = own.readers;
    const auto serves = [&](const Open& open) { return open.use.identity == use.identity; };
    if (const auto behind = own.nearestBehind(use, frame); behind != readers.end()) {
        readers.splice(readers.begin(), readers, behind);
    } else if (std::ranges::count_if(readers, serves) == readersOfOneUse) {
        const auto idlest = std::find_if(readers.rbegin(), readers.rend(), serves);
        readers.splice(readers.begin(), readers, std::prev(idlest.base()));
    } else {
        readers.emplace_front(use);
    }

    // The instants of a shutter and the copies of an object ask again for what was just read, which ages nothing.
    Open& chosen = readers.front();
    if (chosen.reader.position() != frame) ++own.requests;
    chosen.lastRequest = own.requests;
    while (own.requests - readers.back().lastRequest > requestsUntilIdle) readers.pop_back();

    const int64_t before = chosen.reader.packetsDecoded();
    std::shared_ptr<const Texture> texture = chosen.reader.read(frame);
    packetsDecoded_ += chosen.reader.packetsDecoded() - before;
    return texture;
}

size_t VideoReaders::openCount() const {
    size_t count = 0;
    for (const Set& set : sets_) count += set.readers.size();
    return count;
}

std::list<VideoReaders::Open>::iterator VideoReaders::Set::nearestBehind(const Use& use, int64_t frame) {
    auto nearest = readers.end();
    for (auto open = readers.begin(); open != readers.end(); ++open) {
        if (open->use.identity != use.identity || open->reader.position() > frame) continue;
        if (nearest == readers.end() || open->reader.position() > nearest->reader.position()) nearest = open;
    }
    return nearest;
}

VideoReaders::Set& VideoReaders::setOfThisThread(const Use& use, int64_t frame) {
    thread_local const ThreadEnding ending;
    const std::scoped_lock lock(mutex_);
    Set* chosen = nullptr;
    int64_t nearest = -1;
    for (Set& set : sets_) {
        if (set.threadHasEnded == ending.flag) return set;
        if (!*set.threadHasEnded) continue;
        const auto behind = set.nearestBehind(use, frame);
        const int64_t position = behind != set.readers.end() ? behind->reader.position() : -1;
        if (chosen != nullptr && position <= nearest) continue;
        chosen = &set;
        nearest = position;
    }
    if (chosen == nullptr) chosen = &sets_.emplace_back();
    chosen->threadHasEnded = ending.flag;
    return *chosen;
}

}  // namespace wavereel
