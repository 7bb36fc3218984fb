#pragma once

#include <string>

#include <fmt/format.h>

#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"

// What the tables of the overlays' types share.

namespace wavereel {

/// For splicing: `anchor`, `offset` and `scale`.
Table<OverlayPlace> placeTable();

/// The name of an object of the scene.
Kind<std::string> objectNameKind();

/// What a table of one type of overlay reads.
template <class Content>
struct Typed : Content {
    Showing showing;
    OverlayPlace place;
};

/// Starts the table of the overlays whose `type` is `name`.
template <class Content>
Table<Typed<Content>> typedTable(const std::string& name) {
    Table<Typed<Content>> table(name + "_overlay");
    const Schema word{fmt::format("`\"{}\"`", name), fmt::format(R"({{"const": "{}"}})", name), {}};
    table.add("type", kinds::readLater<Typed<Content>>(word), "Which overlay this is.").required();
    return table;
}

template <class Content>
Kind<Overlay> finishTyped(Table<Typed<Content>> table) {
    table.splice(&Typed<Content>::showing, showingTable());
    table.splice(&Typed<Content>::place, placeTable());
    const Kind<Typed<Content>> kind = table.kind();
    return {kind.schema(), [kind](Reader& reader, const Json& value, Overlay& overlay) {
                Typed<Content> typed;
                kind.read(reader, value, typed);
                overlay.showing = typed.showing;
                overlay.place = typed.place;
                overlay.content = static_cast<const Content&>(typed);
            }};
}

Kind<Overlay> codeKind();

}  // namespace wavereel
