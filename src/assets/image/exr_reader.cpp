#include "assets/image/exr_reader.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>

#include "assets/image/exr_layout.hpp"
#include "core/parallel.hpp"

namespace wavereel {
namespace {

class ExrStream : public Imf::IStream {
public:
    explicit ExrStream(std::string_view bytes) : Imf::IStream(""), bytes_(bytes) {}

    /// From version 3.3 the library reads ahead, and wants as much as there is even when this throws.
    bool read(char* bytes, int count) override {
        const size_t copied = at_ < bytes_.size() && count > 0 ? bytes_.copy(bytes, count, at_) : 0;
        at_ += copied;
        if (copied != static_cast<size_t>(count)) throw std::out_of_range("something lies past its end");
        return at_ < bytes_.size();
    }

    uint64_t tellg() override { return at_; }
    void seekg(uint64_t at) override { at_ = at; }

private:
    std::string_view bytes_;
    uint64_t at_ = 0;
};

/// Calls `use` with a stream of the file, and makes a refusal of whatever the library throws.
template <class Use>
void withExrStream(const EncodedImage& file, const Use& use) {
    try {
        ExrStream stream(file.bytes);
        use(stream);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        constexpr std::string_view afterName = "\"\". ";
        std::string_view reason = failure.what();
        if (const size_t at = reason.rfind(afterName); at != reason.npos) reason.remove_prefix(at + afterName.size());
        if (reason.ends_with('.')) reason.remove_suffix(1);
        file.refuseAsDamaged(reason);
    }
}

Size sizeOfWindow(const Imath::Box2i& window) {
    return {window.max.x - window.min.x + 1, window.max.y - window.min.y + 1};
}

/// Calls `use(pixel, x, y)` for each place in both windows, with its number in `display` and its place in `data`.
template <class Use>
void forEachShownPixel(const Imath::Box2i& display, const Imath::Box2i& data, const Use& use) {
    const auto width = static_cast<size_t>(sizeOfWindow(display).width);
    const int left = std::max(display.min.x, data.min.x);
    const int right = std::min(display.max.x, data.max.x);
    for (int y = std::max(display.min.y, data.min.y); y <= std::min(display.max.y, data.max.y); ++y) {
        const size_t row = (y - display.min.y) * width;
        for (int x = left; x <= right; ++x) use(row + (x - display.min.x), x - data.min.x, y - data.min.y);
    }
}

/// Reads the rows of `band`, which is as wide as the data window, into their places in `shown`.
template <class Sample>
void readExrBand(Imf::InputPart& part, const Imath::Box2i& band, std::span<const std::string> channels,
                 std::vector<Sample>& shown) {
    const Imf::Header& header = part.header();
    const Size size = sizeOfWindow(band);
    std::vector<Sample> planes(size.area() * channels.size());
    Imf::FrameBuffer slices;
    for (size_t i = 0; i < channels.size(); ++i) {
        if (channels[i].empty()) continue;
        const Imf::Channel& channel = header.channels()[channels[i]];
        slices.insert(channels[i], Imf::Slice::Make(std::is_integral_v<Sample> ? Imf::UINT : Imf::FLOAT,
                                                    &planes[i * size.area()], band, sizeof(Sample),
                                                    sizeof(Sample) * size.width, channel.xSampling, channel.ySampling));
    }
    part.setFrameBuffer(slices);
    part.readPixels(band.min.y, band.max.y);

    for (size_t i = 0; i < channels.size(); ++i) {
        if (channels[i].empty()) continue;
        const Imf::Channel& channel = header.channels()[channels[i]];
        const Sample* plane = &planes[i * size.area()];
        forEachShownPixel(header.displayWindow(), band, [&](size_t pixel, int x, int y) {
            shown[pixel * channels.size() + i] = plane[y / channel.ySampling * size.width + x / channel.xSampling];
        });
    }
}

}  // namespace

ExrReader::ExrReader(const EncodedImage& file) : file_(file) {
    checkExrLayout(file);
    withExrStream(file, [&](ExrStream& stream) {
        const Imf::MultiPartInputFile input(stream, 0, false);
        for (int part = 0; part < input.parts(); ++part) {
            headers_.push_back(input.header(part));
            if (headers_.back().displayWindow() != headers_[0].displayWindow()) {
                throw std::invalid_argument("its parts have different display windows");
            }
        }
    });
}

bool ExrReader::isDeep(size_t part) const {
    return headers_[part].hasType() && Imf::isDeepData(headers_[part].type());
}

Size ExrReader::size() const {
    return sizeOfWindow(headers_[0].displayWindow());
}

template <class Sample>
std::vector<Sample> ExrReader::read(size_t part, std::span<const std::string> channels) const {
    const Imf::Header& header = headers_[part];
    const Imath::Box2i& data = header.dataWindow();
    const int height = sizeOfWindow(data).height;
    // No compression has blocks of more rows. A subsampled channel could lack a band's first row.
    const bool subsampled = std::ranges::any_of(
        channels, [&](const std::string& name) { return !name.empty() && header.channels()[name].ySampling != 1; });
    const int tileRows = header.hasTileDescription() ? static_cast<int>(header.tileDescription().ySize) : 0;
    const int bandRows = subsampled ? height : std::max(256, tileRows);

    std::vector<Sample> shown(size().area() * channels.size());
    forEachInParallel((height + bandRows - 1) / bandRows, [&](size_t index) {
        const int top = data.min.y + static_cast<int>(index) * bandRows;
        const Imath::Box2i band({data.min.x, top}, {data.max.x, std::min(top + bandRows - 1, data.max.y)});
        withExrStream(file_, [&](ExrStream& stream) {
            Imf::MultiPartInputFile input(stream, 0, false);
            Imf::InputPart rows(input, static_cast<int>(part));
            readExrBand(rows, band, channels, shown);
        });
    });
    return shown;
}

template std::vector<float> ExrReader::read(size_t, std::span<const std::string>) const;
template std::vector<uint32_t> ExrReader::read(size_t, std::span<const std::string>) const;

std::vector<float> ExrReader::readLuminanceChroma(const std::string& layer) const {
    const Imath::Box2i& data = headers_[0].dataWindow();
    const Size stored = sizeOfWindow(data);
    std::vector<Imf::Rgba> pixels(stored.area(), Imf::Rgba(0, 0, 0));
    withExrStream(file_, [&](ExrStream& stream) {
        Imf::RgbaInputFile input(stream, layer, 0);
        input.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), data), 1, stored.width);
        input.readPixels(data.min.y, data.max.y);
    });
    std::vector<float> shown(4 * size().area());
    forEachShownPixel(headers_[0].displayWindow(), data, [&](size_t pixel, int x, int y) {
        const Imf::Rgba& color = pixels[static_cast<size_t>(y) * stored.width + x];
        std::ranges::copy(std::initializer_list<float>{color.r, color.g, color.b, color.a}, &shown[4 * pixel]);
    });
    return shown;
}

}  // namespace wavereel
