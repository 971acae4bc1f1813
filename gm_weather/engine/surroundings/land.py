"""Works out the water, grazing and firewood that the land has to offer."""

from functools import partial
from operator import and_

from gm_weather.engine.march.travel import Travel
from gm_weather.engine.surroundings.environment import SkyTracker, Supplies
from gm_weather.engine.surroundings.ground import GroundTracker
from gm_weather.model.calendar import SolarYear
from gm_weather.model.climate import Climate
from gm_weather.model.minutes import DAY
from gm_weather.model.names import require_named
from gm_weather.model.route import Leg
from gm_weather.model.rule_book import RuleBook
from gm_weather.weather.along_leg import FAR
from gm_weather.weather.seasons import rainy_days_in_season


def land_supplies(
    book: RuleBook, leg: Leg, climate: Climate | None, *, under_snow: bool, dry_season: bool = False
) -> Supplies:
    """A supply that the leg leaves as None comes from its terrain, in that climate and season."""
    terrain = require_named(leg.terrain, book.terrains, "terrain")
    is_green = climate is None or terrain.never_dry or climate.total_rain >= book.travel.dry_climate
    has_water = terrain.water and is_green and (terrain.never_dry or not dry_season)
    return Supplies(
        water=has_water if leg.water is None else leg.water,
        grazing=terrain.grazing and is_green and not under_snow if leg.grazing is None else leg.grazing,
        firewood=terrain.firewood if leg.firewood is None else leg.firewood,
    )


def is_dry_season(book: RuleBook, climate: Climate, year: SolarYear, day: int) -> bool:
    rulings = book.travel
    if climate.total_rain >= rulings.dry_season_climate:
        return False
    return rainy_days_in_season(climate, year, day) < rulings.dry_season


class LandTracker:
    """Owns the supplies that the land under a group gives, without the sky's or the fire's help."""

    def __init__(self, book: RuleBook, travel: Travel, sky: SkyTracker, ground: GroundTracker) -> None:
        self._book = book
        self._travel = travel
        self._sky = sky
        self._ground = ground
        self.supplies = Supplies()
        self.next_change = FAR  # the distance travelled at which a new land first gives more
        self._key: object = None  # all that the supplies last depended on

    def update(self, now: int, *, is_travelling: bool) -> None:
        travel = self._travel
        land = travel.land_here(is_travelling=is_travelling)
        if land is None:
            self.supplies = Supplies(water=travel.at_well)
            self._key = None
            return
        source = self._sky.sky.generator
        day = (now + source.offset) // DAY if source else 0
        under_snow = self._ground.snow_slows
        key = (land, source, under_snow, day, travel.is_under_way)
        if key == self._key and travel.distance < self.next_change:
            return
        self._key = key
        supplies_of = partial(
            land_supplies,
            self._book,
            climate=source.climate if source else None,
            under_snow=under_snow,
            dry_season=source is not None and is_dry_season(self._book, source.climate, source.year, day),
        )
        supplies = supplies_of(land)
        self.next_change = FAR
        if (behind := travel.land_behind) and travel.distance < behind[1]:
            # The first step from a dry well is still in the desert.
            in_both = Supplies(*map(and_, supplies, supplies_of(behind[0])))
            self.next_change = FAR if in_both == supplies else behind[1]
            supplies = in_both
        self.supplies = supplies._replace(water=True) if travel.at_well else supplies
