#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "core/hash.hpp"
#include "media/video/footage.hpp"

namespace wavereel {

/// The decoders of one reel. Each thread has its own, since each plays on through a chunk of its own, and lets go of
/// those that it has stopped asking for. Any thread may call it, and none waits while another decodes.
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

    /// Of the calling thread's.
    size_t openCount() { return ofThisThread().readers.size(); }
    int64_t packetsDecoded() { return ofThisThread().packetsDecoded; }

private:
    struct Open {
        explicit Open(const Use& wanted) : use(wanted), reader(*use.footage, use.crop, use.size) {}

        Use use;
        FootageReader reader;
        int64_t lastRequest = 0;
    };

    struct OfThread {
        std::list<Open> readers;  ///< The one that was used last is the first.
        int64_t requests = 0;
        int64_t packetsDecoded = 0;
    };

    OfThread& ofThisThread();

    std::mutex mutex_;
    std::map<std::thread::id, OfThread> threads_;
};

}  // namespace wavereel
