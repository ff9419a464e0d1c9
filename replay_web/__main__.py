import sys

from replay_web.cli import main

if __name__ == "__main__":
    sys.exit(main())
