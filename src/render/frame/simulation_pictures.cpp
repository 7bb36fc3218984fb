#include "render/frame/simulation_pictures.hpp"

namespace wavereel {

void restoreState(RenderContext& context, gpu::Commands& commands, const SimulationRules& rules,
                  const Checkpoint* state) {
    gpu::DeviceImage& image = context.scratch.image(commands, stateSpec(rules, 0));
    if (state == nullptr) {
        const glm::vec4& value = rules.initialValue;
        commands.clear(image, {{value.r, value.g, value.b, value.a}});
    } else {
        commands.keep(state->texels);
        commands.overwrite(image, gpu::Use::CopyTarget);
        commands.upload(state->texels->whole(), image, 0);
    }
    commands.use(image, gpu::Use::Sampled);
}

void showSimulation(RenderContext& context, gpu::Commands& commands, const SimulationPicture& shown,
                    const std::function<void(const ViewPlan&)>& recordView) {
    gpu::DeviceImage& picture = context.scratch.image(commands, shown.picture);
    context.scratch.refresh(shown.picture.name, shown.provenance, [&] {
        if (shown.view) {
            const SimulationRules& rules = *shown.simulation->rules;
            restoreState(context, commands, rules, shown.state.get());
            recordView(shown.view->plan());
            commands.copy(context.scratch.image(commands, stateSpec(rules, shown.view->result())), picture);
            commands.fillMipmaps(picture);
        } else {
            commands.clear(picture, {});
        }
        commands.use(picture, gpu::Use::Sampled);
        commands.mark("simulations");
    });
}

}  // namespace wavereel
