// Mistakes that crash glslang where it should report them. What has an unknown type is let through.

#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/hlsl/repairer.hpp"

namespace wavereel::shaderlab {
namespace {

std::string describe(const Type& type) {
    return (type.arrays > 0 ? "an array of " : "") + type.spelling();
}

}  // namespace

void Repairer::requireNumber(const Expression& value, const Token& user) const {
    if (value.type.base == Base::Unknown || value.type.isNumeric()) return;
    failAt(tokens_[value.first], fmt::format("\"{}\" takes numbers, and this is {}", user.text, describe(value.type)));
}

void Repairer::requireOperand(const Expression& value, const Token& op) const {
    if (!isAmong(op.text, "== !=")) requireNumber(value, op);
    if (isAmong(op.text, "& | ^ << >>") && value.type.isMatrix() && !value.type.isInteger())
        failAt(tokens_[value.first],
               fmt::format("\"{}\" takes integers, and this is {}", op.text, describe(value.type)));
}

void Repairer::requireChangeable(const Expression& value, const Token& user) const {
    if (value.changeable) return;
    failAt(tokens_[value.first], fmt::format("\"{}\" can change only a variable that is not const", user.text));
}

void Repairer::requireCounter(const Expression& value, const Token& op) const {
    requireChangeable(value, op);
    requireNumber(value, op);
    if (value.type.base == Base::Bool) failAt(tokens_[value.first], fmt::format("\"{}\" cannot count a bool", op.text));
}

void Repairer::requireAlike(const Expression& ifTrue, const Expression& ifFalse) const {
    const Type& a = ifTrue.type;
    const Type& b = ifFalse.type;
    if (a.base == Base::Unknown || b.base == Base::Unknown || a == b || commonType(a, b).isNumeric()) return;
    failAt(tokens_[ifTrue.first], fmt::format("\"?\" cannot choose between {} and {}", describe(a), describe(b)));
}

/// The type of a field that is no swizzle.
Type Repairer::requireField(const Type& whole, const Token& name) const {
    if (whole.base == Base::Unknown) return {};
    if (whole.base == Base::Resource && whole.arrays == 0 && isAmong(name.text, "mips sample")) return {};
    std::vector<std::string> known;
    if (const Declaration* owner = whole.arrays == 0 ? outline_.findStruct(whole) : nullptr) {
        for (const Variable& field : owner->members) {
            if (field.name.text == name.text) return field.type;
            known.push_back(field.name.text);
        }
    }
    failAt(name, fmt::format("{} has no field \"{}\"{}", describe(whole), name.text, closestHint(name.text, known)));
}

}  // namespace wavereel::shaderlab
