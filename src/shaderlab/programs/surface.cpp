#include "shaderlab/programs/surface.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace wavereel::shaderlab {
namespace {

enum class Transparency { None, Fade, Premultiplied, Additive };

Transparency transparencyOf(const SurfaceOptions& options) {
    if (options.has("decal:add")) return Transparency::Additive;
    if (options.has("alpha:premul")) return Transparency::Premultiplied;
    if (options.has("alpha") || options.has("alpha:auto")) {
        return options.lighting.text.starts_with("Standard") ? Transparency::Premultiplied : Transparency::Fade;
    }
    const bool fades = options.has("alpha:blend") || options.has("alpha:fade") || options.has("decal:blend");
    return fades ? Transparency::Fade : Transparency::None;
}

const Variable* findField(const Declaration& owner, std::string_view name) {
    const auto found = std::ranges::find_if(owner.members, [&](const Variable& field) { return field.name.is(name); });
    return found == owner.members.end() ? nullptr : &*found;
}

/// A `statement` for each field of a user's struct that `appdata_full` has too.
std::string copiedAttributes(const Declaration& data, std::string_view statement) {
    constexpr std::pair<std::string_view, std::string_view> attributes[] = {
        {"vertex", "position position0 sv_position"},
        {"normal", "normal normal0"},
        {"tangent", "tangent tangent0"},
        {"texcoord", "texcoord texcoord0"},
        {"texcoord1", "texcoord1"},
        {"texcoord2", "texcoord2"},
        {"texcoord3", "texcoord3"},
        {"color", "color color0"}};
    std::string text;
    for (const Variable& field : data.members) {
        for (const auto& [attribute, semantics] : attributes) {
            if (!isAmong(field.semantic, semantics) || !field.type.isVector()) continue;
            const std::string parts =
                "." + std::string("xyzw", attribute == "normal" ? std::min(field.type.width, 3) : field.type.width);
            text += fmt::format(fmt::runtime(statement), fmt::arg("attribute", std::string(attribute) + parts),
                                fmt::arg("field", field.name.text + parts));
        }
    }
    return text;
}

class SurfaceWriter {
public:
    SurfaceWriter(const SurfaceOptions& options, const Outline& outline)
        : options_(options),
          outline_(outline),
          surface_(function(options.function.text, "surface")),
          input_(structOf(surface_, 0)),
          output_(structOf(surface_, 1)) {}

    std::string run() {
        define("WR_SURFACE", surface_.name());
        define("WR_INPUT", input_.name());
        define("WR_OUTPUT", output_.name());
        if (setsNormal()) define("WR_SETS_NORMAL");
        if (findField(output_, "Occlusion") != nullptr) define("WR_HAS_OCCLUSION");
        if (findField(output_, "Emission") != nullptr) define("WR_HAS_EMISSION");
        if (!options_.has("noambient")) define("WR_AMBIENT");
        if (options_.has("halfasview")) define("WR_HALF_AS_VIEW");
        if (options_.has("keepalpha") || transparencyOf(options_) != Transparency::None) define("WR_KEEP_ALPHA");
        if (const std::string cutoff = options_.valueOf("alphatest"); !cutoff.empty()) {
            text_ += fmt::format("float {};\n", cutoff);
            define("WR_CUTOFF", cutoff);
        }
        if (const std::string name = options_.valueOf("finalcolor"); !name.empty()) {
            define("WR_FINAL_COLOR", function(name, "finalcolor").name());
        }
        defineVertex();
        defineTessellation();
        defineInput();
        defineLighting();
        return text_ + "#include \"WavereelSurface.cginc\"\n";
    }

private:
    void define(std::string_view name, std::string_view value = "") {
        text_ += fmt::format("#define {} {}\n", name, value);
    }

    const Declaration& function(const std::string& name, std::string_view role) const {
        const Declaration* found = outline_.findFunction(name);
        if (found == nullptr) failAt(options_.function, fmt::format("there is no {} function \"{}\"", role, name));
        return *found;
    }

    const Declaration& structOf(const Declaration& owner, size_t parameter) const {
        const Declaration* found =
            parameter < owner.members.size() ? outline_.findStruct(owner.members[parameter].type) : nullptr;
        if (found == nullptr) {
            failAt(owner.self.name,
                   fmt::format("parameter {} of \"{}\" must be a struct", parameter + 1, owner.name()));
        }
        return *found;
    }

    /// If so, the surface function works in tangent space.
    bool setsNormal() const {
        for (const size_t index : outline_.reachableFrom({surface_.name()})) {
            for (Cursor in(outline_.declarations()[index].tokens); !in.done();) {
                if (!in.next().is(".") || !in.accept("Normal")) continue;
                if (in.accept(".")) in.next();
                if (isAmong(in.peek().text, "= += -= *= /=")) return true;
            }
        }
        return false;
    }

