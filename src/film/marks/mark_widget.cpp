#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "assets/mesh/geometry.hpp"
#include "core/once_map.hpp"
#include "film/marks/mark_spot.hpp"
#include "scene/evaluation/surface_samples.hpp"

namespace wavereel {
namespace {

constexpr int mostGridCells = 200;

constexpr std::array<Color, 3> colorsOfAxes{{{1, 0.36f, 0.33f, 1}, {0.42f, 0.9f, 0.4f, 1}, {0.35f, 0.65f, 1, 1}}};

Color colorOfBearing(Bearing bearing) {
    switch (bearing) {
        case Bearing::Normal: return {0.4f, 0.88f, 1, 1};
        case Bearing::Tangent: return colorsOfAxes[0];
        case Bearing::Bitangent: return colorsOfAxes[1];
        case Bearing::Camera: return {0.85f, 0.62f, 1, 1};
        case Bearing::Reflection: return {1, 0.56f, 0.3f, 1};
        case Bearing::Halfway: return {0.55f, 0.95f, 0.7f, 1};
        default: return accentColor;
    }
}

TextBlock nameOfMark(const std::string& text, float size, const glm::vec3& color) {
    return {.spans = {{text, Color(color, 1), Typeface::Bold}}, .size = size, .lineHeight = 1.1f};
}

std::string textOfAngle(const MarkOverlay& mark, float radians) {
    std::string text = mark.texts.empty() ? "" : mark.texts.front();
    if (mark.value == AngleValue::None) return text;
    if (!text.empty()) text += " = ";
    if (mark.value == AngleValue::Degrees) return fmt::format("{}{:.0f}°", text, glm::degrees(radians));
    const float cosine = std::cos(radians);
    return fmt::format("{}{}{:.2f}", text, cosine <= -0.005f ? "−" : "", std::abs(cosine));
}

/// Makes one mark's lines, for one view of one frame.
class MarkSketch {
public:
    MarkSketch(const MarkOverlay& mark, const ShownView& view, double time, float unit, float opacity,
               const Typesetter& typesetter)
        : mark_(mark),
          view_(view),
          spot_(mark.origin, view, time),
          unit_(unit),
          opacity_(opacity),
          typesetter_(typesetter) {}

    void draw(OnceMap<const Object*, SurfaceSamples>& samples) {
        if (!spot_.exists()) return;
        switch (mark_.shape) {
            case MarkShape::Arrow: return arrow();
            case MarkShape::Axes: return axes();
            case MarkShape::Grid: return grid();
            case MarkShape::Angle: return angle();
            case MarkShape::Cone: return cone();
            case MarkShape::Normals: return mark_.row.empty() ? normalsAllOver(samples) : normalsInRow();
        }
    }

private:
    void arrow() {
        const std::optional<glm::vec3> way = spot_.towards(mark_.directions.front());
        if (!way) return;
        const glm::vec3 from = spot_.position();
        const glm::vec3 tip = from + unitOr(*way, glm::vec3(0)) * lengthOr(glm::length(*way));
        const MarkPaint paint = paintOf(colorOfBearing(mark_.directions.front().bearing));
        addArrow(from, tip, paint, 1);
        addName(textAt(0), tip, from, paint);
    }

    void axes() {
        const glm::mat4 frame = ownFrame();
        for (int axis = 0; axis < 3; ++axis) {
            const glm::vec3 tip = frame[3] + lengthOr(1) * frame[axis];
            addArrow(frame[3], tip, paintOf(colorsOfAxes[axis]), 0.85f);
            addName(textAt(axis), tip, frame[3], paintOf(colorsOfAxes[axis]));
        }
    }

    void grid() {
        const glm::mat4 frame = ownFrame();
        const float half = lengthOr(10) / 2;
        float step = mark_.step.at(spot_.instant());
        while (2 * half / step > mostGridCells) step *= 10;
        const int last = static_cast<int>(half / step + 1e-3f);
        const int across = static_cast<int>(mark_.plane);
        for (const int turn : {1, 2}) {
            const glm::vec3 along = half * frame[(across + turn) % 3];
            for (int index = -last; index <= last; ++index) {
                const glm::vec3 middle = frame[3] + static_cast<float>(index) * step * frame[(across + 3 - turn) % 3];
                marks().lines.push_back({.points = {middle - along, middle + along},
                                         .paint = paintOf({0.52f, 0.58f, 0.7f, 1}, index == 0 ? 1 : 0.7f),
                                         .width = (index == 0 ? 2 : 1.25f) * unit_});
            }
        }
    }

