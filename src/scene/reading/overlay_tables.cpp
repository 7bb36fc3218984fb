#include "scene/reading/overlay_tables.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "scene/reading/markers.hpp"
#include "scene/reading/video_tables.hpp"

namespace wavereel {
namespace {

Kind<Overlay> titleKind() {
    auto table = typedTable<TitleOverlay>("title");
    table.add("text", &TitleOverlay::text, shownTextKind(), "The heading.").required();
    table.add("subtitle", &TitleOverlay::subtitle, shownTextKind(), "A smaller line under it.");
    table.add("color", &TitleOverlay::color, kinds::color(), "Of the text.");
    table.add("accent", &TitleOverlay::accent, kinds::color(), "Of the rule under the heading.").byDefault("amber");
    table.add("dim", &TitleOverlay::dim, kinds::floatNumber(between(0, 1)), "How far it darkens the whole picture.");
    return finishTyped(table);
}

Kind<Overlay> labelKind() {
    auto table = typedTable<LabelOverlay>("label");
    table.add("text", &LabelOverlay::text, shownTextKind(), "What it says.").required();
    table.splice(&LabelOverlay::target, pointeeTable());
    table.add("color", &LabelOverlay::color, kinds::color(), "Of the text.");
    table.add("accent", &LabelOverlay::accent, kinds::color(), "Of the line and dot.").byDefault("amber");
    table.finish([](Reader& reader, const Json& value, const LabelOverlay& label) {
        const Json* anchor = value.find("anchor");
        if (anchor && label.follows()) reader.keyError(*anchor, R"(a label that points takes "offset", not "anchor")");
    });
    return finishTyped(table);
}

Table<Typed<ValueOverlay>> valueTable(const std::string& name) {
    auto table = typedTable<ValueOverlay>(name);
    table.add("value", &ValueOverlay::value, kinds::animatedNumber(), "The number shown: usually a name in `params`.")
        .required();
    table.add("text", &ValueOverlay::text, shownTextKind(), "Its name.").byDefault("the expression in `value`");
    table.add("decimals", &ValueOverlay::decimals, kinds::integer(0, 9), "Digits after the point.");
    table.add("unit", &ValueOverlay::unit, shownTextKind(), "Text right after the number.");
    table.add("accent", &ValueOverlay::accent, kinds::color(), "Of the number and bar.").byDefault("amber");
    table.finish([](Reader&, const Json& value, ValueOverlay& overlay) {
        const Json* expression = value.find("value");
        if (!value.find("text") && expression) overlay.text = expression->text;
    });
    return table;
}

Kind<Overlay> sliderKind() {
    auto table = valueTable("slider");
    table.add("range", &ValueOverlay::range, kinds::optional(kinds::vec2()), "The values at its left and right ends.")
        .byDefault("`[0, 1]`");
    table.finish([](Reader& reader, const Json& value, ValueOverlay& slider) {
        const bool isEmpty = slider.range && slider.range->x == slider.range->y;
        if (isEmpty) reader.error(*value.find("range"), "its ends are equal");
        if (!slider.range || isEmpty) slider.range = glm::vec2(0, 1);
    });
    return finishTyped(table);
}

Kind<Overlay> imageKind() {
    auto table = typedTable<ImageOverlay>("image");
    table.add("file", &ImageOverlay::file, kinds::texture(), "The picture.").required();
    table.add("width", &ImageOverlay::width, kinds::floatNumber(above(0, 1)), "As a part of the frame's longer side.");
    table.add("radius", &ImageOverlay::radius, kinds::floatNumber(between(0, 0.5)),
              "Of its corners, as a part of its shorter side.");
    return finishTyped(table);
}

Hash hashWithoutPeriod(const Json& overlay, const Markers& markers) {
    Hash hash;
    for (const Json& member : overlay.items) {
        if (member.key == "from" || member.key == "to" || member.key == "gain") continue;
        hash = hash.then(member.key).then(toText(member)).then(markers.hashOfThoseIn(member));
    }
    return hash;
}

}  // namespace

Table<OverlayPlace> placeTable() {
    Table<OverlayPlace> table("place");
    table
        .add("anchor", &OverlayPlace::anchor, kinds::optional(anchorKind()),
             "Where in the frame it sits. It keeps [clear](#layout) of all that is there with it.")
        .byDefault("by type");
    table.add(
        "offset", &OverlayPlace::offset, kinds::optional(kinds::animatedVec2(between(-10, 10))),
        "Moves it right and down, in frame widths and heights. An overlay with an offset stays where that puts it.");
    table.add("scale", &OverlayPlace::scale, kinds::floatNumber(between(0.1, 10)), "Multiplies its size.");
    return table;
}

Table<Pointee> pointeeTable() {
    Table<Pointee> table;
    table.add("object", &Pointee::object, objectNameKind(), "The object that it points at and follows.");
    table
        .add("point", &Pointee::point, kinds::optional(kinds::animatedVec3()),
             "The place that it points at: in the object's own space, where its waves move it, or else in the world.")
        .byDefault("the object's centre");
    table.add("copy", &Pointee::copy, kinds::integer(0, 1'999'999), "Which of the object's copies it follows.");
    table
        .add("view", &Pointee::view, kinds::optional(kinds::integer(0, 15)),
             "The entry of `views`, from 0, that it points into.")
        .byDefault("the lowest picture");
    return table;
}

Kind<std::string> objectNameKind() {
    const Kind<int> reference = kinds::reference("objects", "object");
    return {reference.schema(), [reference](Reader& reader, const Json& value, std::string& name) {
                int index = -1;
                if (reference.read(reader, value, index)) name = value.text;
            }};
}

Kind<Overlay> overlayKind() {
    const std::vector<std::pair<std::string, Kind<Overlay>>> types{
        {"title", titleKind()},         {"label", labelKind()},        {"readout", finishTyped(valueTable("readout"))},
        {"slider", sliderKind()},       {"code", codeKind()},          {"image", imageKind()},
        {"arrow", arrowKind()},         {"axes", axesKind()},          {"grid", gridKind()},
        {"angle", angleKind()},         {"cone", coneKind()},          {"normals", normalsKind()},
        {"magnifier", magnifierKind()}, {"video", videoOverlayKind()}, {"formula", formulaKind()},
        {"plot", plotKind()},
    };
    std::vector<std::string> names;
    std::vector<std::string> quoted;
    std::vector<Schema> schemas;
    for (const auto& [name, kind] : types) {
        names.push_back(name);
        quoted.push_back(jsonString(name));
        schemas.push_back(kind.schema());
    }
    Schema schema = kinds::anyOf(schemas);
    schema.summary = "an overlay";
    return {schema, [names, types, words = alternatives(quoted)](Reader& reader, const Json& value, Overlay& overlay) {
                const Json* type = value.find("type");
                if (!type) return reader.error(value, fmt::format(R"(an overlay needs a "type": {})", words));
                if (!type->isString()) return reader.expected(*type, words);
                const auto name = std::ranges::find(names, type->text);
                if (name == names.end()) {
                    return reader.error(*type, fmt::format("no overlay type {}{}", jsonString(type->text),
                                                           reader.hint(type->text, names)));
                }
                types[name - names.begin()].second.read(reader, value, overlay);
                overlay.where = value.location();
                overlay.source = hashWithoutPeriod(value, reader.markers());
            }};
}

}  // namespace wavereel
