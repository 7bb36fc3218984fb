#include "render/plan/refraction.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/regions.hpp"
#include "render/plan/particle_batches.hpp"
#include "render/plan/screen_area.hpp"
#include "render/plan/screen_passes.hpp"
#include "scene/state/mirror.hpp"
#include "scene/state/shader_passes.hpp"

namespace wavereel {
namespace {

constexpr const char* behindSampler = "what lies behind";  // No shader can name it.

bool mayOverlap(const DrawBatch& a, const DrawBatch& b) {
    return pixelsIn(sharedPart(a.area, b.area)) > 0;
}

/// The least and the greatest height of a batch's box over a sheet, on the camera's side.
glm::vec2 heightsOver(const DrawBatch& sheet, const DrawBatch& batch, const ViewCamera& camera) {
    return boxOverFloor(batch).rangeAlong(facing(sheet.plane, camera.lens));
}

/// Whether it is water that tints and shifts a thing by how deep it lies, and the camera is outside it.
bool tintsByDepth(const DrawBatch& glass, const ViewCamera& camera) {
    const MaterialState& material = *glass.material;
    const TransmissionState& medium = material.pbr.transmission;
    if (medium.thickness || material.blend != Blend::Opaque || material.cull == Cull::Front) return false;
    return glass.isSheet ? facing(glass.plane, camera.lens) == glass.plane
                         : !glass.bounds.touches({camera.position(), camera.position()});
}

/// An early grab would lack the glass, and a pass that shows through things would be drawn twice.
bool canBeParted(const ShaderMaterialState& material) {
    using enum shaderlab::Comparison;
    return std::ranges::all_of(colorPassesOf(material), [&](const shaderlab::Pass* pass) {
        const shaderlab::Comparison test = material.stateOf(*pass).depthTest;
        return pass->mode->role != shaderlab::PassRole::Grab && (test == Less || test == LessEqual || test == Equal);
    });
}

/// Whether a batch is drawn in two parts: it may lie on both sides of a transmissive one, or that tints it.
class Crossing {
public:
    explicit Crossing(const ViewPlan& plan) : camera_(plan.camera) {
        const auto isGlass = [&](uint32_t index) { return transmits(*plan.draws.batches[index].material); };
        hasSpareGrabs_ = 2 * std::ranges::count_if(plan.visible, isGlass) <= limits::refractions;
    }

    bool operator()(const DrawBatch& batch, const DrawBatch& glass) const {
        const MaterialState& material = *batch.material;
        if ((material.shader && !canBeParted(*material.shader)) || material.shadowCatcher) return false;
        if (!writesDepth(*glass.material) || (transmits(material) && batch.isSheet)) return false;
        if (!hasSpareGrabs_ && (transmits(material) || !glass.isSheet)) return false;

        const glm::vec4 towardsEye = glass.isSheet ? facing(glass.plane, camera_.lens) : -camera_.depthPlane();
        const glm::vec2 own = glass.bounds.rangeAlong(towardsEye);
        const Bounds box = boxOverFloor(batch);
        const glm::vec2 other = box.rangeAlong(towardsEye);
        // Spray whose floor is the water's level is spared a second drawing, which only the crests would show.
        constexpr float rounding = 1e-4f;
        if (glass.isSheet && box.low != batch.bounds.low && other.x > -rounding) return false;
        const bool isTinted = hasSpareGrabs_ && takesOwnTint(material) && tintsByDepth(glass, camera_);
        return other.x < own.y && (other.y > own.x || isTinted);
    }

private:
    const ViewCamera& camera_;
    bool hasSpareGrabs_;
};

/// A sheet's middle says little of what it covers, so its plane decides, and what crosses that counts as in front.
bool liesBehind(const DrawBatch& batch, const DrawBatch& glass, const ViewCamera& camera) {
    if (glass.isSheet && heightsOver(glass, batch, camera).y < 0) return true;
    if (batch.isSheet && transmits(*batch.material)) {
        const glm::vec2 heights = heightsOver(batch, glass, camera);
        return (glass.isSheet ? heights.x : heights.y) > 0;
    }
    if (glass.isSheet)
        return batch.object->particles && screensParticles(glass.bounds, *batch.object->particles, camera);
    return camera.depthOf(batch.bounds.center()) > camera.depthOf(glass.bounds.center());
}

bool blursMuch(const MaterialState& material) {
    constexpr float mostWithoutMipmaps = 0.1f;
    return transmits(material) && material.pbr.roughness > mostWithoutMipmaps;
}

/// Orders the batches of one queue, which come far before near.
class TransmissionOrder {
public:
    TransmissionOrder(const ViewPlan& plan, std::span<uint32_t> queue)
        : plan_(plan), crosses_(plan), queue_(queue), given_(queue.begin(), queue.end()), taken_(queue.size()) {}

    void run() {
        glassFirst([&](size_t index) { take(index, 0); });
    }

private:
    const DrawBatch& batchAt(size_t index) const { return plan_.draws.batches[given_[index]]; }

    /// Visits those that are not yet taken. Glass chooses for itself which of the others go before it.
    template <class Visit>
    void glassFirst(const Visit& visit) {
        for (const bool glassOnly : {true, false}) {
            for (size_t index = 0; index < given_.size(); ++index) {
                if (!taken_[index] && (!glassOnly || transmits(*batchAt(index).material))) visit(index);
            }
        }
    }

