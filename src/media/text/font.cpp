#include "media/text/font.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <hb-ot.h>

#include "core/error.hpp"

namespace wavereel {
namespace {

using Blob = std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)>;

Blob blobOf(const FontData& data) {
    return {hb_blob_create(data.bytes.data(), data.bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr),
            hb_blob_destroy};
}

hb_font_t* openFace(const FontData& data, int index) {
    hb_face_t* face = hb_face_create(blobOf(data).get(), index);
    hb_font_t* font = hb_font_create(face);
    hb_face_destroy(face);
    hb_font_make_immutable(font);
    return font;
}

bool hasTable(hb_face_t* face, const char* tag) {
    return hb_blob_get_length(Blob(hb_face_reference_table(face, hb_tag_from_string(tag, 4)), hb_blob_destroy).get()) >
           0;
}

std::string nameOfFace(hb_face_t* face, hb_ot_name_id_t id) {
    std::array<char, 256> name{};
    unsigned size = name.size();
    hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, &size, name.data());
    return name.data();
}

float metricOf(hb_font_t* font, hb_ot_metrics_tag_t tag) {
    hb_position_t value = 0;
    hb_ot_metrics_get_position(font, tag, &value);
    return static_cast<float>(value);
}

using ShapedText = std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)>;

ShapedText shapeText(hb_font_t* font, std::u32string_view text, hb_buffer_flags_t flags = HB_BUFFER_FLAG_DEFAULT,
                     int scriptLevel = 0) {
    ShapedText buffer(hb_buffer_create(), hb_buffer_destroy);
    const int length = static_cast<int>(text.size());
    hb_buffer_add_utf32(buffer.get(), reinterpret_cast<const uint32_t*>(text.data()), length, 0, length);
    hb_buffer_set_flags(buffer.get(), flags);
    hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));  // Not the locale's.
    hb_buffer_guess_segment_properties(buffer.get());
    const hb_feature_t scriptStyle{HB_TAG('s', 's', 't', 'y'), static_cast<uint32_t>(scriptLevel),
                                   HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    if (scriptLevel > 0) hb_buffer_set_script(buffer.get(), HB_SCRIPT_MATH);
    hb_shape(font, buffer.get(), &scriptStyle, scriptLevel > 0 ? 1 : 0);
    return buffer;
}

/// They add to an `Outline`. HarfBuzz turns quadratic curves into cubic ones, and closes each contour with a line.
hb_draw_funcs_t* outlineCallbacks() {
    static const std::unique_ptr<hb_draw_funcs_t, decltype(&hb_draw_funcs_destroy)> callbacks(
        [] {
            hb_draw_funcs_t* made = hb_draw_funcs_create();
            const auto move = [](hb_draw_funcs_t*, void* outline, hb_draw_state_t*, float x, float y, void*) {
                static_cast<Outline*>(outline)->add(Outline::Verb::Move, {{x, y}});
            };
            const auto line = [](hb_draw_funcs_t*, void* outline, hb_draw_state_t*, float x, float y, void*) {
                static_cast<Outline*>(outline)->add(Outline::Verb::Line, {{x, y}});
            };
            const auto cubic = [](hb_draw_funcs_t*, void* outline, hb_draw_state_t*, float x1, float y1, float x2,
                                  float y2, float x, float y, void*) {
                static_cast<Outline*>(outline)->add(Outline::Verb::Cubic, {{x1, y1}, {x2, y2}, {x, y}});
            };
            hb_draw_funcs_set_move_to_func(made, move, nullptr, nullptr);
            hb_draw_funcs_set_line_to_func(made, line, nullptr, nullptr);
            hb_draw_funcs_set_cubic_to_func(made, cubic, nullptr, nullptr);
            hb_draw_funcs_make_immutable(made);
            return made;
        }(),
        hb_draw_funcs_destroy);
    return callbacks.get();
}

}  // namespace

FontData::FontData(std::string fileName, std::string content)
    : name(std::move(fileName)), bytes(std::move(content)), hash(hashOf(bytes)) {}

