"""The turnwise command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python would only note a Ctrl-C, to raise it once the command had finished.
    # An ignored signal stays ignored, as in a background job.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
