#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/hlsl/repairer.hpp"

namespace wavereel::shaderlab {

Repairer::Repairer(const Outline& outline, size_t index, Helpers& helpers)
    : outline_(outline),
      index_(index),
      helpers_(helpers),
      tokens_(outline.declarations()[index].tokens),
      in_(tokens_) {}

Tokens Repairer::repair(const Outline& outline, size_t index, Helpers& helpers) {
    const Declaration& declaration = outline.declarations()[index];
    Repairer repairer(outline, index, helpers);
    repairer.in_.moveTo(declaration.bodyAt);
    if (declaration.kind == Declaration::Kind::Function) {
        if (isIntrinsic(declaration.name())) repairer.tokens_[declaration.nameAt].text.insert(0, overloadPrefix);
        Scope& parameters = repairer.scopes_.emplace_back();
        for (const Variable& parameter : declaration.members)
            parameters.locals[parameter.name.text] = {.type = parameter.type, .changeable = !parameter.has("const")};
        if (declaration.hasBody()) repairer.block();
    } else if (declaration.kind == Declaration::Kind::Variable && repairer.in_.accept("=")) {
        repairer.initializer(declaration.self.type);
        repairer.in_.expect(";");
    }
    return std::move(repairer.tokens_);
}

void Repairer::block() {
    in_.expect("{");
    scopes_.emplace_back();
    while (!in_.accept("}")) statement(true);
    scopes_.pop_back();
}

void Repairer::statement(bool inBlock) {
    const Nesting nesting(depth_, in_.peek());
    operations_ = 0;
    const size_t start = in_.position();
    // Hints such as [unroll(8)] change no result, and the compiler takes only some of them.
    while (in_.peek().is("[")) in_.skipBrackets();
    for (size_t at = start; at < in_.position(); ++at) tokens_[at].text.clear();

    if (in_.peek().is("{")) {
        block();
    } else if (in_.accept("if")) {
        condition();
        statement(false);
        if (in_.accept("else")) statement(false);
    } else if (in_.accept("for")) {
        forLoop(start, inBlock);
    } else if (in_.accept("while")) {
        condition();
        statement(false);
    } else if (in_.accept("do")) {
        statement(false);
        in_.expect("while");
        condition();
        in_.expect(";");
    } else if (in_.accept("switch")) {
        in_.expect("(");
        if (const Expression selector = expression(); !selector.type.isInteger()) convert(selector, {Base::Int});
        in_.expect(")");
        block();
    } else if (in_.accept("case")) {
        if (const Expression label = choice(); label.type.base == Base::Float) convert(label, {Base::Int});
        in_.expect(":");
    } else if (in_.accept("default")) {
        in_.expect(":");
    } else if (startsDeclaration()) {
        declaration();
    } else {
        const bool bare = in_.accept("break") || in_.accept("continue") || in_.accept("discard");
        in_.accept("return");
        if (!bare && !in_.peek().is(";")) expression();
        in_.expect(";");
    }
}

void Repairer::forLoop(size_t start, bool inBlock) {
    in_.expect("(");
    scopes_.emplace_back();
    const size_t typeAt = in_.position();
    if (startsDeclaration()) {
        declaration();
    } else {
        if (!in_.peek().is(";")) expression();
        in_.expect(";");
    }
    Loop loop{start, typeAt, scopes_.back().locals};
    if (!in_.peek().is(";")) scalarCondition(expression());
    in_.expect(";");
    if (!in_.peek().is(")")) expression();
    in_.expect(")");
    statement(false);
    scopes_.pop_back();
    if (inBlock && !loop.variables.empty()) scopes_.back().loops.push_back(std::move(loop));
}

void Repairer::condition() {
    in_.expect("(");
    scalarCondition(expression());
    in_.expect(")");
}

void Repairer::scalarCondition(const Expression& test) {
    if (test.type.isVector()) wrap(test, "(", ").x");
}

bool Repairer::startsDeclaration() const {
    return in_.peek().isName() && in_.peek(1).isName() && !isAmong(in_.peek().text, "return else");
}

void Repairer::declaration() {
    bool constant = false;
    while (isQualifier(in_.peek())) {
        constant = constant || in_.peek().is("const");
        if (in_.next().is("uniform")) tokens_[in_.position() - 1].text.clear();
    }
    const Token& typeName = in_.expect(TokenKind::Name, "a type");
    const std::optional<Type> type = outline_.findType(typeName.text);
    if (typeName.is("struct")) failAt(typeName, "a struct inside a function is not supported; declare it outside");
    if (!type) failAt(typeName, fmt::format("there is no type \"{}\"", typeName.text));
    do {
        const std::string name = in_.expect(TokenKind::Name, "a name").text;
        Local local{.type = *type, .changeable = !constant};
        for (; in_.peek().is("["); ++local.type.arrays) in_.skipBrackets();
        scopes_.back().locals[name] = local;
        if (!in_.accept("=")) continue;
        const size_t start = in_.position();
        local.constant = initializer(local.type) && constant;
        scopes_.back().locals.erase(name);
        zeroOwnUses(start, name, local.type);
        scopes_.back().locals[name] = local;
    } while (in_.accept(","));
    in_.expect(";");
}

/// Direct3D lets a variable's first value read the variable, as in `v2f o = (v2f)o`.
void Repairer::zeroOwnUses(size_t start, const std::string& name, const Type& type) {
    const Tokens& written = outline_.declarations()[index_].tokens;
    for (size_t at = start; at < in_.position() && type.arrays == 0; ++at) {
        if (!written[at].is(name) || written[at - 1].is(".") || written[at + 1].is("(") || findVariable(name)) continue;
        // Repairs may have put text around it, such as a helper's name before its bracket.
        std::string& text = tokens_[at].text;
        const size_t place = text.rfind(name, text.find(')', text.rfind('(') + 1));
        if (place != text.npos) text.replace(place, name.size(), fmt::format("(({})0)", type.spelling()));
    }
}

/// Direct3D fills an array of vectors from a flat list. This reads the numbers of one element, and makes them one.
void Repairer::arrayElement(const Type& element) {
    const auto countOf = [](const Type& type) { return type.width * std::max(type.rows, 1); };
    const size_t first = in_.position();
    const Type type = assignment().type;
    if (!type.isNumeric() || countOf(type) >= countOf(element)) return;
    int count = countOf(type);
    while (count < countOf(element) && in_.peek().is(",") && !in_.peek(1).is("}")) {
        in_.next();
        count += countOf(assignment().type);
    }
    wrap(since(first, element), element.spelling() + "(", ")");
}

bool Repairer::initializer(const Type& type) {
    const Nesting nesting(depth_, in_.peek());
    operations_ = 0;
    const size_t open = in_.position();
    if (!in_.accept("{")) return assignment().constant;

    bool flat = true;
    Type element = type;
    element.arrays = std::max(type.arrays - 1, 0);
    while (!in_.accept("}")) {
        flat = flat && !in_.peek().is("{");
        if (type.arrays == 1 && element.isNumeric() && !in_.peek().is("{")) {
            operations_ = 0;
            arrayElement(element);
        } else {
            initializer(type.arrays > 0 ? element : Type{});
        }
        if (!in_.peek().is("}")) in_.expect(",");
        if (in_.peek().is("}") && tokens_[in_.position() - 1].is(",")) tokens_[in_.position() - 1].text.clear();
    }
    // A constructor takes any mixture of scalars and vectors; the compiler's braces do not.
    if (flat && (type.isMatrix() || type.isVector())) {
        tokens_[open].text = type.spelling() + "(";
        tokens_[in_.position() - 1].text = ")";
    }
    return false;
}

std::optional<Repairer::Local> Repairer::findVariable(const std::string& name) {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
        if (const auto found = scope->locals.find(name); found != scope->locals.end()) return found->second;
    }
    for (const size_t index : outline_.named(name)) {
        const Declaration& global = outline_.declarations()[index];
        if (index > index_) break;
        const bool constant = global.self.has("const");
        if (global.kind == Declaration::Kind::Variable) return Local{global.self.type, constant, !constant};
        if (global.kind != Declaration::Kind::Verbatim) continue;
        for (const Variable& member : global.members) {
            if (member.name.text == name) return Local{member.type};
        }
    }
    return hoistLoopVariable(name);
}

