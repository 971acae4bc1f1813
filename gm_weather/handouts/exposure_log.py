"""Builds the exposure log: the roster, a summary of the journey, and the log in the chosen detail."""

from collections.abc import Callable

from gm_weather.engine.snapshot import Snapshot, take_snapshot
from gm_weather.handouts import by_day
from gm_weather.handouts.blocks import (
    GM_COPY,
    Block,
    Figure,
    Handout,
    Heading,
    Paragraph,
    Table,
    TableCell,
    TableRow,
    heading_row,
    remark_row,
    table_row,
)
from gm_weather.handouts.journey_summary import SUMMARY_COLUMNS, JourneySummary
from gm_weather.handouts.log_extract import LogExtract, LogOptions, log_extract
from gm_weather.handouts.played_days import day_title
from gm_weather.handouts.story import story_parts
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import Note
from gm_weather.model.work import Work, part_of_work
from gm_weather.text.cells import NOTHING, SHAPES
from gm_weather.text.dates import clock_time, long_date
from gm_weather.text.phrases import joined
from gm_weather.text.spans import span_words
from gm_weather.views.beasts import fold_beasts, herd_title
from gm_weather.views.group_text import group_line
from gm_weather.views.map.map_view import MapView, gm_map, players_map
from gm_weather.views.players.players_view import PlayersView, players_view
from gm_weather.views.roster import roster_cells, roster_titles

# Drawing takes Qt, so it is the caller's to do.
DrawMap = Callable[[MapView], Work[Figure]]


def exposure_log(campaign: Campaign, choice: LogOptions, draw_map: DrawMap | None = None) -> Work[Handout]:
    extract = yield from part_of_work(log_extract(campaign, choice), 0, 0.1)
    journey = JourneySummary(extract)
    yield from part_of_work(journey.read(), 0.1, 0.2)
    snapshot = take_snapshot(campaign) if extract.reaches_now else None
    yield 0.2
    blocks = _roster_now(extract, snapshot) if snapshot else []
    blocks = blocks or _roster_then(extract, journey)
    nothing: list[Block] = [Paragraph("Nothing was logged on these days.")]
    if choice.summary:
        summary: list[Block] = [*(yield from part_of_work(journey.charts(), 0.2, 0.4))]
        if journey.travellers:
            summary.append(Table(SUMMARY_COLUMNS, journey.rows()))
        if summary:
            blocks += [Heading("The journey"), *summary]
    if choice.detail == "story":
        parts = yield from part_of_work(story_parts(extract), 0.4, 0.8)
        # The story is what is read, so the tables follow it.
        blocks[:0] = [Heading("The story"), *([part.passage for part in parts] or nothing)]
        # The map is today's, so it goes only with a story that comes down to today.
        if draw_map and campaign.map and extract.reaches_now:
            view = gm_map(campaign, campaign.map) if choice.gm else players_map(campaign)
            blocks[:0] = [(yield from part_of_work(draw_map(view), 0.8, 1))] if view else []
    elif choice.detail == "days":
        blocks += [Heading("Day by day"), Paragraph(by_day.KEY, small=True)]
        blocks += (yield from part_of_work(by_day.day_tables(extract, journey), 0.4, 1)) or nothing
    else:
        blocks.append(Heading("The log"))
        blocks += (yield from part_of_work(_in_full(extract), 0.4, 1)) or nothing

    calendar = campaign.current_calendar
    dates = (
        long_date(calendar, extract.days.day(index).date) for index in sorted({extract.first, extract.last})
    )
    about = joined(
        [f"{span_words(extract.end - extract.start)} played", journey.rules and f"{journey.rules} rules"],
        " · ",
    )
    kind = f"Exposure log of {extract.wording.name(choice.who)}" if choice.who else "Exposure log"
    return Handout(
        kind, campaign.name, f"{' to '.join(dates)}\n{about}", blocks, warning=GM_COPY if choice.gm else ""
    )


