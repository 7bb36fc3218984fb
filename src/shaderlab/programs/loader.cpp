#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/graph/graph_shader.hpp"
#include "shaderlab/programs/fixed_function.hpp"
#include "shaderlab/programs/program_source.hpp"
#include "shaderlab/programs/stock.hpp"
#include "shaderlab/programs/surface.hpp"
#include "shaderlab/text/packages.hpp"
#include "shaderlab/text/preprocessor.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr size_t maxBorrowingDepth = 8;
constexpr size_t maxBorrowedPasses = 1024;

/// Nothing if the tag names no queue.
std::optional<int> parseQueue(std::string text) {
    constexpr std::pair<std::string_view, int> queues[] = {{"background", 1000},
                                                           {"geometrylast", 2500},
                                                           {"geometry", 2000},
                                                           {"alphatest", 2450},
                                                           {"transparent", 3000},
                                                           {"overlay", 4000},
                                                           {"", 0}};
    std::erase(text, ' ');
    for (const auto& [name, number] : queues) {
        if (!text.starts_with(name)) continue;
        std::string_view rest = std::string_view(text).substr(name.size());
        if (rest.starts_with('+')) rest.remove_prefix(1);
        short offset = 0;
        if (rest.empty() || std::from_chars(rest.data(), rest.data() + rest.size(), offset).ec == std::errc()) {
            return number + offset;
        }
    }
    return std::nullopt;
}

bool hasError(const SubShader& subShader) {
    return std::ranges::find(subShader.notices, Severity::Error, &Diagnostic::severity) != subShader.notices.end();
}

/// What the shaders of one load share.
struct Loading {
    InputFiles& inputs;
    Diagnostics& diagnostics;
    std::map<std::string, std::shared_ptr<const Shader>> borrowed;
};

/// Turns a shader as written into passes: generates those of surface shaders, and fetches UsePass's and FallBack's.
class Assembler {
public:
    Assembler(std::shared_ptr<const Sources> sources, Loading& loading, std::vector<std::string> borrowers = {})
        : sources_(std::move(sources)), loading_(loading), open_(std::move(borrowers)) {}

    std::shared_ptr<const Shader> run() {
        const ShaderSyntax syntax = parseSyntax(sources_->root());
        shader_.name = syntax.name;
        shader_.properties = syntax.properties;
        open_.push_back(syntax.name);
        for (const SubShaderSyntax& subShader : syntax.subShaders) addSubShader(subShader);
        std::ranges::stable_partition(
            shader_.subShaders, [](const SubShader& subShader) { return subShader.pipeline == &builtInPipeline(); });
        if (!shader_.subShaders.empty()) {
            const std::vector<Pass>& passes = shader_.drawn().passes;
            const auto caster =
                std::ranges::find(passes, PassRole::ShadowCaster, [](const Pass& pass) { return pass.mode->role; });
            if (caster != passes.end()) shader_.shadowCaster = *caster;
        }
        if (syntax.fallback && !shader_.shadowCaster) addFallback(*syntax.fallback, syntax.subShaders.empty());

        if (shader_.subShaders.empty()) {
            if (syntax.subShaders.empty()) failAt(sources_->root().tokens[0], "this shader has no SubShader");
            failAt(syntax.subShaders[0].opening,
                   "this shader is for HDRP or another pipeline, and only the built-in one and URP are supported");
        }
        if (hasError(shader_.drawn())) throw InputError(shader_.drawn().notices);
        for (const Diagnostic& notice : shader_.drawn().notices) loading_.diagnostics.add(notice);
        collectKeywords();
        return std::make_shared<const Shader>(std::move(shader_));
    }

private:
    bool mayInclude(const ProgramSyntax& program, const std::function<bool(const std::string&)>& wanted) const {
        bool found = false;
        sources_->forEachInclude(program.tokens, [&](TokenSpan line, const SourceFile* /*file*/) {
            found = found || wanted(includedName(line));
            return !found;
        });
        return found;
    }

    /// The tag is often missing or misspelt, and a file for both pipelines has URP's includes under an `#if`.
    bool includesUrp(const PassSyntax& pass) const {
        if (!pass.program || !mayInclude(*pass.program, isInUrp)) return false;
        Preprocessor preprocessor(*sources_);
        try {
            Tokens ignored;
            preprocessor.run(generated("#include \"HLSLSupport.cginc\"", pass.opening), ignored);
            preprocessor.run(pass.program->tokens, ignored);
        } catch (const InputError&) {
            return true;  // Compiling reports it, if the pass is drawn.
        }
        return preprocessor.defines("UNIVERSAL_PIPELINE_CORE_INCLUDED");
    }

