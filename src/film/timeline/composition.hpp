#pragma once

#include <memory>
#include <vector>

#include "film/loading/loaded_scene.hpp"
#include "film/loading/reel_context.hpp"
#include "film/overlays/graphics.hpp"

namespace wavereel {

/// Graphics are laid out once, however many shots cut into a scene. They point into the first that asked for them.
using GraphicsCache = std::map<Hash, std::shared_ptr<Graphics>>;

/// One scene with all of its views, overlays and captions: a whole reel, or one shot of a film.
class Composition {
public:
    /// It can show times up to `until`. Mistakes go to the context.
    Composition(std::shared_ptr<const LoadedScene> loaded, double until, GraphicsCache& cache, ReelContext& context);

    const Scene& scene() const { return own_.loaded->scene(); }
    Graphics& graphics() { return *graphics_; }
    const std::vector<SubtitleTrack>& subtitles() const { return graphics_->subtitles(); }

    /// Lays its frame for a time over what the plan holds. Its graphics have an opacity of their own, since sprites
    /// lie over every panel and so do not give way to a later shot's picture.
    void addTo(FramePlan& plan, double time, float opacity, float graphicsOpacity) const;

    Hash hash(const FrameSpan& span) const;

    /// As `Reel::planningBytes`, with all of its views showing.
    int64_t planningBytes() const;

private:
    /// What a panel shows.
    struct Source {
        std::shared_ptr<const LoadedScene> loaded;
        View view;
    };

    void addView(const SceneView& view, double until, const ReelContext& context);

    Rational fps_;
    Source own_;
    std::shared_ptr<Graphics> graphics_;
    std::vector<Source> views_;
};

}  // namespace wavereel