def _roster_now(extract: LogExtract, snapshot: Snapshot) -> list[Block]:
    campaign = extract.campaign
    who = extract.choice.who
    if extract.choice.gm:
        table = _gm_roster(snapshot, who)
    else:
        table = _players_roster(players_view(snapshot), extract.wording.name(who))
    time = clock_time(campaign.current_calendar, campaign.date)
    return [Heading(f"Roster at {time} on the last day"), table] if table.rows else []


def _gm_roster(snapshot: Snapshot, who: str) -> Table:
    rows: list[TableRow] = []
    for group in snapshot.groups:
        if members := [each for each in group.members if who in ("", each.character.id)]:
            rows.append(heading_row(group.group.name, group_line(snapshot, group)))
            single, folds = fold_beasts(snapshot.campaign.rule_book, members)
            for member in single:
                cells = roster_cells(snapshot.rules, member)
                rows.append(table_row(*(TableCell(cell.text, cell.detail, cell.strong) for cell in cells)))
            rows += [remark_row(f"{fold.title}: {SHAPES[fold.tone]} {fold.state}") for fold in folds]
    return Table(roster_titles(snapshot.rules), rows)


def _players_roster(view: PlayersView, name: str) -> Table:
    rows: list[TableRow] = []
    gauges: list[str] = []
    for group in view.groups:
        if members := [character for character in group.characters if name in ("", character.name)]:
            about = [
                group.sky.temperature,
                group.sky.words,
                group.doing,
                *(store.text for store in group.stores),
            ]
            rows.append(heading_row(group.name, joined(about, " · "), group.sky.picture.condition))
            gauges = [gauge.title for gauge in members[0].gauges]
        rows += [
            table_row(
                TableCell(member.name, strong=True),
                member.species,
                joined(member.wearing + member.effects) or NOTHING,
                *(gauge.text for gauge in member.gauges),
                TableCell(f"{SHAPES[member.tone]} {member.state}", member.line, strong=True),
            )
            for member in members
            if name or not member.folded
        ]
        rows += [] if name else [remark_row(beasts.text) for beasts in group.beasts]
    return Table(("Character", "Species", "Wearing", *gauges, "State"), rows)


def _roster_then(extract: LogExtract, journey: JourneySummary) -> list[Block]:
    """Gives the roster as the log had it when the days ended. Today's figures would be out of place."""
    name = extract.wording.name
    beasts = journey.sound_beasts()
    rows = [
        table_row(
            TableCell(name(traveller.who), strong=True),
            state.species,
            name(state.group),
            TableCell(joined(state.wearing) or NOTHING, joined(effect.name for effect in state.effects)),
        )
        for traveller in journey.travellers
        if (state := traveller.state) and traveller not in beasts
    ]
    if beasts:
        rows.append(remark_row(herd_title(beast.state.species for beast in beasts if beast.state)))
    return [Heading("Roster"), Table(("Character", "Species", "Group", "Wearing"), rows)] if rows else []


def _in_full(extract: LogExtract) -> Work[list[Table]]:
    wording = extract.wording
    calendar = extract.campaign.current_calendar
    rows: list[TableRow] = []
    today = None
    for done, entry in extract.entries(restate=True):
        yield done
        if entry is None:
            continue
        date = wording.date(entry)
        line = wording.line(entry)
        if (index := extract.days.place(entry.minute, entry.chapter)) != today:
            today = index
            rows.append(heading_row(day_title(calendar, date)))
        text = TableCell(
            f"Note: {line.text}" if isinstance(entry, Note) else line.text, strong=line.tone == "danger"
        )
        result = TableCell(line.result, strong=line.tone == "warning")
        rows.append(
            TableRow((TableCell(extract.time(entry)), TableCell(wording.name(entry.who)), text, result))
        )
    return [Table(("Time", "Who", "What happened", "Result"), rows, wide=2)] if rows else []
