#include "render/plan/ambient.hpp"

#include "shaders/shading/harmonics.h"

namespace wavereel {
namespace {

/// As Unity makes its gradient: the horizon's colour from all sides, and lights above and below for the difference.
shader::HarmonicsBlock gradientHarmonics(float top, float horizon, float bottom) {
    constexpr float shareOfALight = 4.0f / 17;  // What faces it then gathers exactly its colour.
    const shader::HarmonicsBlock level{.low = {0, 0, 0, horizon}};
    return shader::withLightFrom(shader::withLightFrom(level, {0, 1, 0}, shareOfALight * (top - horizon)), {0, -1, 0},
                                 shareOfALight * (bottom - horizon));
}

}  // namespace

std::array<glm::vec3, 3> ambientColorsOf(const ViewPlan& plan) {
    const AmbientState& ambient = plan.state->ambient;
    const float scale = ambient.type == AmbientType::Sky ? 1 : ambient.intensity;
    const auto light = [&](const Color& color) { return glm::vec3(toWorkingSpace(color, plan.space)) * scale; };
    return {light(ambient.top), light(ambient.horizon), light(ambient.bottom)};
}

void describeAmbient(ViewPlan& plan) {
    const AmbientState& ambient = plan.state->ambient;
    const BackgroundState& background = plan.state->background;
    const bool isLinear = plan.space == ColorSpace::Linear;
    std::array<glm::vec3, 3> colors = ambientColorsOf(plan);
    plan.block.ambient = colors[0];
    if (ambient.type != AmbientType::Color) plan.constants[CONSTANT_FLAGS] |= FLAG_HARMONICS;
    if (ambient.type == AmbientType::Sky && background.type != BackgroundType::Color) {
        const bool isLit = !plan.passes.empty() && (plan.mode == ViewMode::Color || plan.mode == ViewMode::Cascades);
        // In gamma mode it multiplies the light as it is encoded, like every other intensity.
        if (isLit) plan.harmonicsScale = isLinear ? ambient.intensity : std::pow(ambient.intensity, 2.2f);
        return;
    }
    if (ambient.type == AmbientType::Sky)
        colors.fill(glm::vec3(toWorkingSpace(background.color, plan.space)) * ambient.intensity);
    for (int channel = 0; channel < 3; ++channel) {
        const auto linear = [&](const glm::vec3& color) {
            return isLinear ? color[channel] : linearFromSrgb(color[channel]);
        };
        plan.block.harmonics[channel] = gradientHarmonics(linear(colors[0]), linear(colors[1]), linear(colors[2]));
    }
}

}  // namespace wavereel
