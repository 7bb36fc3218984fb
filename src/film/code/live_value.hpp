#pragma once

#include <string>

#include "film/drawing/canvas.hpp"

namespace wavereel {

/// A number, vector or colour on a small plate among the code. Its digits keep their places as it changes.
class LiveValue {
public:
    /// The value must outlive this.
    explicit LiveValue(const CodeValue& value);

    /// The room that it takes in its row.
    int columns() const;

    /// Each number is padded to the width of the widest. One that is wider still loses its decimals.
    std::string textAt(double time) const;

    /// `room` is its part of the row, and `size` that of the code's font.
    void draw(const Canvas& canvas, const Typesetter& typesetter, const Box& room, float size, const Color& accent,
              double time) const;

private:
    bool isHex(const UniformReading& reading) const;

    const CodeValue* value_;
    int numberWidth_;  ///< In characters, as is the next.
    int width_ = 0;    ///< Of the longest text, and its swatch.
};

}  // namespace wavereel
