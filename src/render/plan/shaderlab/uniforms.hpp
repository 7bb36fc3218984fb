#pragma once

#include "render/plan/view_plan.hpp"
#include "scene/state/shader_inputs.hpp"

// The values of shaders/unity/UnityShaderVariables.cginc, and of a material's own uniforms.

namespace wavereel {

/// `uniformBlock` and `bufferBytes`, with their bindings.
BufferBinding packUniforms(const shaderlab::Stage& stage, std::initializer_list<const UniformValues*> layers);
BufferBinding packBuffer(const shaderlab::BufferLayout& layout, const std::string& name, const UniformValues& values);

/// Time, fog, ambient light, and the camera as scripts know it. A shadow map's casters see these too.
UniformValues sceneUniforms(const ViewPlan& plan);

/// What is being drawn from. `worldFromView` is ours: it looks along +Z. `bottom` is the row of the target at which a
/// shader's y is 0: past the last one drawn if the top row is first, and otherwise 0.
UniformValues viewUniforms(const glm::mat4& worldFromView, const glm::mat4& clipFromView, int bottom);

/// The brightest sun that has no bit in `darkLights`; -1 if there is none.
int mainLightOf(const ViewPlan& plan, uint32_t darkLights = 0);

/// `light` is in the plan's state; -1 for a dark sun.
UniformValues lightUniforms(const ViewPlan& plan, int light);

/// The first eight lights, suns first, without those that have a bit in `darkSlots`.
UniformValues lightArrayUniforms(const ViewPlan& plan, uint32_t darkSlots);

/// What goes with the `unity_SpecCube0` of a batch.
void addProbeUniforms(const ViewPlan& plan, const DrawBatch& batch, UniformValues& values);

void addProjectorUniforms(const ViewPlan& plan, int projector, UniformValues& values);

/// Its properties' defaults, and what the scene gives it.
UniformValues materialUniforms(const ShaderMaterialState& material, const ViewPlan& plan);

}  // namespace wavereel
