#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <string>

#include <glm/vec4.hpp>

#include "assets/image/texture.hpp"
#include "core/error.hpp"

namespace wavereel {

/// How a video file is played, as an overlay or as a texture. docs/video.md says what each member means.
struct Playback {
    std::filesystem::path file;
    double at = 0;
    double trimStart = 0;  ///< This and the next are on the video's own clock.
    double trimEnd = std::numeric_limits<double>::infinity();
    bool loop = false;
    double speed = 1;
    glm::vec4 crop{0, 0, 1, 1};
    bool cropsToSquare = false;  ///< In place of `crop`.
    double gain = 1;
    SourceLocation where;
    std::string material;  ///< The name of the one whose texture it is, if any.
};

/// The frame that a video shows at a time of the scene. Any thread may call it. Throws InputError for a damaged one.
using VideoTexture = std::function<std::shared_ptr<const Texture>(double seconds)>;

}  // namespace wavereel
