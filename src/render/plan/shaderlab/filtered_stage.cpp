#include "render/plan/shaderlab/filtered_stage.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/once_map.hpp"
#include "render/plan/importing_editor.hpp"
#include "render/plan/linking.hpp"
#include "render/plan/programs.hpp"
#include "shaderlab/program.hpp"

namespace wavereel {
namespace {

using shaderlab::Code;
using Original = gpu::SpirvModule::Instruction;

/// The operands that an instruction works its result out from. Empty for one that does more than compute.
std::span<const uint32_t> argumentsOf(const Original& instruction) {
    const auto& [op, type, id, operands] = instruction;
    if (op == spv::OpCompositeExtract) return operands.first(1);
    if (op == spv::OpVectorShuffle || op == spv::OpCompositeInsert) return operands.first(2);
    if (op == spv::OpExtInst) {
        const bool stores = operands[1] == GLSLstd450Modf || operands[1] == GLSLstd450Frexp;
        return operands.subspan(stores ? operands.size() : 2);
    }
    const bool computes = (op >= spv::OpVectorExtractDynamic && op <= spv::OpTranspose) ||
                          (op >= spv::OpConvertFToU && op <= spv::OpBitCount) || op == spv::OpPhi;
    return operands.first(computes ? operands.size() : 0);
}

bool isDerivative(spv::Op op) {
    return op >= spv::OpDPdx && op <= spv::OpFwidthCoarse;
}

bool isSample(spv::Op op) {
    return op == spv::OpImageSampleImplicitLod || op == spv::OpImageSampleExplicitLod;
}

bool isLookup(spv::Op op) {
    return isSample(op) || op == spv::OpImageGather;
}

/// Centroids lie unevenly, so their differences make poor derivatives. Whatever has its derivative taken is therefore
/// computed a second time, from the inputs at the pixel's centre.
class LookupRewriter : ImportingEditor {
public:
    LookupRewriter(const gpu::ShaderStage& stage, const Filtering& filtering)
        : ImportingEditor(stage.spirv), filtering_(filtering) {}

    /// Empty if there is nothing to change.
    std::vector<uint32_t> run() {
        if (filtering_.multisampled) findMoved();
        findCentered();
        globals.insert(globals.begin(), shaderlab::Instruction{spv::OpCapability, {spv::CapabilityDerivativeControl}});
        Code body;
        auto before = std::ranges::find(original.instructions(), spv::OpFunction, &Original::op);
        for (shaderlab::Instruction& instruction : std::exchange(functions, {}))
            rewrite(*before++, std::move(instruction), body);
        if (functions.empty()) return {};  // It imports nothing.
        functions.insert(functions.end(), body.begin(), body.end());
        return linkLibrary(words(), builtInStage("lookups.frag").spirv);
    }

private:
    /// The variable behind a lookup's image (0) or sampler (1); 0 if that cannot be told.
    uint32_t resourceOf(const Original& lookup, size_t part) const {
        const Original& combined = original[lookup.operands[0]];
        if (combined.op != spv::OpSampledImage) return 0;
        const Original& load = original[combined.operands[part]];
        return load.op == spv::OpLoad ? load.operands[0] : 0;
    }

    bool isInMask(uint32_t variable, uint32_t mask) const {
        if (original.decoration(variable, spv::DecorationDescriptorSet) != shaderlab::resourceSet) return false;
        const uint32_t binding = original.decoration(variable, spv::DecorationBinding).value();
        return (mask >> (binding - shaderlab::firstTextureBinding) & 1) != 0;
    }

    bool readsImage(const Original& instruction) const {
        return isLookup(instruction.op) && isInMask(resourceOf(instruction, 0), filtering_.images);
    }

    bool loadsInputAtCenter(const Original& load) const {
        if (load.op != spv::OpLoad) return false;
        const auto has = [&](spv::Decoration kind) { return original.decoration(load.operands[0], kind).has_value(); };
        return has(spv::DecorationLocation) && !has(spv::DecorationFlat) && !has(spv::DecorationCentroid) &&
               original.scalarOf(load.type).op == spv::OpTypeFloat && original.scalarOf(load.type).operands[0] == 32;
    }

    uint32_t variableOf(uint32_t pointer) const {
        while (original[pointer].op == spv::OpAccessChain) pointer = original[pointer].operands[0];
        return pointer;
    }

    void findStores() {
        for (const auto& [op, resultType, id, operands] : original.instructions()) {
            if (op == spv::OpStore) stored_[variableOf(operands[0])].push_back(operands[1]);
        }
    }

    /// What a value depends on in a way that cannot be computed again: a lookup's place, the variable that it is
    /// loaded from, or whatever went into that.
    std::vector<uint32_t> hiddenArgumentsOf(uint32_t id) const {
        const Original& instruction = original[id];
        if (isLookup(instruction.op)) return {instruction.operands[1]};
        if (instruction.op == spv::OpLoad) return {variableOf(instruction.operands[0])};
        const auto found = stored_.find(id);
        return found == stored_.end() ? std::vector<uint32_t>() : found->second;
    }

