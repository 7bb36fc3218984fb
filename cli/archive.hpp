#pragma once

namespace wavereel {

/// In the portable archive, has the program use the fonts and the lavapipe that lie beside it; elsewhere does nothing.
/// It sets environment variables, so call it before any thread starts. The program starts no process to inherit them.
void useArchiveFiles();

}  // namespace wavereel
