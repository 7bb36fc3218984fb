#include "render/map_view.hpp"

#include "shaders/output.h"

namespace wavereel {

gpu::DeviceImage& showMap(RenderContext& context, gpu::Commands& commands, const BoundView& view) {
    const ViewPlan& plan = view.plan;
    gpu::DeviceImage& picture = context.scratch.image(
        commands,
        {.name = "the picture of a map",
         .width = plan.size.width,
         .height = plan.size.height,
         .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    commands.overwrite(picture, gpu::Use::Storage);
    context.bindKernel(commands, "show_map.comp",
                       context.pipelines.layout({viewBindings(), {{0, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}}}));
    commands.bindSet(0, view.viewSet);
    commands.push(gpu::Descriptors().storageImage(0, picture.view()));
    if (plan.mode == ViewMode::Cookie) {
        const uint32_t kind = plan.variant[CONSTANT_PROJECTOR_KINDS] >> 4 * plan.subject & 15;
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
