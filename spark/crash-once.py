"""crash-once.py FOLDER COMMAND...: runs a lexmine command, but kills the first task of each step as it starts to write.

The step's name in FOLDER records that it happened.
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

folder, *command = sys.argv[1:]


def is_first(step):
    try:
        Path(folder, step).mkdir()
    except FileExistsError:
        return False
    return True


def await_output(child):
    if "--out" not in command:
        os.write(sys.stdout.fileno(), child.stdout.readline())
        return
    drafts = Path(command[command.index("--out") + 1]).parent
    while child.poll() is None and all(entry.name == "messages" for entry in drafts.iterdir()):
        time.sleep(0.005)


if any(is_first(step) for step in ("define", "shard", "select") if step in command):
    child = subprocess.Popen(command, stdout=subprocess.PIPE)
    await_output(child)
    child.kill()
    child.wait()
    os.kill(os.getpid(), signal.SIGKILL)
os.execvp(command[0], command)
