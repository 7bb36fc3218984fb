#include <algorithm>
#include <cctype>

#include "scene/reading/overlay_tables.hpp"

namespace wavereel {
namespace {

constexpr int mostNormalArrows = 2000;
constexpr int mostMagnifiedPixels = 63;

using MarkTable = Table<Typed<MarkOverlay>>;

Kind<int> markCopyKind() {
    return kinds::integer(0, 1'999'999);
}

Table<MarkPoint> markPointTable(std::string_view name) {
    Table<MarkPoint> table(name);
    table.add("object", &MarkPoint::object, objectNameKind(), "The object that it follows.");
    table
        .add("point", &MarkPoint::point, kinds::optional(kinds::animatedVec3()),
             "In the object's own space, where its waves move it, or else in the world.")
        .byDefault("the object's centre");
    table.add("copy", &MarkPoint::copy, markCopyKind(), "Which of the object's copies it follows.");
    return table;
}

Table<MarkStyle> markStyleTable() {
    Table<MarkStyle> table("style");
    table.add("color", &MarkStyle::color, kinds::optional(kinds::animatedColor()), "Of its lines and text.")
        .byDefault("by type");
    table.add("through", &MarkStyle::through, kinds::animatedNumber(between(0, 1)),
              "How much of it shows behind what stands in front.");
    table
        .add("view", &MarkStyle::view, kinds::optional(kinds::integer(0, 15)),
             "The one entry of `views`, from 0, that it is in.")
        .byDefault("all");
    return table;
}

Kind<MarkDirection> markTargetKind() {
    Table<MarkDirection> table("target");
    table.add("light", &MarkDirection::light, kinds::text(), "The name of a light.");
    table.splice(&MarkDirection::target, markPointTable({}));
    table.finish([](Reader& reader, const Json& value, MarkDirection& direction) {
        direction.bearing = value.find("light") ? Bearing::Light : Bearing::Point;
        if (direction.bearing == Bearing::Light) {
            refuseKeys(reader, value, {"object", "point", "copy"}, R"(does not go with "light")");
        } else if (!value.find("object") && !value.find("point")) {
            reader.error(value, R"(a target needs "light", "object" or "point")");
        }
    });
    return table.kind();
}

Kind<MarkDirection> markDirectionKind() {
    const Kind<Bearing> word = kinds::choice<Bearing>({{"normal", Bearing::Normal},
                                                       {"tangent", Bearing::Tangent},
                                                       {"bitangent", Bearing::Bitangent},
                                                       {"light", Bearing::Light},
                                                       {"camera", Bearing::Camera},
                                                       {"reflection", Bearing::Reflection},
                                                       {"halfway", Bearing::Halfway}});
    const Kind<AnimatedVec3> vector = kinds::animatedVec3();
    const Kind<MarkDirection> target = markTargetKind();
    Schema schema = kinds::anyOf({word.schema(), vector.schema(), target.schema()});
    schema.summary = "a direction";
    return {schema, [word, vector, target](Reader& reader, const Json& value, MarkDirection& direction) {
                // Any other text may be an expression of a vector.
                const bool isWord =
                    value.isString() && reader.indexOf("params", value.text) < 0 &&
                    std::ranges::all_of(value.text, [](char each) { return std::isalpha(each & 0xFF); });
                if (isWord) {
                    word.read(reader, value, direction.bearing);
                } else if (value.isObject() && !value.find("keys")) {
                    target.read(reader, value, direction);
                } else {
                    vector.read(reader, value, direction.vector);
                }
            }};
}

Kind<Typed<MarkOverlay>> oneMarkDirectionKind() {
    return kinds::converted<Typed<MarkOverlay>>(
        markDirectionKind(), [](const MarkDirection& direction, MarkOverlay& mark) { mark.directions = {direction}; });
}

Kind<Typed<MarkOverlay>> oneMarkTextKind() {
    return kinds::converted<Typed<MarkOverlay>>(
        shownTextKind(), [](const std::string& text, MarkOverlay& mark) { mark.texts = {text}; });
}

Kind<std::optional<AnimatedNumber>> markLengthKind() {
    return kinds::optional(kinds::animatedNumber(between(0, 1e6)));
}

void requireTwo(Reader& reader, const Json& value, const char* key, size_t count, std::string_view what) {
    if (const Json* list = value.find(key); list && count != 2)
        reader.error(*list, fmt::format("must be two {}", what));
}

/// As `finishTyped`, but a mark has no anchor and no offset.
Kind<Overlay> finishMark(MarkTable table, MarkShape shape) {
    if (shape != MarkShape::Normals) table.splice(&MarkOverlay::origin, markPointTable("origin"));
    table.splice(&MarkOverlay::style, markStyleTable());
    table.splice(&Typed<MarkOverlay>::showing, showingTable());
    Table<OverlayPlace> size;
    size.add("scale", &OverlayPlace::scale, kinds::floatNumber(between(0.1, 10)),
             "Multiplies the size of its lines and text on the screen.");
    table.splice(&Typed<MarkOverlay>::place, size);
    table.finish([shape](Reader& reader, const Json& value, Typed<MarkOverlay>& mark) {
        mark.shape = shape;
        if (!value.find("object") && std::ranges::any_of(mark.directions, &MarkDirection::needsSurface))
            reader.error(value, R"(a direction that comes from a surface needs the key "object")");
    });
    return overlayKindOf(table);
}

}  // namespace

Kind<Overlay> arrowKind() {
    auto table = typedTable<MarkOverlay>("arrow");
    table.add("direction", oneMarkDirectionKind(), "Where it points.").required();
    table.add("length", &MarkOverlay::length, markLengthKind(), "In metres.")
        .byDefault("the vector's, or up to a target's point, or 1");
    table.add("text", oneMarkTextKind(), "Its name, at its tip.");
    return finishMark(table, MarkShape::Arrow);
}

Kind<Overlay> axesKind() {
    auto table = typedTable<MarkOverlay>("axes");
    table.add("length", &MarkOverlay::length, markLengthKind(), "In metres.").byDefault("`1`");
    table.add("text", &MarkOverlay::texts, kinds::list(shownTextKind(), 3), "Their names; `[]` for none.")
        .byDefault(R"(`["x", "y", "z"]`)");
    table.finish([](Reader&, const Json& value, MarkOverlay& mark) {
        if (!value.find("text")) mark.texts = {"x", "y", "z"};
    });
    return finishMark(table, MarkShape::Axes);
}

Kind<Overlay> gridKind() {
    auto table = typedTable<MarkOverlay>("grid");
    table.add("plane", &MarkOverlay::plane,
              kinds::choice<GridPlane>({{"xz", GridPlane::Xz}, {"xy", GridPlane::Xy}, {"yz", GridPlane::Yz}}),
              "The axes that it lies along.");
    table.add("size", &MarkOverlay::length, markLengthKind(), "Its side, in metres.").byDefault("`10`");
    table.add("step", &MarkOverlay::step, kinds::animatedNumber(between(1e-6, 1e6)), "Between its lines, in metres.");
    return finishMark(table, MarkShape::Grid);
}

Kind<Overlay> angleKind() {
    auto table = typedTable<MarkOverlay>("angle");
    table.add("between", &MarkOverlay::directions, kinds::list(markDirectionKind(), 2), "Its two sides.").required();
    table.add("radius", &MarkOverlay::length, markLengthKind(), "In metres.").byDefault("`0.4`");
    table.add("text", oneMarkTextKind(), "Its name.");
    table.add("value", &MarkOverlay::value,
              kinds::choice<AngleValue>(
                  {{"none", AngleValue::None}, {"degrees", AngleValue::Degrees}, {"cosine", AngleValue::Cosine}}),
              "A number that follows the name as the angle changes.");
    table.finish([](Reader& reader, const Json& value, const MarkOverlay& mark) {
        requireTwo(reader, value, "between", mark.directions.size(), "directions");
    });
    return finishMark(table, MarkShape::Angle);
}

Kind<Overlay> coneKind() {
    auto table = typedTable<MarkOverlay>("cone");
    table.add("light", &MarkOverlay::spot, kinds::text(), "A spot light, whose place, direction and angle it takes.");
    table.add("direction", oneMarkDirectionKind(), "Of its axis, from its tip.");
    table.add("angle", &MarkOverlay::coneDegrees, kinds::animatedNumber(between(0, 179)),
              "The whole cone, in degrees.");
    table.add("length", &MarkOverlay::length, markLengthKind(), "Along its side, in metres.")
        .byDefault("the light's `range`, or as an arrow's");
    table.add("text", oneMarkTextKind(), "Its name, at its tip.");
    table.finish([](Reader& reader, const Json& value, const MarkOverlay& mark) {
        if (!mark.spot.empty()) {
            refuseKeys(reader, value, {"direction", "angle", "object", "point", "copy"}, R"(does not go with "light")");
        } else if (!value.find("direction")) {
            reader.error(value, R"(a cone needs "direction" or "light")");
        }
    });
    return finishMark(table, MarkShape::Cone);
}

Kind<Overlay> normalsKind() {
    auto table = typedTable<MarkOverlay>("normals");
    Table<MarkPoint> subject;
    subject.add("object", &MarkPoint::object, objectNameKind(), "The object whose mesh it shows.").required();
    subject.add("copy", &MarkPoint::copy, markCopyKind(), "Which of its copies.");
    table.splice(&MarkOverlay::origin, subject);
    const Kind<Bearing> vector = kinds::choice<Bearing>(
        {{"normal", Bearing::Normal}, {"tangent", Bearing::Tangent}, {"bitangent", Bearing::Bitangent}});
    table.add("show", &MarkOverlay::vectors, kinds::oneOrList(vector, 3), "The arrows at each place.")
        .byDefault(R"(`"normal"`)");
    table
        .add("count", &MarkOverlay::count, kinds::optional(kinds::integer(1, mostNormalArrows)),
             "The most places that get arrows.")
        .byDefault("150, or 21 in a row");
    table.add("row", &MarkOverlay::row, kinds::list(kinds::animatedVec3(), 2),
              "Two points in the object's own space. The places lie evenly from one to the other.");
    table.add("length", &MarkOverlay::length, markLengthKind(), "In metres.").byDefault("by their spacing");
    table.finish([](Reader& reader, const Json& value, const MarkOverlay& mark) {
        requireTwo(reader, value, "row", mark.row.size(), "points");
    });
    return finishMark(table, MarkShape::Normals);
}

Kind<Overlay> magnifierKind() {
    auto table = typedTable<MagnifierOverlay>("magnifier");
    table
        .add("position", &MagnifierOverlay::position, kinds::optional(kinds::animatedVec2(between(0, 1))),
             "What it enlarges, in parts of the frame's or the view's width and height from the top left.")
        .byDefault("the middle");
    table.splice(&MagnifierOverlay::target, markPointTable("origin"));
    table
        .add("view", &MagnifierOverlay::view, kinds::optional(kinds::integer(0, 15)),
             "The entry of `views`, from 0, that it looks into.")
        .byDefault("the frame, or for a point the lowest picture");
    table.add("pixels", &MagnifierOverlay::pixels, kinds::integer(1, mostMagnifiedPixels), "How many it shows across.");
    table.add("values", &MagnifierOverlay::values,
              kinds::choice<PixelValues>({{"decimal", PixelValues::Decimal},
                                          {"bytes", PixelValues::Bytes},
                                          {"linear", PixelValues::Linear},
                                          {"none", PixelValues::None}}),
              "From 0 to 1, from 0 to 255, or from 0 to 1 after decoding sRGB to linear light.");
    table.add("accent", &MagnifierOverlay::accent, kinds::color(), "Of its frames and line.").byDefault("amber");
    table.finish([](Reader& reader, const Json& value, Typed<MagnifierOverlay>& magnifier) {
        if (!magnifier.position) return;
        refuseKeys(reader, value, {"object", "point"}, R"(does not go with "position")");
        // Its card must not cover what it enlarges.
        if (magnifier.place.anchor || magnifier.view || magnifier.position->usesTime()) return;
        reader.attempt(value, [&] {
            if (magnifier.position->at({}).x > 0.5f) magnifier.place.anchor = Anchor::Left;
        });
    });
    return finishTyped(table);
}

}  // namespace wavereel
