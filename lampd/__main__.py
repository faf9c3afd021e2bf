import sys

from lampd.cli import main

sys.exit(main())