    void angle() {
        const std::optional<glm::vec3> first = spot_.towards(mark_.directions[0]);
        const std::optional<glm::vec3> second = spot_.towards(mark_.directions[1]);
        if (!first || !second || *first == glm::vec3(0) || *second == glm::vec3(0)) return;
        const float radians = std::atan2(glm::length(glm::cross(*first, *second)), glm::dot(*first, *second));
        const glm::vec3 start = unitOr(*first, {1, 0, 0});
        const glm::vec3 across = lengthOr(0.4f) * start;
        const glm::vec3 up = lengthOr(0.4f) * unitAcross(start, *second);
        const glm::vec3 center = spot_.position();
        const std::vector<glm::vec3> arc = arcPoints(center, across, up, radians);
        marks().fans.push_back({center, arc, paintOf(Color(1), 0.25f)});
        addLine(arc, paintOf(Color(1)));
        addName(textOfAngle(mark_, radians), center + across * std::cos(radians / 2) + up * std::sin(radians / 2),
                center, paintOf(Color(1)), 22);
    }

    void cone() {
        if (!mark_.spot.empty()) {
            if (const LightState* light = spot_.light(mark_.spot))
                addCone(light->worldFromLight[3], light->range * light->worldFromLight[2], light->angleDegrees);
        } else if (const std::optional<glm::vec3> way = spot_.towards(mark_.directions.front())) {
            addCone(spot_.position(), *way, mark_.coneDegrees.at(spot_.instant()));
        }
    }

    void addCone(const glm::vec3& tip, const glm::vec3& way, float degrees) {
        if (way == glm::vec3(0)) return;
        const glm::vec3 axis = unitOr(way, {0, 0, 1});
        const float half = glm::radians(degrees) / 2;
        const float side = lengthOr(glm::length(way));
        const LensState& camera = view_.state->camera;
        const glm::vec3 toEye =
            camera.orthoSize > 0 ? -glm::vec3(camera.worldFromView[2]) : glm::vec3(camera.worldFromView[3]) - tip;
        const glm::vec3 facing = unitAcross(axis, toEye);
        const glm::vec3 center = tip + side * std::cos(half) * axis;
        const glm::vec3 across = side * std::sin(half) * facing;
        const glm::vec3 up = glm::cross(axis, across);

        const MarkPaint paint = paintOf(accentColor);
        const std::vector<glm::vec3> base = circlePoints(center, across, up);
        marks().fans.push_back({tip, base, paintOf(accentColor, 0.1f)});
        addLine(base, paint);
        // Its outline runs where its normal is at right angles to the eye. From inside, there is none.
        const float cosine = std::tan(half) * glm::dot(axis, toEye) / glm::dot(facing, toEye);
        if (std::abs(cosine) < 1) {
            const glm::vec3 aside = std::sqrt(1 - cosine * cosine) * up;
            addLine({center + cosine * across + aside, tip, center + cosine * across - aside}, paint);
        }
        addName(textAt(0), tip, center, paint);
    }

    void normalsAllOver(OnceMap<const Object*, SurfaceSamples>& known) {
        const Object& object = *spot_.object();
        const SurfaceSamples& samples =
            known.get(&object, [&] { return sampleVertices(object.geometry, mark_.count.value_or(150)); });
        const float length = lengthOfNormals(samples.spacing);
        for (const TriangleTree::Hit& vertex : samples.vertices) addFrame(spot_.frameAt(vertex), length);
    }

    void normalsInRow() {
        const int count = mark_.count.value_or(21);
        const glm::dvec3 first = mark_.row[0].exact(spot_.instant());
        const glm::dvec3 last = mark_.row[1].exact(spot_.instant());
        const float length = lengthOfNormals(1.5f * static_cast<float>(glm::distance(first, last) / count));
        for (int index = 0; index < count; ++index) {
            const double part = count > 1 ? index / (count - 1.0) : 0.5;
            if (const auto frame = spot_.frameNear(glm::mix(first, last, part))) addFrame(*frame, length);
        }
    }

