#include "render/frame/particle_meshes.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/once_map.hpp"
#include "render/plan/particle_batches.hpp"
#include "render/plan/programs.hpp"
#include "render/resources/particle_blocks.hpp"

namespace wavereel {
namespace {

constexpr double particleOperations = 1000;  ///< A thread's, in the units of gpu/splitting.hpp.

// A particle counts as at least 4 vertices, and Vulkan promises only 65535 workgroups along an axis.
static_assert(std::bit_ceil(static_cast<uint64_t>(limits::particleVertices / 4)) / SORT_BLOCK <= 65535);

/// `kernel` must be a literal.
gpu::PipelineSpec particleKernel(std::string_view kernel, uint32_t constant) {
    static OnceMap<std::string_view, gpu::Program> programs;
    const auto make = [&] {
        std::vector<gpu::Binding> bindings;
        for (uint32_t index = 0; index <= VERTICES_BINDING; ++index)
            bindings.push_back({index, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT});
        return gpu::Program({builtInStage(kernel)}, {bindings});
    };
    return {&programs.get(kernel, make), {constant}};
}

uint32_t flightFlagsOf(const DrawBatch& batch) {
    const std::vector<EmitterState>& emitters = batch.object->particles->emitters;
    const auto wanders = [](const EmitterState& emitter) { return emitter.rules.wander.distance > 0; };
    return (std::ranges::any_of(emitters, wanders) ? PARTICLES_WANDER : 0) |
           (emitters.size() > 1 ? PARTICLES_MINGLE : 0);
}

gpu::PipelineSpec keysKernel(const DrawBatch& batch) {
    const bool byAge = orderOf(batch) == ParticleOrder::Age;
    return particleKernel("particle_keys.comp", flightFlagsOf(batch) | (byAge ? PARTICLES_BY_AGE : 0));
}

gpu::PipelineSpec sortKernel(bool inBlocks) {
    return particleKernel("particle_sort.comp", inBlocks ? 1 : 0);
}

gpu::PipelineSpec meshKernel(const DrawBatch& batch, const ViewPlan& plan) {
    const ObjectState& object = *batch.object;
    uint32_t flags = flightFlagsOf(batch);
    if (orderOf(batch) != ParticleOrder::None) flags |= PARTICLES_SORTED;
    if (object.particles->sharedRules().isBillboard) flags |= PARTICLES_BILLBOARD;
    if (plan.followsEarlier) flags |= PARTICLES_LINGER;
    if (object.isTrail) flags |= PARTICLES_TRAIL;
    // A built-in material decodes its vertex colours itself.
    if (batch.material->shader && plan.state->colorSpace == ColorSpace::Linear) flags |= PARTICLES_DECODE;
    return particleKernel("particle_mesh.comp", flags);
}

/// Those in view, and those that only cast shadows into it.
std::set<const DrawBatch*> drawnParticles(const ViewPlan& plan) {
    std::set<const DrawBatch*> batches;
    const auto add = [&](const std::vector<uint32_t>& indices) {
        for (const uint32_t index : indices) {
            if (plan.draws.batches[index].object->particles) batches.insert(&plan.draws.batches[index]);
        }
    };
    add(plan.visible);
    for (const Tile& tile : plan.maps.tiles) add(tile.batches);
    return batches;
}

/// A batch's mesh, as if its buffer began at 0. An attribute that its material ignores is read from another's bytes.
DeviceMesh layOutParticles(const DrawBatch& batch) {
    DeviceMesh mesh{.triangleCount = static_cast<uint32_t>(batch.triangleCount())};
    const auto take = [&](size_t bytes) {
        return gpu::Slice{.offset = std::exchange(mesh.whole.size, mesh.whole.size + bytes), .size = bytes};
    };
    const auto streamOf = [&](uint32_t stride) {
        return gpu::VertexStream{take(batch.vertexCount() * stride), stride};
    };
    auto& streams = mesh.streams;
    streams[ATTRIBUTE_COLOR] = streamOf(sizeof(glm::vec4));
    streams[ATTRIBUTE_TANGENT] = batch.tangentUvSet ? streamOf(sizeof(glm::vec4)) : streams[ATTRIBUTE_COLOR];
    streams[ATTRIBUTE_POSITION] = streamOf(sizeof(glm::vec3));
    streams[ATTRIBUTE_NORMAL] = streamOf(sizeof(glm::vec3));
    streams[ATTRIBUTE_UV] = streamOf(sizeof(glm::vec2));
    streams[ATTRIBUTE_UV2] = batch.material->shader ? streamOf(sizeof(glm::vec2)) : streams[ATTRIBUTE_UV];
    streams[ATTRIBUTE_UV3] = streams[ATTRIBUTE_UV4] = streams[ATTRIBUTE_UV2];
    mesh.indices = take(batch.triangleCount() * 3 * sizeof(uint32_t));
    return mesh;
}

shader::LayoutBlock layoutBlockOf(const DrawBatch& batch, const DeviceMesh& model, const DeviceMesh& made) {
    shader::LayoutBlock block{.modelIndices = model.wordOf(model.indices),
                              .indices = made.wordOf(made.indices),
                              .vertexCount = static_cast<uint32_t>(batch.object->mesh->positions.size()),
                              .triangleCount = model.triangleCount,
                              .firstParticle = batch.firstParticle,
                              .particleCount = batch.particleCount};
    for (int attribute = 0; attribute < ATTRIBUTE_COUNT; ++attribute) {
        const gpu::VertexStream& from = model.streams[attribute];
        const gpu::VertexStream& to = made.streams[attribute];
        block.streams[attribute] = {model.wordOf(from.bytes), from.stride / 4, made.wordOf(to.bytes), to.stride / 4};
    }
    if (!batch.tangentUvSet) block.streams[ATTRIBUTE_TANGENT].w = 0;
    if (!batch.material->shader) block.streams[ATTRIBUTE_UV2].w = 0;
    return block;
}

class ParticleMaker {
public:
    explicit ParticleMaker(BoundView& view) : view_(view), commands_(view.commands) {}

