#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <type_traits>

#include <tiffio.h>
#include <glm/gtc/packing.hpp>

#include "assets/image/image_decoders.hpp"
#include "core/limits.hpp"

namespace wavereel {
namespace {

/// libtiff, reading from memory and printing nothing.
class TiffFile {
public:
    explicit TiffFile(const EncodedImage& file) : file_(file) {
        // Only unmapped does libtiff show when it wants bytes past the end, and only mapped does 4.5 take small tiles.
        open("rm");
        checkEnd();
        open("r");
    }

    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* get() const { return tiff_.get(); }

    /// A tag's value or default; 0 if it has neither.
    template <class Value>
    Value field(uint32_t tag) const {
        Value value = 0;
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }

    /// Refuses the file if a call has failed, or has wanted bytes past the end, which libtiff often forgives.
    void check(bool succeeded) const {
        if (ranOut_) file_.refuseAsCutShort();
        if (!succeeded) file_.refuseAsDamaged(error_.data());
    }

private:
    void open(const char* mode) {
        const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
        if (!options) throw std::bad_alloc();
        const auto ignore = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepError, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignore, nullptr);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), limits::assetFileBytes);
        const auto write = [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; };
        const auto close = [](thandle_t) { return 0; };
        const auto size = [](thandle_t self) { return toff_t{static_cast<TiffFile*>(self)->file_.bytes.size()}; };
        const auto unmap = [](thandle_t, void*, toff_t) {};
        at_ = 0;
        tiff_.reset(TIFFClientOpenExt("TIFF", mode, this, read, write, seek, close, size, map, unmap, options.get()));
        check(tiff_ != nullptr);
    }

    /// Only the first page is decoded, but a cut in a later one is a cut all the same.
    void checkEnd() {
        do {
            const uint32_t blocks = TIFFIsTiled(get()) != 0 ? TIFFNumberOfTiles(get()) : TIFFNumberOfStrips(get());
            for (uint32_t i = 0; i < blocks; ++i) {
                ranOut_ |= TIFFGetStrileOffset(get(), i) + TIFFGetStrileByteCount(get(), i) > file_.bytes.size();
            }
        } while (!ranOut_ && TIFFReadDirectory(get()) != 0);
        if (ranOut_) file_.refuseAsCutShort();
    }

    static int keepError(TIFF*, void* self, const char*, const char* format, va_list values) {
        auto& error = static_cast<TiffFile*>(self)->error_;
        std::vsnprintf(error.data(), error.size(), format, values);
        return 1;
    }

    static tmsize_t read(thandle_t self, void* target, tmsize_t count) {
        TiffFile& tiff = *static_cast<TiffFile*>(self);
        const std::string_view bytes = tiff.file_.bytes;
        const auto got =
            static_cast<tmsize_t>(bytes.copy(static_cast<char*>(target), count, std::min(tiff.at_, bytes.size())));
        tiff.at_ += got;
        tiff.ranOut_ |= got < count;
        return got;
    }

    static int map(thandle_t self, void** start, toff_t* size) {
        const std::string_view bytes = static_cast<TiffFile*>(self)->file_.bytes;
        *start = const_cast<char*>(bytes.data());  // libtiff maps files read-only.
        *size = bytes.size();
        return 1;
    }

    static toff_t seek(thandle_t self, toff_t offset, int whence) {
        TiffFile& tiff = *static_cast<TiffFile*>(self);
        return tiff.at_ = offset + (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tiff.at_ : tiff.file_.bytes.size());
    }

    const EncodedImage& file_;
    size_t at_ = 0;
    bool ranOut_ = false;
    std::array<char, 256> error_{"no reason"};
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

struct TiffHalf {
    uint16_t bits;
};