    /// From their spacing in the object's own space.
    float lengthOfNormals(float spacing) {
        const float size = glm::length(spot_.object()->bounds.size());
        const glm::mat3 axes(spot_.worldFromOwnSpace());
        const float scale = (glm::length(axes[0]) + glm::length(axes[1]) + glm::length(axes[2])) / 3;
        return lengthOr(scale * (spacing > 0 ? std::min(0.8f * spacing, 0.2f * size) : 0.2f * size));
    }

    void addFrame(const SurfaceFrame& frame, float length) {
        for (const Bearing bearing : mark_.vectors)
            addArrow(frame.point, frame.point + length * vectorOf(frame, bearing), paintOf(colorOfBearing(bearing)),
                     0.55f);
    }

    /// The object's axes at unit length, at its origin unless there is a point.
    glm::mat4 ownFrame() {
        glm::mat4 frame = spot_.worldFromOwnSpace();
        for (int axis = 0; axis < 3; ++axis) frame[axis] = {unitOr(glm::vec3(frame[axis]), glm::vec3(0)), 0};
        if (mark_.origin.point) frame[3] = {spot_.position(), 1};
        return frame;
    }

    Marks& marks() { return *view_.marks; }
    float lengthOr(float usual) const { return mark_.length ? mark_.length->at(spot_.instant()) : usual; }
    std::string textAt(size_t index) const { return index < mark_.texts.size() ? mark_.texts[index] : ""; }

    MarkPaint paintOf(const Color& usual, float strength = 1) const {
        Color color = mark_.style.color ? mark_.style.color->at(spot_.instant()) : usual;
        color.a *= strength * opacity_;
        return {color, mark_.style.through.at(spot_.instant())};
    }

    void addArrow(const glm::vec3& from, const glm::vec3& tip, const MarkPaint& paint, float weight) {
        marks().lines.push_back({{from, tip}, paint, 4 * weight * unit_, 1.25f * unit_, 21 * weight * unit_});
    }

    void addLine(std::vector<glm::vec3> points, const MarkPaint& paint) {
        marks().lines.push_back({std::move(points), paint, 2.5f * unit_, unit_});
    }

    void addName(const std::string& text, const glm::vec3& point, const glm::vec3& from, const MarkPaint& paint,
                 float size = 28) {
        const TextLayout layout = typesetter_.layOut(nameOfMark(text, size * unit_, paint.color));
        if (layout.events.empty()) return;
        marks().names.push_back(
            {typesetter_.draw(layout), point, from, 7 * unit_, static_cast<float>(layout.margin), 2 * unit_, paint});
    }

    const MarkOverlay& mark_;
    const ShownView& view_;
    MarkSpot spot_;
    float unit_;
    float opacity_;
    const Typesetter& typesetter_;
};

class MarkWidget final : public Widget {
public:
    MarkWidget(const MarkOverlay& mark, const WidgetSetting& setting)
        : mark_(mark), unit_(setting.unit), typesetter_(setting.typesetter) {
        std::vector<std::string> texts = mark.texts;
        if (mark.value != AngleValue::None) texts.emplace_back("= −0123456789.°");
        for (const std::string& text : texts)
            hash_ = hash_.then(typesetter_.layOut(nameOfMark(text, unit_, glm::vec3(1))).hash);
    }

    glm::vec2 size() const override { return glm::vec2(0); }
    Hash hash() const override { return hash_; }
    bool changesWithTime() const override { return true; }

    void draw(const Canvas& canvas, glm::vec2 /*origin*/, const Moment& moment) const override {
        // The canvas's opacity has the shot's fade in it, which marks already get as part of its picture.
        const float opacity = moment.opacity;
        for (const ShownView& view : moment.views) {
            if (opacity <= 0 || !view.marks || mark_.style.view.value_or(view.index) != view.index) continue;
            // In a small picture they are finer, though not by as much as it is smaller.
            const glm::vec2 part = view.box.size / canvas.frame().size;
            const float unit = unit_ * std::sqrt(std::max(part.x, part.y));
            MarkSketch(mark_, view, moment.time, unit, opacity, typesetter_).draw(samples_);
        }
    }

private:
    MarkOverlay mark_;
    float unit_;
    const Typesetter& typesetter_;
    Hash hash_;
    mutable OnceMap<const Object*, SurfaceSamples> samples_;
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const MarkOverlay& mark, const WidgetSetting& setting) {
    return std::make_unique<MarkWidget>(mark, setting);
}

}  // namespace wavereel
