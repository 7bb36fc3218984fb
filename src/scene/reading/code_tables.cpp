#include "scene/reading/code_tables.hpp"

#include <algorithm>

#include "scene/reading/expressions.hpp"
#include "scene/reading/overlay_tables.hpp"

namespace wavereel {
namespace {

constexpr size_t mostCodeSteps = 200;
constexpr size_t mostCodeNames = 32;  // Of functions, of regions and of values.
constexpr size_t mostCodePointers = 100;

Kind<LineMark> lineMarkKind() {
    const Kind<int> number = kinds::integer(1, 100'000'000);
    const Schema schema{"a line's number or some of its text", R"({"type": ["integer", "string"]})", {}};
    return {schema, [number](Reader& reader, const Json& value, LineMark& line) {
                line.where = value.location();
                if (value.isString() && !value.text.empty()) {
                    line.text = value.text;
                } else if (value.isNumber()) {
                    number.read(reader, value, line.number);
                } else {
                    reader.expected(value, "a line's number or some of its text");
                }
            }};
}

Kind<CodeName> codeNameKind() {
    const Kind<std::string> text = shownTextKind();
    return {text.schema(), [text](Reader& reader, const Json& value, CodeName& name) {
                name.where = value.location();
                if (text.read(reader, value, name.text) && name.text.empty()) reader.error(value, "must not be empty");
            }};
}

Table<LineChoice> lineChoiceTable() {
    static const Table<LineChoice> shared = [] {
        const Kind<std::vector<CodeName>> names = kinds::oneOrList(codeNameKind(), mostCodeNames);
        Table<LineChoice> table("line_choice");
        table.add("function", &LineChoice::functions, names,
                  "Functions, structs or ShaderLab blocks, by name, each with the comment above it.");
        table.add("region", &LineChoice::regions, names, "What lies between `#region NAME` and `#endregion`.");
        table
            .add("lines", &LineChoice::lines, kinds::oneOrList(lineMarkKind(), 2),
                 "One line, or the first and the last, among those. Text stands for the next line that holds it.")
            .byDefault("all");
        table.finish([](Reader&, const Json& value, LineChoice& choice) {
            choice.isGiven = value.find("function") || value.find("region") || value.find("lines");
        });
        return table;
    }();
    return shared;
}

Kind<CodeHighlight> highlightKind() {
    Table<CodeHighlight> table("code_highlight");
    table.add("at", &CodeHighlight::at, timeKind(), "When the highlight starts to move there.");
    table.splice(&CodeHighlight::lines, lineChoiceTable());
    table.shorthand("lines");
    return table.kind();
}

Kind<CodeValue> writtenValueKind() {
    Schema schema = kinds::anyOf({kinds::animatedNumber().schema(), kinds::animatedVec2().schema(),
                                  kinds::animatedVec3().schema(), kinds::animatedVec4().schema()});
    schema.summary = "a number, 2 to 4 numbers or a colour ~";
    return {schema, [](Reader& reader, const Json& value, CodeValue& target) {
                const ValueShape shape = reader.expressions().shapeOf(value);
                UniformReading& reading = target.readings.emplace_back(
                    UniformReading{.value = glm::vec4(1),
                                   .components = shape.isColor ? 4 : static_cast<int>(shape.size),
                                   .isColor = shape.isColor});
                std::ranges::copy(kinds::readAnimatedParts(reader, value, shape.size, shape.isColor),
                                  reading.value.parts.begin());
            }};
}

Kind<CodeValue> codeValueKind() {
    const auto takeColor = [](const AnimatedColor& color, CodeValue& target) {
        target.readings = {{.value = color, .components = 4, .isColor = true}};
    };
    Table<CodeValue> table("code_value");
    table.add("name", &CodeValue::name, codeNameKind(), "A name in the code.").required();
    table.add("value", writtenValueKind(), "What it stands for.").byDefault("the `material`'s");
    table.add("color", kinds::converted<CodeValue>(kinds::animatedColor(atLeast(0)), takeColor),
              "In place of `value`, for numbers that are a colour.");
    table.add("line", &CodeValue::line, kinds::optional(lineMarkKind()), "The line that it is shown in.")
        .byDefault("the first that has the name");
    table.add("decimals", &CodeValue::decimals, kinds::integer(0, 9), "Digits after the point.");
    table.shorthand("name");
    table.finish([](Reader& reader, const Json& value, const CodeValue&) {
        if (value.find("value")) refuseKeys(reader, value, {"color"}, R"(cannot go with "value")");
    });
    return table.kind();
}

Kind<CodePointer> codePointerKind() {
    Table<CodePointer> table("code_pointer");
    table.add("token", &CodePointer::token, codeNameKind(), "The code that it starts from: a name, or several words.")
        .required();
    table.add("line", &CodePointer::line, kinds::optional(lineMarkKind()), "The line that this is in.")
        .byDefault("the first that has it");
    table.splice(&CodePointer::target, pointeeTable());
    table.add("accent", &CodePointer::accent, kinds::optional(kinds::color()), "Of the line and dot.")
        .byDefault("the panel's");
    table.splice(&CodePointer::showing, showingTable());
    table.finish([](Reader& reader, const Json& value, const CodePointer&) {
        if (!value.find("object") && !value.find("point")) reader.error(value, R"(needs an "object" or a "point")");
    });
    return table.kind();
}

void finishCodePanel(Reader& reader, const Json& value, Typed<CodeOverlay>& code) {
    std::ranges::stable_sort(code.highlight, {}, &CodeHighlight::at);
    code.period = code.showing.period;
    const Json* steps = value.find("steps");
    if (!value.find("file") && !value.find("material") && (!steps || code.steps.empty()))
        reader.error(value, R"(needs a "file", "steps" or a "material")");
}

}  // namespace

Kind<std::vector<CodeStep>> codeStepsKind() {
    static const Kind<std::vector<CodeStep>> kind = [] {
        Table<CodeStep> table("code_step");
        table.add("at", &CodeStep::at, timeKind(), "When the code starts to change.");
        table.add("file", &CodeStep::file, kinds::file(), "The source from then on.").byDefault("the one before");
        table.splice(&CodeStep::shown, lineChoiceTable());
        table.finish([](Reader&, const Json& value, CodeStep& step) { step.where = value.location(); });
        return kinds::list(table.kind(), mostCodeSteps);
    }();
    return kind;
}

Kind<Overlay> codeKind() {
    auto table = typedTable<CodeOverlay>("code");
    table.add("file", &CodeOverlay::file, kinds::file(), "The source file. Its extension picks the colouring.")
        .byDefault("the `material`'s shader");
    table.add("steps", &CodeOverlay::steps, codeStepsKind(), "Other files, or other parts of one, from time to time.");
    table.add("material", &CodeOverlay::material, kinds::reference("materials", "material"),
              "The panel shows its shader, through all of its `steps`, and takes `values` from it.");
    table.splice(&CodeOverlay::shown, lineChoiceTable());
    table.add("highlight", &CodeOverlay::highlight, kinds::oneOrList(highlightKind(), 1000),
              "The lines that stand out, from time to time.");
    table.add("values", &CodeOverlay::values, kinds::oneOrList(codeValueKind(), mostCodeNames),
              "Names that have their live values beside them.");
    table.add("pointers", &CodeOverlay::pointers, kinds::oneOrList(codePointerKind(), mostCodePointers),
              "Lines from the code to places in the picture.");
    table.add("title", &CodeOverlay::title, kinds::optional(shownTextKind()), "The panel's heading; `\"\"` for none.")
        .byDefault("the file's name");
    table
        .add("width", &CodeOverlay::width, kinds::optional(kinds::floatNumber(between(0.1, 1))),
             "The most that it takes, as a part of the frame's longer side.")
        .byDefault("`0.46`; in portrait, the whole width");
    table.add("rows", &CodeOverlay::rows, kinds::optional(kinds::integer(1, 100)), "The most rows in sight at once.")
        .byDefault("as many as fit; 16 with a `highlight` and no steps");
    table.add("encoding", &CodeOverlay::encoding, kinds::text(), "The files', as `iconv` names it.").byDefault("UTF-8");
    table.add("accent", &CodeOverlay::accent, kinds::color(), "Of the highlight and the values.").byDefault("amber");
    table.finish(finishCodePanel);
    return finishTyped(table);
}

}  // namespace wavereel
