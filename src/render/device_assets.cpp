#include "render/device_assets.hpp"

#include <glm/gtc/packing.hpp>

#include "assets/tangents.hpp"
#include "render/environment.hpp"

namespace wavereel {
namespace {

/// A mesh's arrays, and where each will lie in its buffer.
class MeshBytes {
public:
    MeshBytes(const Mesh& mesh, bool withTangents) : tangents_(withTangents ? tangentsOf(mesh) : mesh.tangents) {
        static constexpr glm::vec3 up{0, 1, 0};
        static constexpr glm::vec2 corner{0};
        static constexpr glm::vec4 right{1, 0, 0, -1};
        static constexpr Color white{1};
        add(ATTRIBUTE_POSITION, mesh.positions, up, VK_FORMAT_R32G32B32_SFLOAT);
        add(ATTRIBUTE_NORMAL, mesh.normals, up, VK_FORMAT_R32G32B32_SFLOAT);
        add(ATTRIBUTE_UV, mesh.uvs, corner, VK_FORMAT_R32G32_SFLOAT);
        if (mesh.uvs2.empty()) {
            layout_.streams[ATTRIBUTE_UV2] = layout_.streams[ATTRIBUTE_UV];
            layout_.inputs[ATTRIBUTE_UV2] = layout_.inputs[ATTRIBUTE_UV];
            layout_.inputs[ATTRIBUTE_UV2].location = ATTRIBUTE_UV2;
        } else {
            add(ATTRIBUTE_UV2, mesh.uvs2, corner, VK_FORMAT_R32G32_SFLOAT);
        }
        add(ATTRIBUTE_TANGENT, tangents_, right, VK_FORMAT_R32G32B32A32_SFLOAT);
        add(ATTRIBUTE_COLOR, mesh.colors, white, VK_FORMAT_R32G32B32A32_SFLOAT);
        layout_.indices = append(std::as_bytes(std::span(mesh.indices)));
        layout_.triangleCount = static_cast<uint32_t>(mesh.triangleCount());
    }

    size_t size() const { return size_; }

    void writeTo(std::byte* target) const {
        for (const std::span<const std::byte> piece : pieces_) {
            std::memcpy(target, piece.data(), piece.size());
            target += piece.size();
        }
    }

    DeviceMesh placedIn(const gpu::Slice& buffer) const {
        DeviceMesh mesh = layout_;
        mesh.whole = buffer;
        for (gpu::Slice& stream : mesh.streams) stream = buffer.part(stream.offset, stream.size);
        mesh.indices = buffer.part(mesh.indices.offset, mesh.indices.size);
        return mesh;
    }

private:
    template <typename Value>
    void add(uint32_t attribute, const std::vector<Value>& values, const Value& absent, VkFormat format) {
        layout_.streams[attribute] = append(std::as_bytes(values.empty() ? std::span(&absent, 1) : std::span(values)));
        layout_.inputs[attribute] = {attribute, format, values.empty() ? 0 : uint32_t{sizeof(Value)}};
    }

    gpu::Slice append(std::span<const std::byte> bytes) {
        pieces_.push_back(bytes);
        return {.offset = std::exchange(size_, size_ + bytes.size()), .size = bytes.size()};
    }

