"""Weather, camps, effects and plans in the rules' own words."""

from gm_weather.model.base import whole
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Effect
from gm_weather.model.group import Routine, StoreName
from gm_weather.model.rule_book import EffectKind, Gift, RuleBook, ShelterName
from gm_weather.model.weather import Plan, Weather
from gm_weather.play.party import Party
from gm_weather.reports.dates import moment
from gm_weather.reports.units import Scale, counted, listed, number, signed, span
from gm_weather.rules import precipitation
from gm_weather.rules.runequest import wind_chill
from gm_weather.rules.scores import what_it_does
from gm_weather.rules.tables import row_for

SHELTERS: dict[ShelterName, str] = {
    "open": "In the open",
    "windbreak": "Windbreak",
    "tent": "Tent",
    "indoors": "Indoors",
    "haven": "Haven",
}
GIFTS: dict[Gift, str] = {
    "cold immunity": "immune to cold",
    "heat immunity": "immune to heat",
    "no food": "needs no food",
    "no water": "needs no water",
    "keeps rain off": "keeps rain off",
}
_SHARES = {"1": "normal", "2/3": "two thirds", "1/2": "half", "1/3": "one third", "0": "none"}
_CLOUD = (
    (10, "clear sky"),
    (30, "scant clouds"),
    (55, "scattered clouds"),
    (80, "heavy clouds"),
    (100, "overcast"),
)
_CAMP_TIMES = {"night": "by night", "heat": "in the day's heat", "night and heat": "by night and in the heat"}


def share_words(share: str) -> str:
    return _SHARES.get(share, share)


def wind_words(book: RuleBook, wind: float) -> str:
    return row_for(book.winds, whole(wind)).name


def cloud_words(book: RuleBook, weather: Weather) -> str:
    if weather.cloud is None:
        return row_for(book.humidities, whole(weather.humidity)).cloud.lower()
    return next(words for most, words in _CLOUD if weather.cloud <= most)


def fall_words(book: RuleBook, rate: float, falling: str) -> str:
    """Such as moderate snow."""
    strength = book.humidities[precipitation.fall_index(book, rate)].fall.lower()
    return f"deluge of {falling}" if strength == "deluge" else f"{strength} {falling}"


def sky_words(book: RuleBook, weather: Weather) -> str:
    """What falls, or else the cloud."""
    kind = precipitation.falling(book, weather)
    return fall_words(book, weather.precipitation, kind) if kind else cloud_words(book, weather)


def air_words(scale: Scale, weather: Weather) -> str:
    """Typed weather as it was typed; generated weather, which alone has cloud, in whole degrees."""
    return (
        scale.temperature(weather.temperature)
        if weather.cloud is None
        else scale.rounded(weather.temperature)
    )


def weather_line(book: RuleBook, scale: Scale, weather: Weather, *, humidity: bool = True) -> str:
    parts = [air_words(scale, weather), f"wind {whole(weather.wind)}" if whole(weather.wind) else "no wind"]
    if humidity:
        parts.append(f"humidity {whole(weather.humidity)}%")
    if weather.precipitation:
        parts.append(sky_words(book, weather))
    return ", ".join(parts)


def camp_line(shelter: ShelterName, fire: int, resting: bool) -> str:
    parts = [SHELTERS[shelter].lower(), f"fire {fire}" if fire else "", "resting" if resting else ""]
    return ", ".join(filter(None, parts))


def group_line(party: Party) -> str:
    """A group's conditions on one line."""
    site = party.site
    scale = Scale(site.stage.campaign.units)
    parts = [
        weather_line(site.book, scale, site.weather, humidity=False),
        camp_line(site.shelter, site.fire, site.camp.resting),
        *(effect.name for effect in site.camp.effects),
        *party.ground,
    ]
    if party.group.pace or site.travelled:
        parts.append(f"{number(site.travelled, 1)} km travelled")
    return ", ".join(parts)


def meaning(party: Party) -> list[str]:
    """What a group's weather comes to under the campaign's rules."""
    site = party.site
    book, setting, scale = site.book, site.setting, Scale(site.stage.campaign.units)
    lines = [f"{wind_words(book, setting.wind)}, {sky_words(book, site.weather)}"]
    if site.stage.rules.counts_points:
        chill = wind_chill(book, setting)
        parts = [f"Wind chill {scale.change(-chill)}"] * bool(chill)
        parts += [f"Fire {scale.change(setting.warmth)}"] * bool(setting.warmth)
        lines += [" · ".join(parts)] * bool(parts)
    else:
        wind, row = row_for(book.winds, setting.felt_wind), row_for(book.temperatures, setting.air)
        lines.append(f"{row.name}: {rate_words(row.rate).lower()}")
        if (wind.grade, wind.movement) != ("Standard", "1"):
            lines.append(f"Skills {wind.grade}, movement {share_words(wind.movement)}")
    if ground := party.ground:
        lines.append(f"{listed(ground).capitalize()}: pace × {book.common.bad_ground_pace}")
    return lines


def rate_words(minutes: int | None) -> str:
    if minutes is None:
        return "No risk"
    return {60: "Hourly", 1440: "Daily"}.get(minutes, f"Every {span(minutes)}")


def lasts(party: Party, store: StoreName) -> str:
    """How long a counted store will last."""
    if store == "firewood":
        return "" if party.group.firewood is None else "hours"
    days = party.days_left(store)
    return "" if days is None else counted(int(days * 10 + 1e-6) / 10, "day")


def routine_words(routine: Routine) -> str:
    return f"Camp {_CAMP_TIMES[routine.camp]}: {camp_line(routine.shelter, routine.fire, routine.resting)}"


def effect_does(scale: Scale, kind: EffectKind) -> str:
    return ", ".join([scale.change(kind.degrees)] * bool(kind.degrees) + [GIFTS[gift] for gift in kind.gives])


def effect_words(campaign: Campaign, effect: Effect) -> str:
    does = effect_does(Scale(campaign.units), what_it_does(campaign.rule_book, effect))
    left = f"{span(effect.minutes, 2)} left" if effect.minutes else ""
    detail = ", ".join(filter(None, [does, left]))
    return f"{effect.name}: {detail}" if detail else effect.name


def plan_does(book: RuleBook, scale: Scale, plan: Plan) -> str:
    parts = []
    if plan.temperature is not None:
        parts.append(scale.temperature(plan.temperature))
    if plan.wind is not None:
        parts.append(f"wind {number(plan.wind)}")
    if plan.humidity is not None:
        parts.append(f"humidity {number(plan.humidity)}%")
    if plan.cloud is not None:
        parts.append(f"cloud {number(plan.cloud)}%")
    if plan.precipitation is not None:
        falls = fall_words(book, plan.precipitation, "hail" if plan.hail else "precipitation")
        parts.append(falls if plan.precipitation else "dry")
    for element in ("temperature", "wind", "precipitation"):
        if rows := getattr(plan, f"{element}_rows"):
            parts.append(f"{element} {signed(rows)} row{'s' * (abs(rows) > 1)}")
    return ", ".join(parts)


def plan_words(campaign: Campaign, plan: Plan) -> str:
    calendar, offset, now = campaign.current_calendar, campaign.offset, campaign.date
    when = "until released" if plan.end is None else f"until {moment(calendar, plan.end + offset, now)}"
    if plan.start > campaign.minute:
        when = f"from {moment(calendar, plan.start + offset, now)} {when}"
    does = plan_does(campaign.rule_book, Scale(campaign.units), plan)
    return f"{'Held' if plan.kind == 'override' else plan.title}: {does}, {when}"