    /// These values, and all that they are computed from.
    std::set<uint32_t> sourcesOf(std::vector<uint32_t> pending, bool withHidden = false) const {
        std::set<uint32_t> found;
        while (!pending.empty()) {
            const uint32_t id = pending.back();
            pending.pop_back();
            if (!found.insert(id).second) continue;
            std::ranges::copy(argumentsOf(original[id]), std::back_inserter(pending));
            if (withHidden) std::ranges::copy(hiddenArgumentsOf(id), std::back_inserter(pending));
        }
        return found;
    }

    /// The values that would show the triangles' edges if they left the centre: those of a projected place, as on the
    /// screen, and those that reach a derivative by a hidden way.
    std::set<uint32_t> findPinned() const {
        std::vector<uint32_t> places;
        std::vector<uint32_t> compared;
        for (const auto& [op, resultType, id, operands] : original.instructions()) {
            if (isLookup(op)) places.push_back(operands[1]);
            if (isDerivative(op)) compared.push_back(operands[0]);
        }
        std::vector<uint32_t> pinned;
        for (const uint32_t id : sourcesOf(places, true)) {
            if (original[id].op == spv::OpFDiv) pinned.push_back(original[id].operands[1]);
        }
        for (const uint32_t id : sourcesOf(compared))
            std::ranges::copy(hiddenArgumentsOf(id), std::back_inserter(pinned));
        return sourcesOf(pinned, true);
    }

    void findMoved() {
        findStores();
        std::vector<uint32_t> coordinates;
        for (const Original& instruction : original.instructions()) {
            if (readsImage(instruction)) coordinates.push_back(instruction.operands[1]);
        }
        const std::set<uint32_t> pinned = findPinned();
        for (const uint32_t id : sourcesOf(coordinates)) {
            if (loadsInputAtCenter(original[id]) && !pinned.contains(id)) moved_.insert(id);
        }
        // A loop carries values backwards, so one round may not do.
        for (size_t known = 0; known != moved_.size();) {
            known = moved_.size();
            for (const Original& instruction : original.instructions()) {
                if (std::ranges::any_of(argumentsOf(instruction), [&](uint32_t id) { return moved_.contains(id); }))
                    moved_.insert(instruction.id);
            }
        }
    }

    void findCentered() {
        std::vector<uint32_t> compared;
        for (const auto& [op, resultType, id, operands] : original.instructions()) {
            if (isDerivative(op)) compared.push_back(operands[0]);
            if (op == spv::OpImageSampleImplicitLod) compared.push_back(operands[1]);
        }
        for (const uint32_t id : sourcesOf(compared)) {
            if (moved_.contains(id)) centered_[id] = newId();
        }
    }

    uint32_t atCenter(uint32_t value) const { return centered_.contains(value) ? centered_.at(value) : value; }

    uint32_t loadBuiltIn(Code& code, spv::BuiltIn builtIn, uint32_t valueType) {
        uint32_t& input = builtIns_[builtIn];
        for (const Original& global : original.instructions()) {
            if (global.op == spv::OpVariable && original.decoration(global.id, spv::DecorationBuiltIn) == builtIn)
                input = global.id;
        }
        if (input == 0) {
            input = variable(valueType, {spv::StorageClassInput});
            decorate(input, spv::DecorationBuiltIn, {builtIn});
            if (builtIn == spv::BuiltInSampleMask) decorate(input, spv::DecorationFlat);
        }
        return emit(code, spv::OpLoad, valueType, {input});
    }

    /// A stage loads its inputs before it branches, so derivatives can be taken here.
    void loadAtCentroid(const Original& load, Code& code) {
        const uint32_t four = vectorOf(floatType(), 4);
        const uint32_t integer = type(spv::OpTypeInt, {32, 1});
        const uint32_t masks =
            loadBuiltIn(code, spv::BuiltInSampleMask, type(spv::OpTypeArray, {integer, constant(1)}));
        const uint32_t covered = emit(code, spv::OpCompositeExtract, integer, {masks, 0});
        const uint32_t inverseW =
            original.decoration(load.operands[0], spv::DecorationNoPerspective)
                ? emit(code, spv::OpConvertUToF, floatType(), {constant(1)})
                : emit(code, spv::OpCompositeExtract, floatType(), {loadBuiltIn(code, spv::BuiltInFragCoord, four), 3});

        const uint32_t width = original.partsOf(load.type);
        const uint32_t center = centered_.contains(load.id) ? centered_.at(load.id) : newId();
        code.push_back({spv::OpLoad, {load.type, center, load.operands[0]}});
        const uint32_t value =
            call(code, "atCentroid", four,
                 {{four, resized(code, center, floatType(), width, 4)}, {integer, covered}, {floatType(), inverseW}});
        code.push_back({spv::OpCopyObject, {load.type, load.id, resized(code, value, floatType(), 4, width)}});
    }

