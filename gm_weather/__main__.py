import sys

from gm_weather.cli import main

sys.exit(main())
