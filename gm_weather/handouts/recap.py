"""The recap is the story as plain text that fits one message of a chat."""

from bisect import bisect_left
from collections.abc import Collection, Sequence

from gm_weather.handouts.blocks import GM_COPY, one_line
from gm_weather.handouts.chat import CHAT_LIMIT, chat_length
from gm_weather.handouts.log_extract import LogOptions, log_extract
from gm_weather.handouts.played_days import PlayedDays
from gm_weather.handouts.story import StoryPart, story_parts
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import Entry
from gm_weather.model.work import Work, part_of_work
from gm_weather.text.phrases import joined
from gm_weather.views.story.phrases import Weight

_LAST_DAYS = 7
_LONGEST_SENTENCE = 400  # a note can be longer than a whole message


def recap(campaign: Campaign, choice: LogOptions, *, since: int = 0, figures: bool = True) -> Work[str]:
    extract = yield from part_of_work(log_extract(campaign, choice), 0, 0.3)
    parts = yield from part_of_work(story_parts(extract, since=since, figures=figures), 0.3, 1)
    title = joined([one_line(campaign.name), GM_COPY if choice.gm else ""], " · ")
    return _fitted(title, parts) if parts else f"{title}\n\nNothing has happened yet."


def chosen_recap(
    campaign: Campaign, entries: Sequence[Entry], opened_at: int, figures: bool
) -> Work[tuple[str, str]]:
    """Gives the players' recap and its dates. It covers the days of `entries`, or all since `opened_at`."""
    days = PlayedDays(campaign)
    since = 0
    if entries:
        first, last = (
            days.place(entry.minute, min(entry.chapter, campaign.chapter))
            for entry in (entries[0], entries[-1])
        )
    elif opened_at < campaign.minute:
        since = opened_at
        first = days.place(opened_at)
        last = len(days) - 1
    else:
        # An evening begins with what happened last time.
        first = max(0, len(days) - _LAST_DAYS)
        last = len(days) - 1
    text = yield from recap(campaign, LogOptions(first=first, last=last), since=since, figures=figures)
    return text, " to ".join(days.name(index) for index in sorted({first, last}))


def _fitted(title: str, parts: Sequence[StoryPart]) -> str:
    """Cuts the lightest sentences first, and of those the oldest. The weather goes before any arrival.

    The figures go before any sentence.
    """
    if chat_length(whole := _whole(title, parts)) < CHAT_LIMIT:
        return whole
    order = sorted(
        (told.event.weight, part_index, index)
        for part_index, part in enumerate(parts)
        for index, told in enumerate(part.sentences)
    )
    light = sum(weight < Weight.ARRIVAL for weight, _, _ in order)

    def after_cuts(cuts: int) -> str:
        in_full = cuts <= light
        kept = {(part_index, index) for _, part_index, index in order[cuts if in_full else cuts - 1 :]}
        return _text(title, parts, kept, in_full, whole=not cuts)

    cuts = bisect_left(
        range(len(order) + 1), True, key=lambda cuts: chat_length(after_cuts(cuts)) < CHAT_LIMIT
    )
    return after_cuts(cuts)


def _whole(title: str, parts: Sequence[StoryPart]) -> str:
    paragraphs = [title]
    for part in parts:
        prose = [" ".join(_shortened(one_line(told.text)) for told in each) for each in part.paragraphs]
        lines = [joined([part.title, part.about], " · "), *prose, part.figures and f"({part.figures})"]
        paragraphs.append(joined(map(one_line, lines), "\n"))
    return "\n\n".join(paragraphs)


def _text(
    title: str, parts: Sequence[StoryPart], kept: Collection[tuple[int, int]], in_full: bool, whole: bool
) -> str:
    paragraphs = [title]
    for part_index, part in enumerate(parts):
        sentences = [told.text for index, told in enumerate(part.sentences) if (part_index, index) in kept]
        words = " ".join(_shortened(one_line(text)) for text in sentences)
        if in_full and (sentences or whole):
            paragraphs.append(joined([one_line(joined([part.title, part.about], " · ")), words], "\n"))
        elif sentences:
            paragraphs.append(f"{one_line(part.title)}: {words}")
    return ("\n\n" if in_full else "\n").join(paragraphs)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SENTENCE else f"{text[:_LONGEST_SENTENCE].rstrip()}…"
