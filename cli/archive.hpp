#pragma once

namespace wavereel {

/// In the portable archive, has the program use the fonts and the lavapipe that lie beside it; elsewhere does nothing.
/// It sets environment variables, so call it before any thread starts. No process inherits them, nor does a `Restart`.
void useArchiveFiles();

}  // namespace wavereel