    /// Its own, and those of the files that it takes them from.
    Pragmas pragmasOf(const ProgramSyntax& program) const {
        Pragmas pragmas;
        sources_->forEachInclude(program.tokens, [&](TokenSpan line, const SourceFile* file) {
            if (file == nullptr || !line[1].is("include_with_pragmas")) return false;
            readPragmas(file->tokens, pragmas);
            return true;
        });
        readPragmas(program.tokens, pragmas);
        return pragmas;
    }

    void addSubShader(const SubShaderSyntax& syntax) {
        SubShader subShader{syntax.tags};
        const std::string tag = subShader.tag("renderpipeline");
        const bool isHd = isAmong(tag, "hdrenderpipeline highdefinitionrenderpipeline");
        const bool isUrp =
            !isHd && std::ranges::any_of(syntax.passes, [&](const PassSyntax& pass) { return includesUrp(pass); });
        const RenderPipeline* pipeline = subShader.pipeline = isUrp ? &universalPipeline() : findRenderPipeline(tag);
        if (pipeline == nullptr) {
            return loading_.diagnostics.note(syntax.opening.where(),
                                             "this SubShader is for HDRP or another pipeline, so it is not used");
        }
        if (const std::optional<int> queue =
                parseQueue(syntax.tags.contains("queue") ? subShader.tag("queue") : "geometry")) {
            subShader.queue = *queue;
        } else {
            subShader.notices.push_back(
                {Severity::Warning, syntax.opening.where(),
                 fmt::format("there is no queue \"{}\", so Geometry is used; the others are Background, AlphaTest, "
                             "Transparent and Overlay",
                             subShader.tag("queue"))});
        }
        for (const PassSyntax& pass : syntax.passes) {
            try {
                addPass(pass, *pipeline, subShader);
            } catch (const InputError& failure) {
                subShader.notices.insert(subShader.notices.end(), failure.diagnostics().begin(),
                                         failure.diagnostics().end());
            }
        }
        if (subShader.passes.empty() && !hasError(subShader)) {
            subShader.notices.push_back(
                {Severity::Error, syntax.opening.where(), "this SubShader has no pass that forward rendering draws"});
        }
        shader_.subShaders.push_back(std::move(subShader));
    }

    void addPass(const PassSyntax& syntax, const RenderPipeline& pipeline, SubShader& subShader) {
        Pass pass{.name = lowercase(syntax.name), .settings = syntax.settings, .where = syntax.opening.where()};
        switch (syntax.form) {
            case PassSyntax::Form::Use: return usePass(syntax, subShader);
            case PassSyntax::Form::Surface: return addSurface(*syntax.program, pass, pipeline, subShader);
            case PassSyntax::Form::Grab:
                return subShader.passes.push_back({.mode = &grabMode, .grabTexture = syntax.name, .where = pass.where});
            case PassSyntax::Form::Pass: break;
        }
        const std::string mode = syntax.tags.contains("lightmode") ? syntax.tags.at("lightmode") : "";
        pass.mode = pipeline.findMode(mode);
        if (pass.mode == nullptr) {
            subShader.idlePasses.insert(pass.name);
            return subShader.notices.push_back(
                {isAmong(mode, pipeline.otherTags) ? Severity::Note : Severity::Warning, pass.where,
                 fmt::format("this pass is not drawn: {} has no LightMode \"{}\"", pipeline.name, mode)});
        }
        ProgramSyntax program = syntax.program ? *syntax.program : fixedFunctionProgram(syntax, pipeline, pass);
        Pragmas pragmas = pragmasOf(program);
        if (pragmas.surface) failAt(program.opening, "a surface shader belongs in the SubShader, outside any Pass");
        const bool tessellates =
            pragmas.functions.contains(StageKind::Hull) || pragmas.functions.contains(StageKind::Domain);
        for (const StageKind kind : {StageKind::Vertex, StageKind::Hull, StageKind::Domain, StageKind::Fragment}) {
            if (pragmas.functions.contains(kind) ||
                (!tessellates && kind != StageKind::Vertex && kind != StageKind::Fragment))
                continue;
            failAt(program.opening, fmt::format("this program has no \"#pragma {}\"", nameOf(kind)));
        }
        const bool blits =
            mayInclude(program, [](const std::string& name) { return urpFileFor(name) == "UrpBlit.hlsl"; });
        pass.source = std::make_shared<ProgramSource>(sources_, std::move(program), std::move(pragmas), *pass.mode);
        pass.isFullScreen = blits || pass.mentions("GetFullScreenTriangleVertexPosition");
        subShader.passes.push_back(std::move(pass));
    }

