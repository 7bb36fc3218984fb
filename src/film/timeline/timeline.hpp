#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "film/timeline/composition.hpp"
#include "media/tracks.hpp"

namespace wavereel {

/// Shots in a row. Each starts on a frame and has a whole number of them, so that it shows the very same pictures
/// wherever it lies. Before the first and after the last, those run on.
class Timeline {
public:
    /// A plain scene: one shot, from time 0. It can show times up to `latestTime`, or up to its end if that is later.
    Timeline(const std::shared_ptr<const LoadedScene>& scene, double latestTime, ReelContext& context);

    /// A film's shots, with `overrides` applied to each last of all. Mistakes go to the context.
    Timeline(const Scene& film, const std::vector<Override>& overrides, double latestTime, ReelContext& context);

    /// For `arrangeGraphics`, which must come before any frame is planned.
    std::vector<GraphicsInShots> graphicsInShots();

    int64_t frameCount() const { return frameCount_; }
    bool transparent() const;
    std::vector<int64_t> cutPoints() const;

    /// The shots' sounds, subtitles and chapters.
    const VideoTracks& tracks() const { return tracks_; }

    void addTo(FramePlan& plan, double seconds) const;
    Hash hash(FrameRange frames) const;
    int64_t planningBytes() const;

private:
    /// Lengths are in frames.
    struct Entry {
        Composition composition;
        double from = 0;  ///< The scene's time in its first frame.
        int64_t start = 0;
        int64_t length = 0;
        int64_t fadeIn = 0;
        int64_t fadeOut = 0;
    };

    /// The frames of the last shot so far that the next may overlap, and the frame at which that starts.
    int64_t freeFrames() const;
    int64_t startOfNext(const Shot& shot) const;

    void addShot(const Shot& shot, const std::shared_ptr<const LoadedScene>& loaded, double runOnUntil,
                 ReelContext& context);
    void refuseUnmetOverrides(const Scene& film, const ReelContext& context) const;
    void collectTracks(const ReelContext& context);

    Rational fps_;
    std::vector<Entry> entries_;
    GraphicsCache graphics_;
    int64_t frameCount_ = 0;
    VideoTracks tracks_;
};

}  // namespace wavereel
