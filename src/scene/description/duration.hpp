#pragma once

#include <optional>
#include <stdexcept>

namespace wavereel {

/// How long a scene lasts. It remembers whether a picture was made to depend on that, and only then counts in the
/// pictures' hash. So a scene that merely goes on for longer keeps its frames.
class Duration {
public:
    explicit Duration(double seconds) : seconds_(seconds) {}

    /// For whatever may change a picture. Ask while the reel opens, and only when the answer is needed.
    double forPictures() const {
        if (shapesPictures_) return seconds_;
        if (isSettled_) throw std::logic_error("a picture depends on the duration, which its hash leaves out");
        shapesPictures_ = true;
        return seconds_;
    }

    /// For what changes no picture, such as the number of frames or a limit, and for what hashes its own outcome.
    double forTiming() const { return seconds_; }

    /// Ends the time in which pictures may come to depend on it. Gives the seconds if they do.
    std::optional<double> settle() {
        isSettled_ = true;
        return shapesPictures_ ? std::optional(seconds_) : std::nullopt;
    }

private:
    double seconds_;
    mutable bool shapesPictures_ = false;
    bool isSettled_ = false;
};

}  // namespace wavereel
