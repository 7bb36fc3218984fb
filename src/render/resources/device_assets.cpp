#include "render/resources/device_assets.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <glm/gtc/packing.hpp>

#include "assets/image/painting.hpp"
#include "assets/mesh/tangents.hpp"
#include "core/half_float.hpp"
#include "render/resources/environment.hpp"

namespace wavereel {
namespace {

/// A mesh's arrays, and where each will lie in its buffer.
class MeshBytes {
public:
    MeshBytes(const Mesh& mesh, std::optional<int> tangentUvSet)
        : tangents_(tangentUvSet ? tangentsOf(mesh, *tangentUvSet) : mesh.tangents) {
        static constexpr glm::vec3 up{0, 1, 0};
        static constexpr glm::vec2 corner{0};
        static constexpr glm::vec4 right{1, 0, 0, -1};
        static constexpr Color white{1};
        add(ATTRIBUTE_POSITION, mesh.positions, up);
        add(ATTRIBUTE_NORMAL, mesh.normals, up);
        add(ATTRIBUTE_UV, mesh.uvs, corner);
        for (const auto& [attribute, uvs] :
             {std::pair{ATTRIBUTE_UV2, &mesh.uvs2}, {ATTRIBUTE_UV3, &mesh.uvs3}, {ATTRIBUTE_UV4, &mesh.uvs4}}) {
            layout_.streams[attribute] = layout_.streams[attribute - 1];
            if (!uvs->empty()) add(attribute, *uvs, corner);
        }
        add(ATTRIBUTE_TANGENT, tangents_, right);
        add(ATTRIBUTE_COLOR, mesh.colors, white);
        layout_.indices = append(std::as_bytes(std::span(mesh.indices)));
        layout_.triangleCount = static_cast<uint32_t>(mesh.triangleCount());
    }

    size_t size() const { return size_; }

    void writeTo(std::byte* target) const {
        for (const std::span<const std::byte> array : arrays_) target = std::ranges::copy(array, target).out;
    }

    DeviceMesh placedIn(const gpu::Slice& buffer) const { return layout_.placedIn(buffer); }

private:
    template <typename Value>
    void add(uint32_t attribute, const std::vector<Value>& values, const Value& absent) {
        layout_.streams[attribute] = {append(std::as_bytes(values.empty() ? std::span(&absent, 1) : std::span(values))),
                                      values.empty() ? 0 : uint32_t{sizeof(Value)}};
    }

    gpu::Slice append(std::span<const std::byte> bytes) {
        arrays_.push_back(bytes);
        return {.offset = std::exchange(size_, size_ + bytes.size()), .size = bytes.size()};
    }

