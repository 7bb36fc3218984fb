#pragma once

namespace wavereel {

/// From now on a limit on file sizes (`ulimit -f`) gives exit status 3 and a message, where it would kill the process.
void reportFileSizeLimit();

}  // namespace wavereel
