"""Sets the bounds on everything that a campaign holds. docs/scripts/format.md states them."""

from typing import Annotated

from msgspec import Meta

from gm_weather.model.minutes import DAY

MAX_CHARACTERS = 500
MAX_GROUPS = 100
MAX_ROWS = 500
MAX_SKY_PLANS = 2 * MAX_ROWS  # the campaign's and a group's own
MAX_RULES_PERIODS = 1000
MAX_NAME = 200
MAX_TEXT = 10_000
MAX_SPAN = 3653 * DAY
MAX_MINUTE = 10_000 * 366 * DAY
MAX_YEAR = 99_999
COLDEST = -150
HOTTEST = 500
MAX_WIND = 500
MAX_RAIN = 500
MAX_STORE = 1_000_000
MAX_FIRE = 20
MAX_CHARACTERISTIC = 999

# An advance stops at a full log. The room above it holds that last minute and the GM's own edits.
FULL_LOG = 1_000_000
MAX_LOG = 1_100_000

Name = Annotated[str, Meta(pattern=r"\S", max_length=MAX_NAME)]
ShortText = Annotated[str, Meta(max_length=MAX_NAME)]
Id = Annotated[str, Meta(max_length=MAX_NAME + 20)]
HexKey = Annotated[str, Meta(max_length=20, description="a column and a row in quotes, such as “4,3”")]
LongText = Annotated[str, Meta(max_length=MAX_TEXT)]
Minutes = Annotated[int, Meta(ge=0, le=MAX_MINUTE)]
Span = Annotated[int, Meta(ge=1, le=MAX_SPAN)]
Seed = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
Year = Annotated[int, Meta(ge=-MAX_YEAR, le=MAX_YEAR)]

Celsius = Annotated[float, Meta(ge=COLDEST, le=HOTTEST)]
WholeCelsius = Annotated[int, Meta(ge=COLDEST, le=HOTTEST)]
Degrees = Annotated[int, Meta(ge=-500, le=500)]
WindSpeed = Annotated[float, Meta(ge=0, le=MAX_WIND)]
Percent = Annotated[float, Meta(ge=0, le=100)]
RainRate = Annotated[float, Meta(ge=0, le=MAX_RAIN)]
Elevation = Annotated[float, Meta(ge=-1000, le=10_000)]
WeatherNumber = Annotated[int, Meta(ge=-3, le=3)]

FireIntensity = Annotated[int, Meta(ge=0, le=MAX_FIRE)]
StoreAmount = Annotated[float, Meta(ge=0, le=MAX_STORE)]
Kilometres = Annotated[float, Meta(ge=0, le=1e10)]

Characteristic = Annotated[int, Meta(ge=1, le=MAX_CHARACTERISTIC)]
Score = Annotated[int, Meta(ge=0, le=MAX_CHARACTERISTIC)]
Points = Annotated[int, Meta(ge=0, le=20_000)]
Maximum = Annotated[int, Meta(ge=1, le=9999)]
Appetite = Annotated[float, Meta(ge=0, le=100)]
Multiplier = Annotated[float, Meta(ge=0.1, le=100)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
SignedCount = Annotated[int, Meta(ge=-(10**9), le=10**9)]

# At most 99 dice of 999 sides, such as 1D6, 2D3+1 or 1D3-1.
DICE_PATTERN = r"^([1-9]\d?)[Dd]([1-9]\d{0,2})([+-]\d{1,3})?$"
Dice = Annotated[str, Meta(pattern=DICE_PATTERN, description="dice such as 1D6 or 1D3-1")]
FractionText = Annotated[
    str, Meta(pattern=r"^(0|[1-9]\d?(/[1-9]\d?)?)$", description="a fraction such as 1, 2/3 or 0")
]