    std::vector<glm::vec4> tangents_;
    std::vector<std::span<const std::byte>> arrays_;
    size_t size_ = 0;
    DeviceMesh layout_;
};

struct ResidentMesh {
    gpu::Buffer buffer;
    DeviceMesh mesh;
};

enum class RowOrder { TopFirst, BottomFirst };

/// `y` counts from the top.
void stageRow(const Image& level, int y, std::byte* target) {
    std::memcpy(target, level.at(0, y), size_t{4} * level.size.width);
}

void stageRow(const Panorama& level, int y, std::byte* target) {
    const size_t width = level.size.width;
    for (const glm::vec3& light : std::span(level.texels).subspan((level.size.height - 1 - y) * width, width)) {
        const uint64_t halves = glm::packHalf4x16({glm::min(light, largestHalf), 1});
        target = std::ranges::copy(std::as_bytes(std::span(&halves, 1)), target).out;
    }
}

/// `layers[layer][level]`: images in bytes, or panoramas in halves.
template <class Level>
std::shared_ptr<gpu::DeviceImage> uploadLayers(const gpu::Device& device, gpu::Commands& commands, gpu::ImageSpec spec,
                                               std::span<const std::vector<Level>> layers, RowOrder order) {
    constexpr size_t texelBytes = std::is_same_v<Level, Image> ? 4 : 8;
    spec.width = layers[0][0].size.width;
    spec.height = layers[0][0].size.height;
    spec.levels = static_cast<int>(layers[0].size());
    spec.layers = static_cast<int>(layers.size());
    auto image = std::make_shared<gpu::DeviceImage>(device, spec);
    size_t bytes = 0;
    for (const Level& level : layers[0]) bytes += layers.size() * level.size.area() * texelBytes;
    const gpu::Slice staging = bytes <= 1 << 18 ? commands.scratch(bytes) : commands.staging(bytes);

    commands.overwrite(*image, gpu::Use::CopyTarget);
    size_t done = 0;
    for (int level = 0; level < spec.levels; ++level) {
        const gpu::Slice source = staging.part(done, bytes - done);
        const Size size = layers[0][level].size;
        const size_t rowBytes = texelBytes * size.width;
        for (const std::vector<Level>& layer : layers) {
            for (int y = 0; y < size.height; ++y, done += rowBytes) {
                const int row = order == RowOrder::TopFirst ? y : size.height - 1 - y;
                stageRow(layer[level], row, staging.mapped + done);
            }
        }
        commands.upload(source, *image, level);
    }
    commands.use(*image, gpu::Use::Sampled);
    return image;
}

RowOrder rowOrderOf(const StoredTexture& source) {
    return source.shape == gpu::ImageShape::Cube ? RowOrder::TopFirst : RowOrder::BottomFirst;
}

bool isAllLight(const StoredTexture& source) {
    return !source.redInAlpha && !source.mips.alphaSpread &&
           std::ranges::all_of(source.layers, [](const auto& layer) { return isDrawnAsLight(*layer); });
}

/// It reads as its bytes would, but is not clipped.
std::shared_ptr<gpu::DeviceImage> uploadLight(const gpu::Device& device, gpu::Commands& commands,
                                              const StoredTexture& source) {
    std::vector<std::vector<Panorama>> layers;
    layers.reserve(source.layers.size());
    for (const std::shared_ptr<const Texture>& layer : source.layers) {
        layers.push_back(panoramaLevels(*layer, source.mips.srgb ? ColorSpace::Linear : ColorSpace::Gamma));
        if (source.shape == gpu::ImageShape::Volume) layers.back().resize(1);
    }
    const gpu::ImageSpec spec{
        .name = source.layers[0]->name, .format = VK_FORMAT_R16G16B16A16_SFLOAT, .shape = source.shape};
    return uploadLayers<Panorama>(device, commands, spec, layers, rowOrderOf(source));
}

template <class Pack>
gpu::Slice stagePanoramas(gpu::Commands& commands, std::span<const Panorama> panoramas, const Pack& pack) {
    using Texel = decltype(pack(glm::vec4()));
    const gpu::Slice staging = commands.staging(panoramas.size() * panoramas[0].texels.size() * sizeof(Texel));
    auto* texels = reinterpret_cast<Texel*>(staging.mapped);
    for (const Panorama& panorama : panoramas) {
        for (const glm::vec3& light : panorama.texels) *texels++ = pack(glm::vec4(light, 1));
    }
    return staging;
}

}  // namespace

DeviceMesh DeviceMesh::placedIn(const gpu::Slice& buffer) const {
    DeviceMesh mesh = *this;
    mesh.whole = buffer;
    for (auto& [bytes, stride] : mesh.streams) bytes = buffer.part(bytes.offset, bytes.size);
    mesh.indices = buffer.part(indices.offset, indices.size);
    return mesh;
}

template <typename Resource, typename Make>
Resource& DeviceAssets::cached(gpu::Commands& commands, const std::shared_ptr<const void>& source, std::string form,
                               const Make& make) {
    Entry& entry = entries_[{source.get(), std::move(form)}];
    if (entry.resource == nullptr) entry = {source, make()};
    commands.keep(entry.resource);
    return *static_cast<Resource*>(entry.resource.get());
}

void DeviceAssets::sweep() {
    std::erase_if(entries_, [](const auto& item) { return item.second.source.expired(); });
}

DeviceMesh DeviceAssets::mesh(gpu::Commands& commands, const DrawBatch& batch) {
    const ObjectState& object = *batch.object;
    if (object.posed) {
        const MeshBytes bytes(*object.mesh, batch.tangentUvSet);
        const gpu::Slice slice = commands.scratch(bytes.size());
        bytes.writeTo(slice.mapped);
        return bytes.placedIn(slice);
    }
    const auto upload = [&] {
        const MeshBytes bytes(*object.mesh, batch.tangentUvSet);
        gpu::Buffer buffer(device_, bytes.size(), gpu::Memory::Device, "a mesh");
        const gpu::Slice whole = buffer.whole();
        const gpu::Slice staging = commands.staging(bytes.size());
        bytes.writeTo(staging.mapped);
        commands.copy(staging, whole);
        commands.barrier();
        return std::make_shared<ResidentMesh>(std::move(buffer), bytes.placedIn(whole));
    };
    return cached<ResidentMesh>(commands, object.mesh, std::to_string(batch.tangentUvSet.value_or(-1)), upload).mesh;
}

gpu::DeviceImage& DeviceAssets::texture(gpu::Commands& commands, const StoredTexture& source) {
    const std::string form =
        fmt::format("{} {:d} {:d} {:d} {} {:d}", static_cast<int>(source.shape), source.mips.srgb,
                    source.mips.premultiply, source.mips.alphaSpread, source.mips.coverageCutoff, source.redInAlpha);
    return cached<gpu::DeviceImage>(commands, source.owner, form, [&] {
        if (isAllLight(source)) return uploadLight(device_, commands, source);
        const Texture& first = *source.layers[0];
        const VkFormat format = source.mips.srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
        const gpu::ImageSpec spec{.name = first.name, .format = format, .shape = source.shape};
        if (first.chains && source.shape == gpu::ImageShape::Flat && !source.redInAlpha) {
            return uploadLayers<Image>(device_, commands, spec, {&first.chains->of(first.image, source.mips), 1},
                                       RowOrder::BottomFirst);
        }
        std::vector<std::vector<Image>> layers;
        for (const std::shared_ptr<const Texture>& layer : source.layers) {
            layers.push_back(source.shape == gpu::ImageShape::Volume ? std::vector{layer->image}
                                                                     : buildMipChain(layer->image, source.mips));
        }
        for (Image& level : source.redInAlpha ? std::span(layers[0]) : std::span<Image>()) {
            for (size_t texel = 0; texel < level.rgba.size(); texel += 4) level.rgba[texel + 3] = level.rgba[texel];
        }
        return uploadLayers<Image>(device_, commands, spec, layers, rowOrderOf(source));
    });
}

gpu::DeviceImage& DeviceAssets::texture(gpu::Commands& commands, const SolidTexture& source) {
    const auto& [color, shape] = source;
    const std::tuple key(color.r, color.g, color.b, color.a, shape);
    if (const auto found = solids_.find(key); found != solids_.end()) return found->second;
    const gpu::ImageSpec spec{.name = "a plain texture",
                              .format = VK_FORMAT_R16G16B16A16_SFLOAT,
                              .layers = shape == gpu::ImageShape::Cube ? 6 : 1,
                              .shape = shape};
    gpu::DeviceImage& image = solids_.try_emplace(key, device_, spec).first->second;
    commands.clear(image, {{color.r, color.g, color.b, color.a}});
    commands.use(image, gpu::Use::Sampled);
    return image;
}

gpu::DeviceImage& DeviceAssets::sprite(gpu::Commands& commands, const std::shared_ptr<const Image>& source,
                                       glm::vec2 size) {
    const bool shrinks = glm::any(glm::lessThan(size, glm::vec2(source->size.width, source->size.height)));
    return cached<gpu::DeviceImage>(commands, source, shrinks ? "shrunk sprite" : "sprite", [&] {
        const std::vector<Image> levels =
            buildMipChain(*source, {.srgb = false, .premultiply = true, .fullSizeOnly = !shrinks});
        return uploadLayers<Image>(device_, commands, {.name = "an overlay"}, {&levels, 1}, RowOrder::TopFirst);
    });
}

DeviceSky& DeviceAssets::sky(gpu::Commands& commands, const std::shared_ptr<const Texture>& source, ColorSpace space) {
    return cached<DeviceSky>(commands, source, space == ColorSpace::Linear ? "linear sky" : "gamma sky", [&] {
        const std::vector<Panorama> levels = panoramaLevels(*source, space);
        const std::vector<Panorama> layers = blurredPanoramas(levels);
        const bool inHalves = fitsHalves(levels[0]);
        const auto specOf = [&](Size size) {
            return gpu::ImageSpec{source->name, size.width, size.height,
                                  inHalves ? VK_FORMAT_R16G16B16A16_SFLOAT : VK_FORMAT_R32G32B32A32_SFLOAT};
        };
        const auto stage = [&](std::span<const Panorama> panoramas) {
            return inHalves ? stagePanoramas(commands, panoramas, glm::packHalf4x16)
                            : stagePanoramas(commands, panoramas, [](glm::vec4 light) { return light; });
        };
        gpu::ImageSpec sharp = specOf(levels[0].size);
        sharp.levels = static_cast<int>(levels.size());
        gpu::ImageSpec blurred = specOf(layers[0].size);
        blurred.layers = BLURRED_SKIES;
        blurred.shape = gpu::ImageShape::Array;
        auto sky = std::make_shared<DeviceSky>(gpu::DeviceImage(device_, sharp), gpu::DeviceImage(device_, blurred));
        commands.keep(sky);

        commands.overwrite(sky->sharp, gpu::Use::CopyTarget);
        for (int level = 0; level < sharp.levels; ++level) {
            commands.upload(stage({&levels[level], 1}), sky->sharp, level);
        }
        commands.use(sky->sharp, gpu::Use::Sampled);
        commands.overwrite(sky->blurred, gpu::Use::CopyTarget);
        commands.upload(stage(layers), sky->blurred, 0);
        commands.use(sky->blurred, gpu::Use::Sampled);
        return sky;
    });
}

}  // namespace wavereel
