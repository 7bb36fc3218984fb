#include "job/picture_options.hpp"

#include "core/error.hpp"

namespace wavereel {
namespace {

std::optional<PictureSettings> chosenPictureSettings(const RenderRequest& request, bool transparent) {
    const std::optional<PictureFormat> format = pictureFormatFor(request.output);
    if (!format) return std::nullopt;
    return choosePictureSettings(*format, {.bits = request.bits, .quality = request.quality}, transparent);
}

}  // namespace

void checkPictureOptions(const RenderRequest& request) {
    const std::optional<PictureSettings> settings = chosenPictureSettings(request, false);
    if (!settings && request.quality) throw InputError("--quality is for JPEG and WebP pictures; a video has --crf");
    if (request.reel.aovs.any() && (!settings || settings->format != PictureFormat::Exr))
        throw InputError("--passes adds channels that only EXR can hold: name an output such as shot/%04d.exr");
    if (settings && request.sheet && settings->bits != 8) {
        throw InputError("a contact sheet has 8 bits a channel: name a .png, .jpg or .webp file, without --bits");
    }
}

std::optional<PictureSettings> pictureSettingsFor(const Reel& reel, const RenderRequest& request) {
    std::optional<PictureSettings> settings = chosenPictureSettings(request, reel.transparent() && !request.sheet);
    if (!settings) return std::nullopt;
    if (!request.sheet) checkPictureSize(settings->format, reel.size());
    settings->fps = reel.fps();
    if (const auto* ids = reel.objectIds()) {
        for (const auto& [name, id] : *ids) settings->objectNames[id] = name;
    }
    return settings;
}

}  // namespace wavereel
