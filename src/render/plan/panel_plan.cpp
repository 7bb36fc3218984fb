#include "render/plan/panel_plan.hpp"

#include "render/plan/aov_views.hpp"
#include "render/plan/outlines.hpp"
#include "scene/state/shader_state.hpp"

namespace wavereel {
namespace {

void planPanel(PanelPlan& plan, bool checksLoops, PixelFormat output) {
    const Panel& panel = *plan.panel;
    // A map is shown as it is at one instant.
    std::span<const SceneState> instants = panel.instants;
    const bool showsMap = panel.view.mode >= ViewMode::ShadowMap;
    if (showsMap) instants = instants.subspan(instants.size() / 2, 1);
    const int count = static_cast<int>(instants.size());
    const std::vector<SamplePass> passes = planPasses(panel.samples, count);

    const SceneState& now = panel.atFrameTime ? *panel.atFrameTime : instants[count / 2];
    const bool effectsApart = count > 1 && now.shaders && !now.shaders->effects.empty();
    ViewSettings settings{.view = panel.view,
                          .size = panel.size,
                          .checksLoops = checksLoops,
                          .runsEffects = !effectsApart,
                          .output = output};
    for (int instant = 0; instant < count; ++instant) {
        std::ranges::copy_if(passes, std::back_inserter(settings.passes),
                             [&](const SamplePass& pass) { return pass.instant == instant; });
        settings.hidesMarks = instant == count / 2 && !showsMap && needsDepth(panel.marks);
        const ViewPlan& view = plan.views.emplace_back(instants[instant], settings);
        if (instant == count / 2) plan.middle = &view;
        settings.passes.clear();
    }
    if (effectsApart) {
        settings.runsEffects = true;
        settings.hidesMarks = false;
        settings.drawnBefore = &plan.views.back();
        plan.views.emplace_back(now, settings);
    }
    if (showsMap) return;
    Marks marks = panel.marks;
    if (panel.view.frusta) outlineFrusta(*plan.middle, marks.lines);
    plan.marks = projectMarks(marks, plan.middle->camera, panel.size);
}

}  // namespace

std::vector<PanelPlan> planPanels(const FramePlan& frame, bool checksLoops, PixelFormat output) {
    std::vector<PanelPlan> plans(frame.panels.size());
    for (size_t index = 0; index < plans.size(); ++index) {
        const Panel& panel = frame.panels[index];
        plans[index].panel = &panel;
        if (panel.size.width > 0 && panel.size.height > 0 && !panel.instants.empty())
            planPanel(plans[index], checksLoops, output);
        if (!plans[index].views.empty() && !panel.aovInstants.empty())
            plans[index].aovViews = planAovViews(frame, panel, checksLoops);
    }
    std::erase_if(plans, [](const PanelPlan& plan) { return plan.views.empty(); });
    return plans;
}

}  // namespace wavereel
