#include "assets/obj/mtl_parser.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <sstream>

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include "assets/obj/statements.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

/// Map options that take one word, which need not be a number.
constexpr std::array<std::string_view, 8> wordOptions{"-blendu",  "-blendv", "-cc",     "-clamp",
                                                      "-imfchan", "-type",   "-texres", "-colorspace"};
constexpr std::array<std::string_view, 6> numberOptions{"-s", "-o", "-t", "-mm", "-bm", "-boost"};

/// Rewrites the statements that we use in the one form that tinyobjloader reads right. Names and places, which it
/// would mangle or lose, go straight to the materials.
class MtlTidier {
public:
    MtlTidier(std::string_view text, const std::string& file, Diagnostics& diagnostics)
        : reader_(text), file_(file), diagnostics_(diagnostics) {}

    std::string run(std::vector<MtlMaterial>& materials) {
        while (reader_.next()) {
            const std::string_view keyword = reader_.keyword();
            if (keyword == "newmtl") {
                materials.push_back({.name = std::string(reader_.rest()), .where = where()});
                tidy_ += "newmtl material\nKd 1 1 1\n";
            } else if (materials.empty()) {
                continue;
            } else if (keyword == "kd") {
                tidyColor("Kd");
            } else if (keyword == "ke") {
                tidyColor("Ke");
            } else if (keyword == "d") {
                tidy_ += fmt::format("d {}\n", numberAtWord(firstWordIs("-halo") ? 1 : 0));
            } else if (keyword == "tr") {
                tidy_ += fmt::format("Tr {}\n", numberAtWord(0));
            } else if (keyword == "map_kd") {
                materials.back().colorMap = tidyMap("map_Kd");
            } else if (keyword == "map_d") {
                materials.back().opacityMap = tidyMap("map_d");
            } else if (keyword == "map_ke") {
                materials.back().emissionMap = tidyMap("map_Ke");
            }
        }
        return std::move(tidy_);
    }

private:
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

    void tidyColor(std::string_view keyword) {
        if (firstWordIs("spectral") || firstWordIs("xyz")) {
            diagnostics_.warning(
                where(), fmt::format("spectral and XYZ colours are not supported; this {} is left out", keyword));
            return;
        }
        const size_t step = reader_.words().size() == 1 ? 0 : 1;  // One number is a grey.
        const glm::vec3 color{numberAtWord(0), numberAtWord(step), numberAtWord(2 * step)};
        tidy_ += fmt::format("{} {} {} {}\n", keyword, color.r, color.g, color.b);
    }

    MtlMap tidyMap(std::string_view keyword) {
        const std::vector<std::string_view>& words = reader_.words();
        const auto among = [](const auto& options, std::string_view word) {
            return std::ranges::find(options, word) != options.end();
        };
        tidy_ += keyword;
        size_t at = 0;
        while (at + 1 < words.size()) {
            const std::string option = lowercase(words[at]);
            if (among(wordOptions, option)) {
                if (option == "-clamp" && lowercase(words[at + 1]) == "on") tidy_ += " -clamp on";
                at += 2;
            } else if (among(numberOptions, option)) {
                at = tidyNumberOption(option, at + 1);
            } else {
                break;
            }
        }
        tidy_ += " image\n";
        if (at == words.size()) return {};
        const std::string name(words[at].begin(), reader_.rest().end());
        return name == "." ? MtlMap{} : MtlMap{name, where()};  // Blender writes "." for an image without a file.
    }

    /// Returns the index of the word after the option's numbers. The last word is always the file's name.
    size_t tidyNumberOption(std::string_view option, size_t at) {
        const std::vector<std::string_view>& words = reader_.words();
        const int most = option == "-mm" ? 2 : (option.size() == 2 ? 3 : 1);
        glm::vec3 values(option == "-s" ? 1 : 0);
        for (int i = 0; i < most && at + 1 < words.size() && isNumber(words[at]); ++i) values[i] = numberAtWord(at++);
        if (option == "-s" || option == "-o") tidy_ += fmt::format(" {} {} {} 0", option, values.x, values.y);
        return at;
    }

    StatementReader reader_;
    const std::string& file_;
    Diagnostics& diagnostics_;
    std::string tidy_;
};

ModelTexture samplingOf(const tinyobj::texture_option_t& options) {
    const Wrap wrap = options.clamp ? Wrap::Clamp : Wrap::Repeat;
    return {
        .sampleFromUv = {options.scale[0], 0, 0, options.scale[1], options.origin_offset[0], options.origin_offset[1]},
        .wrapU = wrap,
        .wrapV = wrap};
}

/// Maya and 3ds Max write a black colour beside a map that takes the colour's place.
glm::vec3 factorBeside(const MtlMap& map, std::span<const float, 3> written) {
    const glm::vec3 color = glm::max(glm::vec3(written[0], written[1], written[2]), 0.0f);
    return color == glm::vec3(0) && !map.name.empty() ? glm::vec3(1) : color;
}

}  // namespace

std::vector<MtlMaterial> parseMtl(std::string_view text, const std::string& file, Diagnostics& diagnostics) {
    std::vector<MtlMaterial> materials;
    std::istringstream tidy(MtlTidier(text, file, diagnostics).run(materials));
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> parsed;
    tinyobj::LoadMtl(&indices, &parsed, &tidy, nullptr, nullptr);
    for (size_t i = 0; i < materials.size(); ++i) {
        const tinyobj::material_t& values = parsed.at(i);
        MtlMaterial& material = materials[i];
        // Nobody means a material to be invisible: for solid ones Blender 2.79 writes "d 0", and MeshLab "Tr 1".
        material.color = {factorBeside(material.colorMap, values.diffuse),
                          values.dissolve > 0 ? std::min(values.dissolve, 1.0f) : 1};
        material.emission = factorBeside(material.emissionMap, values.emission);
        material.colorMap.sampling = samplingOf(values.diffuse_texopt);
        material.opacityMap.sampling = samplingOf(values.alpha_texopt);
        material.emissionMap.sampling = samplingOf(values.emissive_texopt);
    }
    return materials;
}

}  // namespace wavereel
