#include "media/picture/exr.hpp"

#include <initializer_list>
#include <stdexcept>
#include <utility>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStringAttribute.h>
#include <nlohmann/json.hpp>

#include "core/hash.hpp"

namespace wavereel {
namespace {

class ExrBytes : public Imf::OStream {
public:
    explicit ExrBytes(std::string& file) : Imf::OStream("a picture"), file_(file) {}

    void write(const char* bytes, int count) override {
        file_.replace(at_, count, bytes, count);
        at_ += count;
    }

    uint64_t tellp() override { return at_; }
    void seekp(uint64_t at) override { at_ = at; }

private:
    std::string& file_;
    size_t at_ = 0;
};

/// A file's header, and where the samples of each of its channels lie.
struct ExrLayout {
    Size size;
    Imf::Header header{size.width, size.height};
    Imf::FrameBuffer slices;

    /// `samples` has one for each name, pixel by pixel, or none at all. A null name is passed over.
    void add(std::initializer_list<const char*> names, Imf::PixelType type, std::string_view samples) {
        if (samples.empty()) return;
        const size_t sampleSize = type == Imf::HALF ? 2 : 4;
        const size_t step = names.size() * sampleSize;
        if (samples.size() < size.area() * step) throw std::invalid_argument("an EXR file needs whole channels");
        char* first = const_cast<char*>(samples.data());  // Slices serve readers too.
        for (const char* name : names) {
            if (name != nullptr) {
                header.channels().insert(name, Imf::Channel(type));
                slices.insert(name, Imf::Slice(type, first, step, step * size.width));
            }
            first += sampleSize;
        }
    }
};

}  // namespace

std::string encodeExr(const FrameView& frame, const ExrHeader& header) {
    if (!holdsLight(frame.format) || frame.bytes.empty()) throw std::invalid_argument("an EXR file needs floats");
    const auto samplesOf = [](auto span) { return bytesOf(span.data(), span.size()); };
    ExrLayout layout{frame.size};
    layout.add({"R", "G", "B", header.alpha ? "A" : nullptr},
               frame.format == PixelFormat::RgbaHalf ? Imf::HALF : Imf::FLOAT, samplesOf(frame.bytes));
    layout.add({"Z"}, Imf::FLOAT, samplesOf(frame.aovs.depth));
    layout.add({"normal.X", "normal.Y", "normal.Z"}, Imf::FLOAT, samplesOf(frame.aovs.normal));
    layout.add({"id"}, Imf::UINT, samplesOf(frame.aovs.id));
    layout.add({"motion.X", "motion.Y"}, Imf::FLOAT, samplesOf(frame.aovs.motion));

    layout.header.compression() = Imf::ZIP_COMPRESSION;
    layout.header.zipCompressionLevel() = 1;
    Imf::addChromaticities(layout.header, Imf::Chromaticities());  // BT.709's, which are sRGB's.
    if (header.fps) {
        Imf::addFramesPerSecond(layout.header, Imf::Rational(header.fps->numerator, header.fps->denominator));
    }
    for (const auto& [name, value] : header.text) layout.header.insert(name, Imf::StringAttribute(value));

    std::string file;
    {
        ExrBytes stream(file);
        Imf::OutputFile output(stream, layout.header, 0);  // Its destructor fills in the table of offsets.
        output.setFrameBuffer(layout.slices);
        output.writePixels(frame.size.height);
    }
    return file;
}

std::string objectNamesJson(const std::map<uint32_t, std::string>& names) {
    std::string text;
    for (const auto& [id, name] : names) {
        text.append(text.empty() ? "\"" : ",\"").append(std::to_string(id)).append("\":");
        text += nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
    return '{' + text + '}';
}

}  // namespace wavereel
