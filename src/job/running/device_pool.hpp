#pragma once

#include <functional>
#include <list>
#include <mutex>

#include "render/renderer.hpp"

namespace wavereel {

/// The devices of a session, as a renderer for each kind. Kinds differ slightly in what they draw, so each is given
/// whole chunks. Any thread may call anything.
class DevicePool {
public:
    /// Throws as `Renderer` does, but takes devices that are not alike.
    explicit DevicePool(const RendererOptions& options);

    std::vector<DeviceInfo> devices() const;

    /// Has `draw` use the renderer that is drawing the fewest chunks for each of its devices. It must not throw.
    void drawChunk(const std::function<void(Renderer&)>& draw);

    RenderStats stats() const;

private:
    struct Kind {
        explicit Kind(const RendererOptions& options) : renderer(options) {}

        Renderer renderer;
        int chunks = 0;
    };

    std::mutex mutex_;
    std::list<Kind> kinds_;
};

}  // namespace wavereel