    bool goesBefore(const DrawBatch& other, const DrawBatch& glass) const {
        if (!mayOverlap(other, glass)) return false;
        if (!crosses_(other, glass)) return liesBehind(other, glass, plan_.camera);
        // Where either could be parted at the other, the smaller is: a ball in a pool, and not the pool at the ball.
        return transmits(*other.material) && crosses_(glass, other) &&
               glm::length(other.bounds.size()) > glm::length(glass.bounds.size());
    }

    void take(size_t index, int layer) {
        taken_[index] = true;
        const DrawBatch& batch = batchAt(index);
        if (transmits(*batch.material) && layer < limits::refractions) {
            glassFirst([&](size_t candidate) {
                if (goesBefore(batchAt(candidate), batch)) take(candidate, layer + 1);
            });
        }
        queue_[next_++] = given_[index];
    }

    const ViewPlan& plan_;
    Crossing crosses_;
    std::span<uint32_t> queue_;
    std::vector<uint32_t> given_;
    std::vector<bool> taken_;
    size_t next_ = 0;
};

/// Decides whether the water tints first.
void chooseTint(Cut& cut, const ViewPlan& plan, const std::string& number) {
    const auto anyPart = [&](const auto& is) {
        return std::ranges::any_of(cut.crossing, [&](const DrawBatch* batch) { return is(*batch->material); });
    };
    cut.tintsFirst = tintsByDepth(*cut.glass, plan.camera) && anyPart(takesOwnTint);
    if (cut.tintsFirst && anyPart(hidesBedUnderWater))
        cut.murk = pictureSpec("the murk of water " + number, plan.size, VK_FORMAT_R16G16B16A16_SFLOAT);
}

}  // namespace

gpu::ImageSpec requestSolidDepth(ViewPlan& plan) {
    gpu::ImageSpec picture = pictureSpec("the depth of solid things", plan.size, VK_FORMAT_R32_SFLOAT);
    picture.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (!plan.grabsDepth()) plan.grabs.push_back({plan.items.size(), picture.name, {.color = picture}, true});
    return picture;
}

void orderAroundTransmission(ViewPlan& plan) {
    const auto materialOf = [&](uint32_t index) -> const MaterialState& { return *plan.draws.batches[index].material; };
    const auto queueOf = [&](uint32_t index) { return materialOf(index).queue; };
    if (std::ranges::none_of(plan.visible, transmits, materialOf)) return;
    for (const uint32_t index : plan.visible) {
        DrawBatch& batch = plan.draws.batches[index];
        batch.area = screenAreaOf(batch, plan.camera.clipFromWorld, plan.size);
    }
    auto glass = plan.visible.begin();
    while ((glass = std::ranges::find_if(glass, plan.visible.end(), transmits, materialOf)) != plan.visible.end()) {
        const auto queue = std::ranges::equal_range(plan.visible, queueOf(*glass), {}, queueOf);
        if (queueOf(*glass) > lastOpaqueQueue) TransmissionOrder(plan, queue).run();
        glass = queue.end();
    }
}

std::vector<Cut> findCuts(const ViewPlan& plan) {
    const Crossing crosses(plan);
    std::vector<Cut> cuts;
    int mostGrabs = 0;
    for (size_t place = 0; place < plan.visible.size() && std::ssize(cuts) < limits::refractions; ++place) {
        const DrawBatch& glass = plan.draws.batches[plan.visible[place]];
        if (!transmits(*glass.material)) continue;
        ++mostGrabs;
        if (glass.material->queue <= lastOpaqueQueue) continue;
        Cut cut{.glass = &glass};
        for (const uint32_t index : std::span(plan.visible).subspan(place + 1)) {
            const DrawBatch& batch = plan.draws.batches[index];
            if (batch.material->queue != glass.material->queue) break;
            if (!mayOverlap(glass, batch) || !crosses(batch, glass)) continue;
            cut.crossing.push_back(&batch);
            if (transmits(*batch.material)) ++mostGrabs;
        }
        if (cut.crossing.empty()) continue;
        const std::string number = std::to_string(cuts.size());
        cut.depth = pictureSpec("the depth of glass " + number, plan.size, VK_FORMAT_D32_SFLOAT);
        if (mostGrabs <= limits::refractions) chooseTint(cut, plan, number);  // An earlier grab would lack the tint.
        cuts.push_back(std::move(cut));
    }
    return cuts;
}

gpu::ImageSpec requestBehind(ViewPlan& plan, const DrawBatch& batch) {
    const auto last = std::ranges::find(plan.grabs.rbegin(), plan.grabs.rend(), behindSampler, &Grab::sampler);
    const bool isFirst = last == plan.grabs.rend();
    if (!isFirst) {
        const auto shows = [&](const DrawItem& item) { return mayOverlap(batch, *item.batch); };
        if (std::ranges::count(plan.grabs, behindSampler, &Grab::sampler) == limits::refractions ||
            std::ranges::none_of(std::span(plan.items).subspan(last->beforeItem), shows)) {
            return *last->copy.color;
        }
    }
    gpu::ImageSpec picture = pictureSpec(behindSampler, plan.size, VK_FORMAT_R16G16B16A16_SFLOAT);
    if (std::ranges::any_of(plan.visible,
                            [&](uint32_t index) { return blursMuch(*plan.draws.batches[index].material); }))
        picture = withMipmaps(picture);
    plan.grabs.push_back({plan.items.size(), behindSampler, turnOver(plan, ScenePicture{}, picture)});
    return picture;
}

}  // namespace wavereel