/// 8 and 16 bits stay as they are; all else becomes a float.
template <class Raw>
auto sampleFromTiff(Raw raw) {
    if constexpr (std::is_same_v<Raw, uint8_t> || std::is_same_v<Raw, uint16_t>) {
        return raw;
    } else if constexpr (std::is_same_v<Raw, TiffHalf>) {
        return sampleFromTiff(glm::unpackHalf1x16(raw.bits));
    } else {
        // Elevation data marks a hole with a NaN or the most negative float.
        const auto value = static_cast<double>(raw);
        return std::abs(value) < 1e30 ? static_cast<float>(value / whiteSample<Raw>) : 0.0f;
    }
}

/// Reads grey and RGB at their full depth. libtiff's own conversion keeps 8 bits, and multiplies colour by alpha.
class TiffSampleReader {
public:
    TiffSampleReader(const TiffFile& tiff, const EncodedImage& file, StoredImage& image)
        : tiff_(tiff),
          file_(file),
          image_(image),
          photometric_(tiff.field<uint16_t>(TIFFTAG_PHOTOMETRIC)),
          colors_(photometric_ == PHOTOMETRIC_RGB ? 3 : 1),
          samplesInFile_(tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL)) {}

    /// False for any other kind of picture.
    bool read() {
        if (photometric_ > PHOTOMETRIC_RGB || samplesInFile_ < colors_) return false;
        const int bits = tiff_.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
        switch (tiff_.field<uint16_t>(TIFFTAG_SAMPLEFORMAT)) {
            case SAMPLEFORMAT_INT: return readAnyOf<int8_t, int16_t, int32_t>(bits);
            case SAMPLEFORMAT_IEEEFP: return image_.isRadiance = readAnyOf<TiffHalf, float, double>(bits);
            case SAMPLEFORMAT_UINT:
            case SAMPLEFORMAT_VOID: return readAnyOf<uint8_t, uint16_t, uint32_t>(bits);
            default: return false;
        }
    }

