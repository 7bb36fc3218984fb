#pragma once

// The formats of stills, sequences and contact sheets. Any thread may call anything here.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/hash.hpp"
#include "core/image.hpp"
#include "core/rational.hpp"

namespace wavereel {

class OpenFile;  // core/files.hpp

enum class PictureFormat { Png, Exr, Jpeg, Webp };

/// All that decides a picture's file, beside its pixels.
struct PictureSettings {
    PictureFormat format = PictureFormat::Png;
    int bits = 8;     ///< Of each channel.
    int quality = 0;  ///< From 1 to 100 in a format that has one.
    bool alpha = false;

    // Only EXR records these.
    Rational fps;
    std::map<uint32_t, std::string> objectNames;  ///< By their numbers in `AovPlanes::id`.
};

/// By the extension, in either case.
std::optional<PictureFormat> pictureFormatFor(const std::filesystem::path& file);

/// "PNG", "EXR", "JPEG" or "WebP".
std::string_view toString(PictureFormat format);

/// What the user asked for, where not the format's defaults.
struct PictureChoices {
    std::optional<int> bits;
    std::optional<int> quality;
};

/// Fills in the defaults. `alpha` is set if the picture is transparent and the format can be. Throws InputError for a
/// choice that the format lacks.
PictureSettings choosePictureSettings(PictureFormat format, const PictureChoices& choices, bool transparent);

/// Throws InputError if the format cannot hold a picture so large.
void checkPictureSize(PictureFormat format, Size size);

/// What frames must be drawn as.
PixelFormat pixelFormatFor(const PictureSettings& settings);

Hash hashOfSettings(const PictureSettings& settings);

/// Roughly the most memory that encoding takes, and the least that even a blank picture's file does.
int64_t encoderMemoryBytes(const PictureSettings& settings, Size size);
int64_t leastFileBytes(const PictureSettings& settings, Size size);

/// A whole file; the same frame always gives the same bytes. Any format of 8 bits also takes an opaque `Rgba` frame.
std::string encodePicture(const FrameView& frame, const PictureSettings& settings);

/// `encodePicture`, with a text that holds the caller's note, of up to 1,000 bytes, and a hash of the rest of the file.
std::string encodeSealedPicture(const FrameView& frame, const PictureSettings& settings, std::string_view note);

/// The note of a file that is byte for byte what `encodeSealedPicture` gave. Editors keep text, but not the hash true.
std::optional<std::string> inspectPicture(std::string_view file);

/// The note of such a file, from its two ends. Nothing between them is checked. Throws as `OpenFile::read` does.
std::optional<std::string> peekPictureNote(const OpenFile& file);

}  // namespace wavereel
