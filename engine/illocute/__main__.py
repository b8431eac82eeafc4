"""`python -m illocute`."""

import sys

from illocute.cli import main

if __name__ == "__main__":
    sys.exit(main())
