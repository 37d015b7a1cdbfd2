"""The mazecv command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python would only note a Ctrl-C, for when the command is over.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["mazecv", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
