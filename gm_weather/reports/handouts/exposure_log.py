"""The exposure log as a handout: the roster, the journey in brief, and the log by the day or in full."""

from gm_weather.model.campaign import Campaign
from gm_weather.play.engine import standing
from gm_weather.reports import roster
from gm_weather.reports.conditions import group_line
from gm_weather.reports.dates import long_date, time_of
from gm_weather.reports.handouts import by_day
from gm_weather.reports.handouts.blocks import (
    Block,
    Cell,
    Handout,
    Heading,
    Paragraph,
    Row,
    Table,
    Work,
    band,
    joined,
    row,
    stage,
)
from gm_weather.reports.handouts.days import day_title
from gm_weather.reports.handouts.extract import Choice, Extract
from gm_weather.reports.handouts.journey import COLUMNS, Journey
from gm_weather.reports.units import span


def exposure_log(campaign: Campaign, choice: Choice) -> Work[Handout]:
    extract = Extract(campaign, choice)
    journey = Journey(extract)
    yield from stage(journey.read(), 0, 0.2)
    blocks = _roster_now(extract) if extract.reaches_now else []
    blocks = blocks or _roster_then(extract, journey)
    if choice.summary:
        summary: list[Block] = [*(yield from stage(journey.charts(), 0.2, 0.4))]
        summary += [Table(COLUMNS, journey.rows())] * bool(journey.travellers)
        blocks += [Heading("The journey"), *summary] * bool(summary)
    if choice.by_day:
        blocks += [Heading("Day by day"), Paragraph(by_day.KEY, small=True)]
        tables = yield from stage(by_day.day_tables(extract, journey), 0.4, 1)
    else:
        blocks.append(Heading("The log"))
        tables = yield from stage(_in_full(extract), 0.4, 1)
    blocks += tables or [Paragraph("Nothing was logged on these days.")]

    calendar = campaign.current_calendar
    dates = (
        long_date(calendar, extract.days.day(place).date) for place in sorted({extract.first, extract.last})
    )
    about = joined(
        [f"{span(extract.end - extract.start)} played", journey.rules and f"{journey.rules} rules"], " · "
    )
    kind = f"Exposure log of {extract.narrator.name(choice.who)}" if choice.who else "Exposure log"
    return Handout(kind, campaign.name, f"{' to '.join(dates)}\n{about}", blocks)


def _roster_now(extract: Extract) -> list[Block]:
    campaign, who, rows = extract.campaign, extract.choice.who, list[Row]()
    for party in standing(campaign).parties:
        if people := [person for person in party.members if who in ("", person.character.id)]:
            rows.append(band(party.group.name, group_line(party)))
            for person in people:
                rows.append(
                    row(*(Cell(each.text, each.detail, each.strong) for each in roster.cells(person)))
                )
    if not rows:
        return []
    return [
        Heading(f"Roster at {time_of(campaign.date)} on the last day"),
        Table(roster.COLUMNS[campaign.rules], rows),
    ]


def _roster_then(extract: Extract, journey: Journey) -> list[Block]:
    """As the log had them when the days ended. Today's figures would be out of place."""
    name = extract.narrator.name
    rows = [
        row(
            Cell(name(each.who), strong=True),
            kit.species,
            name(kit.group),
            Cell(joined(kit.wearing) or roster.NOTHING, joined(effect.name for effect in kit.effects)),
        )
        for each in journey.travellers
        if (kit := each.kit)
    ]
    return [Heading("Roster"), Table(("Character", "Species", "Group", "Wearing"), rows)] if rows else []


def _in_full(extract: Extract) -> Work[list[Table]]:
    narrator, calendar = extract.narrator, extract.campaign.current_calendar
    rows: list[Row] = []
    today = None
    for done, entry in extract.entries(scenes=True):
        yield done
        if entry is None:
            continue
        date, line = narrator.date(entry), narrator.line(entry)
        if (place := extract.days.place(entry.minute, entry.chapter)) != today:
            today = place
            rows.append(band(day_title(calendar, date)))
        text = Cell(f"Note: {line.text}" if line.cause == "note" else line.text, strong=line.tone == "danger")
        result = Cell(line.result, strong=line.tone == "warning")
        rows.append(Row((Cell(time_of(date)), Cell(narrator.name(entry.who)), text, result)))
    return [Table(("Time", "Who", "What happened", "Result"), rows, wide=2)] if rows else []
