"""Names the weather and the wind's direction, as a GM would say them."""

from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.tables import row_index
from gm_weather.model.weather import Weather
from gm_weather.text.weather_words import sky_words, wind_words
from gm_weather.weather.conditions import Condition
from gm_weather.weather.direction import Direction

DIRECTIONS: dict[Direction, str] = {
    "N": "north",
    "NE": "north-east",
    "E": "east",
    "SE": "south-east",
    "S": "south",
    "SW": "south-west",
    "W": "west",
    "NW": "north-west",
}
HURRICANE = 118  # km/h
_HARD_FROST = -8
_NAMES_ITS_WIND: tuple[Condition, ...] = ("blizzard", "dust storm")


def condition_words(book: RuleBook, weather: Weather, condition: Condition) -> str:
    if condition in ("rain", "sleet", "snow", "hail"):
        return sky_words(book, weather)
    if condition == "frost" and weather.temperature <= _HARD_FROST:
        return "hard frost"
    if condition == "fog" and round_half_away(weather.temperature) < 0:
        return "freezing fog"
    return "clear sky" if condition == "clear" else condition


def weather_name(
    book: RuleBook, weather: Weather, condition: Condition, direction: Direction | None = None
) -> str:
    """Gives words such as “light snow, strong breeze from the north”."""
    name = condition_words(book, weather, condition)
    wind = row_index(book.winds, round_half_away(weather.wind))
    if not wind:
        return name
    if condition not in _NAMES_ITS_WIND:
        name = f"{name}, {_strength(book, weather)}"
    return f"{name} from the {DIRECTIONS[direction]}" if direction else name


def wind_name(book: RuleBook, weather: Weather, direction: Direction | None) -> str:
    if direction is None:
        return "no wind"
    wind = row_index(book.winds, round_half_away(weather.wind))
    return f"{_strength(book, weather) if wind else 'light wind'} from the {DIRECTIONS[direction]}"


def _strength(book: RuleBook, weather: Weather) -> str:
    """The table's last row is “Storm or Hurricane”, and anyone out in it knows which."""
    names = wind_words(book, weather.wind).lower().split(" or ")
    return names[-1] if weather.wind >= HURRICANE else names[0]