    void defineVertex() {
        const std::string name = options_.valueOf("vertex");
        const Declaration* vertex = name.empty() ? nullptr : &function(name, "vertex");
        writesInput_ = vertex != nullptr && vertex->members.size() > 1;
        // The user's struct may lack attributes that the lighting needs, so the entry takes both, and they are merged.
        std::string merge;
        if (vertex != nullptr) {
            const Declaration& data = structOf(*vertex, 0);
            define("WR_VERTEX_DATA", data.name());
            merge = copiedAttributes(data, "v.{attribute} = own.{field}; ");
            define("WR_FILL_VERTEX_DATA", copiedAttributes(data, "own.{field} = v.{attribute}; "));
            define("WR_VERTEX_CALL", fmt::format("{}(wr_data{})", name, writesInput_ ? ", wr_input" : ""));
            merge.insert(0, "wr_modifyVertex(own, custom);");
        }
        define("WR_MODIFY_VERTEX", merge);
    }

    /// Its function takes nothing, or a triangle's three vertices.
    void defineTessellation() {
        const std::string name = options_.valueOf("tessellate");
        if (name.empty()) return;
        const Declaration& amount = function(name, "tessellation");
        define("WR_TESSELLATE", amount.name());
        if (const std::string strength = options_.valueOf("tessphong"); !strength.empty()) {
            if (outline_.named(strength).empty())
                failAt(options_.function, fmt::format("tessphong names \"{}\", which is not declared", strength));
            define("WR_PHONG", strength);
        }
        if (amount.members.empty()) return;
        const Declaration& corner = structOf(amount, 0);
        define("WR_CORNER_DATA", corner.name());
        define("WR_FILL_CORNER_DATA", copiedAttributes(corner, "own.{field} = v.{attribute}; "));
    }

    /// What Unity puts in a field of this name; empty if nothing.
    static std::string knownInput(const Variable& field) {
        const std::string& name = field.name.text;
        if (field.semantic == "vface") return "facing";
        if (field.semantic == "sv_isfrontface") return "(facing > 0)";
        if (field.semantic == "sv_position") return "i.pos";
        if (isAmong(name, "worldPos screenPos")) return "i." + name;
        if (isAmong(name, "worldNormal worldRefl viewDir lightDir")) return "known." + name;
        if (name.starts_with("internalSurfaceTtoW") && name.size() == 20) return fmt::format("frame[{}]", name.back());
        return {};
    }

    /// What the vertex stage passes for a field; empty if nothing.
    std::string passedInput(const Variable& field) {
        const std::string& name = field.name.text;
        for (const auto& [prefix, set] : {std::pair{"uv2", "1"}, {"uv3", "2"}, {"uv4", "3"}, {"uv", ""}}) {
            if (!name.starts_with(prefix) || !field.type.isVector()) continue;
            const std::string texture = name.substr(std::string_view(prefix).size());
            if (outline_.named(texture).empty() && (writesInput_ || !texture.starts_with('_'))) continue;
            text_ += fmt::format("float4 {}_ST;\n", texture);
            return fmt::format("({})float4(TRANSFORM_TEX(v.texcoord{}, {}), 0, 0)", field.type.spelling(), set,
                               texture);
        }
        if (isAmong(field.semantic, "color color0") && !(writesInput_ && assignedByVertex(name))) return "v.color";
        return writesInput_ ? "custom." + name : "";
    }

    bool assignedByVertex(const std::string& field) const {
        const Declaration& vertex = function(options_.valueOf("vertex"), "vertex");
        for (Cursor in(vertex.tokens); !in.done();) {
            if (in.next().is(vertex.members[1].name.text) && in.accept(".") && in.accept(field)) return true;
        }
        return false;
    }

    void defineInput() {
        std::string fields;
        std::string pack;
        std::string unpack;
        for (const Variable& field : input_.members) {
            const std::string& name = field.name.text;
            std::string value = knownInput(field);
            if (writesInput_ && isAmong(name, "lightDir") && assignedByVertex(name)) value.clear();
            if (value.empty()) {
                const std::string passed = passedInput(field);
                if (passed.empty()) continue;
                fields += fmt::format(" {} wr_{}{};", field.type.spelling(), name, spelled(field.bounds));
                pack += fmt::format(" o.wr_{} = {};", name, passed);
                value = "i.wr_" + name;
            } else if (field.type.width == 4 && !isAmong(value, "i.pos i.screenPos facing")) {
                value = fmt::format("float4({}, 1)", value);
            }
            unpack += fmt::format(" input.{} = {};", name, value);
        }
        define("WR_INPUT_VARYINGS", fields);
        define("WR_PACK_INPUT", pack);
        define("WR_UNPACK_INPUT", unpack);
    }

