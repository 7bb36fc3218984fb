// OpenEXR's core library writes the file. Its blocks are compressed here, since isa-l is several times as fast as zlib.

#include "media/picture/exr.hpp"

#include <algorithm>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <new>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>
#include <openexr.h>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "media/picture/deflater.hpp"

namespace wavereel {
namespace {

constexpr int zipBlockRows = 16;

struct ExrPlane {
    exr_pixel_type_t type = EXR_PIXEL_HALF;
    const char* first = nullptr;
    size_t step = 0;  ///< In bytes, from one pixel to the next.

    size_t sampleBytes() const { return type == EXR_PIXEL_HALF ? 2 : 4; }
};

/// By name, which is their order in a file.
using ExrPlanes = std::map<std::string, ExrPlane>;

ExrPlanes exrPlanesOf(const FrameView& frame, bool alpha) {
    ExrPlanes planes;
    const auto add = [&](std::initializer_list<const char*> names, exr_pixel_type_t type, auto values) {
        if (values.empty()) return;
        ExrPlane plane{type, bytesOf(values.data(), values.size()).data()};
        plane.step = names.size() * plane.sampleBytes();
        if (values.size_bytes() < frame.size.area() * plane.step) throw std::invalid_argument("a channel is short");
        for (const char* name : names) {
            planes[name] = plane;
            plane.first += plane.sampleBytes();
        }
    };
    add({"R", "G", "B", "A"}, frame.format == PixelFormat::RgbaHalf ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT, frame.bytes);
    add({"Z"}, EXR_PIXEL_FLOAT, frame.aovs.depth);
    add({"normal.X", "normal.Y", "normal.Z"}, EXR_PIXEL_FLOAT, frame.aovs.normal);
    add({"id"}, EXR_PIXEL_UINT, frame.aovs.id);
    add({"motion.X", "motion.Y"}, EXR_PIXEL_FLOAT, frame.aovs.motion);
    if (!alpha) planes.erase("A");
    return planes;
}

template <size_t SampleBytes>
void gatherExrRow(const char* __restrict from, size_t step, size_t count, uint8_t* __restrict to) {
    for (size_t i = 0; i < count; ++i) std::memcpy(to + i * SampleBytes, from + i * step, SampleBytes);
}

/// Row by row, and in each row channel by channel.
void gatherExrBlock(const ExrPlanes& planes, Size size, int top, std::vector<uint8_t>& block) {
    const size_t width = size.width;
    size_t at = 0;
    for (int y = top; y < std::min(top + zipBlockRows, size.height); ++y) {
        for (const auto& [name, plane] : planes) {
            block.resize(std::max(block.size(), at + width * plane.sampleBytes()));
            const auto gather = plane.type == EXR_PIXEL_HALF ? gatherExrRow<2> : gatherExrRow<4>;
            gather(plane.first + y * width * plane.step, plane.step, width, &block[at]);
            at += width * plane.sampleBytes();
        }
    }
    block.resize(at);
}

/// What the format's ZIP deflates: the even bytes and then the odd ones, each as 128 plus its step from the one before.
void predictExrBlock(const uint8_t* __restrict block, size_t bytes, uint8_t* __restrict steps) {
    const size_t half = bytes / 2;
    steps[0] = block[0];
    steps[half] = block[1] - block[bytes - 2] + 128;
    for (size_t i = 1; i < half; ++i) {
        steps[i] = block[2 * i] - block[2 * i - 2] + 128;
        steps[half + i] = block[2 * i + 1] - block[2 * i - 1] + 128;
    }
}

void checkExr(exr_result_t result) {
    if (result == EXR_ERR_SUCCESS) return;
    throw MachineError(fmt::format("cannot encode an EXR picture: {}", exr_get_default_error_message(result)));
}

int64_t writeExrBytes(exr_const_context_t /*context*/, void* file, const void* bytes, uint64_t count, uint64_t at,
                      exr_stream_error_func_ptr_t /*report*/) {
    try {
        std::string& text = *static_cast<std::string*>(file);
        text.resize(std::max<size_t>(text.size(), at + count));
        std::copy_n(static_cast<const char*>(bytes), count, text.begin() + static_cast<ptrdiff_t>(at));
        return static_cast<int64_t>(count);
    } catch (const std::bad_alloc&) {
        return -1;
    }
}

void writeExrHeader(exr_context_t context, Size size, const ExrPlanes& planes, const ExrHeader& header) {
    int part = 0;
    checkExr(exr_add_part(context, nullptr, EXR_STORAGE_SCANLINE, &part));
    checkExr(exr_initialize_required_attr_simple(context, part, size.width, size.height, EXR_COMPRESSION_ZIP));
    for (const auto& [name, plane] : planes) {
        checkExr(exr_add_channel(context, part, name.c_str(), plane.type, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    }
    const exr_attr_chromaticities_t srgb{0.64f, 0.33f, 0.3f, 0.6f, 0.15f, 0.06f, 0.3127f, 0.329f};
    checkExr(exr_attr_set_chromaticities(context, part, "chromaticities", &srgb));
    if (header.fps) {
        const exr_attr_rational_t fps{header.fps->numerator, static_cast<uint32_t>(header.fps->denominator)};
        checkExr(exr_attr_set_rational(context, part, "framesPerSecond", &fps));
    }
    for (const auto& [name, value] : header.text) {
        checkExr(exr_attr_set_string(context, part, name.c_str(), value.c_str()));
    }
    checkExr(exr_write_header(context));
}

void writeExrBlocks(exr_context_t context, Size size, const ExrPlanes& planes) {
    std::vector<uint8_t> block;
    std::vector<uint8_t> steps;
    std::string packed;
    for (int top = 0; top < size.height; top += zipBlockRows) {
        gatherExrBlock(planes, size, top, block);
        steps.resize(block.size());
        predictExrBlock(block.data(), block.size(), steps.data());
        packed.clear();
        Deflater([&](std::string_view piece) { packed += piece; }).write(steps, true);
        // Readers know by its size that a block is stored as it is.
        const std::string_view stored = packed.size() < block.size() ? packed : bytesOf(block.data(), block.size());
        checkExr(exr_write_scanline_chunk(context, 0, top, stored.data(), stored.size()));
    }
}

}  // namespace

std::string encodeExr(const FrameView& frame, const ExrHeader& header) {
    if (!holdsLight(frame.format) || frame.bytes.empty()) throw std::invalid_argument("an EXR file needs floats");
    const ExrPlanes planes = exrPlanesOf(frame, header.alpha);
    std::string file;
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.user_data = &file;
    options.write_fn = writeExrBytes;
    options.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};  // Its own would print.
    exr_context_t context = nullptr;
    std::unique_ptr<exr_context_t, exr_result_t (*)(exr_context_t*)> owner(&context, exr_finish);
    checkExr(exr_start_write(&context, "a picture", EXR_WRITE_FILE_DIRECTLY, &options));
    writeExrHeader(context, frame.size, planes, header);
    writeExrBlocks(context, frame.size, planes);
    checkExr(exr_finish(owner.release()));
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