/// Turns `for (int i = 0; ...)` into `int i; for (i = 0; ...)`, for the latest loop that declared `name`.
std::optional<Repairer::Local> Repairer::hoistLoopVariable(const std::string& name) {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
        for (auto loop = scope->loops.rbegin(); loop != scope->loops.rend(); ++loop) {
            if (!loop->variables.contains(name)) continue;
            tokens_[loop->typeAt].text.clear();
            for (const auto& [variable, local] : loop->variables) {
                if (!scope->locals.emplace(variable, local).second) continue;
                tokens_[loop->keywordAt].text.insert(0, fmt::format("{} {}; ", local.type.spelling(), variable));
            }
            return scope->locals[name];
        }
    }
    return std::nullopt;
}

void Repairer::failUnknown(const Token& name) const {
    std::vector<std::string> known;
    for (const Scope& scope : scopes_) {
        for (const auto& [local, type] : scope.locals) known.push_back(local);
    }
    for (size_t index = 0; index < index_; ++index) {
        const Declaration& global = outline_.declarations()[index];
        const bool ours = global.name().starts_with(ownPrefix);
        if (global.kind == Declaration::Kind::Variable && !ours) known.push_back(global.name());
    }
    failAt(name, fmt::format("\"{}\" is not declared{}", name.text, closestHint(name.text, known)));
}

}  // namespace wavereel::shaderlab
