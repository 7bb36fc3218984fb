#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>

#include "core/hash.hpp"
#include "media/video/footage.hpp"

namespace wavereel {

/// The decoders of one reel. Each thread has a set of its own, since each plays on through a chunk of its own, and lets
/// go of those that it has stopped asking for. A new thread takes over the set of one that has ended. Any thread may
/// call it, and none waits while another decodes.
class VideoReaders {
public:
    /// One way in which a video is played.
    struct Use {
        Hash identity;  ///< It covers the other members.
        std::shared_ptr<const Footage> footage;
        glm::vec4 crop{0};
        Size size;
    };

    /// Throws as `FootageReader` does.
    std::shared_ptr<const Texture> read(const Use& use, int64_t frame);

    /// While no thread reads.
    size_t openCount() const;
    int64_t packetsDecoded() const { return packetsDecoded_; }

private:
    struct Open {
        explicit Open(const Use& wanted) : use(wanted), reader(*use.footage, use.crop, use.size) {}

        Use use;
        FootageReader reader;
        int64_t lastRequest = 0;
    };

    struct Set {
        std::shared_ptr<const std::atomic<bool>> threadHasEnded;
        std::list<Open> readers;  ///< The one that was used last is the first.
        int64_t requests = 0;

        /// The reader that is at that frame, or else nearest before it; the list's end if there is none.
        std::list<Open>::iterator nearestBehind(const Use& use, int64_t frame);
    };

    Set& setOfThisThread(const Use& use, int64_t frame);

    std::mutex mutex_;
    std::list<Set> sets_;
    std::atomic<int64_t> packetsDecoded_ = 0;
};

}  // namespace wavereel
