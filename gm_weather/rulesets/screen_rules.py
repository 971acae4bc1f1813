"""Words the rules that all rule sets share as sentences for the GM's screen."""

from gm_weather.rulesets.screen_sections import MEANS_LIST, TERRAIN_SECTION, ScreenSection, rules_section

WET_SECTION = rules_section(
    "Rain and snow",
    "It snows at {common.snow_at} or below, and sleets up to {common.sleet_at}.",
    "Rain, sleet or hail of {common.wetting_rain} an hour soaks anyone without a roof. "
    "Drying takes {common.drying}, or {common.drying_by_fire} by a fire or in a haven. "
    "Without those, nothing dries in rain, at {common.no_drying_at} or below, "
    "or indoors at {common.snow_at}.",
    "Without a roof, {common.drowning_rain} of rain an hour drowns a fire. In the open, wind of "
    "{common.blowing_out:wind} blows it out.",
)
_CAUTION_SECTION = rules_section(
    "Caution and the sea",
    "A careful party camps when someone cannot bear the next {caution.bears:every}, and sets out once all "
    "can bear {caution.bears_to_set_out}. Nobody camps within {caution.haven_within} of a haven, "
    "or {caution.place_within} of another place.",
    "Off a road or river in fog, blizzard or dust, roll the best Survival every {caution.lost_after:every}. "
    "A failure loses {caution.lost_hours} hours.",
    "Wind of {sea.spray_wind:wind} soaks an open boat, and from {sea.no_headway_wind:wind} nothing makes "
    "headway. Water strikes every {sea.icy_strikes:every} up to {sea.icy_up_to}, "
    "{sea.very_cold_strikes} to {sea.very_cold_up_to}, {sea.cold_strikes} to {sea.cold_up_to}, "
    "{sea.cool_strikes} to {sea.cool_up_to}, and {sea.mild_strikes} to {sea.mild_up_to}.",
)


def travel_sections(cost: str) -> list[ScreenSection]:
    """`cost` says what an hour of a forced march does."""
    rules = rules_section(
        "Travel",
        f"Each hour marched beyond {{travel.forced_after}} costs {cost}. Two companions can carry someone at "
        "{travel.carrying_pace:share} pace.",
        "Pace is {travel.snow_pace:share} in {travel.slowing_snow} "
        "of snow, and {travel.deep_snow_pace:share} in "
        "{travel.deep_snow}. It is {travel.flood_pace:share} "
        "in floods, which come of {common.flood} of rain in "
        "{common.ground_memory}.",
    )
    return [rules, MEANS_LIST, TERRAIN_SECTION, _CAUTION_SECTION]


def needs_section(cost: str) -> ScreenSection:
    """`cost` says what going without does, each time that it strikes."""
    return rules_section(
        "Food and water",
        "A ration lasts {needs.ration}. Thirst sets in after "
        "CON{needs.thirst_onset:times} hours without water: "
        "CON{needs.thirst_onset_harsh:times} if it is arid (humidity {needs.arid_at} or less) "
        "or hot ({needs.hot_at} or more), and CON{needs.thirst_onset_desert:times} if both. "
        "Hunger sets in after CON{needs.hunger_onset:times} "
        "days, and then strikes every {needs.hunger_rate:every}. " + cost,
        "Half rations use {needs.half_ration:percent} of the stores, and thirst and hunger come "
        "{needs.half_ration_slowing} times as slowly as on none.",
        "Nobody lacks water in {needs.drinkable_rain} of rain an "
        "hour, or with a fire on ice or in {needs.drinkable_snow} of snow.",
    )
