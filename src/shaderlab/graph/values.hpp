#pragma once

#include "shaderlab/graph/graph.hpp"

// What runs along a graph's edges, as HLSL.

namespace wavereel::shaderlab::graph {

enum class Form { Vector, Boolean, Matrix, Gradient, Sampler, Texture2D, Texture2DArray, Texture3D, Cubemap };

struct DataType {
    Form form = Form::Vector;
    int width = 1;  ///< Of a vector or a square matrix; 0 where what is wired to the node decides.

    bool isNumeric() const { return form == Form::Vector || form == Form::Boolean; }
    bool isTexture() const { return form >= Form::Texture2D; }
    std::string spelling() const;

    bool operator==(const DataType&) const = default;
};

struct Value {
    DataType type;
    std::string code;     ///< It needs no brackets around it.
    std::string texture;  ///< The property that a texture comes from.
};

/// By the class of a slot or of a property; nothing for one that we lack.
std::optional<DataType> dataTypeOf(std::string_view type);

/// Throws InputError for a class that we lack.
DataType typeOf(const Node& node, const Slot& slot, int dynamicWidth = 1);

/// A scalar spreads, a longer vector is cut short, and a shorter one is filled from (0, 0, 0, 1). Nothing if no edge
/// could join the two.
std::optional<Value> converted(const Value& value, const DataType& type);

/// With a decimal point, so that no division is of integers.
std::string literal(float number);
std::string literal(const glm::vec4& parts, int width);

/// A number, vector, matrix or gradient that Unity stored.
Value storedValue(const Fields& stored, const DataType& type);

}  // namespace wavereel::shaderlab::graph
