"""crash-once.py FOLDER COMMAND...: runs a lexmine command, but kills the first task of each step after one line.

The step's name in FOLDER records that it happened.
"""

import os
import signal
import subprocess
import sys

folder, *command = sys.argv[1:]
step = next((word for word in command if word in ("define", "shard", "select")), None)
if step is not None:
    try:
        os.mkdir(os.path.join(folder, step))
    except FileExistsError:
        pass
    else:
        child = subprocess.Popen(command, stdout=subprocess.PIPE)
        os.write(sys.stdout.fileno(), child.stdout.readline())
        child.kill()
        child.wait()
        os.kill(os.getpid(), signal.SIGKILL)
os.execvp(command[0], command)
