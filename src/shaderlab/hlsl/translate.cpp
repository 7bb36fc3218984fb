#include "shaderlab/hlsl/translate.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/hlsl/entry_points.hpp"
#include "shaderlab/hlsl/repairer.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr size_t maxInlinedTokens = 1'000'000;

struct TextureType {
    TextureKind kind;
    std::string_view sampler;  ///< Our struct for Cg's type, from HLSLSupport.cginc.
    std::string_view texture;
};

constexpr TextureType textureTypes[] = {{TextureKind::Flat, "wr_sampler2D", "Texture2D"},
                                        {TextureKind::Flat, "wr_sampler1D", "Texture2D"},
                                        {TextureKind::Cube, "wr_samplerCUBE", "TextureCube"},
                                        {TextureKind::Volume, "wr_sampler3D", "Texture3D"},
                                        {TextureKind::Array, "wr_sampler2DArray", "Texture2DArray"}};

const TextureType* textureTypeOf(const Type& type) {
    for (const TextureType& entry : textureTypes) {
        if (type.name == entry.sampler || type.name == entry.texture) return &entry;
    }
    return nullptr;
}

bool isUniform(const Declaration& declaration) {
    return declaration.kind == Declaration::Kind::Variable && !declaration.self.has("static") &&
           !(declaration.self.has("const") && declaration.hasBody());
}

/// Text that remembers where its lines came from.
class Writer {
public:
    explicit Writer(const Token& origin) : origin_(origin) {}

    void write(std::string_view text, const Token& at) {
        if (text.empty()) return;
        const Token& place = at.file == nullptr || at.file->builtIn ? origin_ : at;
        if (text_.lines.empty() || place.line != text_.lines.back().line || place.file != file_) {
            if (!text_.lines.empty()) text_.code += '\n';
            text_.lines.push_back(place.where());
            file_ = place.file;
        }
        text_.code.append(text).append(" ");
    }

    void write(TokenSpan tokens) {
        for (const Token& token : tokens) write(token.text, token);
    }

    void write(const Writer& other) {
        if (other.text_.lines.empty()) return;
        text_.code += (text_.lines.empty() ? "" : "\n") + other.text_.code;
        text_.lines.insert(text_.lines.end(), other.text_.lines.begin(), other.text_.lines.end());
        file_ = other.file_;
    }

    StageText take() { return std::move(text_); }

private:
    const Token& origin_;
    const SourceFile* file_ = nullptr;
    StageText text_;
};

/// Writes one stage. Uniforms become statics that `wr_start` fills in: Cg lets a shader assign to them, and the
/// renderer then has nothing to supply but rows of floats.
class StageWriter {
public:
    StageWriter(const Outline& outline, const Token& origin, Program& program)
        : outline_(outline), origin_(origin), program_(program), body_(origin), start_(origin) {}

    StageText run(EntryPoint entry, const Token& function) {
        for (const size_t index : outline_.reachableFrom(entry.uses)) {
            const Declaration& declaration = outline_.declarations()[index];
            if (std::ranges::any_of(declaration.members, isStream, &Variable::type))
                body_.write(std::exchange(entry.streamText, {}), function);
            if (declaration.kind == Declaration::Kind::Function) countInlined(declaration);
            if (isUniform(declaration)) {
                writeUniform(declaration);
            } else if (declaration.kind == Declaration::Kind::Variable) {
                writeStatic(declaration, Repairer::repair(outline_, index, helpers_));
            } else {
                body_.write(Repairer::repair(outline_, index, helpers_));
            }
        }
        Writer whole(origin_);
        whole.write(helpers_.definitions(), origin_);
        whole.write(body_);
        whole.write(fmt::format("void {}() {{", startName), origin_);
        whole.write(start_);
        whole.write("} " + entry.text, function);
        return whole.take();
    }

private:
    /// Every call is inlined, so a few lines can stand for more code than could ever be compiled.
    void countInlined(const Declaration& function) {
        size_t size = 0;
        for (const Token& token : TokenSpan(function.tokens).subspan(function.bodyAt)) {
            const auto callee = inlinedSizes_.find(token.text);
            size += callee != inlinedSizes_.end() ? callee->second : 1;
        }
        if (size > maxInlinedTokens) {
            failAt(function.self.name, fmt::format("with all that it calls, \"{}\" is longer than {} tokens",
                                                   function.name(), maxInlinedTokens));
        }
        inlinedSizes_[function.name()] = std::max(size, inlinedSizes_[function.name()]);
    }

