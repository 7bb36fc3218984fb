#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "core/image.hpp"
#include "scene/state/marks_state.hpp"
#include "scene/state/state.hpp"
#include "scene/state/view.hpp"

// One output frame as plain data. Positions are in its pixels, from its top left.

namespace wavereel {

/// A view of a scene, in a rectangle of the frame.
struct Panel {
    /// The scene at evenly spaced instants of the open shutter, in order; just one without motion blur.
    /// They weigh the same, and share the samples among them.
    std::vector<SceneState> instants;
    /// With a shutter, the scene at the frame's own time, for its image effects. Otherwise they get the middle instant.
    std::optional<SceneState> atFrameTime;
    /// If it gives the frame's `aovs` where it shows: the scene at the frame's time and, for motion, a frame later,
    /// as `evaluateApart` gives them. With just one, nothing moves.
    std::vector<SceneState> aovInstants;
    View view;
    int samples = 4;  ///< A pixel's, over all instants.

    glm::ivec2 origin{0};
    Size size;
    /// A wipe: the panel shows where dot(edge, (x, y, 1)) >= 0. Give (edge.x, edge.y) unit length, or zero.
    glm::vec3 edge{0, 0, 1};
    float opacity = 1;  ///< How far it replaces what lies under it: a cross-fade.

    Marks marks;  ///< As the middle instant's camera sees them. A map has none.
};

/// A picture laid over the panels.
struct Sprite {
    /// The device keeps its copy for as long as this lives, so hand over the same one in frame after frame.
    std::shared_ptr<const Image> image;
    glm::vec2 origin{0};
    glm::vec2 size{0};
    Color tint{1};                                       ///< Multiplies the image, alpha too.
    float rotation = 0;                                  ///< Radians clockwise, about its centre.
    float cornerRadius = 0;                              ///< Pixels.
    std::shared_ptr<const Magnification> magnification;  ///< If set, it shows that, and is neither turned nor tinted.
};

/// By the names of objects and emitters. None is 0.
using ObjectIds = std::map<std::string, uint32_t>;

struct FramePlan {
    Size size;
    bool transparent = false;  ///< What no panel covers is clear; otherwise black, and every pixel opaque.
    AovSet aovs;
    std::shared_ptr<const ObjectIds> objectIds;  ///< Of all that the panels show, if `aovs` has ids.
    std::vector<Panel> panels;                   ///< Bottom first.
    std::vector<Sprite> sprites;                 ///< Bottom first, blended on sRGB values as picture editors do.
};

}  // namespace wavereel
