#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "shaderlab/hlsl/repairer.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr int maxMultipliedPower = 8;
constexpr int impossibleCost = 1 << 16;

/// How unwelcome a conversion is, in Direct3D's order: changing the scalar type, spreading, cutting short.
int conversionCost(const Type& given, const Type& wanted) {
    if (given.base == Base::Unknown || given == wanted) return 0;
    if (!given.isNumeric() || !wanted.isNumeric()) return given.sameShape(wanted) ? 1 : impossibleCost;
    if (given.sameShape(wanted)) return 1;
    if (given.isScalar()) return 16;
    const bool fits = wanted.isScalar() || (given.isMatrix() == wanted.isMatrix() && given.width >= wanted.width &&
                                            given.rows >= wanted.rows);
    return fits ? 256 + given.width - wanted.width : impossibleCost;
}

std::string firstComponents(int count) {
    return ")." + std::string("xyzw").substr(0, count);
}

}  // namespace

std::vector<Repairer::Expression> Repairer::arguments() {
    std::vector<Expression> given;
    in_.expect("(");
    while (!in_.accept(")")) {
        if (!given.empty() && !in_.accept(",")) in_.expected("\",\" or \")\"");
        given.push_back(assignment());
    }
    return given;
}

Repairer::Expression Repairer::call() {
    const size_t first = in_.position();
    const Token name = in_.next();
    const std::vector<Expression> given = arguments();
    if (const std::optional<Type> type = outline_.findType(name.text)) {
        if (given.empty()) failAt(name, "\"" + name.text + "\" needs a value");
        for (const Expression& argument : given) {
            if (type->isNumeric() && argument.type.arrays == 0) requireNumber(argument, name);
        }
        if (type->isMatrix() && given.size() == 1 && given[0].type.isScalar()) convert(given[0], {type->base});
        return since(first, *type, std::ranges::all_of(given, &Expression::constant));
    }
    const std::vector<const Declaration*> overloads = overloadsFor(name, given);
    if (overloads.empty()) return since(first, isIntrinsic(name.text) ? callIntrinsic(first, given) : Type{});
    const Declaration* function = overloads.front();
    Type result = function->self.type;

    if (isIntrinsic(name.text)) tokens_[first].text.insert(0, overloadPrefix);
    // With every conversion spelled out, the compiler cannot choose another overload or find the call ambiguous.
    for (size_t index = 0; index < given.size(); ++index) {
        const Variable& parameter = function->members[index];
        const Type& type = given[index].type;
        // Given an argument of unknown type, the compiler may yet choose another.
        const auto isRival = [&](const Declaration* other) {
            return other->members[index].type != parameter.type && other->self.type != function->self.type;
        };
        if (type.base == Base::Unknown && std::ranges::any_of(overloads, isRival)) result = {};
        if (!type.isNumeric() || !parameter.type.isNumeric() || type == parameter.type) continue;
        if (!parameter.isOutput()) {
            if (parameter.type.isMatrix() && type.isScalar()) convert(given[index], {parameter.type.base});
            convert(given[index], parameter.type);
        } else if (type.isVector() && type.width > parameter.type.width) {
            wrap(given[index], "(", firstComponents(parameter.type.width));
        }
    }
    return since(first, result);
}

/// The compiler crashes on the methods of a struct that holds a texture, so those of a graph's textures are spelled
/// out.
void Repairer::method(const Expression& owner) {
    const size_t nameAt = in_.position() - 1;
    const std::vector<Expression> given = arguments();
    for (const Expression& argument : given) {
        if (argument.type.name == "UnitySamplerState") wrap(argument, "", ".samplerstate");
    }
    if (!isAmong(owner.type.name, "UnityTexture2D UnityTexture2DArray UnityTexture3D UnityTextureCube")) return;
    if (!tokens_[nameAt].is("GetTransformedUV") || given.size() != 1) return wrap(owner, "", ".tex");
    tokens_[nameAt].text = fmt::format("scaleTranslate.zw + {}.scaleTranslate.xy * (float2)", textOf(owner));
    wrap(since(owner.first, {}), "(", ")");
}