    /// "Lighting On" gives an untagged pass the lights of a Vertex pass.
    ProgramSyntax fixedFunctionProgram(const PassSyntax& syntax, const RenderPipeline& pipeline, Pass& pass) const {
        const FixedFunctionProgram made = fixedFunctionOf(syntax.fixedFunction, shader_.properties);
        const LightMode* lit = pipeline.findMode("vertex");
        if (made.isLit && lit != nullptr && pass.mode->is("untagged")) pass.mode = lit;
        return {syntax.opening, generated(made.program, syntax.opening)};
    }

    void addSurface(const ProgramSyntax& program, const Pass& common, const RenderPipeline& pipeline,
                    SubShader& subShader) {
        const Pragmas pragmas = pragmasOf(program);
        if (!pragmas.surface) failAt(program.opening, "a program without \"#pragma surface\" belongs inside a Pass");
        for (const auto& [kind, name] : pragmas.functions) {
            if (kind != StageKind::Vertex && kind != StageKind::Fragment)
                failAt(name,
                       fmt::format("as in Unity, a surface shader cannot have a {} stage of its own", nameOf(kind)));
        }
        for (const std::string_view tag : surfacePasses(*pragmas.surface)) {
            Pass pass = common;
            pass.mode = pipeline.findMode(tag);
            if (pass.mode == nullptr) continue;
            const LightMode& mode = *pass.mode;
            pass.name = mode.role == PassRole::ShadowCaster ? "shadowcaster" : "forward";
            applySurfaceState(*pragmas.surface, mode, pass.settings);
            Pragmas own = pragmas;
            for (KeywordSet& set : surfaceKeywords(*pragmas.surface, mode)) own.keywordSets.push_back(std::move(set));
            pass.source = std::make_shared<ProgramSource>(sources_, program, std::move(own), mode);
            subShader.passes.push_back(std::move(pass));
        }
    }

    void usePass(const PassSyntax& syntax, SubShader& subShader) {
        const size_t slash = syntax.name.rfind('/');
        const std::string shaderName = syntax.name.substr(0, slash);
        const std::string passName = lowercase(syntax.name.substr(slash + 1));
        const std::shared_ptr<const Shader> other = borrow(shaderName, syntax.opening);
        if (!other) failAt(syntax.opening, notFound("UsePass", shaderName));

        const bool isIdle = other->drawn().idlePasses.contains(passName);
        borrowProperties(*other, isIdle || passName == "shadowcaster");
        if (isIdle) return;
        std::vector<Pass> offered = other->drawn().passes;
        if (other->shadowCaster && std::ranges::count(offered, passName, &Pass::name) == 0)
            offered.push_back(*other->shadowCaster);
        std::vector<std::string> names;
        for (const Pass& pass : offered) {
            if (pass.name == passName) subShader.passes.push_back(pass);
            if (!pass.name.empty()) names.push_back(pass.name);
        }
        if (std::ranges::count(names, passName) == 0) {
            failAt(syntax.opening,
                   fmt::format("\"{}\" has no pass \"{}\"{}", shaderName, passName, closestHint(passName, names)));
        }
        if (subShader.passes.size() > maxBorrowedPasses) failAt(syntax.opening, "this borrows too many passes");
    }

    void addFallback(const Token& name, bool drawIt) {
        try {
            const std::shared_ptr<const Shader> other = borrow(std::string(trimmed(name.text)), name);
            if (!other) failAt(name, notFound("FallBack", name.text));
            borrowProperties(*other, !drawIt);
            shader_.shadowCaster = other->shadowCaster;
            if (drawIt) shader_.subShaders = other->subShaders;
        } catch (const InputError& failure) {
            if (drawIt) throw;
            if (isAmong(lowercase(name.text), "off none") || name.text.empty()) return;
            loading_.diagnostics.warning(name.where(),
                                         failure.diagnostics().front().message + ", so this shader casts no shadow");
        }
    }

    static std::string notFound(std::string_view command, std::string_view name) {
        return fmt::format("{} names \"{}\", which is neither built in nor in this shader's folder or Unity project",
                           command, name);
    }

    /// Null if there is no such shader.
    std::shared_ptr<const Shader> borrow(const std::string& name, const Token& at) {
        std::shared_ptr<const Shader> other = builtInShader(name);
        if (!other) {
            if (std::ranges::count(open_, name) > 0 || open_.size() > maxBorrowingDepth) {
                failAt(at, fmt::format("\"{}\" borrows from itself, or through more than {} shaders", name,
                                       maxBorrowingDepth));
            }
            const auto [entry, added] = loading_.borrowed.try_emplace(name);
            if (const auto path =
                    added ? findShaderFile(name, sources_->root().path, loading_.inputs.scope()) : std::nullopt) {
                entry->second = Assembler(std::make_shared<Sources>(*path, loading_.inputs), loading_, open_).run();
            }
            other = entry->second;
        }
        return other;
    }

