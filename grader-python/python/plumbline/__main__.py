"""`python -m plumbline` is the `plumbline` program."""

import sys

from ._native import main

if __name__ == "__main__":
    sys.exit(main())
