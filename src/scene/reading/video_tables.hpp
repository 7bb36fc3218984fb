#pragma once

#include "scene/description/overlays.hpp"
#include "scene/description/playback.hpp"
#include "scene/description/scene.hpp"
#include "scene/reading/table.hpp"

// Videos, as overlays and as textures.

namespace wavereel {

Kind<Overlay> videoOverlayKind();

/// For splicing: `at`, `trim`, `loop`, `speed`, `crop` and `gain`.
Table<Playback> playbackTable();

/// A texture's `file`: an image, loaded, or null for a video, which `playVideoTexture` takes up.
Kind<std::shared_ptr<const Texture>> imageOrVideoKind();

/// Whether a texture's `file` is played: it has a video's extension, or the texture has a key of `playbackTable`.
bool isVideoTexture(const Json& texture);

/// Opens the `file` of such a texture, and notes its sound. A mistake is reported, and gives nothing.
VideoTexture playVideoTexture(Reader& reader, const Json& texture, Playback playback);

/// For a texture that is no such one.
void warnOfIdlePlayback(Reader& reader, const Json& texture);

/// Leaves out the sound of the videos in materials that nothing is drawn with.
void muteUnusedVideos(Scene& scene);

}  // namespace wavereel
