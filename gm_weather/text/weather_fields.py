"""Lists what the weather's fields offer, and reads what is typed in them."""

from gm_weather.model.limits import MAX_WIND
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.weather import Element
from gm_weather.text.phrases import sentence
from gm_weather.text.typed_numbers import typed_number
from gm_weather.text.units import UnitSystem
from gm_weather.text.weather_words import fall_words
from gm_weather.weather.precipitation import typical_fall


def fall_options(book: RuleBook, kind: str = "") -> dict[tuple[float, bool], str]:
    """Gives the words for each of the precipitation table's rows, by its amount and whether it is hail."""
    rows = [row for row in book.humidities if row.most]
    options = {(0.0, False): "Nothing"}
    options |= {
        (typical_fall(row), False): sentence(fall_words(row.fall, kind)) if kind else row.fall.capitalize()
        for row in rows
    }
    return options | {(typical_fall(row), True): f"{row.fall} hail" for row in rows[2:4]}


def typed_element(units: UnitSystem, element: Element, text: str) -> float:
    if element == "temperature":
        return units.typed_temperature(text)
    if element == "wind":
        return units.wind.typed(text, "Wind", 0, MAX_WIND)
    return typed_number(text, element.capitalize(), 0, 100, "%")
