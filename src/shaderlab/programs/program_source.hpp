#pragma once

#include "core/once_map.hpp"
#include "shaderlab/hlsl/translate.hpp"
#include "shaderlab/programs/pragmas.hpp"
#include "shaderlab/syntax/syntax.hpp"
#include "shaderlab/text/sources.hpp"

namespace wavereel::shaderlab {

/// One pass's program text, and the variants made from it so far.
class ProgramSource {
public:
    ProgramSource(std::shared_ptr<const Sources> sources, ProgramSyntax text, Pragmas pragmas, const LightMode& mode);

    const Pragmas& pragmas() const { return pragmas_; }

    /// Whether its text, without what it includes, has this name.
    bool mentions(std::string_view name) const;

    /// Everything short of compiling. Throws InputError.
    Translation translation(const Variant& variant) const;

    /// See `Pass::program`.
    const Program& program(const Variant& variant) const;

private:
    std::string definitions(const Variant& variant) const;

    std::shared_ptr<const Sources> sources_;  ///< The tokens point into it.
    ProgramSyntax text_;
    Pragmas pragmas_;
    const LightMode& mode_;
    mutable OnceMap<std::tuple<std::string, bool, LoopCheck>, Program> programs_;  ///< By definitions and the rest.
};

}  // namespace wavereel::shaderlab
