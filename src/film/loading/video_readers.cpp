#include "film/loading/video_readers.hpp"

namespace wavereel {
namespace {

constexpr int readersOfOneUse = 2;  // A cross-fade may show one scene at two times.
constexpr int64_t requestsUntilIdle = 64;

}  // namespace

std::shared_ptr<const Texture> VideoReaders::read(const Use& use, int64_t frame) {
    OfThread& own = ofThisThread();
    std::list<Open>& readers = own.readers;
    auto nearestBehind = readers.end();
    auto idlest = readers.end();
    int count = 0;
    for (auto open = readers.begin(); open != readers.end(); ++open) {
        if (open->use.identity != use.identity) continue;
        ++count;
        idlest = open;
        const int64_t position = open->reader.position();
        if (position <= frame && (nearestBehind == readers.end() || position > nearestBehind->reader.position()))
            nearestBehind = open;
    }
    if (nearestBehind != readers.end() || count == readersOfOneUse) {
        readers.splice(readers.begin(), readers, nearestBehind != readers.end() ? nearestBehind : idlest);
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
    own.packetsDecoded += chosen.reader.packetsDecoded() - before;
    return texture;
}

VideoReaders::OfThread& VideoReaders::ofThisThread() {
    const std::scoped_lock lock(mutex_);
    return threads_[std::this_thread::get_id()];
}

}  // namespace wavereel
