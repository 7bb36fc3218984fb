#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>

#include "assets/mipmaps.hpp"
#include "gpu/commands.hpp"
#include "scene/state.hpp"
#include "shaders/interface.h"

namespace wavereel {

/// A mesh in one buffer, an attribute after another. One that it lacks is a single default with a stride of 0.
struct DeviceMesh {
    gpu::Slice whole;
    std::array<gpu::Slice, ATTRIBUTE_COUNT> streams;
    std::array<gpu::VertexInput, ATTRIBUTE_COUNT> inputs;
    gpu::Slice indices;
    uint32_t triangleCount = 0;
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

    DeviceMesh mesh(gpu::Commands& commands, const ObjectState& object, bool withTangents);

    /// With every level, and the bottom row first, so that v runs upwards.
    gpu::DeviceImage& texture(gpu::Commands& commands, const std::shared_ptr<const Texture>& source,
                              MipOptions options);

    /// Premultiplied sRGB values, with the top row first.
    gpu::DeviceImage& sprite(gpu::Commands& commands, const std::shared_ptr<const Image>& source);

    DeviceSky& sky(gpu::Commands& commands, const std::shared_ptr<const Texture>& source, ColorSpace space);

    /// One white texel, for bindings that a pipeline does not read.
    gpu::DeviceImage& white(gpu::Commands& commands, gpu::ImageShape shape = gpu::ImageShape::Flat);

    /// What `make` gave for this source and `form`, which must tell all of a source's copies apart.
    template <typename Resource, typename Make>
    Resource& cached(gpu::Commands& commands, const std::shared_ptr<const void>& source, std::string_view form,
                     const Make& make) {
        Entry& entry = entries_[{source.get(), std::string(form)}];
        if (entry.resource == nullptr) entry = {source, make()};
        commands.keep(entry.resource);
        return *static_cast<Resource*>(entry.resource.get());
    }

private:
    struct Entry {
        std::weak_ptr<const void> source;
        std::shared_ptr<void> resource;
    };

    const gpu::Device& device_;
    std::map<std::pair<const void*, std::string>, Entry> entries_;
    std::shared_ptr<const int> forever_ = std::make_shared<const int>(0);
};

}  // namespace wavereel
