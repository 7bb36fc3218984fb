#pragma once

#include <array>
#include <map>
#include <memory>

#include "gpu/commands.hpp"
#include "render/plan/draw_item.hpp"

namespace wavereel {

/// A mesh in one buffer, an attribute after another. One that it lacks is a single default with a stride of 0.
struct DeviceMesh {
    gpu::Slice whole;
    std::array<gpu::VertexStream, ATTRIBUTE_COUNT> streams;
    gpu::Slice indices;
    uint32_t triangleCount = 0;

    /// How many words into the whole one of its parts begins.
    uint32_t wordOf(const gpu::Slice& part) const { return static_cast<uint32_t>((part.offset - whole.offset) / 4); }

    /// For a layout, whose parts have only their offsets and sizes.
    DeviceMesh placedIn(const gpu::Slice& buffer) const;
};

struct DeviceSky {
    gpu::DeviceImage sharp;
    gpu::DeviceImage blurred;
};

/// The device's copies of meshes and images. Each is made on first use and lasts as long as its source.
/// Call these outside `beginDrawing`; images come back ready to be sampled.
class DeviceAssets {
public:
    explicit DeviceAssets(const gpu::Device& device) : device_(device) {}

    /// Frees what has lost its source. Call it before each frame, so that a reused address is never mistaken.
    void sweep();

    DeviceMesh mesh(gpu::Commands& commands, const DrawBatch& batch);

    /// With every level, unless it is a volume. A cube's faces keep their top row first, as Vulkan lays a cube out.
    gpu::DeviceImage& texture(gpu::Commands& commands, const StoredTexture& source);
    gpu::DeviceImage& texture(gpu::Commands& commands, const SolidTexture& source);

    /// Premultiplied sRGB values, with the top row first. It has smaller levels only if it is drawn at a smaller
    /// `size`.
    gpu::DeviceImage& sprite(gpu::Commands& commands, const std::shared_ptr<const Image>& source, glm::vec2 size = {});

    DeviceSky& sky(gpu::Commands& commands, const std::shared_ptr<const Texture>& source, ColorSpace space);

private:
    struct Entry {
        std::weak_ptr<const void> source;
        std::shared_ptr<void> resource;
    };

    /// What `make` gave for this source and `form`, which must tell all of a source's copies apart.
    template <typename Resource, typename Make>
    Resource& cached(gpu::Commands& commands, const std::shared_ptr<const void>& source, std::string form,
                     const Make& make);

    const gpu::Device& device_;
    std::map<std::pair<const void*, std::string>, Entry> entries_;
    std::map<std::tuple<float, float, float, float, gpu::ImageShape>, gpu::DeviceImage> solids_;
};

}  // namespace wavereel
