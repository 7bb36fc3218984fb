#include "assets/stl_ply/ply_body.hpp"

#include <bit>
#include <limits>

#include "assets/file_signature.hpp"
#include "assets/mesh/geometry.hpp"
#include "assets/reading/statements.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

class PlyBodyChecker {
public:
    PlyBodyChecker(const PlyHeader& header, bool withPositions)
        : header_(header),
          withPositions_(withPositions),
          isText_(header.format == "ascii"),
          order_(header.format == "binary_big_endian" ? ByteOrder::Big : ByteOrder::Little),
          lines_(isText_ ? header.body : std::string_view(), header.lines),
          rest_(header.body) {}

    PlyBody check() {
        const PlyElement* vertices = &header_.element("vertex");
        const PlyElement* faces = &header_.element("face");
        for (const PlyElement& element : header_.elements) {
            if (element.properties.empty()) continue;
            element_ = &element;
            for (record_ = 0; record_ < element.count; ++record_) {
                copy_.clear();
                readRecord(element_ == vertices, element_ == faces);
                if (element_ == vertices) body_.vertices += copy_;
                if (element_ == faces) body_.faces += copy_;
            }
        }
        checkTriangleCount(static_cast<double>(body_.triangles));
        return std::move(body_);
    }

private:
    InputError cutShort() const {
        return InputError(fmt::format("the PLY file is cut short: it has {} of its {} \"{}\" records", record_,
                                      element_->count, printable(element_->name)));
    }

    void readRecord(bool isVertex, bool isFace) {
        if (isText_ && !lines_.next()) throw cutShort();
        word_ = 0;
        glm::dvec3 position(0);
        size_t corners = 0;
        uvs_.clear();
        for (const PlyProperty& property : element_->properties) {
            const std::string& name = property.name;
            if (!property.lengthType) {
                const std::string_view value = take(property.type);
                if (withPositions_ && (name == "x" || name == "y" || name == "z"))
                    position[name.front() - 'x'] = valueOf(value, property.type);
                continue;
            }
            const double length = valueOf(take(*property.lengthType), *property.lengthType);
            if (!(length >= 0 && length <= static_cast<double>(rest_.size())) || property.lengthType->isReal)
                throw cutShort();
            if (name == "vertex_indices") corners = static_cast<size_t>(length);
            const bool isUvs = isFace && name == "texcoord";
            for (auto left = static_cast<size_t>(length); left > 0; --left) {
                const std::string_view value = take(property.type);
                if (isUvs) uvs_.push_back(static_cast<float>(valueOf(value, property.type)));
            }
        }
        if (isText_) copy_.back() = '\n';
        if (isVertex && withPositions_) body_.positions.push_back(position);
        if (isFace && corners >= 3) addFace(corners);
    }

    void addFace(size_t corners) {
        checkCornerCount(corners);
        body_.triangles += static_cast<int64_t>(corners) - 2;
        if (uvs_.empty() && body_.cornerUvs.empty()) {
            cornersWithoutUvs_ += corners;
            return;
        }
        body_.cornerUvs.resize(std::max(body_.cornerUvs.size(), cornersWithoutUvs_));
        uvs_.resize(2 * corners);
        for (size_t i = 0; i < corners; ++i) {
            const glm::vec2 uv(uvs_[2 * i], uvs_[2 * i + 1]);
            body_.cornerUvs.push_back(allFinite({uv, 0}) ? uv : glm::vec2(0));
        }
    }

    /// The next value's word or bytes, which are also added to the copy.
    std::string_view take(const PlyType& type) {
        const std::string_view value = isText_ ? takeWord(type) : rest_.substr(0, type.bytes);
        copy_ += value;
        if (isText_) {
            copy_ += ' ';
        } else {
            if (value.size() < type.bytes) throw cutShort();
            rest_.remove_prefix(type.bytes);
        }
        return value;
    }

    std::string_view takeWord(const PlyType& type) {
        const int line = lines_.line();
        if (word_ > lines_.words().size()) {
            throw lines_.next() ? InputError({.line = line}, "the line has fewer numbers than the header says")
                                : cutShort();
        }
        std::string_view word = word_ == 0 ? lines_.keyword() : lines_.words()[word_ - 1];
        ++word_;
        if (type.isReal) {
            if (isNumber(word)) return word;
            if (word.find_first_of("nN#") != std::string_view::npos) return "nan";  // Or -nan(ind), inf, 1.#QNAN.
        } else if (isNumber(word)) {
            if (const size_t point = word.find('.');
                word.find_first_not_of('0', point + 1) == std::string_view::npos && point > 0)
                word = word.substr(0, point);
            constexpr size_t mostDigits = 10;
            const std::string_view digits = word.substr(type.isSigned && word.starts_with('-') ? 1 : 0);
            if (!digits.empty() && digits.size() <= mostDigits && std::ranges::all_of(digits, isDigit)) return word;
        }
        throw InputError({.line = line}, fmt::format("\"{}\" is not a number of type {}", printable(word), type.name));
    }

    double valueOf(std::string_view value, const PlyType& type) const {
        if (isText_) return numberOf(value).value_or(std::numeric_limits<double>::quiet_NaN());
        if (type.bytes == sizeof(double)) {
            const size_t high = order_ == ByteOrder::Big ? 0 : 4;
            return std::bit_cast<double>(uint64_t{numberAt(value, high, 4, order_)} << 32 |
                                         numberAt(value, 4 - high, 4, order_));
        }
        const uint32_t bits = numberAt(value, 0, type.bytes, order_);
        if (type.isReal) return std::bit_cast<float>(bits);
        const double range = std::ldexp(1.0, 8 * static_cast<int>(type.bytes));
        return type.isSigned && bits >= range / 2 ? bits - range : bits;
    }

    const PlyHeader& header_;
    bool withPositions_;
    bool isText_;
    ByteOrder order_;
    StatementReader lines_;
    std::string_view rest_;  ///< Of a binary body.
    PlyBody body_;
    size_t cornersWithoutUvs_ = 0;  ///< Before the first that has some.

    const PlyElement* element_ = nullptr;
    uint64_t record_ = 0;
    size_t word_ = 0;
    std::string copy_;
    std::vector<float> uvs_;
};

}  // namespace

PlyBody checkPlyBody(const PlyHeader& header, bool withPositions) {
    return PlyBodyChecker(header, withPositions).check();
}

}  // namespace wavereel
