"""Runs a command, and tells its seconds and peak memory in bytes on standard error.

A child's peak starts from its parent's size, so the parent has to be as small as this.
"""

import os
import sys
import time

began = time.perf_counter()
silence = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence)
peak = os.wait4(child, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.perf_counter() - began, peak, file=sys.stderr)
