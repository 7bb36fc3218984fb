#pragma once

#include <vector>

#include "film/drawing/canvas.hpp"
#include "film/mathematics/math_layout.hpp"
#include "media/text/drawing.hpp"
#include "scene/description/formula.hpp"

namespace wavereel {

/// A formula laid out in pixels, once. Over time only its colours and its numbers change.
class FormulaPicture {
public:
    struct Setting {
        float size = 16;    ///< Of an em, unless the formula must shrink to fit `room`.
        glm::vec2 room{0};  ///< In pixels.
        MathStyle style = MathStyle::Display;
        Period expected;  ///< Each `\value` gets room for the longest number that it is seen to take in these times.
        bool isWritten = false;  ///< Whether `draw` will be asked for less than all of it.
    };

    /// The formula and the fonts must outlive this. Throws as `layOutMath` does.
    FormulaPicture(const Formula& formula, const Setting& setting, const FontSet& fonts);

    /// In whole pixels.
    glm::vec2 size() const { return size_; }

    Hash hash() const { return hash_; }
    bool changesWithTime() const;

    /// `written` runs from 0 to 1 as its signs appear, one after another.
    void draw(const Canvas& canvas, glm::vec2 origin, double time, const Color& color, double written = 1) const;

private:
    /// Marks that are drawn as one: one sign, all signs in one ink, or a number.
    struct Piece {
        MathInk ink;
        Drawing drawing;
        int value = -1;
        MathStyle style = MathStyle::Text;
        Box slot;  ///< The number stands on its bottom, against its right.
    };

    Drawing drawingOf(std::span<const Outline> outlines) const;
    Drawing drawingOfNumber(const Piece& piece, double time) const;
    Color colorOf(const MathInk& ink, double time, const Color& base) const;
    float opacityOf(int term, double time) const;

    const Formula& formula_;
    const FontSet& fonts_;
    float em_ = 0;
    glm::vec2 size_{0};
    std::vector<Piece> pieces_;
    std::vector<Piece> signs_;    ///< The same marks one by one, if it is written.
    std::vector<Box> termBoxes_;  ///< Around each term's marks.
    Hash hash_;
};

}  // namespace wavereel
