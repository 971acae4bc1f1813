"""Climates while they are being edited."""

from typing import Any

from msgspec.structs import asdict, replace

from gm_weather.model.campaign import Campaign
from gm_weather.model.climate import SEASON_DAYS, Climate, Season
from gm_weather.model.defaults import built_in_climates
from gm_weather.model.group import Group
from gm_weather.play.climate_edits import climate_users, set_climates
from gm_weather.reports.climate_year import SEASONS
from gm_weather.reports.drafts.figures import figure, remark
from gm_weather.reports.drafts.sheets import Sheet, row_of
from gm_weather.reports.drafts.shelf import Draft, Shelf
from gm_weather.reports.units import Scale

FIGURES = (
    figure(Climate, "name", "Name"),
    figure(
        Climate,
        "changeable",
        "Changeable",
        "degrees",
        tip="How far a day typically strays from its season: little in a rainforest, much far inland.",
    ),
    figure(Climate, "yearly_rain", "Yearly rain", "mm", tip="In 365 days, counting snow as its water."),
    figure(Climate, "latitude", "Latitude", "°", tip="Sets dawn and dusk, and nothing else."),
)
_COLUMNS = (
    remark("season", "Season"),
    figure(Season, "low", "Low", "temperature", tip="The average night, not the record."),
    figure(Season, "high", "High", "temperature", tip="The average afternoon, not the record."),
    figure(Season, "humidity", "Humidity", "%"),
    figure(Season, "wind", "Wind", "km/h", tip="The mean. Wind STR is the same figure."),
    figure(
        Season, "rainy_days", "Rainy days", tip=f"Days in {SEASON_DAYS} with 1 mm or more of rain or snow."
    ),
)


class ClimateDraft(Draft[Climate]):
    def __init__(self, campaign: Campaign, climate: Climate) -> None:
        sheet = Sheet("Seasons", [each.title for each in _COLUMNS], rising=("low", "high"))
        for name, season in zip(SEASONS, climate.seasons, strict=True):
            sheet.rows.append(
                row := row_of(_COLUMNS, Scale(campaign.units), asdict(season) | {"season": name})
            )
            row["season"].fixed = name
        super().__init__(campaign, climate, FIGURES, sheet)

    def _built(self, values: dict[str, Any]) -> Climate:
        seasons: dict[str, Any] = {
            row.name.lower(): Season(*(slot.value for slot in row.slots[1:])) for row in self.sheet.rows
        }
        return replace(self.first, **values, **seasons)


class ClimateShelf(Shelf[ClimateDraft]):
    """`chosen` is the climate of one group."""

    noun = "climate"

    def __init__(self, campaign: Campaign, group: Group) -> None:
        self._group = group
        super().__init__(campaign, campaign.sky_owner(group).climate, built_in_climates())

    def users(self, draft: ClimateDraft) -> list[str]:
        others = climate_users(self.campaign, draft.origin, self._group.id)
        return [self._group.name] * (draft is self.chosen) + others

    def applied(self, campaign: Campaign) -> Campaign:
        moves = (self._group.id, self.chosen.name) if self.chosen else None
        return set_climates(
            campaign,
            [draft.record() for draft in self.own],
            {draft.origin: draft.name for draft in self.own if draft.origin},
            None if self.chosen is self.first_chosen else moves,
        )

    def _records(self, campaign: Campaign) -> tuple[Climate, ...]:
        return campaign.all_climates

    def _draft(self, record: Climate) -> ClimateDraft:
        return ClimateDraft(self.campaign, record)