    /// A lighting function takes (s, [viewDir,] gi) and has a partner for indirect light, or is of the older form
    /// (s, lightDir, [viewDir,] atten).
    void defineLighting() {
        const Declaration& lighting = function("Lighting" + options_.lighting.text, "lighting");
        const size_t count = lighting.members.size();
        const bool global = count > 0 && lighting.members.back().type.name == "UnityGI";
        if (count < (global ? 2 : 3) || count > (global ? 3 : 4)) {
            failAt(lighting.self.name,
                   "a lighting function takes (s, lightDir, atten), (s, lightDir, viewDir, atten), "
                   "(s, gi) or (s, viewDir, gi)");
        }
        if (lighting.members[0].type != output_.self.type) {
            failAt(options_.lighting,
                   fmt::format("\"{}\" lights a {}, but \"{}\" makes a {}", options_.lighting.text,
                               lighting.members[0].type.spelling(), surface_.name(), output_.name()));
        }
        const std::string_view view = count == (global ? 3 : 4) ? "viewDir, " : "";
        if (global) {
            define("WR_LIGHTING_GI", function(lighting.name() + "_GI", "lighting").name());
            define("WR_LIGHTING", fmt::format("{}(s, {}gi)", lighting.name(), view));
        } else {
            define("WR_LIGHTING", fmt::format("{}(s, lightDir, {}atten)", lighting.name(), view));
        }
    }

    const SurfaceOptions& options_;
    const Outline& outline_;
    const Declaration& surface_;
    const Declaration& input_;
    const Declaration& output_;
    bool writesInput_ = false;
    std::string text_;
};

}  // namespace

std::vector<std::string_view> surfacePasses(const SurfaceOptions& options) {
    std::vector<std::string_view> modes = {"forwardbase"};
    if (!options.has("noforwardadd")) modes.emplace_back("forwardadd");
    if (options.has("addshadow")) modes.emplace_back("shadowcaster");
    return modes;
}

void applySurfaceState(const SurfaceOptions& options, const LightMode& mode, StateSettings& settings) {
    const auto blend = [&](BlendFactor source, BlendFactor destination) {
        settings.color.source = settings.alpha.source = source;
        settings.color.destination = settings.alpha.destination = destination;
        settings.depthWrite = false;
    };
    const Transparency transparency = transparencyOf(options);
    const BlendFactor source = transparency == Transparency::Fade ? BlendFactor::SrcAlpha : BlendFactor::One;
    if (mode.role == PassRole::ShadowCaster) {
        settings.depthWrite = true;
        settings.depthTest = Comparison::LessEqual;
    } else if (mode.lights == PassLights::EachOther || transparency == Transparency::Additive) {
        blend(source, BlendFactor::One);
    } else if (transparency != Transparency::None) {
        blend(source, BlendFactor::OneMinusSrcAlpha);
    }
}

std::vector<KeywordSet> surfaceKeywords(const SurfaceOptions& options, const LightMode& mode) {
    if (mode.role == PassRole::ShadowCaster) return shortcutKeywords("multi_compile_shadowcaster");
    const std::string_view additive =
        options.has("fullforwardshadows") ? "multi_compile_fwdadd_fullshadows" : "multi_compile_fwdadd";
    std::vector<KeywordSet> sets =
        shortcutKeywords(mode.lights == PassLights::Main ? "multi_compile_fwdbase" : additive);
    if (!options.has("nofog")) sets.push_back(shortcutKeywords("multi_compile_fog").front());
    std::erase_if(sets, [&](const KeywordSet& set) {
        return (options.has("noshadow") && set.back().starts_with("SHADOWS")) ||
               (options.has("nolightmap") && set.back() == "LIGHTMAP_ON");
    });
    return sets;
}

std::string surfacePrologue(const SurfaceOptions& options) {
    std::string text = "#define WR_SURFACE_PROLOGUE\n#include \"WavereelSurface.cginc\"\n#undef WR_SURFACE_PROLOGUE\n";
    if (transparencyOf(options) == Transparency::Fade) text.insert(0, "#define _ALPHABLEND_ON 1\n");
    if (transparencyOf(options) == Transparency::Premultiplied) text.insert(0, "#define _ALPHAPREMULTIPLY_ON 1\n");
    return text;
}

std::string surfaceEpilogue(const SurfaceOptions& options, const Outline& outline) {
    return SurfaceWriter(options, outline).run();
}

std::map<StageKind, Token> surfaceFunctions(const SurfaceOptions& options) {
    const Tokens names = generated(
        "wr_surfaceVertex wr_surfaceFragment wr_surfaceCorner wr_surfaceHull wr_surfaceDomain", options.function);
    if (options.valueOf("tessellate").empty()) return {{StageKind::Vertex, names[0]}, {StageKind::Fragment, names[1]}};
    return {{StageKind::Vertex, names[2]},
            {StageKind::Hull, names[3]},
            {StageKind::Domain, names[4]},
            {StageKind::Fragment, names[1]}};
}

}  // namespace wavereel::shaderlab
