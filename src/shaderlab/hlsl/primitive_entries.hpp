#pragma once

#include "shaderlab/hlsl/call.hpp"
#include "shaderlab/hlsl/entry_points.hpp"

// The entry points of the stages that take whole primitives. All of these throw InputError.

namespace wavereel::shaderlab {

/// What a stage hands to a later one that takes primitives, which finds it in the array `wr_in`.
class Handover {
public:
    explicit Handover(const Call& producer);

    /// Statements that set the library's variables. The mesh's normal is a mix of the corners', by `weights`.
    std::string start(const std::vector<std::string>& weights) const;

    /// A statement that gives an input of one corner its value.
    std::string read(const Leaf& input);

    Varyings varyings;
    std::string primitiveField;

private:
    const Call& producer_;
    std::string normalField_;
    std::string instanceField_;
};

/// A hull function, with what its attributes say.
class Tessellator {
public:
    Tessellator(const Outline& outline, const Declaration& hull);

    /// Of each primitive that it makes.
    int corners() const;

    /// The hull stage and the domain stage. `outputs` are the latter's.
    std::pair<EntryPoint, EntryPoint> write(const Call& domain, Handover& from, const Varyings& outputs) const;

private:
    std::string fill(const Call& call, Handover& from, int controlPoint = 0) const;
    std::pair<std::string, std::string> factors() const;

    Call hull_;
    Call constants_;
    std::string domain_;
    std::string partitioning_;
    std::string topology_;
};

/// `tessellator` is null if it takes the mesh's own triangles.
EntryPoint writeGeometry(const Outline& outline, const Call& call, const Tessellator* tessellator, Handover& from,
                         const Varyings& outputs);

}  // namespace wavereel::shaderlab
