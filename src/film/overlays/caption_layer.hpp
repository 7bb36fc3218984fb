#pragma once

#include <memory>
#include <vector>

#include "film/layout/occupancy.hpp"
#include "film/loading/frame_span.hpp"
#include "film/loading/reel_context.hpp"
#include "media/text/ass_script.hpp"
#include "media/text/cue_file.hpp"
#include "media/tracks.hpp"

namespace wavereel {

/// A scene's or film's captions: those to burn in, and those for subtitle tracks.
class CaptionLayer {
public:
    /// Reads their files and lays out every line. Mistakes go to the context. The typesetter must outlive the layer.
    CaptionLayer(const std::vector<Caption>& captions, const Typesetter& typesetter, const ReelContext& context);

    bool empty() const { return lines_.empty() && scripts_.empty(); }

    /// Stacks each line past the other captions that show in its row during its time. An ASS file's lines stay.
    void giveWayTo(const Occupancy& others, Size frame);

    void draw(const Canvas& canvas, double time) const;

    /// The room that the burned ones take, and when. Those of a long ASS file are measured on a sample of its lines.
    std::vector<Claim> claims() const;

    /// Of the lines that show in the frames, and of which of the frames they show in.
    Hash hash(const FrameSpan& span) const;

    /// One for each of the captions that ask for a track. A cue may have no start or no end.
    const std::vector<SubtitleTrack>& subtitles() const { return subtitles_; }

private:
    struct Line {
        Period period;
        Anchor anchor = Anchor::Bottom;
        Chip chip;
        float inset = 0;  ///< How far its stack must keep from the bottom margin, or in another row from the top one.
    };

    struct Script {
        Period period;
        double at = 0;
        std::unique_ptr<AssScript> script;
        std::vector<SubtitleCue> cues;  ///< On the scene's clock.
    };

    void addFile(const Caption& caption, const ReelContext& context);
    void addLine(const Caption& caption, Cue line, Period period);
    void addCue(const Caption& caption, SubtitleCue cue);
    float lineGap() const;
    Box placeOfStack(glm::vec2 size, Anchor anchor, float inset) const;
    void claimStack(Anchor anchor, std::vector<Claim>& claims) const;
    static void claimScript(const Script& script, std::vector<Claim>& claims);

    const Typesetter* typesetter_;
    float unit_;
    Box room_;
    std::vector<Line> lines_;
    std::vector<Script> scripts_;
    std::vector<SubtitleTrack> subtitles_;
};

}  // namespace wavereel
