#include "media/audio/block_window.hpp"

#include <algorithm>

namespace wavereel {
namespace {

int placeInBlock(int64_t sample, int samples) {
    return static_cast<int>((sample % samples + samples) % samples);
}

}  // namespace

SampleRange BlockWindow::Shape::around(SampleRange range) const {
    return {range.first - placeInBlock(range.first, samples) - int64_t{behind} * samples,
            range.end + int64_t{ahead + 1} * samples};
}

BlockWindow::BlockWindow(Shape shape, int64_t firstSample, Read read, Measure measure)
    : shape_(shape), read_(std::move(read)), measure_(measure), place_(placeInBlock(firstSample, shape.samples)) {}

BlockWindow::Run BlockWindow::next(size_t most) {
    const bool isNewBlock = levels_.empty() || place_ == shape_.samples;
    if (place_ == shape_.samples) {
        place_ = 0;
        levels_.pop_front();
    }
    while (std::ssize(levels_) <= shape_.behind + shape_.ahead) readBlock();
    const size_t count = std::min<size_t>(most, shape_.samples - place_);
    const Run run{std::span(blocks_.front()).subspan(place_, count), place_, isNewBlock};
    place_ += static_cast<int>(count);
    return run;
}

void BlockWindow::readBlock() {
    std::vector<StereoSample> block;
    if (std::ssize(blocks_) > shape_.ahead) {
        block = std::move(blocks_.front());
        blocks_.pop_front();
    }
    block.resize(shape_.samples);
    read_(block);
    levels_.push_back(measure_(block));
    blocks_.push_back(std::move(block));
}

}  // namespace wavereel