    /// A stock shader that lends only its shadow keeps its many other names out of the borrower's way.
    void borrowProperties(const Shader& other, bool onlyToCast) {
        const bool takesAll = !onlyToCast || fullStockName(other.name).empty();
        for (const std::vector<Property>* list : {&other.properties, &other.borrowedProperties}) {
            for (const Property& property : *list) {
                if (!takesAll && !isAmong(property.name, "_MainTex _Color _BaseMap _BaseColor _Cutoff _Cull")) continue;
                if (shader_.findProperty(property.name) == nullptr) shader_.borrowedProperties.push_back(property);
            }
        }
    }

    void collectKeywords() {
        for (const SubShader& subShader : shader_.subShaders) {
            for (const Pass& pass : subShader.passes) {
                if (!pass.source) continue;
                for (const KeywordSet& set : pass.source->pragmas().keywordSets)
                    shader_.keywords.insert(set.begin(), set.end());
            }
        }
        shader_.keywords.erase("");
    }

    std::shared_ptr<const Sources> sources_;
    Loading& loading_;
    std::vector<std::string> open_;  ///< Names of the shaders being assembled, outermost first.
    Shader shader_;
};

std::shared_ptr<const Shader> assemble(std::shared_ptr<const Sources> sources, InputFiles& inputs,
                                       Diagnostics& diagnostics) {
    Loading loading{inputs, diagnostics};
    return Assembler(std::move(sources), loading).run();
}

std::shared_ptr<const Shader> assembleGraph(const std::filesystem::path& path, InputFiles& inputs,
                                            Diagnostics& diagnostics) {
    const graph::GraphShader made = graph::translateGraph(path, inputs, diagnostics);
    Shader shader = *assemble(std::make_shared<Sources>(made.text, path.string() + " (emitted)", path, inputs), inputs,
                              diagnostics);
    for (Property& property : shader.properties) {
        const auto extras = made.extras.find(property.name);
        if (extras == made.extras.end()) continue;
        property.label = extras->second.label;
        property.image = extras->second.image;
    }
    return std::make_shared<const Shader>(std::move(shader));
}

/// A living shader that was read from the same files, whose variants are then compiled already; or else `shader`.
std::shared_ptr<const Shader> sharedWithEquals(std::shared_ptr<const Shader> shader, const std::filesystem::path& path,
                                               const InputFiles& files) {
    Hash key = hashOf(path.string());
    for (const auto& [file, content] : files.all()) key = key.then(file.string()).then(content);
    static std::mutex mutex;
    static std::map<Hash, std::weak_ptr<const Shader>> living;
    const std::lock_guard lock(mutex);
    std::erase_if(living, [](const auto& entry) { return entry.second.expired(); });
    if (std::shared_ptr<const Shader> equal = living[key].lock()) return equal;
    living[key] = shader;
    return shader;
}

}  // namespace

std::shared_ptr<const Shader> loadShader(const std::filesystem::path& path, InputFiles& inputs,
                                         Diagnostics& diagnostics) {
    InputFiles own = inputs.nested();
    std::shared_ptr<const Shader> shader = isGraphFile(path)
                                               ? assembleGraph(path, own, diagnostics)
                                               : assemble(std::make_shared<Sources>(path, own), own, diagnostics);
    return sharedWithEquals(std::move(shader), path, own);
}

std::shared_ptr<const Shader> parseShader(std::string_view text, const std::string& fileName,
                                          Diagnostics& diagnostics) {
    InputFiles none;
    return assemble(std::make_shared<Sources>(text, fileName, false), none, diagnostics);
}

std::shared_ptr<const Shader> builtInShader(std::string_view name) {
    const std::string fullName(fullStockName(name));
    if (fullName.empty()) return nullptr;
    static OnceMap<std::string, std::shared_ptr<const Shader>> shaders;
    return shaders.get(fullName, [&] {
        StockText stock = stockText(fullName);
        InputFiles none;
        Diagnostics ignored;
        Shader shader = *assemble(std::make_shared<Sources>(stock.text, fullName, true), none, ignored);
        shader.presets = std::move(stock.presets);
        shader.subShaders.front().notices.clear();  // Its idle passes are no news to the user.
        return std::make_shared<const Shader>(std::move(shader));
    });
}

}  // namespace wavereel::shaderlab
