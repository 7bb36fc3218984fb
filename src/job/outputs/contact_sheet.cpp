// A contact sheet: evenly spaced frames in a grid, each above its number and time.

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/atomic_file.hpp"
#include "core/color.hpp"
#include "core/limits.hpp"
#include "job/outputs/destination.hpp"
#include "media/text/label.hpp"

namespace wavereel {
namespace {

constexpr uint8_t paperGrey = 32;

/// Lays a colour with straight alpha over an opaque pixel.
void blendOnto(uint8_t* pixel, const uint8_t* color) {
    for (int channel = 0; channel < 3; ++channel) {
        pixel[channel] = static_cast<uint8_t>((color[channel] * color[3] + pixel[channel] * (255 - color[3])) / 255);
    }
}

/// The mean, in linear light, of a square of an `Rgba` frame as it looks on the paper.
std::array<uint8_t, 4> meanOfSquare(const FrameView& frame, int left, int top, int side) {
    static const std::array<float, 256> linear = [] {
        std::array<float, 256> table{};
        for (size_t value = 0; value < table.size(); ++value) table[value] = linearFromSrgb(value / 255.0f);
        return table;
    }();
    std::array<float, 3> sum{};
    for (int y = top; y < top + side; ++y) {
        for (int x = left; x < left + side; ++x) {
            std::array<uint8_t, 3> seen{paperGrey, paperGrey, paperGrey};
            blendOnto(seen.data(), &frame.bytes[(static_cast<size_t>(y) * frame.size.width + x) * 4]);
            for (size_t channel = 0; channel < 3; ++channel) sum[channel] += linear[seen[channel]];
        }
    }
    const auto mean = [&](float total) {
        return static_cast<uint8_t>(std::lround(255 * srgbFromLinear(total / (side * side))));
    };
    return {mean(sum[0]), mean(sum[1]), mean(sum[2]), 255};
}

/// Cells keep enough pixels for code and captions to be read, unless the sheet would then be too large to open.
/// It is never much narrower than one frame.
int shrinkForSheet(Size frame, int columns, int rows) {
    constexpr int readableSide = 480;
    constexpr int longestSide = 6144;  // With its gaps and labels, a square one is then within the limit of a picture.
    const int shorter = std::min(frame.width, frame.height);
    const int toFit = (std::max(columns * frame.width, rows * frame.height) + longestSide - 1) / longestSide;
    return std::min({std::max(shorter / readableSide, toFit), columns, shorter});
}

struct SheetLayout {
    int columns = 1;
    int shrink = 1;  ///< Frame pixels along the side of a cell's pixel.
    Size cell;
    int labelHeight = 0;
    int gap = 0;
    Size sheet;

    SheetLayout(Size frame, int wantedColumns, int cells)
        : columns(std::min(wantedColumns, cells)),
          shrink(shrinkForSheet(frame, columns, (cells + columns - 1) / columns)),
          cell{frame.width / shrink, frame.height / shrink},
          labelHeight(std::clamp(cell.width / 24, 14, 40)),
          gap(labelHeight / 2),
          sheet{left(columns - 1) + cell.width + gap, top(cells - 1 + columns)} {}

    int left(int index) const { return gap + index % columns * (cell.width + gap); }
    int top(int index) const { return gap + index / columns * (cell.height + labelHeight + gap); }
};

class ContactSheet : public Destination {
public:
    explicit ContactSheet(const DestinationContext& run)
        : Destination(run),
          cells_(static_cast<int>(countFrames(run.job.chunks))),
          layout_(run.job.reel->size(), run.request.sheet->columns, cells_) {
        if (static_cast<int64_t>(layout_.sheet.area()) > limits::picturePixels) {
            throw InputError({run.job.file},
                             fmt::format("this sheet would have {}x{} pixels, and the limit is {}; give "
                                         "it more columns or a smaller --size",
                                         layout_.sheet.width, layout_.sheet.height, limits::picturePixels));
        }
        checkPictureSize(job_.picture->format, layout_.sheet);
        workload_.format = PixelFormat::Rgba;
        workload_.writerBytes = static_cast<int64_t>(frameBytes(layout_.sheet, PixelFormat::Rgba)) +
                                encoderMemoryBytes(*job_.picture, layout_.sheet);
    }

    double timeOf(int64_t cell) const override { return Destination::timeOf(frameIn(cell)); }

    FrameWriter open(FrameRange /*chunk*/, const DeviceInfo& /*device*/) override {
        const auto paper = std::make_shared<Image>(layout_.sheet);
        for (size_t at = 0; at < paper->rgba.size(); ++at) paper->rgba[at] = at % 4 == 3 ? 255 : paperGrey;
        return {.write = [this, paper](int64_t cell, const FrameView& pixels) { drawCell(*paper, cell, pixels); },
                .finish =
                    [this, paper] {
                        writeFileAtomically(job_.output.path(), encodePicture(paper->view(), *job_.picture));
                    }};
    }

private:
    void drawCell(Image& paper, int64_t cell, const FrameView& pixels) const {
        const int left = layout_.left(static_cast<int>(cell));
        const int top = layout_.top(static_cast<int>(cell));
        for (int y = 0; y < layout_.cell.height; ++y) {
            for (int x = 0; x < layout_.cell.width; ++x) {
                std::ranges::copy(meanOfSquare(pixels, x * layout_.shrink, y * layout_.shrink, layout_.shrink),
                                  paper.at(left + x, top + y));
            }
        }
        const Image label = drawLabel(fmt::format("#{}   {:.2f} s", frameIn(cell), timeOf(cell)), layout_.labelHeight);
        for (int y = 0; y < std::min(label.size.height, layout_.labelHeight); ++y) {
            for (int x = 0; x < std::min(label.size.width, layout_.cell.width); ++x) {
                blendOnto(paper.at(left + x, top + layout_.cell.height + y), label.at(x, y));
            }
        }
    }

    /// The first cell shows the first frame, and the last the last.
    int64_t frameIn(int64_t cell) const {
        return job_.list[cells_ == 1 ? 0 : ((job_.list.count() - 1) * cell + (cells_ - 1) / 2) / (cells_ - 1)];
    }

    int cells_;
    SheetLayout layout_;
};

}  // namespace

std::unique_ptr<Destination> openContactSheet(const DestinationContext& context) {
    return std::make_unique<ContactSheet>(context);
}

}  // namespace wavereel
