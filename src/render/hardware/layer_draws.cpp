#include "render/hardware/layer_draws.hpp"

#include "core/once_map.hpp"
#include "core/regions.hpp"
#include "render/plan/programs.hpp"
#include "render/resources/layer_store.hpp"

namespace wavereel {
namespace {

/// The two drawings of a group.
enum class LayerStep { Rank, Keep };

std::vector<gpu::Binding> withStore(std::vector<gpu::Binding> bindings) {
    bindings.insert(bindings.end(), {{BAND_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
                                     {STORE_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}});
    return bindings;
}

/// Both steps have one vertex stage, so that they find the same depths.
const DrawProgram& layerProgram(const DrawProgram& plain, LayerStep step) {
    static OnceMap<std::pair<Hash, LayerStep>, DrawProgram> programs;
    return programs.get({plain.code.hash, step}, [&] {
        const gpu::ShaderStage fragment = builtInStage(step == LayerStep::Rank ? "rank.frag" : "keep.frag");
        return DrawProgram{.code = {{builtInStage("tagged.vert"), fragment},
                                    {viewBindings(), withStore(plain.code.sets.back())},
                                    plain.code.inputs},
                           .tunesForSoftware = step == LayerStep::Keep,
                           .testsEarly = true};
    });
}

gpu::Constants withPacking(gpu::Constants constants, const DrawTarget& target) {
    constants[CONSTANT_PACKS_SHORTS] = target.packsShorts;
    return constants;
}

DrawItem itemFor(DrawItem item, LayerStep step, const DrawTarget& target) {
    item.program = &layerProgram(*item.program, step);
    item.constants = withPacking(item.constants, target);
    if (step == LayerStep::Keep) return item;
    const gpu::Constants all = std::exchange(item.constants, {});
    for (const int id : {CONSTANT_WAVE_COUNT, CONSTANT_WAVE_TYPES}) item.constants[id] = all[id];
    item.state.blend = {.channels = 0};
    return item;
}

gpu::PipelineSpec flattenPipeline(const DrawTarget& target) {
    const auto programOf = [](const char* name) {
        std::vector<gpu::Binding> bindings = withStore({});
        bindings.push_back(textureAt(SOLID_DEPTH_BINDING));
        for (gpu::Binding& binding : bindings) binding.stages = VK_SHADER_STAGE_COMPUTE_BIT;
        return gpu::Program({builtInStage(name)}, {viewBindings(), std::move(bindings)});
    };
    static const gpu::Program single = programOf("flatten.comp");
    static const gpu::Program multisampled = programOf("flatten_samples.comp");
    return {target.formats.samples > 1 ? &multisampled : &single, withPacking({}, target)};
}

gpu::PipelineSpec layPipeline(const DrawTarget& target) {
    static const gpu::Program program({builtInStage("screen.vert"), builtInStage("lay.frag")},
                                      {viewBindings(), withStore({})});
    return {.program = &program,
            .constants = withPacking({}, target),
            .targets = {.color = target.formats.color, .samples = target.formats.samples},
            .state = {.depthWrite = false, .blend = gpu::blendOver}};
}

}  // namespace

void listLayerPipelines(std::span<const DrawItem> items, const DrawTarget& target, gpu::PipelineList& list) {
    for (const DrawItem& item : items)
        listItemPipelines(std::array{itemFor(item, LayerStep::Rank, target), itemFor(item, LayerStep::Keep, target)},
                          target, list);
    list.add(flattenPipeline(target));
    list.add(layPipeline(target));
}

void drawLayerGroup(const BoundView& view, const LayerGroup& group, const gpu::Targets& targets,
                    const DrawTarget& target, const shader::PassBlock& block) {
    gpu::Commands& commands = view.commands;
    const bool stores = view.context.device.physical().features.v10.fragmentStoresAndAtomics == VK_TRUE;
    view.context.device.require(stores ? "" : "fragmentStoresAndAtomics", "blending surfaces that cross");
    const LayerStore store(view, group);
    for (const Region& band : store.bands()) {
        // With four samples Mesa 22's lavapipe cuts a scissor half a pixel off, so the shaders keep to the band.
        const Region area = clipped({band.x - 2, band.y - 2, band.width + 4, band.height + 4}, view.plan.size);
        for (const LayerStep step : {LayerStep::Rank, LayerStep::Keep}) {
            commands.beginDrawing({.color = targets.color, .depth = targets.depth, .area = area});
            for (const DrawItem& plain : view.plan.itemsOf(group)) {
                if (pixelsIn(store.areaOf(plain, band)) == 0) continue;
                DrawItem item = itemFor(plain, step, target);
                item.cost = store.costOf(plain, band);
                drawItems(view, {&item, 1}, target, block, store.descriptorsOf(band));
            }
            commands.endDrawing();
            commands.barrierAfterDraws();
        }

        gpu::Descriptors descriptors = store.descriptorsOf(band);
        if (target.formats.samples > 1) {
            commands.use(*targets.depth, gpu::Use::Sampled);
            descriptors.sampled(SOLID_DEPTH_BINDING, view.context.fetched(targets.depth->view()));
        }
        view.use(flattenPipeline(target));
        commands.push(descriptors);
        commands.dispatch({band.width, band.height}, {FLATTEN_SIDE, FLATTEN_SIDE}, LayerStore::flatteningOperations);
        commands.barrier();

        commands.beginDrawing({.color = targets.color, .area = area});
        view.use(layPipeline(target));
        commands.push(store.descriptorsOf(band));
        commands.draw({}, {}, {.perPixel = 600, .pixels = static_cast<double>(pixelsIn(band)), .area = band});
        commands.endDrawing();
        commands.barrierAfterDraws();
    }
    commands.mark("layers");
}

}  // namespace wavereel
