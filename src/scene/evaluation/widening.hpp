#pragma once

#include "scene/state/shader_state.hpp"
#include "scene/state/state.hpp"

namespace wavereel {

struct Scene;

/// In a picture narrower than `output.min_aspect` the main camera keeps that much width, and sees more above and below.
/// So do its mirror images, and the matrices that shaders take from those.
class Widening {
public:
    Widening(const Scene& scene, Size picture);

    void apply(SceneState& state) const;
    void apply(ShaderMaterialState& material) const;

private:
    void apply(LensState& lens) const;
    void apply(std::shared_ptr<const ShaderMaterialState>& material) const;

    float factor_ = 1;
};

}  // namespace wavereel
