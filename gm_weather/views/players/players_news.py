"""The players' news is the last few sentences of their story."""

from itertools import groupby

from gm_weather.model.campaign import Campaign
from gm_weather.model.minutes import DAY
from gm_weather.model.record import Record
from gm_weather.model.work import run_to_end
from gm_weather.text.cells import Tone
from gm_weather.text.dates import clock_time, short_date
from gm_weather.views.players.players_log import players_campaign
from gm_weather.views.story.plot import plot
from gm_weather.views.story.reader import StoryReader
from gm_weather.views.story.weather import readings, with_turns
from gm_weather.views.story.words import Sentence, sentences_for

_SENTENCES = 4
_BUSY_DAY = 400  # entries, past which yesterday's are not read


class EventView(Record, frozen=True):
    time: str  # or the date, if it was not today
    who: str  # the group, if there are several
    text: str
    result: str  # always empty; scripts that read `status --json` have the key
    tone: Tone


def players_news(campaign: Campaign) -> tuple[EventView, ...]:
    """Gives the news of yesterday and today, the latest last."""
    log = campaign.log
    opening = campaign.chapters[-1].minute
    today = max(opening, campaign.minute - campaign.date % DAY)
    since = today if len(log) - log.index_at(today) > _BUSY_DAY else max(opening, today - DAY)
    known = run_to_end(players_campaign(campaign, since))
    reader = StoryReader(known, since, [character.id for character in known.characters])
    for entry in known.log:
        if entry.minute >= since:
            reader.add(entry)
    events = reader.events()
    # Recovery is told only until something else happens.
    events = [event for event in events if event is events[-1] or event.kind != "recovered"]
    told: list[tuple[Sentence, str]] = []
    for group in known.groups:
        for start, end in ((since, today), (today, known.minute + 1)):
            day = [
                event for event in events if event.situation.group == group.id and start <= event.minute < end
            ]
            if weather := readings(known, group.id, start, min(end, known.minute)) if start < end else []:
                day = with_turns(known, reader.situations, group.id, weather, known.chapter, day)
            day = [event for event in day if event.kind != "blew on"]
            name = group.name if len(known.groups) > 1 else ""
            told += [
                (sentence, name) for sentence in sentences_for(known, reader.names, plot(reader.names, day))
            ]
    told.sort(key=lambda pair: pair[0].event.minute)
    # What goes on past midnight is not news twice running.
    told = [list(same)[-1] for _, same in groupby(told, key=lambda pair: (pair[0].text, pair[1]))]
    return tuple(_event_view(known, today, sentence, name) for sentence, name in told[-_SENTENCES:])


def _event_view(known: Campaign, today: int, sentence: Sentence, group: str) -> EventView:
    event = sentence.event
    when = clock_time if event.minute >= today else short_date
    tone: Tone = "plain"
    if event.role == "fall":
        tone = "danger"
    elif event.kind in ("gear lost", "ship lost", "wrecked", "dry well") or (
        event.marks_the_day and event.role in ("hardship", "stop")
    ):
        tone = "warning"
    time = when(known.current_calendar, event.minute + known.offset)
    return EventView(time=time, who=group, text=sentence.text, result="", tone=tone)
