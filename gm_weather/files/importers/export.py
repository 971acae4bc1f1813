"""The roster as CSV that a spreadsheet opens and the import reads back."""

import csv
import io

from gm_weather.files.importers.columns import HEADINGS, label
from gm_weather.files.importers.effect_cells import effects_cell
from gm_weather.model.campaign import Campaign
from gm_weather.model.cells import as_text
from gm_weather.model.character import Character


def roster_csv(campaign: Campaign, decimal_comma: bool = False) -> bytes:
    """Where decimals are written with a comma, Excel expects semicolons between the cells."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    writer.writerow(map(label, HEADINGS))
    for character in campaign.characters:
        writer.writerow(_cell(character, field, decimal_comma) for field in HEADINGS)
    # Without the byte-order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def _cell(character: Character, field: str, decimal_comma: bool) -> str:
    value = getattr(character, field)
    if value is None:
        return ""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int | float):
        return str(value).removesuffix(".0").replace(".", "," if decimal_comma else ".")
    if field == "effects":
        return as_text(effects_cell(value))
    return as_text(", ".join(value) if field == "wearing" else value)
