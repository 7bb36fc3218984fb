#include "render/plan/refraction.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/regions.hpp"
#include "render/plan/screen_area.hpp"
#include "render/plan/screen_passes.hpp"
#include "scene/state/mirror.hpp"

namespace wavereel {
namespace {

constexpr const char* behindSampler = "what lies behind";  // No shader can name it.

Region areaInView(const ViewPlan& plan, const DrawBatch& batch) {
    return screenAreaOf(batch, plan.camera.clipFromWorld, plan.size);
}

bool mayOverlap(const ViewPlan& plan, const Region& area, const DrawBatch& batch) {
    return pixelsIn(sharedPart(area, areaInView(plan, batch))) > 0;
}

/// The least and the greatest height of a batch's box over a sheet, on the camera's side.
glm::vec2 heightsOver(const DrawBatch& sheet, const DrawBatch& batch, const ViewCamera& camera) {
    const glm::vec4 plane = facing(sheet.plane, camera.lens);
    const float reach = 0.5f * glm::dot(glm::abs(glm::vec3(plane)), batch.bounds.size());
    return glm::dot(plane, glm::vec4(batch.bounds.center(), 1)) + glm::vec2(-reach, reach);
}

/// Whether a batch may lie on both sides of a transmissive one, and can be drawn in two parts.
class Crossing {
public:
    explicit Crossing(const ViewPlan& plan) : camera_(plan.camera) {
        const auto isGlass = [&](uint32_t index) { return transmits(*plan.draws.batches[index].material); };
        hasSpareGrabs_ = 2 * std::ranges::count_if(plan.visible, isGlass) <= limits::refractions;
    }

    bool operator()(const DrawBatch& batch, const DrawBatch& glass) const {
        const MaterialState& material = *batch.material;
        if (material.shader || material.shadowCatcher || material.reflection == Reflection::Planar) return false;
        if (!writesDepth(*glass.material) || (transmits(material) && batch.isSheet)) return false;
        if (!hasSpareGrabs_ && (transmits(material) || !glass.isSheet)) return false;
        const glm::vec2 own = glass.isSheet ? heightsOver(glass, glass, camera_) : depthsOf(glass);
        const glm::vec2 other = glass.isSheet ? heightsOver(glass, batch, camera_) : depthsOf(batch);
        return other.x < own.y && other.y > own.x;
    }

private:
    glm::vec2 depthsOf(const DrawBatch& batch) const {
        const float reach = 0.5f * glm::dot(glm::abs(camera_.forward()), batch.bounds.size());
        return camera_.depthOf(batch.bounds.center()) + glm::vec2(-reach, reach);
    }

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
    if (glass.isSheet) return false;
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
        : plan_(plan), crosses_(plan), queue_(queue), given_(queue.begin(), queue.end()), taken_(queue.size()) {
        for (size_t index = 0; index < given_.size(); ++index) areas_.push_back(areaInView(plan, batchAt(index)));
    }

    void run() {
        for (const bool glassOnly : {true, false}) {
            for (size_t index = 0; index < given_.size(); ++index) {
                if (!glassOnly || transmits(*batchAt(index).material)) take(index, 0);
            }
        }
    }

private:
    const DrawBatch& batchAt(size_t index) const { return plan_.draws.batches[given_[index]]; }

    void take(size_t index, int layer) {
        if (taken_[index]) return;
        taken_[index] = true;
        const DrawBatch& batch = batchAt(index);
        const bool looksBehind = transmits(*batch.material) && layer < limits::refractions;
        for (size_t other = 0; looksBehind && other < given_.size(); ++other) {
            if (taken_[other] || pixelsIn(sharedPart(areas_[index], areas_[other])) == 0) continue;
            if (liesBehind(batchAt(other), batch, plan_.camera) && !crosses_(batchAt(other), batch)) {
                take(other, layer + 1);
            }
        }
        queue_[next_++] = given_[index];
    }

    const ViewPlan& plan_;
    Crossing crosses_;
    std::span<uint32_t> queue_;
    std::vector<uint32_t> given_;
    std::vector<Region> areas_;
    std::vector<bool> taken_;
    size_t next_ = 0;
};

}  // namespace

gpu::ImageSpec requestSolidDepth(ViewPlan& plan) {
    return plan.solidDepth.emplace(pictureSpec("the depth of solid things", plan.size, VK_FORMAT_D32_SFLOAT));
}

void orderAroundTransmission(ViewPlan& plan) {
    const auto materialOf = [&](uint32_t index) -> const MaterialState& { return *plan.draws.batches[index].material; };
    const auto queueOf = [&](uint32_t index) { return materialOf(index).queue; };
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
    for (size_t place = 0; place < plan.visible.size() && std::ssize(cuts) < limits::refractions; ++place) {
        const DrawBatch& glass = plan.draws.batches[plan.visible[place]];
        if (!transmits(*glass.material) || glass.material->queue <= lastOpaqueQueue) continue;
        const Region area = areaInView(plan, glass);
        Cut cut{.place = place};
        for (const uint32_t index : std::span(plan.visible).subspan(place + 1)) {
            const DrawBatch& batch = plan.draws.batches[index];
            if (batch.material->queue != glass.material->queue) break;
            if (crosses(batch, glass) && mayOverlap(plan, area, batch)) cut.crossing.push_back(&batch);
        }
        if (!cut.crossing.empty()) cuts.push_back(std::move(cut));
    }
    return cuts;
}

gpu::ImageSpec requestBehind(ViewPlan& plan, const DrawBatch& batch) {
    const auto last = std::ranges::find(plan.grabs.rbegin(), plan.grabs.rend(), behindSampler, &Grab::sampler);
    const bool isFirst = last == plan.grabs.rend();
    if (!isFirst) {
        const Region area = areaInView(plan, batch);
        const auto shows = [&](const DrawItem& item) { return mayOverlap(plan, area, *item.batch); };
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