/// Those of the shader's own functions that can take the arguments, the best first.
std::vector<const Declaration*> Repairer::overloadsFor(const Token& name, const std::vector<Expression>& given) const {
    // An intrinsic has an overload for every shape, so the user's wins only where its shapes are the arguments' own.
    const bool intrinsic = isIntrinsic(name.text);
    if (intrinsic && name.library) return {};
    const int costLimit = intrinsic ? 16 : impossibleCost;

    int lowestCost = costLimit;
    std::vector<const Declaration*> overloads;
    for (const size_t index : outline_.named(name.text)) {
        const Declaration& function = outline_.declarations()[index];
        const std::vector<Variable>& parameters = function.members;
        if (function.kind != Declaration::Kind::Function || index > index_ || given.size() > parameters.size())
            continue;
        if (given.size() < parameters.size() && !parameters[given.size()].optional) continue;
        if (intrinsic && index == index_) continue;
        int cost = 0;
        for (size_t at = 0; at < given.size(); ++at) cost += conversionCost(given[at].type, parameters[at].type);
        if (cost >= costLimit) continue;
        overloads.push_back(&function);
        if (cost < lowestCost) {
            lowestCost = cost;
            std::swap(overloads.front(), overloads.back());
        }
    }
    return overloads;
}

Type Repairer::callIntrinsic(size_t nameAt, const std::vector<Expression>& given) {
    const std::string name = tokens_[nameAt].text;
    std::vector<Type> types;
    types.reserve(given.size());
    for (const Expression& argument : given) types.push_back(argument.type);
    Type result = intrinsicResult(name, types);

    if (name == "mul" && given.size() == 2) {
        // In the two steps of UnityObjectToClipPos, or passes that mix the spellings would round depth differently.
        if (given[0].first == given[0].last && tokens_[given[0].first].is("unity_MatrixMVP") && types[1].isVector()) {
            tokens_[given[0].first].text = "unity_MatrixVP, mul(unity_ObjectToWorld";
            tokens_[in_.position() - 1].text += ")";
        }
        for (const Expression& argument : given) {
            const Type& type = argument.type;
            if (result.base == Base::Float && type.isNumeric() && type.base != Base::Float) {
                convert(argument, type.with(Base::Float));
            }
        }
    }
    if (name == "sincos" && given.size() == 3 && types[0].isNumeric() && types[1].isNumeric() && types[0] != types[1])
        convert(given[0], types[1]);
    if (name == "refract" && given.size() == 3 && result.isVector()) {
        for (int at = 0; at < 3; ++at) convert(given[at], at < 2 ? result : Type{Base::Float});
    }
    if (!takesCommonShape(name) || given.empty()) return result;

    Type common = types[0];
    for (const Type& type : types) common = commonType(common, type);
    if (!common.isNumeric()) return result;
    if (common.isMatrix()) {
        const std::string helper = helpers_.rowByRow(name, common, given.size());
        if (helper.empty()) return result;
        tokens_[nameAt].text = helper;
        for (const Expression& argument : given) {
            if (argument.type.isScalar()) convert(argument, {common.base});
            if (argument.type != common) convert(argument, common);
        }
        return result;
    }
    common = name == "cross" ? result : common.with(result.base == Base::Bool ? Base::Int : result.base);
    for (const Expression& argument : given) {
        if (argument.type != common) convert(argument, common);
    }

    std::string helper = helpers_.intrinsic(name, common);
    if (name == "pow" && given.size() == 2 && given[1].first == given[1].last && given[1].constant) {
        const Token& exponent = outline_.declarations()[index_].tokens[given[1].first];
        const double value = exponent.kind == TokenKind::Number ? std::strtod(exponent.text.c_str(), nullptr) : 0;
        if (value >= 1 && value <= maxMultipliedPower && value == static_cast<int>(value)) {
            helper = helpers_.power(common, static_cast<int>(value));
        }
    }
    if (!helper.empty()) tokens_[nameAt].text = helper;
    return result;
}

}  // namespace wavereel::shaderlab