Font::Font(std::shared_ptr<const FontData> data, int face)
    : data_(std::move(data)), font_(openFace(*data_, face), hb_font_destroy) {
    hb_face_t* opened = hb_font_get_face(font_.get());
    const bool postScript = hasTable(opened, "CFF ") || hasTable(opened, "CFF2");
    family_ = nameOfFace(opened, HB_OT_NAME_ID_FONT_FAMILY);
    // As Windows does, libass knows a face by its full name, but one with PostScript outlines by that language's.
    uniqueName_ = nameOfFace(opened, postScript ? HB_OT_NAME_ID_POSTSCRIPT_NAME : HB_OT_NAME_ID_FULL_NAME);
    if (uniqueName_.empty()) uniqueName_ = family_;

    // It also sizes a face by its Windows metrics, where it has them.
    unitsPerEm_ = static_cast<float>(hb_face_get_upem(opened));
    float above = metricOf(font_.get(), HB_OT_METRICS_TAG_HORIZONTAL_CLIPPING_ASCENT);
    float below = metricOf(font_.get(), HB_OT_METRICS_TAG_HORIZONTAL_CLIPPING_DESCENT);
    if (above + below == 0) {
        above = metricOf(font_.get(), HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER);
        below = -metricOf(font_.get(), HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER);
    }
    ascent_ = above / unitsPerEm_;
    height_ = (above + below) / unitsPerEm_;

    hasOutlines_ = postScript || hasTable(opened, "glyf");
    const bool drawable = hasOutlines_ || hb_ot_color_has_png(opened) != 0;
    if (!drawable || height_ <= 0 || family_.empty() || uniqueName_.find_first_of("\\{}()") != std::string::npos) {
        throw InputError(
            fmt::format("\"{}\" is not a TrueType or OpenType font with outlines or PNG pictures", data_->name));
    }
}

std::vector<std::shared_ptr<const Font>> Font::facesOf(const std::shared_ptr<const FontData>& data) {
    constexpr unsigned mostFaces = 64;
    const unsigned count = std::clamp(hb_face_count(blobOf(*data).get()), 1U, mostFaces);
    std::vector<std::shared_ptr<const Font>> faces;
    for (unsigned face = 0; face < count; ++face) faces.push_back(std::make_shared<Font>(data, face));
    return faces;
}

bool Font::has(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hasOutlines_ && character >= U' ' && hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
}

std::vector<std::string> Font::picturesOf(std::u32string_view emoji) const {
    const ShapedText buffer = shapeText(font_.get(), emoji, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    std::vector<std::string> pictures;
    for (const hb_glyph_info_t& glyph : std::span(glyphs, count)) {
        const Blob png(hb_ot_color_glyph_reference_png(font_.get(), glyph.codepoint), hb_blob_destroy);
        unsigned size = 0;
        const char* bytes = hb_blob_get_data(png.get(), &size);
        if (glyph.codepoint == 0 || size == 0) return {};
        pictures.emplace_back(bytes, size);
    }
    return pictures;
}

void Font::measure(std::u32string_view text, std::span<float> advances) const {
    const ShapedText buffer = shapeText(font_.get(), text);
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    std::ranges::fill(advances, 0.0f);
    for (unsigned index = 0; index < count; ++index) {
        advances[glyphs[index].cluster] += static_cast<float>(positions[index].x_advance) / unitsPerEm_;
    }
}

std::vector<Glyph> Font::shape(std::u32string_view text, int scriptLevel) const {
    const ShapedText buffer = shapeText(font_.get(), text, HB_BUFFER_FLAG_DO_NOT_INSERT_DOTTED_CIRCLE, scriptLevel);
    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    std::vector<Glyph> glyphs;
    glyphs.reserve(count);
    for (unsigned index = 0; index < count; ++index) {
        const hb_glyph_position_t& position = positions[index];
        glyphs.push_back({infos[index].codepoint, glm::vec2(position.x_offset, position.y_offset) / unitsPerEm_,
                          static_cast<float>(position.x_advance) / unitsPerEm_});
    }
    return glyphs;
}

Outline Font::outlineOf(uint32_t glyph) const {
    Outline outline;
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(font_.get(), glyph, outlineCallbacks(), &outline);
#else
    hb_font_get_glyph_shape(font_.get(), glyph, outlineCallbacks(), &outline);
#endif
    outline.transform(glm::vec2(1 / unitsPerEm_), {0, 0});
    return outline;
}

}  // namespace wavereel
