#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "assets/image/image_header.hpp"
#include "assets/image/texture.hpp"
#include "core/files.hpp"

// A user's video, whose frames are asked for in any order. Everything here throws InputError, with no location, for a
// file that is unreadable, damaged or has no pictures.

namespace wavereel {

struct FrameIndex;

/// What is known of the file. It never changes, so any thread may call anything. Times count from its first frame.
class Footage {
public:
    /// Reads all of its packets, and decodes the first frame.
    explicit Footage(std::shared_ptr<const OpenFile> file);
    ~Footage();
    Footage(const Footage&) = delete;
    Footage& operator=(const Footage&) = delete;

    const std::shared_ptr<const OpenFile>& file() const { return file_; }

    /// Of its first frame as a player shows it: upright, and in square pixels.
    glm::vec2 size() const { return size_; }

    double seconds() const;

    /// How much later than its true time a frame's timestamp may be, for having been rounded.
    double rounding() const;

    /// The last frame that starts at or before a time, or else the first.
    int64_t frameAt(double seconds) const;

    /// When the first sample of its sound plays; empty if it has none. It decodes that sample.
    std::optional<double> soundStart() const;

    /// Decodes these frames, on every core, in search of damage.
    void checkFrames(int64_t first, int64_t last) const;

    /// Roughly the memory that a reader takes.
    int64_t readerBytes() const { return readerBytes_; }

private:
    friend class FootageReader;

    std::shared_ptr<const OpenFile> file_;
    std::unique_ptr<const FrameIndex> index_;
    PixelOrder order_;
    glm::vec2 size_{0};
    bool hasSound_ = false;
    int64_t readerBytes_ = 0;
};

/// One decoder, for one thread. It is quickest when frames are asked for in order, but gives the same bytes in any.
class FootageReader {
public:
    /// It gives the part `crop` of each frame, [left, top, width, height] from 0 to 1, at `size`. The footage must
    /// outlive it.
    FootageReader(const Footage& footage, const glm::vec4& crop, Size size);
    ~FootageReader();
    FootageReader(const FootageReader&) = delete;
    FootageReader& operator=(const FootageReader&) = delete;

    /// Upright and in sRGB. A frame of another shape than the first is fitted between bars. The same frame twice in a
    /// row is the same texture.
    std::shared_ptr<const Texture> read(int64_t frame);

    /// The frame that was read last; -1 at first.
    int64_t position() const { return position_; }

    int64_t packetsDecoded() const;

private:
    class Decoder;
    std::unique_ptr<Decoder> decoder_;
    int64_t position_ = -1;
    std::shared_ptr<const Texture> texture_;
};

}  // namespace wavereel
