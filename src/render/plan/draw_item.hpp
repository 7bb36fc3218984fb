#pragma once

#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "assets/image/mipmaps.hpp"
#include "core/error.hpp"
#include "gpu/image_spec.hpp"
#include "gpu/pipeline_spec.hpp"
#include "gpu/splitting.hpp"
#include "render/plan/draw_list.hpp"
#include "shaders/interface.h"

// All that a rasteriser is given. Nothing here tells a built-in material from a ShaderLab one.

namespace wavereel {

/// One texel.
struct SolidTexture {
    glm::vec4 color{1};
    gpu::ImageShape shape = gpu::ImageShape::Flat;
};

/// Images that the device keeps a copy of for as long as `owner` lives.
struct StoredTexture {
    std::shared_ptr<const void> owner;
    std::span<const std::shared_ptr<const Texture>> layers;
    gpu::ImageShape shape = gpu::ImageShape::Flat;
    MipOptions mips;
    bool redInAlpha = false;

    static StoredTexture of(const std::shared_ptr<const Texture>& image, MipOptions mips) {
        return {.owner = image, .layers = {&image, 1}, .mips = mips};
    }
};

/// The view's own picture as far as it is drawn, with its top row first.
struct ScenePicture {};

/// An `ImageSpec` names a picture that an earlier pass of the frame draws. Programs that sample by uv find the bottom
/// row first, so that v runs upwards.
using TextureSource = std::variant<SolidTexture, StoredTexture, gpu::ImageSpec, ScenePicture>;

struct TextureBinding {
    uint32_t binding = 0;  ///< Neighbours with one binding make an array.
    TextureSource source;
    gpu::SamplerSpec sampler{.linear = false, .mipmaps = false};
};

struct BufferBinding {
    uint32_t binding = 0;
    std::shared_ptr<const std::vector<std::byte>> bytes;
    bool isStorage = false;  ///< Otherwise uniforms.
};

template <class Element>
std::shared_ptr<const std::vector<std::byte>> bufferOf(std::span<const Element> elements) {
    const std::span<const std::byte> bytes = std::as_bytes(elements);
    return std::make_shared<const std::vector<std::byte>>(bytes.begin(), bytes.end());
}

/// A word that a program sets if the device cut one of its loops short.
struct LoopAlarm {
    uint32_t binding = 0;
    std::string shaderName;
    SourceLocation loop;
};

/// What an item's program finds in descriptor set 1.
struct Resources {
    std::vector<BufferBinding> buffers;
    std::vector<TextureBinding> textures;
    std::optional<LoopAlarm> loopAlarm;
};

struct DrawProgram {
    gpu::Program code;
    /// The compute rasteriser's kernels hold the same functions, and need not link its stages.
    bool isInKernels = false;
    bool tunesForSoftware = false;         ///< It obeys FLAG_FLAT_INPUTS and FLAG_ENCODES.
    const SourceLocation* pass = nullptr;  ///< Where a user wrote it.
    double primitivesEach = 1;             ///< The most that one of the mesh's triangles becomes.
    bool testsEarly = false;               ///< Its fragment stage must run only where the depth test passes.
    /// Set if it has the stages of moving_stages.hpp: the same program without them.
    const DrawProgram* atOneInstant = nullptr;
};

/// How an item blends with others of its queue. The last two are for a built-in material's own program alone.
enum class BlendOrder {
    Drawn,     ///< In the order of the items, and of their triangles.
    PerPixel,  ///< In each pixel's own depth order.
    Either,    ///< Per pixel if it is sorted between items that need it.
};

/// One draw, with all its decisions made. It points into its view's plan, and serves each of the view's sample passes.
struct DrawItem {
    const DrawBatch* batch = nullptr;  ///< The geometry; null for a triangle over the whole target.
    uint32_t firstCopy = 0;            ///< Among the batch's.
    uint32_t copyCount = 1;
    const DrawProgram* program = nullptr;
    gpu::Constants constants{};  ///< By their CONSTANT_ ids.
    gpu::RenderState state;
    gpu::DynamicState dynamic;
    const Resources* resources = nullptr;
    int queue = 0;
    BlendOrder order = BlendOrder::Drawn;
    gpu::DrawCost cost;  ///< Nothing, unless the renderer splits heavy frames.

    /// All of a batch's copies, with no program yet.
    static DrawItem of(const DrawBatch& batch) {
        return {.batch = &batch,
                .copyCount = batch.copyCount,
                .state = {.mirrored = batch.mirrored},
                .queue = batch.material->queue};
    }

    /// Whether it hides all that lies behind it, wherever it draws.
    bool isOpaque() const { return state.depthWrite && state.blend == gpu::BlendState{}; }
};

/// How a batch shows in the depth, normal, id and motion passes.
struct AovItems {
    DrawItem shape;                 ///< Its fragment stage is still to be replaced.
    std::optional<DrawItem> depth;  ///< If its own fragment stage has a say in what it covers.
    bool hasOwnDepth = false;       ///< That stage even chooses the depth.
};

/// Items that go into pictures of their own, with one sample a pixel. Those start blank and end ready to be sampled.
struct DrawPass {
    std::optional<gpu::ImageSpec> color;
    std::optional<gpu::ImageSpec> depth;
    glm::mat4 clipFromWorld{1};
    bool bottomRowFirst = false;
    std::vector<DrawItem> items;

    Size size() const { return (color ? color : depth)->size(); }
};

/// A run of a view's items whose fragments are kept, and then blended in each pixel's own depth order.
struct LayerGroup {
    size_t first = 0;
    size_t end = 0;
    Region area;  ///< All that they may reach.
};

/// The most that a device holds of those fragments at once.
constexpr size_t mostLayerBytes = size_t{512} << 20;

/// A pause in drawing a view, to make a picture from what is drawn so far.
struct Grab {
    size_t beforeItem = 0;
    std::string sampler;  ///< The name by which later items read it.
    DrawPass copy;
    bool ofDepth = false;  ///< Then the rasteriser itself fills the pass's picture, with the top row first.
};

inline gpu::SamplerSpec samplerFor(Wrap wrapU, Wrap wrapV, Filter filter) {
    constexpr VkSamplerAddressMode modes[] = {VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                              VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    const bool linear = filter != Filter::Nearest;
    return {linear, modes[static_cast<int>(wrapU)], modes[static_cast<int>(wrapV)], linear, filter == Filter::Linear};
}

}  // namespace wavereel
