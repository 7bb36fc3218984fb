#pragma once

#include "shaderlab/hlsl/outline.hpp"

// What the entry points are made of: calls of the user's functions, and what passes between stages.

namespace wavereel::shaderlab {

/// One scalar or vector of a function's inputs or outputs.
struct Leaf {
    std::string place;  ///< An expression for it in the entry point.
    Type type;
    std::string semantic;  ///< In lower case, with its index: "texcoord0". Without one, its name after a dot.
    const Variable* variable = nullptr;
    int corner = -1;              ///< Its place in a primitive or a patch, if it is part of one.
    bool isControlPoint = false;  ///< That patch is the hull function's output.

    bool is(std::string_view semantics) const { return isAmong(semantic, semantics); }
    bool isPosition() const { return is("sv_position0 position0 vpos0 wpos0"); }

    /// A statement. Missing components are 0, and a missing w is 1.
    std::string assigned(const std::string& value, const Type& valueType) const;

    /// Throws InputError if it is a system value.
    void refuseIfSystemValue() const;
};

inline const Type fourFloats{Base::Float, 4};

/// `value` as a `to`.
std::string fitted(const std::string& value, const Type& from, const Type& to);

/// A call of the user's function, with a local for each parameter. A geometry function's stream is `wr_stream`, and
/// its outputs are those of `wr_vertex`.
class Call {
public:
    /// The locals' names start with `prefix`. Throws InputError.
    Call(const Outline& outline, const Declaration& called, std::string_view prefix = "wr_");

    /// The output that an input of a later stage means; null if there is none.
    const Leaf* outputFor(const Leaf& input) const;

    const Declaration& function;
    std::string locals;
    std::string statement;
    std::vector<Leaf> inputs;
    std::vector<Leaf> outputs;

private:
    void addCorners(const Variable& parameter, const std::string& local);
    void flatten(const Variable& variable, const std::vector<std::string>& places, const Type& type,
                 std::vector<Leaf>& leaves);

    const Outline& outline_;
    int depth_ = 0;
    size_t visited_ = 0;
};

/// Both ends of what passes from one stage to the next. Only what the later one asks for passes.
class Varyings {
public:
    /// Returns its field's name. Throws InputError at `at` if there are too many.
    std::string add(const std::string& value, Type type, std::string_view interpolation, const Token& at);

    int count() const { return static_cast<int>(names_.size()); }

    std::string fields;
    std::string stores;  ///< Statements that fill `wr_out`.

private:
    std::map<std::string, std::string> names_;  ///< By value and interpolation.
};

}  // namespace wavereel::shaderlab