private:
    template <class... Raw>
    bool readAnyOf(int bits) {
        return ((bits == 8 * sizeof(Raw) && (readAs<Raw>(), true)) || ...);
    }

    template <class Raw>
    void readAs() {
        uint16_t extras = 0;
        const uint16_t* kinds = nullptr;
        TIFFGetFieldDefaulted(tiff_.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
        const int kind = extras > 0 && samplesInFile_ > colors_ ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
        // Photoshop leaves the alpha channel that a texture artist paints unspecified.
        image_.alphaInDoubt = kind == EXTRASAMPLE_UNSPECIFIED && colors_ == 3 && samplesInFile_ == 4;
        image_.channels = colors_ + (kind != EXTRASAMPLE_UNSPECIFIED || image_.alphaInDoubt ? 1 : 0);

        auto samples = readBlocks<Raw>();
        if (photometric_ == PHOTOMETRIC_MINISWHITE) invert(samples);
        if (kind == EXTRASAMPLE_ASSOCALPHA) divideByAlpha(samples);
        image_.samples = std::move(samples);
    }

    /// A block is a tile or a strip of rows. It holds all channels, or one if the file keeps them in planes.
    template <class Raw>
    auto readBlocks() const {
        TIFF* tiff = tiff_.get();
        const size_t width = image_.size.width;
        const size_t height = image_.size.height;
        const bool tiled = TIFFIsTiled(tiff) != 0;
        const size_t blockWidth = tiled ? tiff_.field<uint32_t>(TIFFTAG_TILEWIDTH) : width;
        const size_t blockHeight = tiled ? tiff_.field<uint32_t>(TIFFTAG_TILELENGTH)
                                         : std::min<size_t>(tiff_.field<uint32_t>(TIFFTAG_ROWSPERSTRIP), height);
        const bool inPlanes = tiff_.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
        const size_t step = inPlanes ? 1 : samplesInFile_;
        const size_t blockSamples = file_.checkedSize(blockWidth, blockHeight).area() * step;
        if (blockSamples * sizeof(Raw) > limits::assetFileBytes) {
            file_.refuse("one of its strips or tiles is too large; save it with smaller ones");
        }

        // Zeroed, since some of libtiff's codecs succeed without filling it, but with no page touched yet.
        const std::unique_ptr<Raw[], void (*)(void*)> block(static_cast<Raw*>(std::calloc(blockSamples, sizeof(Raw))),
                                                            std::free);
        if (!block) throw std::bad_alloc();
        const int channels = image_.channels;
        std::vector<decltype(sampleFromTiff(Raw{}))> samples(width * height * channels);
        const auto readBlock = [&](size_t left, size_t top, int plane) {
            const size_t rows = std::min(blockHeight, height - top);
            const size_t columns = std::min(blockWidth, width - left);
            const auto bytes = static_cast<tmsize_t>(rows * blockWidth * step * sizeof(Raw));
            tiff_.check(bytes ==
                        (tiled ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), &block[0], bytes)
                               : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), &block[0], bytes)));
            for (size_t y = 0; y < rows; ++y) {
                for (size_t x = 0; x < columns; ++x) {
                    const Raw* raw = &block[(y * blockWidth + x) * step];
                    std::transform(raw, raw + (inPlanes ? 1 : channels),
                                   &samples[((top + y) * width + left + x) * channels + plane], sampleFromTiff<Raw>);
                }
            }
        };
        for (int plane = 0; plane < (inPlanes ? channels : 1); ++plane) {
            for (size_t top = 0; top < height; top += blockHeight) {
                for (size_t left = 0; left < width; left += blockWidth) readBlock(left, top, plane);
            }
        }
        return samples;
    }

    template <class Sample>
    void invert(std::vector<Sample>& samples) const {
        for (size_t i = 0; i < samples.size(); i += image_.channels) samples[i] = whiteSample<Sample> - samples[i];
    }

    template <class Sample>
    void divideByAlpha(std::vector<Sample>& samples) const {
        for (size_t pixel = 0; pixel < samples.size(); pixel += image_.channels) {
            const float alpha = static_cast<float>(samples[pixel + colors_]) / whiteSample<Sample>;
            for (size_t i = pixel; i < pixel + colors_ && alpha > 1e-6f; ++i) {
                const float straight = samples[i] / alpha;
                samples[i] =
                    std::is_integral_v<Sample> ? std::min<float>(std::round(straight), whiteSample<Sample>) : straight;
            }
        }
    }

    const TiffFile& tiff_;
    const EncodedImage& file_;
    StoredImage& image_;
    int photometric_;
    int colors_;
    int samplesInFile_;
};

/// Palettes, fewer than 8 bits, YCbCr, CMYK and Lab.
std::vector<uint8_t> convertedByLibtiff(const TiffFile& tiff, const EncodedImage& file, Size size, int orientation) {
    std::array<char, 1024> why{};
    if (TIFFRGBAImageOK(tiff.get(), why.data()) == 0) file.refuseAsDamaged(why.data());
    std::vector<uint32_t> packed(size.area());
    // Asked for the file's own orientation, it leaves the rows as they are stored.
    tiff.check(TIFFReadRGBAImageOriented(tiff.get(), size.width, size.height, packed.data(), orientation, 1) != 0);
    std::vector<uint8_t> rgba(4 * packed.size());
    for (size_t i = 0; i < rgba.size(); ++i) rgba[i] = packed[i / 4] >> 8 * (i % 4);
    return rgba;
}

}  // namespace

StoredImage decodeTiff(const EncodedImage& file) {
    const TiffFile tiff(file);
    const int orientation = tiff.field<uint16_t>(TIFFTAG_ORIENTATION);
    StoredImage image{
        .size = file.checkedSize(tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH), tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH)),
        .order = orderOfOrientation(orientation)};
    if (!TiffSampleReader(tiff, file, image).read()) {
        image.samples = convertedByLibtiff(tiff, file, image.size, orientation);
    }
    return image;
}

}  // namespace wavereel