    void computeAtCenter(const Original& instruction, Code& code) const {
        std::vector<uint32_t> operands{instruction.type, centered_.at(instruction.id)};
        operands.insert(operands.end(), instruction.operands.begin(), instruction.operands.end());
        const std::span<const uint32_t> arguments = argumentsOf(instruction);
        std::ranges::transform(arguments, operands.begin() + 2 + (arguments.data() - instruction.operands.data()),
                               [&](uint32_t id) { return atCenter(id); });
        code.push_back({instruction.op, std::move(operands)});
    }

    /// One that names its level, or has an offset, stays trilinear.
    bool takesTaps(const Original& sample) const {
        const uint32_t mask = sample.operands.size() > 2 ? sample.operands[2] : 0;
        const bool isPlain = (mask & ~uint32_t{spv::ImageOperandsBiasMask | spv::ImageOperandsGradMask}) == 0;
        return isPlain && readsImage(sample) && isInMask(resourceOf(sample, 1), filtering_.anisotropic);
    }

    /// `sample` names its gradients.
    void callTaps(const shaderlab::Instruction& sample, Code& code) {
        const std::vector<uint32_t>& operands = sample.operands;
        const Original& before = original[operands[1]];
        const Original& image = original[resourceOf(before, 0)];
        const Original& sampler = original[resourceOf(before, 1)];
        const bool isArray = original[original.pointee(image)].operands[3] != 0;
        const uint32_t width = isArray ? 3 : 2;
        const uint32_t pair = vectorOf(floatType(), 2);
        const uint32_t place =
            resized(code, operands[3], floatType(), original.partsOf(original[operands[3]].type), width);
        const uint32_t color = call(code, isArray ? "sampleArray" : "sampleFlat", operands[0],
                                    {{image.type, image.id},
                                     {sampler.type, sampler.id},
                                     {vectorOf(floatType(), width), place},
                                     {pair, operands[5]},
                                     {pair, operands[6]}});
        code.push_back({spv::OpCopyObject, {operands[0], operands[1], color}});
    }

    void rewriteSample(shaderlab::Instruction sample, Code& code) {
        const Original& before = original[sample.operands[1]];
        const uint32_t place = before.operands[1];
        if (sample.op == spv::OpImageSampleImplicitLod && (moved_.contains(place) || takesTaps(before))) {
            const uint32_t width = gradientWidthOf(sample);
            const uint32_t center =
                resized(code, atCenter(place), floatType(), original.partsOf(original[place].type), width);
            const uint32_t vector = vectorOf(floatType(), width);
            giveGradients(
                code, sample,
                {emit(code, spv::OpDPdxCoarse, vector, {center}), emit(code, spv::OpDPdyCoarse, vector, {center})});
        }
        if (takesTaps(before)) return callTaps(sample, code);
        code.push_back(std::move(sample));
    }

    void rewrite(const Original& before, shaderlab::Instruction instruction, Code& code) {
        if (isSample(instruction.op)) return rewriteSample(std::move(instruction), code);
        if (isDerivative(instruction.op)) instruction.operands[2] = atCenter(instruction.operands[2]);
        if (before.op == spv::OpLoad && moved_.contains(before.id)) return loadAtCentroid(before, code);
        code.push_back(std::move(instruction));
        if (centered_.contains(before.id)) computeAtCenter(before, code);
    }

    Filtering filtering_;
    std::map<uint32_t, std::vector<uint32_t>> stored_;  ///< By variable.
    std::set<uint32_t> moved_;               ///< The inputs that go to the centroid, and what is computed from them.
    std::map<uint32_t, uint32_t> centered_;  ///< For those of them that derivatives need, the same at the centre.
    std::map<spv::BuiltIn, uint32_t> builtIns_;
};

}  // namespace

Filtering Filtering::of(std::span<const TextureBinding> textures, bool multisampled) {
    Filtering filtering{.multisampled = multisampled};
    for (size_t index = 0; index < textures.size(); ++index) {
        const auto* stored = std::get_if<StoredTexture>(&textures[index].source);
        if (stored != nullptr && (stored->shape == gpu::ImageShape::Flat || stored->shape == gpu::ImageShape::Array))
            filtering.images |= 1u << index;
        const auto* drawn = std::get_if<gpu::ImageSpec>(&textures[index].source);
        if (drawn != nullptr && drawn->shape == gpu::ImageShape::Flat && drawn->levels > 1)
            filtering.images |= 1u << index;
        if (textures[index].sampler.anisotropic) filtering.anisotropic |= 1u << index;
    }
    return filtering;
}

gpu::ShaderStage filteredStage(const gpu::ShaderStage& stage, const Filtering& filtering) {
    if (filtering.images == 0) return stage;
    static OnceMap<Hash, std::vector<uint32_t>> modules;
    const Hash hash =
        stage.hash.then(fmt::format("{} {} {}", filtering.images, filtering.anisotropic, filtering.multisampled));
    const std::vector<uint32_t>& words = modules.get(hash, [&] { return LookupRewriter(stage, filtering).run(); });
    if (words.empty()) return stage;
    return {stage.kind, bytesOf(words.data(), words.size()), hash, stage.shaderName};
}

}  // namespace wavereel
