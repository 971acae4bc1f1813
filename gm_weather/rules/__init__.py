"""The three rule sets, behind the protocol in `protocol`."""

from gm_weather.model.campaign import RulesName
from gm_weather.rules.mythras import Mythras
from gm_weather.rules.protocol import RuleSet
from gm_weather.rules.runequest import RuneQuest
from gm_weather.rules.weather_number import WeatherNumbers

RULE_SETS: dict[RulesName, RuleSet] = {
    "runequest": RuneQuest(),
    "weather-number": WeatherNumbers(),
    "mythras": Mythras(),
}
