#include "render/plan/software_memory.hpp"

#include <algorithm>
#include <set>

#include "render/plan/screen_area.hpp"
#include "render/plan/simulations.hpp"

namespace wavereel {
namespace {

// lavapipe's, from the peaks of tests/bench: `pixels` and `triangles`.
constexpr int64_t deviceBytes = 150'000'000;
constexpr int64_t bytesPerPixel = 70;
constexpr int64_t bytesPerDeepPixel = bytesPerPixel + 100;  ///< Six more texels of four floats.
constexpr int64_t bytesPerTriangle = 300;
constexpr int64_t bytesPerMadeTriangle = 160;  ///< Of a mesh of particles.

constexpr int64_t layerBytes = 1 << 27;  ///< Its largest storage buffer.

constexpr int64_t bytesPerTexel = 2 * 4 * 4 / 3 + 1;  ///< With its smaller levels, and once more on its way there.

int64_t bytesOfView(const ViewPlan& view, std::set<const Texture*>& textures) {
    const int64_t side = view.maps.pageSide;
    int64_t bytes = (view.isDeep ? bytesPerDeepPixel : bytesPerPixel) * static_cast<int64_t>(view.size.area()) +
                    4 * side * side * view.maps.pageCount;
    if (!view.layerGroups.empty()) bytes += layerBytes;
    for (const DrawBatch& batch : view.draws.batches)
        bytes += batch.object->particles ? 0 : bytesPerTriangle * static_cast<int64_t>(totalTriangles(batch));
    bytes += (bytesPerTriangle + bytesPerMadeTriangle) * view.state->peakParticleTriangles;
    constexpr int64_t usualStates = 24;  // Checkpoints and pictures.
    for (const auto& shown : view.simulations)
        bytes += usualStates * static_cast<int64_t>(stateBytes(*shown->simulation->rules));
    for (const ViewPlan& camera : view.textureCameras) bytes += bytesOfView(camera, textures);
    for (const ProbePlan& probe : view.probes)
        bytes += probe.views.empty() ? 0 : bytesOfView(probe.views.front(), textures);
    if (view.state->background.environment) textures.insert(view.state->background.environment.get());
    for (const Resources& resources : view.resources) {
        for (const TextureBinding& binding : resources.textures) {
            const auto* stored = std::get_if<StoredTexture>(&binding.source);
            if (stored == nullptr) continue;
            for (const std::shared_ptr<const Texture>& layer : stored->layers) textures.insert(layer.get());
        }
    }
    return bytes;
}

}  // namespace

int64_t softwareBytesOf(const std::vector<PanelPlan>& panels) {
    std::set<const Texture*> textures;
    int64_t bytes = deviceBytes;
    for (const PanelPlan& panel : panels) bytes += bytesOfView(*panel.middle, textures);
    for (const PanelPlan& panel : panels)
        bytes += panel.aovViews.empty() ? 0 : bytesOfView(panel.aovViews.front(), textures);
    for (const Texture* texture : textures) {
        const int channelBytes = texture->radiance.empty() ? 1 : 2;
        bytes += bytesPerTexel * channelBytes * static_cast<int64_t>(texture->image.size.area());
    }
    return bytes;
}

}  // namespace wavereel