    /// The compiler mistakes a call in a global's initialiser for recursion, so such values are set in `wr_start`.
    void writeStatic(const Declaration& global, const Tokens& tokens) {
        const TokenSpan value = TokenSpan(tokens).subspan(global.bodyAt);
        const bool folds =
            std::ranges::none_of(value,
                                 [&](const Token& token) { return token.text.find(ownPrefix) != std::string::npos; }) &&
            std::ranges::all_of(TokenSpan(global.tokens).subspan(global.bodyAt), [&](const Token& token) {
                return outline_.named(token.text).empty() || outline_.findType(token.text) ||
                       constants_.contains(token.text);
            });
        const bool constant = folds && global.self.has("const") && global.hasBody();
        if (constant) constants_.insert(global.name());
        body_.write(constant ? "static const" : "static", global.self.name);
        if (folds) return body_.write(tokens);

        std::string bounds = spelled(global.self.bounds);
        if (bounds == "[ ]") bounds = fmt::format("[{}]", countElements(global));
        body_.write(fmt::format("{} {}{};", tokens[0].text, global.name(), bounds), global.self.name);
        start_.write(fmt::format("{{ {} wr_value{}", tokens[0].text, bounds), global.self.name);
        start_.write(value);
        start_.write(fmt::format("{} = wr_value; }}", global.name()), global.self.name);
    }

    static int countElements(const Declaration& global) {
        Cursor in(Cursor(TokenSpan(global.tokens).subspan(global.bodyAt + 1)).skipBrackets());
        int count = 0;
        for (; !in.skipUntil(",").empty(); in.next()) ++count;
        return count;
    }

    void writeUniform(const Declaration& global) {
        const Variable& variable = global.self;
        const Type& type = variable.type;
        if (type.name == "StructuredBuffer" && type.arrays == 0) return writeBuffer(global);
        if (type.base == Base::Resource || textureTypeOf(type) != nullptr) return writeResource(global);

        const std::string declared = fmt::format("{} {}{}", type.spelling(), global.name(), spelled(variable.bounds));
        if (type.base < Base::Bool) {
            warn(variable.name, fmt::format("nothing can set the struct \"{}\", so it is zero", global.name()));
            return body_.write(fmt::format("static {};", declared), variable.name);
        }
        if (global.hasBody()) {
            warn(variable.name, fmt::format("as in Unity, the uniform \"{}\" does not take this value; it is zero "
                                            "unless it is set or declared static",
                                            global.name()));
        }
        if (type.arrays > 1) failAt(variable.name, "a uniform array with more than one bound is not supported");
        if (type.arrays == 1) return body_.write(declared + ";", variable.name);
        body_.write(fmt::format("{} {}{}; static {};", type.isMatrix() ? "float4x4" : "float4", uniformPrefix,
                                global.name(), declared),
                    variable.name);
        start_.write(fmt::format("{0} = ({1}){2}{0};", global.name(), type.spelling(), uniformPrefix), variable.name);
    }

    void writeBuffer(const Declaration& global) {
        const Token& at = global.self.name;
        const auto isPlain = [](const Type& type) {
            return type.isNumeric() && (type.rows == 0 || (type.rows == 4 && type.width == 4));
        };
        const Declaration* element = outline_.findStruct(global.self.element);
        if (element != nullptr
                ? element->members.empty() || !std::ranges::all_of(element->members, isPlain, &Variable::type)
                : !isPlain(global.self.element))
            failAt(at, fmt::format("\"{}\": a buffer may hold numbers, vectors, 4x4 matrices, or structs of those with "
                                   "no array or struct inside",
                                   global.name()));
        std::vector<std::string>& names = program_.buffers;
        const size_t index = std::ranges::find(names, global.name()) - names.begin();
        if (index == maxBuffers) failAt(at, fmt::format("a pass may use at most {} buffers", maxBuffers));
        if (index == names.size()) names.push_back(global.name());
        body_.write(fmt::format("[[vk::binding({}, {})]] {} {};", firstBufferBinding + index, resourceSet,
                                global.tokens[0].text, global.name()),
                    at);
    }

    /// A texture and its sampler are two views of one combined descriptor.
    void writeResource(const Declaration& global) {
        const Token& at = global.self.name;
        const Type& type = global.self.type;
        const TextureType* texture = textureTypeOf(type);
        const bool integers = global.tokens[0].text.find("int") != std::string::npos;
        if (type.arrays > 0 || integers || (texture == nullptr && type.name != "SamplerState")) {
            failAt(at, fmt::format("\"{}\": {}{} is not supported", global.name(),
                                   type.arrays > 0 ? "an array of " : "", global.tokens[0].text));
        }
        const std::string binding = bindingOf(
            texture != nullptr ? TextureSlot{global.name(), texture->kind} : slotOfSampler(global.name()), at);
        if (type.base == Base::Resource) {
            return body_.write(fmt::format("{} {} {};", binding, global.tokens[0].text, global.name()), at);
        }
        body_.write(fmt::format("{0} {1} wr_t{2}; {0} SamplerState wr_s{2}; static {3} {2};", binding, texture->texture,
                                global.name(), type.name),
                    at);
        start_.write(fmt::format("{0}.image = wr_t{0}; {0}.state = wr_s{0};", global.name()), at);
    }

