#pragma once

#include <string>

#include <fmt/format.h>

#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"

// What the tables of the overlays' types share.

namespace wavereel {

/// For splicing: `anchor`, `offset` and `scale`.
Table<OverlayPlace> placeTable();

/// For splicing: `object`, `point`, `copy` and `view`.
Table<Pointee> pointeeTable();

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

/// Of a table that has all its keys.
template <class Content>
Kind<Overlay> overlayKindOf(const Table<Typed<Content>>& table) {
    const Kind<Typed<Content>> kind = table.kind();
    return {kind.schema(), [kind](Reader& reader, const Json& value, Overlay& overlay) {
                Typed<Content> typed;
                kind.read(reader, value, typed);
                overlay.showing = typed.showing;
                overlay.place = typed.place;
                overlay.content = static_cast<const Content&>(typed);
            }};
}

template <class Content>
Kind<Overlay> finishTyped(Table<Typed<Content>> table) {
    table.splice(&Typed<Content>::showing, showingTable());
    table.splice(&Typed<Content>::place, placeTable());
    return overlayKindOf(table);
}

Kind<Overlay> arrowKind();
Kind<Overlay> axesKind();
Kind<Overlay> gridKind();
Kind<Overlay> angleKind();
Kind<Overlay> coneKind();
Kind<Overlay> normalsKind();
Kind<Overlay> magnifierKind();

Kind<Overlay> codeKind();
Kind<Overlay> formulaKind();
Kind<Overlay> plotKind();

}  // namespace wavereel
