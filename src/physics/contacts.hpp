#pragma once

class btDispatcher;

namespace wavereel {

/// Removes the contacts that a body has with the buried edges of a floor or wall made of several pieces, be they
/// boxes or triangles. They would make it hop, or stop it dead.
void removeSeamContacts(btDispatcher& dispatcher);

/// Gives each contact the larger of its bodies' bounces, and the geometric mean of their frictions.
void combineSurfaces(btDispatcher& dispatcher);

}  // namespace wavereel
