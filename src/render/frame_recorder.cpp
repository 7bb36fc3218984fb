#include "render/frame_recorder.hpp"

#include "render/compute/choice.hpp"
#include "render/map_view.hpp"
#include "render/plan/outlines.hpp"

namespace wavereel {

PanelPlans planPanels(const FramePlan& frame) {
    PanelPlans plans;
    for (const Panel& panel : frame.panels) {
        std::vector<ViewPlan>& instants = plans.emplace_back();
        if (panel.size.width <= 0 || panel.size.height <= 0) continue;
        instants.reserve(panel.instants.size());
        for (const SceneState& state : panel.instants) instants.emplace_back(state, panel.view, panel.size);
    }
    return plans;
}

void FrameRecorder::record(gpu::Commands& commands, const FramePlan& frame, const PanelPlans& plans, PixelFormat format,
                           const gpu::Slice& readback) {
    context_.assets.sweep();
    context_.scratch.nextFrame();
    FrameCanvas canvas(context_, commands, frame);
    for (size_t index = 0; index < frame.panels.size(); ++index) {
        if (plans[index].empty()) continue;
        const Panel& panel = frame.panels[index];
        const ViewPlan& middle = plans[index][plans[index].size() / 2];
        canvas.place(panel, middle, drawPanel(commands, panel, plans[index]));
        if (panel.view.frusta && !middle.showsMap()) canvas.draw(frustumOutlines(middle, panel));
    }
    canvas.draw(frame.sprites);
    canvas.pack(format, readback);
}

gpu::DeviceImage& FrameRecorder::drawPanel(gpu::Commands& commands, const Panel& panel,
                                           const std::vector<ViewPlan>& plans) {
    const bool computes = drawsInCompute(choice_, context_.device, plans[0]);
    Rasterizer& rasterizer = computes ? static_cast<Rasterizer&>(compute_) : hardware_;
    ++(computes ? computeViews_ : hardwareViews_);
    const std::vector<SamplePass> passes = planPasses(panel.samples, static_cast<int>(plans.size()));
    PassOrder order{.count = static_cast<int>(passes.size())};
    if (computes) compute_.rehearse(commands, plans[0], passes[0], order);
    if (plans[0].showsMap()) return showMap(context_, commands, rasterizer.drawMaps(commands, plans[plans.size() / 2]));

    gpu::DeviceImage* picture = nullptr;
    for (int instant = 0; instant < std::ssize(plans); ++instant) {
        const BoundView view = rasterizer.drawMaps(commands, plans[instant]);
        for (; order.index < order.count && passes[order.index].instant == instant; ++order.index) {
            picture = &rasterizer.drawColor(commands, view, passes[order.index], order);
        }
    }
    return *picture;
}

}  // namespace wavereel
