#pragma once

#include <map>

#include "shaderlab/host/machine.hpp"
#include "shaderlab/program.hpp"

namespace wavereel::shaderlab {

/// A stage as steps for a `Machine`, without those that have no say in what is wanted of it.
struct HostCode {
    /// A block or buffer, which is copied into the machine's memory before the first run.
    struct Block {
        /// For a buffer, two words: where its elements were put, and how many there are.
        Words words;
        std::vector<uint32_t> sources;  ///< For each word of the block or of one element, its byte in what is bound.
        uint32_t stride = 0;            ///< Of a buffer's elements, in bytes; 0 for a block.
    };

    static constexpr uint32_t pushConstants = UINT32_MAX;  ///< In place of a binding.

    std::vector<Step> steps;
    std::vector<uint32_t> memory;      ///< Before the first run.
    std::vector<bool> isRead;          ///< For each of those words.
    std::map<uint32_t, Block> blocks;  ///< By binding in `resourceSet`. The renderer's own blocks stay zero.
    std::map<uint32_t, Words> images;  ///< Likewise.
    std::map<uint32_t, Words> inputs;  ///< By location.
    std::map<uint32_t, Words> outputs;
    std::map<uint32_t, Words> builtIns;  ///< By `spv::BuiltIn`.
    bool isComplete = true;              ///< Otherwise zeros stand for something that only a device can work out.
    bool altersClipPosition = false;  ///< It computes with what the pass's matrix gives, and does not just hand it on.

    /// Whether any of these words has a say.
    bool reads(Words words) const;
};

/// For a stage's position if it gives one, and otherwise for all its outputs. It is made once, and lives for good.
/// Any thread may call this. Throws InputError for a stage that holds too much.
const HostCode& hostCodeOf(const Stage& stage);

}  // namespace wavereel::shaderlab
