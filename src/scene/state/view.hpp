#pragma once

#include <string>
#include <string_view>

namespace wavereel {

enum class ViewMode { Color, Depth, Normals, Wireframe, Cascades, ShadowMap, PackedShadowMap, Cookie };

/// What a picture shows of a scene.
struct View {
    ViewMode mode = ViewMode::Color;
    /// The light whose map or cascades are shown, or the projector whose cookie is; empty for the first that has one.
    std::string subject;
    bool frusta = false;  ///< Outline what each light and projector reaches.
};

/// Reads "color", "depth", "normals", "wireframe", "cascades[:LIGHT]", "shadow_map[:LIGHT]",
/// "shadow_map_rgba[:LIGHT]" or "cookie[:PROJECTOR]". Throws InputError.
View parseView(std::string_view text);

struct SceneState;

/// The index of the view's light or projector in the scene; -1 for a mode that has no subject.
/// Throws InputError if the scene has none to show.
int findSubject(const View& view, const SceneState& state);

}  // namespace wavereel
