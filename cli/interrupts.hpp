#pragma once

namespace wavereel {

/// From now on SIGINT, SIGTERM and SIGHUP only make `interrupted` true, so that the work can stop tidily. A second
/// signal ends the process at once, as do three seconds without an exit.
void catchInterrupts();

bool interrupted();

/// 0 if there was none.
int interruptingSignal();

/// Ends the process by the signal that interrupted it, if one did: a shell leaves its loop only for such an end.
void dieIfInterrupted();

}  // namespace wavereel
