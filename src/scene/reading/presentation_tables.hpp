#pragma once

#include "scene/description/presentation.hpp"
#include "scene/reading/table.hpp"

namespace wavereel {

/// For splicing into a scene: `captions`, `audio`, `overlays`, `views`, `fonts` and `shots`.
Table<Presentation> presentationTable();

Kind<Overlay> overlayKind();
Kind<Anchor> anchorKind();

/// For splicing: `from` and `to`.
Table<Period> periodTable();

/// For splicing: `from`, `to`, `fade` and `opacity`.
Table<Showing> showingTable();

/// A string that will be drawn, within the limit on its length.
Kind<std::string> shownTextKind();

}  // namespace wavereel
