#pragma once

class btCollisionObject;
class btDispatcher;

namespace wavereel {

struct Body;

/// Removes the contacts that a body has with the buried edges of a floor or wall made of several pieces, be they
/// boxes or triangles. They would make it hop, or stop it dead.
void removeSeamContacts(btDispatcher& dispatcher);

/// Gives an object a body's bounce and friction, with its rules for mixing them.
void setSurface(btCollisionObject& object, const Body& body);

/// Gives each contact the mix of its objects' bounces, and of their frictions.
void combineSurfaces(btDispatcher& dispatcher);

}  // namespace wavereel