    void make(const DrawBatch& batch) {
        const DeviceMesh model = view_.context.assets.mesh(commands_, batch);
        BoundEmitter& emitter = emitterOf(*batch.object->particles);
        if (orderOf(batch) != ParticleOrder::None && !std::exchange(emitter.isSorted, true)) sort(batch, emitter);

        const DeviceMesh layout = layOutParticles(batch);
        const DeviceMesh made = layout.placedIn(
            buffer(view_.plan.followsEarlier ? "later mesh" : "mesh", view_.particleMeshes.size(), layout.whole.size));
        const shader::LayoutBlock block = layoutBlockOf(batch, model, made);
        bind(meshKernel(batch, view_.plan), emitter.descriptors);
        commands_.push(gpu::Descriptors()
                           .storage(STEP_BINDING, stream<shader::LayoutBlock>({&block, 1}))
                           .storage(MODEL_BINDING, model.whole)
                           .storage(VERTICES_BINDING, made.whole));
        run(batch.vertexCount(), particleOperations);
        view_.particleMeshes.emplace(&batch, made);
    }

private:
    struct BoundEmitter {
        gpu::Descriptors descriptors;
        bool isSorted = false;
    };

    template <class Block>
    gpu::Slice stream(std::span<const Block> blocks) {
        return commands_.stream(std::as_bytes(blocks));
    }

    gpu::Slice buffer(std::string_view what, size_t number, size_t bytes) {
        return view_.context.scratch.buffer(commands_, fmt::format("the particles' {} {}", what, number), bytes);
    }

    BoundEmitter& emitterOf(const ParticlesState& particles) {
        const auto [entry, isNew] = emitters_.try_emplace(&particles);
        if (!isNew) return entry->second;
        const ParticleBlocks blocks = particleBlocksOf(particles, view_.plan.camera);
        entry->second.descriptors.storage(EMITTER_BINDING, stream<shader::EmitterBlock>(blocks.emitters))
            .storage(COHORTS_BINDING, stream<shader::CohortBlock>(blocks.cohorts))
            .storage(RAMPS_BINDING, stream<shader::RampKeyBlock>(blocks.keys))
            .storage(ORDER_BINDING, buffer("order", emitters_.size(), particles.count * sizeof(glm::uvec2)));
        return entry->second;
    }

    /// See shaders/particles/particle_sort.comp.
    void sort(const DrawBatch& batch, const BoundEmitter& emitter) {
        constexpr double perEntry = 50;
        const uint32_t count = batch.object->particles->count;
        const uint32_t padded = std::bit_ceil(count);
        const auto step = [&](const gpu::PipelineSpec& kernel, shader::SortBlock block, size_t entries, double each) {
            bind(kernel, emitter.descriptors);
            commands_.push(gpu::Descriptors().storage(STEP_BINDING, stream<shader::SortBlock>({&block, 1})));
            run((entries + SORT_BLOCK - 1) / SORT_BLOCK * PARTICLE_GROUP, each * SORT_BLOCK / PARTICLE_GROUP);
            commands_.barrier();
        };
        const auto finishBlocks = [&](uint32_t run) { step(sortKernel(true), {count, run}, count, 5 * perEntry); };
        step(keysKernel(batch), {count}, count, particleOperations);
        finishBlocks(2);
        for (uint32_t run = 2 * SORT_BLOCK; run <= padded; run *= 2) {
            // Pairs past these would lie beyond the last entry.
            for (uint32_t span = run; span > SORT_BLOCK; span /= 2)
                step(sortKernel(false), {count, run, span}, std::min(padded, count + span), perEntry);
            finishBlocks(run);
        }
    }

    void bind(const gpu::PipelineSpec& kernel, const gpu::Descriptors& descriptors) {
        commands_.bind(view_.context.pipelines.get(kernel));
        commands_.push(descriptors);
    }

    void run(size_t threads, double each) {
        commands_.dispatch({static_cast<int>(threads), 1}, {PARTICLE_GROUP, 1}, each);
    }

    BoundView& view_;
    gpu::Commands& commands_;
    std::map<const ParticlesState*, BoundEmitter> emitters_;
};

}  // namespace

void listParticlePipelines(const ViewPlan& plan, gpu::PipelineList& list) {
    for (const DrawBatch* batch : drawnParticles(plan)) {
        list.add(meshKernel(*batch, plan));
        if (orderOf(*batch) == ParticleOrder::None) continue;
        list.add(keysKernel(*batch));
        list.add(sortKernel(true));
        if (batch->object->particles->count > SORT_BLOCK) list.add(sortKernel(false));
    }
}

void makeParticleMeshes(BoundView& view) {
    const std::set<const DrawBatch*> batches = drawnParticles(view.plan);
    if (batches.empty()) return;
    view.commands.barrierAfterDraws();
    ParticleMaker maker(view);
    for (const DrawBatch* batch : batches) maker.make(*batch);
    view.commands.barrier();
    view.commands.mark("particles");
}

}  // namespace wavereel