    /// Unity pairs `sampler_MainTex` with `_MainTex`.
    TextureSlot slotOfSampler(const std::string& name) const {
        const std::string owner = name.starts_with("sampler") ? name.substr(7) : "";
        for (const size_t index : outline_.named(owner)) {
            if (const TextureType* texture = textureTypeOf(outline_.declarations()[index].self.type)) {
                return {owner, texture->kind};
            }
        }
        return {.name = name, .samplerOnly = true};
    }

    std::string bindingOf(const TextureSlot& slot, const Token& at) {
        std::vector<TextureSlot>& slots = program_.textures;
        const size_t index = std::ranges::find(slots, slot.name, &TextureSlot::name) - slots.begin();
        if (index == maxTextures) failAt(at, fmt::format("a pass may use at most {} textures", maxTextures));
        if (index == slots.size()) slots.push_back(slot);
        return fmt::format("[[vk::binding({}, {})]]", firstTextureBinding + index, resourceSet);
    }

    void warn(const Token& at, std::string message) {
        program_.warnings.push_back({Severity::Warning, at.where(), std::move(message)});
    }

    const Outline& outline_;
    const Token& origin_;
    Program& program_;
    Helpers helpers_;
    std::set<std::string> constants_;
    std::map<std::string, size_t> inlinedSizes_;
    Writer body_;
    Writer start_;
};

DeclaredUniform::Shape shapeOf(const Type& type) {
    using Shape = DeclaredUniform::Shape;
    if (type.base == Base::Struct) return Shape::Struct;
    return type.rows > 0 ? Shape::Matrix : (type.width > 1 ? Shape::Vector : Shape::Number);
}

std::vector<DeclaredUniform> declaredUniforms(const Outline& outline) {
    std::vector<DeclaredUniform> uniforms;
    for (const Declaration& global : outline.declarations()) {
        if (!isUniform(global) || global.self.name.file->builtIn) continue;
        const Type& type = global.self.type;
        if (const TextureType* texture = textureTypeOf(type)) {
            uniforms.push_back({global.name(), DeclaredUniform::Shape::Texture, texture->kind});
        } else if (type.name == "StructuredBuffer") {
            uniforms.push_back({.name = global.name(),
                                .shape = shapeOf(global.self.element),
                                .array = true,
                                .buffer = true,
                                .integer = global.self.element.isInteger()});
            const Declaration* element = outline.findStruct(global.self.element);
            for (const Variable& field : element != nullptr ? element->members : std::vector<Variable>())
                uniforms.back().fields.push_back(
                    {.name = field.name.text, .shape = shapeOf(field.type), .integer = field.type.isInteger()});
        } else if (type.base >= Base::Bool) {
            uniforms.push_back({.name = global.name(), .shape = shapeOf(type), .array = type.arrays > 0});
        }
    }
    return uniforms;
}

std::optional<SourceLocation> firstLoop(const Outline& outline, const std::vector<std::string>& roots) {
    for (const size_t index : outline.reachableFrom(roots)) {
        for (const Token& token : outline.declarations()[index].tokens) {
            if (!token.library && (token.is("for") || token.is("while"))) return token.where();
        }
    }
    return std::nullopt;
}

}  // namespace

Translation translate(const Outline& outline, const std::map<StageKind, Token>& functions, const Token& origin,
                      bool depthOnly) {
    std::map<StageKind, const Declaration*> declared;
    for (const auto& [kind, name] : functions) declared[kind] = &outline.requireFunction(name);

    Translation result;
    result.program.declared = declaredUniforms(outline);
    for (auto& [kind, entry] : writeEntryPoints(outline, declared, depthOnly)) {
        result.program.givesColor |= entry.givesColor;
        result.program.primitivesEach *= entry.primitivesEach;
        const Declaration& function = *declared.at(kind);
        entry.uses.push_back(function.name());
        if (const auto loop = firstLoop(outline, entry.uses)) result.program.loops[kind] = *loop;
        result.stages[kind] = StageWriter(outline, origin, result.program).run(entry, function.self.name);
    }
    return result;
}

}  // namespace wavereel::shaderlab
