#pragma once

#include <optional>

#include "job/request.hpp"
#include "media/picture/picture_format.hpp"

namespace wavereel {

/// Throws InputError for options of pictures that the request's output lacks.
void checkPictureOptions(const RenderRequest& request);

/// Empty unless the output is a still, a sheet or a sequence. Throws InputError for a reel that is too large for the
/// format.
std::optional<PictureSettings> pictureSettingsFor(const Reel& reel, const RenderRequest& request);

}  // namespace wavereel
