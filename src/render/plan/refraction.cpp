#include "render/plan/refraction.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "render/plan/screen_area.hpp"
#include "render/plan/screen_passes.hpp"
#include "scene/state/mirror.hpp"

namespace wavereel {
namespace {

constexpr const char* behindSampler = "what lies behind";  // No shader can name it.

bool mayOverlap(const ViewPlan& plan, const DrawBatch& a, const DrawBatch& b) {
    const Region one = screenAreaOf(a, plan.camera.clipFromWorld, plan.size);
    const Region other = screenAreaOf(b, plan.camera.clipFromWorld, plan.size);
    return one.x < other.x + other.width && other.x < one.x + one.width && one.y < other.y + other.height &&
           other.y < one.y + one.height;
}

/// The least and the greatest height of a batch's box over a sheet, on the camera's side.
glm::vec2 heightsOver(const DrawBatch& sheet, const DrawBatch& batch, const ViewCamera& camera) {
    const glm::vec4 plane = facing(sheet.plane, camera.lens);
    const float reach = 0.5f * glm::dot(glm::abs(glm::vec3(plane)), batch.bounds.size());
    return glm::dot(plane, glm::vec4(batch.bounds.center(), 1)) + glm::vec2(-reach, reach);
}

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
        : plan_(plan), queue_(queue), given_(queue.begin(), queue.end()), taken_(queue.size()) {}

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
            if (!taken_[other] && liesBehind(batchAt(other), batch, plan_.camera) &&
                mayOverlap(plan_, batch, batchAt(other))) {
                take(other, layer + 1);
            }
        }
        queue_[next_++] = given_[index];
    }

    const ViewPlan& plan_;
    std::span<uint32_t> queue_;
    std::vector<uint32_t> given_;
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

gpu::ImageSpec requestBehind(ViewPlan& plan, const DrawBatch& batch) {
    const auto last = std::ranges::find(plan.grabs.rbegin(), plan.grabs.rend(), behindSampler, &Grab::sampler);
    const bool isFirst = last == plan.grabs.rend();
    if (!isFirst) {
        const auto shows = [&](const DrawItem& item) { return mayOverlap(plan, batch, *item.batch); };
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
