#include "render/frame/map_view.hpp"

#include "render/plan/programs.hpp"
#include "shaders/post/output.h"

namespace wavereel {

gpu::PipelineSpec mapViewPipeline(const ViewPlan& plan) {
    const auto programOf = [](const char* name) {
        return gpu::Program({builtInStage(name)}, {viewBindings(), {{0, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}}});
    };
    static const gpu::Program plain = programOf("show_map.comp");
    static const gpu::Program deep = programOf("show_map_deep.comp");
    return {plan.isDeep ? &deep : &plain};
}

gpu::DeviceImage& showMap(const BoundView& view) {
    gpu::Commands& commands = view.commands;
    const ViewPlan& plan = view.plan;
    gpu::DeviceImage& picture = view.scratchImage(
        {.name = "the picture of a map",
         .width = plan.size.width,
         .height = plan.size.height,
         .format = plan.isDeep ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R8G8B8A8_UNORM,
         .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    commands.overwrite(picture, gpu::Use::Storage);
    view.use(mapViewPipeline(plan));
    commands.push(gpu::Descriptors().storageImage(0, picture.view()));
    if (plan.mode == ViewMode::Cookie) {
        const uint32_t kind = plan.constants[CONSTANT_PROJECTOR_KINDS] >> 4 * plan.subject & 15;
        commands.pushConstants(shader::ShowMapBlock{.subject = plan.subject, .projectorKind = kind, .showsCookie = 1});
    } else {
        commands.pushConstants(shader::ShowMapBlock{.subject = plan.lightSlots[plan.subject],
                                                    .packsDepth = plan.mode == ViewMode::PackedShadowMap});
    }
    commands.dispatch(plan.size, {IMAGE_GROUP, IMAGE_GROUP});
    commands.mark("colour");
    return picture;
}

}  // namespace wavereel
