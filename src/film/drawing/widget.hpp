#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <span>

#include "film/drawing/canvas.hpp"

namespace wavereel {

class InputFiles;
class LoadedScene;
class VideoLibrary;

/// One picture of a scene in a frame: what a label needs in order to point into it.
struct ShownView {
    int index = -1;  ///< In the scene's `views`; -1 for the scene's own picture.
    const LoadedScene* loaded = nullptr;
    const SceneState* state = nullptr;
    Box box;
    float opacity = 1;
    const LoadedScene* own = nullptr;  ///< The scene without the view's changes.
    Marks* marks = nullptr;            ///< What is to be drawn in it; null if it shows a map.
};

/// Nothing for a point behind the camera.
std::optional<glm::vec2> pixelOfPoint(const glm::vec3& point, const LensState& camera, const Box& box);

/// What a widget is drawn for.
struct Moment {
    double time = 0;
    float presence = 1;                ///< How far it has faded in.
    float opacity = 1;                 ///< That times the overlay's own. The canvas already applies this.
    glm::vec2 offset{0};               ///< The overlay's, in pixels.
    std::span<const ShownView> views;  ///< Bottom first.

    /// For a widget that finds its own place: moves its box clear of the rest. It points at `target`, in `view`.
    std::function<Box(const Box& box, glm::vec2 target, const Box& view)> keepClear;
};

/// What a widget is made with. The typesetter outlives it.
struct WidgetSetting {
    const Typesetter& typesetter;
    InputFiles& inputs;
    VideoLibrary& videos;
    Box room;  ///< The frame inside its margins; less for an overlay that has to shrink.
    Size frame;
    float unit = 1;  ///< Pixels to a unit, the overlay's `scale` included.
    Anchor anchor = Anchor::Center;

    /// Pixels in a part of the frame's longer side, the overlay's `scale` included. So a width is the same when the
    /// frame is turned upright, as far as there is room.
    float widthOf(float part) const {
        const float scaled = part * unit / look::unitOf(frame);
        return std::max(scaled * static_cast<float>(frame.width),
                        std::min(scaled * static_cast<float>(frame.height), room.size.x));
    }
};

/// An overlay, laid out for one frame size.
class Widget {
public:
    virtual ~Widget() = default;

    /// The room that it takes at its anchor; zero for one that finds its own place.
    virtual glm::vec2 size() const = 0;

    /// Of what it takes from fonts and files.
    virtual Hash hash() const = 0;

    virtual bool changesWithTime() const { return false; }

    virtual void draw(const Canvas& canvas, glm::vec2 origin, const Moment& moment) const = 0;
};

// These throw InputError for a character that no font has, or a file that cannot be shown.
std::unique_ptr<Widget> makeWidget(const TitleOverlay& title, const WidgetSetting& setting);
std::unique_ptr<Widget> makeWidget(const LabelOverlay& label, const WidgetSetting& setting);
std::unique_ptr<Widget> makeWidget(const ValueOverlay& value, const WidgetSetting& setting);
std::unique_ptr<Widget> makeWidget(const CodeOverlay& code, const WidgetSetting& setting);
std::unique_ptr<Widget> makeWidget(const ImageOverlay& image, const WidgetSetting& setting);
std::unique_ptr<Widget> makeWidget(const VideoOverlay& video, const WidgetSetting& setting);
std::unique_ptr<Widget> makeWidget(const MarkOverlay& mark, const WidgetSetting& setting);
std::unique_ptr<Widget> makeWidget(const MagnifierOverlay& magnifier, const WidgetSetting& setting);
std::unique_ptr<Widget> makeWidget(const FormulaOverlay& formula, const WidgetSetting& setting);
std::unique_ptr<Widget> makeWidget(const PlotOverlay& plot, const WidgetSetting& setting);

}  // namespace wavereel