    std::vector<glm::vec4> tangents_;
    std::vector<std::span<const std::byte>> pieces_;
    size_t size_ = 0;
    DeviceMesh layout_;
};

struct ResidentMesh {
    gpu::Buffer buffer;
    DeviceMesh mesh;
};

enum class RowOrder { TopFirst, BottomFirst };

std::shared_ptr<gpu::DeviceImage> uploadLevels(const gpu::Device& device, gpu::Commands& commands, gpu::ImageSpec spec,
                                               const std::vector<Image>& levels, RowOrder order) {
    spec.width = levels[0].size.width;
    spec.height = levels[0].size.height;
    spec.levels = static_cast<int>(levels.size());
    auto image = std::make_shared<gpu::DeviceImage>(device, std::move(spec));
    size_t bytes = 0;
    for (const Image& level : levels) bytes += level.rgba.size();
    gpu::Slice staging = bytes <= 1 << 18 ? commands.scratch(bytes) : commands.staging(bytes);

    commands.overwrite(*image, gpu::Use::CopyTarget);
    for (int index = 0; index < std::ssize(levels); ++index) {
        const Image& level = levels[index];
        const size_t rowBytes = size_t{4} * level.size.width;
        for (int y = 0; y < level.size.height; ++y) {
            const int row = order == RowOrder::TopFirst ? y : level.size.height - 1 - y;
            std::memcpy(staging.mapped + y * rowBytes, level.at(0, row), rowBytes);
        }
        commands.upload(staging, *image, index);
        staging = staging.part(level.rgba.size(), staging.size - level.rgba.size());
    }
    commands.use(*image, gpu::Use::Sampled);
    return image;
}

gpu::Slice stageHalves(gpu::Commands& commands, std::span<const Panorama> panoramas) {
    const gpu::Slice staging = commands.staging(panoramas.size() * panoramas[0].texels.size() * sizeof(uint64_t));
    auto* halves = reinterpret_cast<uint64_t*>(staging.mapped);
    for (const Panorama& panorama : panoramas) {
        for (const glm::vec3& texel : panorama.texels) *halves++ = glm::packHalf4x16({texel, 1});
    }
    return staging;
}

}  // namespace

void DeviceAssets::sweep() {
    std::erase_if(entries_, [](const auto& item) { return item.second.source.expired(); });
}

DeviceMesh DeviceAssets::mesh(gpu::Commands& commands, const ObjectState& object, bool withTangents) {
    if (object.posed) {
        const MeshBytes bytes(*object.mesh, withTangents);
        const gpu::Slice slice = commands.scratch(bytes.size());
        bytes.writeTo(slice.mapped);
        return bytes.placedIn(slice);
    }
    const auto upload = [&] {
        const MeshBytes bytes(*object.mesh, withTangents);
        gpu::Buffer buffer(device_, bytes.size(), gpu::Memory::Device, "a mesh");
        const gpu::Slice whole = buffer.whole();
        const gpu::Slice staging = commands.staging(bytes.size());
        bytes.writeTo(staging.mapped);
        commands.copy(staging, whole);
        commands.barrier();
        return std::make_shared<ResidentMesh>(std::move(buffer), bytes.placedIn(whole));
    };
    return cached<ResidentMesh>(commands, object.mesh, withTangents ? "tangents" : "mesh", upload).mesh;
}

gpu::DeviceImage& DeviceAssets::texture(gpu::Commands& commands, const std::shared_ptr<const Texture>& source,
                                        MipOptions options) {
    const std::string form = std::string(options.srgb ? "srgb" : "raw") + (options.premultiply ? " x alpha" : "");
    return cached<gpu::DeviceImage>(commands, source, form, [&] {
        const VkFormat format = options.srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
        return uploadLevels(device_, commands, {.name = source->name, .format = format},
                            buildMipChain(source->image, options), RowOrder::BottomFirst);
    });
}

gpu::DeviceImage& DeviceAssets::sprite(gpu::Commands& commands, const std::shared_ptr<const Image>& source) {
    return cached<gpu::DeviceImage>(commands, source, "sprite", [&] {
        return uploadLevels(device_, commands, {.name = "an overlay"},
                            buildMipChain(*source, {.srgb = false, .premultiply = true}), RowOrder::TopFirst);
    });
}

DeviceSky& DeviceAssets::sky(gpu::Commands& commands, const std::shared_ptr<const Texture>& source, ColorSpace space) {
    return cached<DeviceSky>(commands, source, space == ColorSpace::Linear ? "linear sky" : "gamma sky", [&] {
        const std::vector<Panorama> levels = panoramaLevels(*source, space);
        const std::vector<Panorama> layers = blurredPanoramas(levels);
        const auto specOf = [&](Size size) {
            return gpu::ImageSpec{source->name, size.width, size.height, VK_FORMAT_R16G16B16A16_SFLOAT};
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
            commands.upload(stageHalves(commands, {&levels[level], 1}), sky->sharp, level);
        }
        commands.use(sky->sharp, gpu::Use::Sampled);
        commands.overwrite(sky->blurred, gpu::Use::CopyTarget);
        commands.upload(stageHalves(commands, layers), sky->blurred, 0);
        commands.use(sky->blurred, gpu::Use::Sampled);
        return sky;
    });
}

gpu::DeviceImage& DeviceAssets::white(gpu::Commands& commands, gpu::ImageShape shape) {
    return cached<gpu::DeviceImage>(commands, forever_, std::to_string(static_cast<int>(shape)), [&] {
        const int layers = shape == gpu::ImageShape::Cube ? 6 : 1;
        auto image = std::make_shared<gpu::DeviceImage>(
            device_, gpu::ImageSpec{.name = "white", .layers = layers, .shape = shape});
        commands.clear(*image, {{1, 1, 1, 1}});
        commands.use(*image, gpu::Use::Sampled);
        return image;
    });
}

}  // namespace wavereel
