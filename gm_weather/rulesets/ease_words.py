"""Describes someone whom the weather costs nothing, and who may still not be comfortable."""

from gm_weather.rulesets.inputs import Environment, Subject


def ease_words(subject: Subject, environment: Environment) -> str:
    species = subject.species
    shelter = environment.shelter
    if subject.wet:
        return "Soaked"
    if environment.is_safe:
        return "Comfortable"
    # Underground the air is the place's own, and nothing shelters them from it.
    has_weather = shelter.name != "underground"
    if environment.air > species.high_optimal:
        return "Sheltering from the heat" if shelter.shade and has_weather else "Bearing the heat"
    if environment.air < species.low_optimal:
        return "Sheltering from the cold" if shelter.stops_wind and has_weather else "Warm enough"
    return "Comfortable"
