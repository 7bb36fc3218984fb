#include "render/frame/map_view.hpp"

#include "render/plan/programs.hpp"
#include "shaders/post/output.h"

namespace wavereel {

gpu::PipelineSpec mapViewPipeline() {
    static const gpu::Program program({builtInStage("show_map.comp")},
                                      {viewBindings(), {{0, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}}});
    return {&program};
}

gpu::DeviceImage& showMap(const BoundView& view) {
    gpu::Commands& commands = view.commands;
    const ViewPlan& plan = view.plan;
    gpu::DeviceImage& picture = view.scratchImage(
        {.name = "the picture of a map",
         .width = plan.size.width,
         .height = plan.size.height,
         .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    commands.overwrite(picture, gpu::Use::Storage);
    view.use(mapViewPipeline());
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
