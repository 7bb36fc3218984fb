#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/description/extremes.hpp"
#include "scene/description/shader_settings.hpp"
#include "scene/reading/code_tables.hpp"
#include "scene/reading/mathematics_tables.hpp"

namespace wavereel {
namespace {

/// Of things in order of time, drops those that are replaced before a period or come after it, but never all.
template <class Timed>
void keepThoseOfPeriod(std::vector<Timed>& all, const Period& period) {
    while (all.size() > 1 && all.back().at >= period.to) all.pop_back();
    const auto later = std::ranges::upper_bound(all, period.from, {}, &Timed::at);
    if (later != all.begin()) all.erase(all.begin(), std::prev(later));
}

/// One step for each moment, with what it leaves out taken from the step before.
std::vector<CodeStep> completedSteps(const CodeOverlay& code, const Material* material, const SourceLocation& where) {
    const auto namesFile = [](const CodeStep& step) { return !step.file.empty(); };
    std::vector<CodeStep> written;
    if (material != nullptr && code.file.empty() && std::ranges::none_of(code.steps, namesFile))
        written = material->steps;
    written.insert(written.end(), code.steps.begin(), code.steps.end());
    std::ranges::stable_sort(written, {}, &CodeStep::at);

    CodeStep now{.file = code.file, .shown = code.shown, .where = where};
    const auto firstFile = std::ranges::find_if(written, namesFile);
    if (now.file.empty() && firstFile != written.end()) now.file = firstFile->file;
    std::vector<CodeStep> steps;
    // The panel's own keys hold until the first step, unless that only brings the file.
    if (written.empty() || (written.front().at > 0 && (!code.file.empty() || firstFile != written.begin())))
        steps.push_back(now);
    for (const CodeStep& step : written) {
        now.at = step.at;
        if (namesFile(step)) now.file = step.file;
        if (namesFile(step)) now.where = step.where;
        if (step.shown.isGiven) now.shown = step.shown;
        if (!steps.empty() && steps.back().at == now.at) steps.pop_back();
        steps.push_back(now);
    }
    return steps;
}

/// What the scene gives a shader under a name, or else the shader's own default.
std::optional<UniformReading> readingIn(const ShaderSettings& settings, const std::string& name) {
    using shaderlab::PropertyType;
    const shaderlab::Property* property = settings.shader->findProperty(name);
    const auto given = std::ranges::find(settings.values, name, &ShaderValue::name);
    const bool isGiven = given != settings.values.end() && given->rows.size() == 1;
    if (property != nullptr ? property->type == PropertyType::Texture : !isGiven) return std::nullopt;

    UniformReading reading{.value = isGiven ? given->rows[0] : AnimatedVec4(property->value)};
    reading.isColor = property != nullptr ? property->type == PropertyType::Color : given->srgb;
    reading.components = isGiven ? given->components : (property->type == PropertyType::Number ? 1 : 4);
    if (reading.isColor) reading.components = 4;
    return reading;
}

void takeReadings(CodeValue& value, const Material* material) {
    if (material == nullptr)
        throw InputError(value.name.where, fmt::format(R"({} needs a "value", or the panel a "material" that has it)",
                                                       jsonString(value.name.text)));
    std::vector<std::string> known;
    for (const CodeStep& step : material->steps) {
        if (std::optional<UniformReading> reading = readingIn(*step.shader, value.name.text)) {
            reading->from = step.at;
            value.readings.push_back(*reading);
        } else if (!value.readings.empty()) {  // A uniform that nothing sets is zero.
            value.readings.push_back({.from = step.at, .components = value.readings.back().components});
        }
        for (const shaderlab::Property& property : step.shader->shader->properties) {
            if (property.type != shaderlab::PropertyType::Texture) known.push_back(property.name);
        }
        for (const ShaderValue& given : step.shader->values) {
            if (given.rows.size() == 1) known.push_back(given.name);
        }
    }
    if (!value.readings.empty()) return;
    std::ranges::sort(known);
    known.erase(std::unique(known.begin(), known.end()), known.end());
    throw InputError(value.name.where,
                     fmt::format("the material {} has no number, vector or colour {}{}", jsonString(material->name),
                                 jsonString(value.name.text), closestHint(value.name.text, known)));
}

/// So that the panel can leave room for the widest number.
void sampleExtremes(CodeValue& value, const Period& times) {
    const auto first = inForceAt(value.readings, times.from, &UniformReading::from);
    for (auto reading = first; reading != value.readings.end(); ++reading) {
        const auto next = std::next(reading);
        const Period own{reading == first ? times.from : reading->from,
                         next == value.readings.end() ? times.to : std::min(times.to, next->from)};
        for (int part = 0; part < reading->components && own.from < own.to; ++part) {
            const glm::dvec2 extremes = sampledExtremesOf(reading->value.parts[part], own);
            value.least = std::min(value.least, extremes.x);
            value.most = std::max(value.most, extremes.y);
        }
    }
}

void linkCodePanel(CodeOverlay& code, const SourceLocation& where, const Scene& scene) {
    const Material* material = code.material >= 0 ? &scene.materials[code.material] : nullptr;
    if (material != nullptr && !material->shader)
        throw InputError(where, fmt::format(R"(the material {} has no "shader" to show)", jsonString(material->name)));
    code.steps = completedSteps(code, material, where);
    if (code.steps.front().file.empty()) throw InputError(where, R"(none of the panel's "steps" has a "file")");
    if (code.steps.size() > 1) keepThoseOfPeriod(code.highlight, code.period);
    keepThoseOfPeriod(code.steps, code.period);

    for (CodeValue& value : code.values) {
        if (value.readings.empty()) takeReadings(value, material);
        sampleExtremes(value, expectedPeriod(code.period, scene));
    }
}

}  // namespace

void linkCodePanels(Reader& reader, const Json& /*value*/, Scene& scene) {
    if (reader.errorCount() > 0) return;  // What a panel lacks may be what could not be read.
    for (Overlay& overlay : scene.presentation.overlays) {
        auto* code = std::get_if<CodeOverlay>(&overlay.content);
        if (code != nullptr) reader.attempt(reader.document(), [&] { linkCodePanel(*code, overlay.where, scene); });
    }
}

}  // namespace wavereel
