#include "assets/obj/mtl_parser.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "assets/reading/statements.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

/// Map options that take one word, which need not be a number.
constexpr std::string_view wordOptions = "-blendu -blendv -cc -clamp -imfchan -type -texres -colorspace";
constexpr std::string_view numberOptions = "-s -o -t -mm -bm -boost";

/// Reads the statements that we use, with their values as they are written.
class MtlReader {
public:
    MtlReader(std::string_view text, const std::string& file, Diagnostics& diagnostics)
        : reader_(text), file_(file), diagnostics_(diagnostics) {}

    std::vector<MtlMaterial> read() {
        std::vector<MtlMaterial> materials;
        while (reader_.next()) {
            if (reader_.keyword() == "newmtl") {
                materials.push_back({.name = std::string(reader_.rest()), .where = where()});
                hasDissolve_ = false;
            } else if (!materials.empty()) {
                readStatement(reader_.keyword(), materials.back());
            }
        }
        return materials;
    }

private:
    void readStatement(std::string_view keyword, MtlMaterial& material) {
        if (keyword == "kd") material.color = {readColor("Kd").value_or(glm::vec3(material.color)), material.color.a};
        if (keyword == "ke") material.emission = readColor("Ke").value_or(material.emission);
        if (keyword == "map_kd") readMap(material.colorMap);
        if (keyword == "map_d") readMap(material.opacityMap);
        if (keyword == "map_ke") readMap(material.emissionMap);
        if (keyword == "d" || keyword == "tr") {
            const float value = numberAtWord(keyword == "d" && firstWordIs("-halo") ? 1 : 0);
            if (keyword == "d" || !hasDissolve_) material.color.a = keyword == "d" ? value : 1 - value;
            hasDissolve_ = hasDissolve_ || keyword == "d";
        }
    }
    SourceLocation where() const { return {file_, reader_.line()}; }

    bool firstWordIs(std::string_view word) const {
        return !reader_.words().empty() && lowercase(reader_.words().front()) == word;
    }

    float numberAtWord(size_t index) const {
        if (index >= reader_.words().size()) throw InputError(where(), "a number is missing");
        const std::optional<double> number = numberOf(reader_.words()[index]);
        if (!number)
            throw InputError(where(), fmt::format("\"{}\" is not a number", printable(reader_.words()[index])));
        return static_cast<float>(*number);
    }

    std::optional<glm::vec3> readColor(std::string_view keyword) {
        if (firstWordIs("spectral") || firstWordIs("xyz")) {
            diagnostics_.warning(
                where(), fmt::format("spectral and XYZ colours are not supported; this {} is left out", keyword));
            return std::nullopt;
        }
        const size_t step = reader_.words().size() == 1 ? 0 : 1;  // One number is a grey.
        return glm::vec3{numberAtWord(0), numberAtWord(step), numberAtWord(2 * step)};
    }

    void readMap(MtlMap& map) {
        const std::vector<std::string_view>& words = reader_.words();
        TextureState& sampling = map.sampling;
        size_t at = 0;
        while (at + 1 < words.size()) {
            const std::string option = lowercase(words[at]);
            if (isAmong(option, wordOptions)) {
                if (option == "-clamp" && lowercase(words[at + 1]) == "on")
                    sampling.wrapU = sampling.wrapV = Wrap::Clamp;
                at += 2;
            } else if (isAmong(option, numberOptions)) {
                at = readNumberOption(option, at + 1, sampling.sampleFromUv);
            } else {
                break;
            }
        }
        map.name = at == words.size() ? "" : std::string(words[at].begin(), reader_.rest().end());
        if (map.name == ".") map.name.clear();  // Blender writes that for an image without a file.
        map.where = where();
    }

    /// Returns the index of the word after the option's numbers. The last word is always the file's name.
    size_t readNumberOption(std::string_view option, size_t at, glm::mat3x2& sampleFromUv) {
        const std::vector<std::string_view>& words = reader_.words();
        const int most = option == "-mm" ? 2 : (option.size() == 2 ? 3 : 1);
        glm::vec3 values(option == "-s" ? 1 : 0);
        for (int i = 0; i < most && at + 1 < words.size() && isNumber(words[at]); ++i) values[i] = numberAtWord(at++);
        if (option == "-s") sampleFromUv = {glm::vec2(values.x, 0), glm::vec2(0, values.y), sampleFromUv[2]};
        if (option == "-o") sampleFromUv[2] = glm::vec2(values);
        return at;
    }

    StatementReader reader_;
    const std::string& file_;
    Diagnostics& diagnostics_;
    bool hasDissolve_ = false;  ///< The material in hand has a `d`, which counts for more than a `Tr`.
};

/// Maya and 3ds Max write a black colour beside a map that takes the colour's place.
glm::vec3 factorBeside(const MtlMap& map, const glm::vec3& written) {
    const glm::vec3 color = glm::max(written, 0.0f);
    return color == glm::vec3(0) && !map.name.empty() ? glm::vec3(1) : color;
}

}  // namespace

std::vector<MtlMaterial> parseMtl(std::string_view text, const std::string& file, Diagnostics& diagnostics) {
    std::vector<MtlMaterial> materials = MtlReader(text, file, diagnostics).read();
    for (MtlMaterial& material : materials) {
        // Nobody means a material to be invisible: for solid ones Blender 2.79 writes "d 0", and MeshLab "Tr 1".
        const float opacity = material.color.a > 0 ? std::min(material.color.a, 1.0f) : 1;
        material.color = {factorBeside(material.colorMap, glm::vec3(material.color)), opacity};
        material.emission = factorBeside(material.emissionMap, material.emission);
    }
    return materials;
}

}  // namespace wavereel
