#include "film/loading/reel_context.hpp"

#include "core/limits.hpp"
#include "media/text/math_font.hpp"

namespace wavereel {

bool ReelContext::attempt(const SourceLocation& where, const std::function<void()>& action) const {
    try {
        action();
        return true;
    } catch (const InputError& failure) {
        load.diagnostics.add(failure, where);
        return false;
    }
}

std::shared_ptr<const Typesetter> ReelContext::typesetterFor(const FontFiles& files) {
    FontSet fonts;
    Hash key;
    // Gives a file's first face. Of an extra font, every face is kept.
    const auto open = [&](const FontFile& font, bool extra) {
        std::vector<std::shared_ptr<const Font>> faces;
        if (!font.file.empty()) {
            attempt(font.where, [&] {
                std::string bytes = load.inputs.read(font.file, limits::assetFileBytes);
                faces = Font::facesOf(std::make_shared<FontData>(font.file.string(), std::move(bytes)));
            });
        }
        key = key.then(faces.empty() ? Hash{} : faces.front()->data().hash);
        if (extra) fonts.extra.insert(fonts.extra.end(), faces.begin(), faces.end());
        return faces.empty() ? nullptr : faces.front();
    };
    fonts.text = open(files.text, false);
    fonts.title = open(files.title, false);
    fonts.code = open(files.code, false);
    fonts.math = open(files.math, false);
    if (fonts.math) attempt(files.math.where, [&] { const MathFont checked(*fonts.math); });
    for (const FontFile& font : files.extra) open(font, true);

    std::shared_ptr<const Typesetter>& typesetter = typesetters[key];
    if (!typesetter) typesetter = std::make_shared<Typesetter>(std::move(fonts));
    return typesetter;
}

}  // namespace wavereel
