#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/color.hpp"
#include "scene/animation/animated.hpp"
#include "scene/description/showing.hpp"
#include "scene/state/marks_state.hpp"

// The overlays that lie in the scene, and the magnifier. docs/marks.md says what each member means.

namespace wavereel {

/// A point of the world, or of one copy of an object.
struct MarkPoint {
    std::string object;
    std::optional<AnimatedVec3> point;
    int copy = 0;

    bool isGiven() const { return !object.empty() || point.has_value(); }
};

/// The first three are those of a surface.
enum class Bearing { Normal, Tangent, Bitangent, Light, Camera, Reflection, Halfway, Vector, Point };

/// A direction from a mark's point.
struct MarkDirection {
    Bearing bearing = Bearing::Vector;
    AnimatedVec3 vector{glm::vec3(0, 1, 0)};
    std::string light;  ///< Empty for the scene's first.
    MarkPoint target;

    bool needsSurface() const { return bearing <= Bearing::Bitangent || bearing == Bearing::Reflection; }
    bool needsLight() const {
        return bearing == Bearing::Light || bearing == Bearing::Reflection || bearing == Bearing::Halfway;
    }
};

struct MarkStyle {
    std::optional<AnimatedColor> color;
    AnimatedNumber through;
    std::optional<int> view;
};

enum class MarkShape { Arrow, Axes, Grid, Angle, Cone, Normals };
enum class AngleValue { None, Degrees, Cosine };

/// Each is named by the axis that it lies across.
enum class GridPlane { Yz, Xz, Xy };

struct MarkOverlay {
    static constexpr Anchor defaultAnchor = Anchor::Center;

    MarkShape shape = MarkShape::Arrow;
    MarkPoint origin;
    MarkStyle style;
    std::vector<MarkDirection> directions;  ///< One for an arrow, and for a cone that is no light's; two for an angle.
    std::optional<AnimatedNumber> length;   ///< An angle's radius, and a grid's size.
    std::vector<std::string> texts;         ///< At most one, but for axes.

    AngleValue value = AngleValue::None;

    GridPlane plane = GridPlane::Xz;
    AnimatedNumber step = 1;

    AnimatedNumber coneDegrees = 30;
    std::string spot;  ///< The light whose cone it is.

    std::vector<Bearing> vectors{Bearing::Normal};
    std::optional<int> count;
    std::vector<AnimatedVec3> row;  ///< Its two ends, or none.
};

struct MagnifierOverlay {
    static constexpr Anchor defaultAnchor = Anchor::Right;

    std::optional<AnimatedVec2> position;
    MarkPoint target;
    std::optional<int> view;
    int pixels = 7;
    PixelValues values = PixelValues::Decimal;
    Color accent = accentColor;
};

}  // namespace wavereel
