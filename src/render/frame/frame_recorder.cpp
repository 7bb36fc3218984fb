#include "render/frame/frame_recorder.hpp"

#include <algorithm>
#include <functional>

#include "render/compute/compute_rasterizer.hpp"
#include "render/frame/aov_canvas.hpp"
#include "render/frame/bloom.hpp"
#include "render/frame/map_view.hpp"
#include "render/frame/particle_meshes.hpp"
#include "render/frame/reflection_probe.hpp"
#include "render/frame/simulation_pictures.hpp"
#include "render/frame/sky_light.hpp"
#include "render/hardware/accumulation.hpp"
#include "render/hardware/hardware_rasterizer.hpp"
#include "render/plan/draw_costs.hpp"

namespace wavereel {
namespace {

static_assert(static_cast<uint32_t>(ToneMapping::Reinhard) == TONE_REINHARD &&
              static_cast<uint32_t>(ToneMapping::Neutral) == TONE_NEUTRAL &&
              static_cast<uint32_t>(ToneMapping::Clamp) == TONE_CLAMP);

std::unique_ptr<Rasterizer> rasterizerFor(const BoundView& view) {
    if (view.plan.inCompute) return std::make_unique<ComputeRasterizer>(view);
    return std::make_unique<HardwareRasterizer>(view);
}

gpu::DeviceImage& sumOf(const BoundView& view, const char* name = "the sum of passes") {
    return view.scratchImage({.name = name,
                              .width = view.plan.size.width,
                              .height = view.plan.size.height,
                              .format = VK_FORMAT_R32G32B32A32_SFLOAT,
                              .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
}

shader::AccumulateBlock shareOf(const ViewPlan& plan, const SamplePass& pass, ToneMapping toneMapping) {
    return {.weight = 1.0f / static_cast<float>(pass.count),
            .kept = pass.index == 0 ? 0.0f : 1.0f,
            .exposure = toneMapping == ToneMapping::None ? 1 : plan.exposure,
            .toneMapping = static_cast<uint32_t>(toneMapping)};
}

/// Sums the light that glows, as `accumulate` does it for one pass. After the last, it lays the glow over the picture.
template <class Accumulate>
void bloomFrom(const BoundView& view, const SamplePass& pass, const Accumulate& accumulate) {
    gpu::DeviceImage& excess = sumOf(view, "the light that glows");
    shader::AccumulateBlock share = shareOf(view.plan, pass, ToneMapping::None);
    share.threshold = view.plan.bloom->threshold;
    share.most = view.plan.bloom->clamp;
    share.toneMapping = TONE_EXCESS;
    accumulate(excess, share);
    if (pass.index == pass.count - 1) addBloom(view, excess, sumOf(view));
}

/// If its items read the `ScenePicture`, that is `picture`.
void drawPass(BoundView& view, Rasterizer& rasterizer, const DrawPass& pass, gpu::DeviceImage* picture = nullptr) {
    view.bind(pass.items, picture);
    if (picture != nullptr) view.commands.use(*picture, gpu::Use::Sampled);
    rasterizer.drawPass(pass);
    if (pass.color) view.commands.fillMipmaps(view.scratchImage(*pass.color));
    for (const std::optional<gpu::ImageSpec>& image : {pass.color, pass.depth}) {
        if (image) view.commands.use(view.scratchImage(*image), gpu::Use::Sampled);
    }
    view.commands.endPass();
}

void gatherSkyLight(BoundView& view, Rasterizer& rasterizer) {
    const SkyLight& light = *view.plan.skyLight;
    view.context.scratch.refresh(light.panoramas.sharp.name, skyProvenanceWith(view.plan), [&] {
        // They are bound while the faces are drawn, though not yet read.
        for (const gpu::ImageSpec& image : {light.panoramas.sharp, light.panoramas.blurred})
            view.commands.use(view.scratchImage(image), gpu::Use::Sampled);
        std::vector<gpu::ImageSpec> faces;
        for (const DrawPass& face : light.faces) {
            drawPass(view, rasterizer, face);
            faces.push_back(*face.color);
        }
        unwrapFaces(view, faces, false, light.panoramas);
    });
}

/// The plan's items from `first` up to `end`.
void drawBlendedItems(const ViewPlan& plan, Rasterizer& rasterizer, size_t first, size_t end) {
    const std::span<const DrawItem> items = plan.items;
    for (const LayerGroup& group : plan.layerGroups) {
        if (group.first < first || group.end > end) continue;
        rasterizer.drawBlended(items.first(group.first).subspan(first));
        rasterizer.drawLayers(group);
        first = group.end;
    }
    rasterizer.drawBlended(items.first(end).subspan(first));
}

/// Returns the picture as far as the panel's passes have got.
gpu::DeviceImage& drawScene(BoundView& view, Rasterizer& rasterizer, const SamplePass& pass) {
    const ViewPlan& plan = view.plan;
    rasterizer.drawOpaque(pass);  // And then the sky.

    size_t drawn = plan.opaqueCount;
    for (const Grab& grab : plan.grabs) {
        drawBlendedItems(plan, rasterizer, drawn, grab.beforeItem);
        if (grab.ofDepth) {
            rasterizer.copyDepth(view.scratchImage(*grab.copy.color));
        } else {
            drawPass(view, rasterizer, grab.copy, &rasterizer.resolve());
        }
        drawn = grab.beforeItem;
    }
    drawBlendedItems(plan, rasterizer, drawn, plan.items.size());

    if (!plan.sumsPasses()) return rasterizer.resolve();
    rasterizer.accumulate(sumOf(view), shareOf(plan, pass, plan.toneMapping));
    if (plan.bloomsSamples()) bloomFrom(view, pass, std::bind_front(&Rasterizer::accumulate, &rasterizer));
    return sumOf(view);
}

gpu::DeviceImage& runEffects(BoundView& view, Rasterizer& rasterizer, gpu::DeviceImage* picture) {
    for (const DrawPass& pass : view.plan.effects) drawPass(view, rasterizer, pass, picture);
    view.commands.mark("effects");
    return view.scratchImage(*view.plan.effects.back().color);
}

gpu::DeviceImage& toneMap(const BoundView& view, gpu::DeviceImage& picture) {
    gpu::DeviceImage& mapped = sumOf(view);
    accumulateSamples(view, picture, mapped, shareOf(view.plan, {}, view.plan.effectsToneMapping));
    if (view.plan.bloom) bloomFrom(view, {}, std::bind_front(accumulateSamples, std::ref(view), std::ref(picture)));
    return mapped;
}

}  // namespace

LoopAlarms FrameRecorder::record(gpu::Commands& commands, const FramePlan& frame, const std::vector<PanelPlan>& panels,
                                 PixelFormat format, const gpu::Slice& readback, const gpu::Slice& aovReadback) {
    context_.assets.sweep();
    context_.scratch.nextFrame();
    LoopAlarms alarms;
    // First, since the canvas may be an image that their texture cameras draw into.
    if (frame.aovs.any()) recordAovs(commands, alarms, frame, panels, aovReadback);
    FrameCanvas canvas(context_, commands, frame, panels, format);
    for (const PanelPlan& panel : panels) {
        gpu::DeviceImage* picture = nullptr;
        for (const ViewPlan& view : panel.views) picture = recordView(commands, alarms, view, picture);
        canvas.place(panel, *picture);
    }
    canvas.draw(frame.sprites);
    canvas.pack(readback);
    return alarms;
}

void FrameRecorder::recordAovs(gpu::Commands& commands, LoopAlarms& alarms, const FramePlan& frame,
                               const std::vector<PanelPlan>& panels, const gpu::Slice& readback) {
    AovCanvas canvas(context_, commands, frame);
    for (const PanelPlan& panel : panels) {
        if (panel.aovViews.empty()) continue;
        std::optional<BoundView> later;
        if (const ViewPlan& last = panel.aovViews.back(); last.followsEarlier) {
            later.emplace(context_, commands, alarms, last);
            for (const uint32_t batch : last.visible) later->bindMesh(last.draws.batches[batch]);
            recordBound(*later, alarms, nullptr);
        }
        BoundView now(context_, commands, alarms, panel.aovViews.front());
        if (later) now.later = &*later;
        recordBound(now, alarms, nullptr);
        canvas.place(panel);
    }
    canvas.copyTo(readback);
}

/// `picture` is what the panel's earlier views left. What comes back after its last has one sample a pixel, and is
/// tone-mapped, premultiplied and in the working space. It lasts until the next panel of its size is drawn.
gpu::DeviceImage* FrameRecorder::recordView(gpu::Commands& commands, LoopAlarms& alarms, const ViewPlan& plan,
                                            gpu::DeviceImage* picture) {
    BoundView view(context_, commands, alarms, plan);
    return recordBound(view, alarms, picture);
}

gpu::DeviceImage* FrameRecorder::recordBound(BoundView& view, LoopAlarms& alarms, gpu::DeviceImage* picture) {
    gpu::Commands& commands = view.commands;
    const ViewPlan& plan = view.plan;
    for (const auto& shown : plan.simulations)
        showSimulation(context_, commands, *shown,
                       [&](const ViewPlan& own) { recordView(commands, alarms, own, nullptr); });
    for (const ProbePlan& probe : plan.probes) {
        for (const ViewPlan& face : probe.views) recordView(commands, alarms, face, nullptr);
        fillProbe(view, probe);
    }
    for (const ViewPlan& camera : plan.textureCameras) recordView(commands, alarms, camera, nullptr);

    const std::unique_ptr<Rasterizer> rasterizer = rasterizerFor(view);
    if (plan.skyLight) gatherSkyLight(view, *rasterizer);
    if (plan.harmonicsScale) gatherHarmonics(view);
    if (plan.skyCube) fillSkyCube(view);
    makeParticleMeshes(view);
    rasterizer->drawMaps();
    commands.endPass();
    if (plan.showsMap()) return &showMap(view);

    for (const DrawPass& pass : plan.depthTextures) drawPass(view, *rasterizer, pass);
    if (!plan.depthTextures.empty()) commands.mark(plan.aovItems.empty() ? "depth textures" : "passes");
    for (const SamplePass& pass : plan.passes) {
        picture = &drawScene(view, *rasterizer, pass);
        commands.endPass();
    }
    if (plan.effects.empty()) return picture;

    picture = &runEffects(view, *rasterizer, picture);
    return plan.effectsToneMapping == ToneMapping::None ? picture : &toneMap(view, *picture);
}

RasterUse FrameRecorder::prepare(const FramePlan& frame, std::vector<PanelPlan>& panels, PixelFormat format) const {
    gpu::PipelineList list;
    RasterUse use;
    for (PanelPlan& panel : panels) {
        std::vector<ViewPlan*> views;
        for (ViewPlan& view : panel.views) views.push_back(&view);
        prepareTogether(views, list, use);
        for (ViewPlan& view : panel.aovViews) prepareTogether(std::array{&view}, list, use, true);
    }
    AovCanvas::listPipelines(frame, list);
    FrameCanvas::listPipelines(frame, panels, format, list);
    context_.pipelines.prepare(list);
    return use;
}

RasterUse FrameRecorder::prepareApart(std::span<ViewPlan* const> views) const {
    gpu::PipelineList list;
    RasterUse use;
    for (ViewPlan* view : views) prepareTogether({&view, 1}, list, use);
    context_.pipelines.prepare(list);
    return use;
}

void FrameRecorder::recordApart(gpu::Commands& commands, LoopAlarms& alarms, std::span<ViewPlan* const> views) {
    context_.assets.sweep();
    for (const ViewPlan* view : views) recordView(commands, alarms, *view, nullptr);
}

/// They make one picture with their inner views, and so share a rasteriser.
void FrameRecorder::prepareTogether(std::span<ViewPlan* const> outer, gpu::PipelineList& list, RasterUse& use,
                                    bool needsHardware) const {
    std::vector<ViewPlan*> views;
    for (ViewPlan* view : outer) {
        views.push_back(view);
        std::ranges::copy(view->innerViews(), std::back_inserter(views));
    }
    const bool inCompute = !needsHardware && std::ranges::all_of(views, [&](const ViewPlan* view) {
        return choice_.drawsInCompute(*view, use.hardwareReasons);
    });
    for (ViewPlan* view : views) {
        view->inCompute = inCompute;
        if (!view->passes.empty() || view->showsMap()) ++(inCompute ? use.computeViews : use.hardwareViews);
        if (context_.split > 0) estimateCosts(*view);
        listPipelines(*view, list);
        for (const auto& shown : view->simulations) {
            if (shown->view) prepareTogether(std::array{&shown->view->plan()}, list, use);
        }
    }
}

void FrameRecorder::listPipelines(const ViewPlan& view, gpu::PipelineList& list) const {
    listSkyLightPipelines(view, list);
    listParticlePipelines(view, list);
    listReflectionProbePipelines(view, list);
    if (view.inCompute) {
        ComputeRasterizer::listPipelines(view, list);
    } else {
        HardwareRasterizer::listPipelines(view, context_, list);
    }
    if (view.showsMap()) list.add(mapViewPipeline(view));
    if (view.effectsToneMapping != ToneMapping::None) listAccumulationPipelines(view, 1, list);
    listBloomPipelines(view, list);
}

}  // namespace wavereel
