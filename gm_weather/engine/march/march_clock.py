"""Keeps a group's hours: the routine's time of day, and the minutes that it has spent on the move."""

from typing import NamedTuple

from msgspec.structs import replace

from gm_weather.model.group import DAYS_MARCH, Group, Routine
from gm_weather.model.intent import Phase
from gm_weather.model.minutes import DAY, HOUR, NEVER
from gm_weather.model.rule_book import RuleBook
from gm_weather.weather.sun import Sun


class Milestones(NamedTuple):
    """Says what has just been completed on the move."""

    forced_hour: bool = False
    days_foraging: bool = False
    blind_stretch: bool = False


_NO_MILESTONES = Milestones()


class MarchClock:
    """It owns the routine's phase and the counts of `March`. The group says how the minutes are spent."""

    def __init__(self, book: RuleBook, group: Group, routine: Routine, sun: Sun, now: int) -> None:
        march = group.march
        self._rulings = book.travel
        self._lost_after = book.caution.lost_after
        self._shortest_stint = book.caution.bears_to_set_out
        self._routine = routine
        self._hours = routine.hours * HOUR  # of a day's march, in minutes
        self._played_until = now
        self.sun = sun

        self.phase: Phase = march.phase or "idle"
        self.day = march.day
        self.today = march.today
        self.since_rest = march.since_rest
        self.lost_to_heat = march.lost_to_heat
        self.lost = march.lost
        self._blind = march.blind
        self._foraged = march.foraging
        self._camped = group.camped
        self._time_of_day: Phase = "idle"  # the phase, if they had not marched at all
        self._march_ends = now  # by the time of day, however few hours they have marched
        self.is_past_cool_hours = False  # the sun is up, and the cool of the morning is over
        self.is_light = False  # the sun is up
        self.next_switch = now  # when the time of day can next change

        # How the coming minutes are spent. The group sets these.
        self.is_moving = False
        self.is_resting = False  # in camp, or at sea
        self.is_blind = False

    @property
    def is_forced(self) -> bool:
        return self.since_rest >= self._rulings.forced_after

    @property
    def hours_left(self) -> int:
        """Gives the minutes that are left of today's march."""
        return self._hours - max(self.today, self.since_rest)

    @property
    def is_unrested(self) -> bool:
        """Says whether an earlier march would leave them only a short one, until they have rested."""
        return self.since_rest > self.today and self.hours_left < self._shortest_stint

    @property
    def makes_up_hours(self) -> bool:
        return self._has_hours_to_make_up and not self.is_light

    @property
    def _has_hours_to_make_up(self) -> bool:
        return self.lost_to_heat and self.phase == "off" and self.hours_left > 0

    def march_left(self, now: int) -> int:
        """Gives the minutes until the hours are done or it is time to camp, whichever comes first."""
        return min(self.hours_left, self._march_ends - now) if self.phase == "march" else 0

    def end_the_day(self) -> None:
        self.today = max(self.today, self._hours)

    def allow_night_march(self) -> None:
        """Once it is dark and they have rested, let them march a full day's hours again."""
        if self.phase == "off" and not (self.is_light or self.since_rest):
            self.today = 0
            self.lost_to_heat = True

    def catch_up(self, now: int) -> Milestones:
        minutes = now - self._played_until
        self._played_until = now
        if self.is_resting:
            self._camped = min(self._rulings.march_rest, self._camped + minutes)
            if self._camped == self._rulings.march_rest:
                self.since_rest = 0
        if not (self.is_moving and minutes):
            return _NO_MILESTONES
        forced_hour = False
        if not self.is_resting:
            self._camped = 0
            self.today += minutes
            self.since_rest += minutes
            forced = self.since_rest - self._rulings.forced_after
            forced_hour = forced > 0 and forced % HOUR == 0
        days_foraged = blind_stretches = 0
        if self._routine.forage:
            days_foraged, self._foraged = divmod(self._foraged + minutes, DAYS_MARCH)
        if self.lost:
            self.lost = max(0, self.lost - minutes)
        elif self.is_blind:
            blind_stretches, self._blind = divmod(self._blind + minutes, self._lost_after)
        return Milestones(forced_hour, days_foraged > 0, blind_stretches > 0)

    def update(self, now: int, *, has_routine: bool) -> None:
        """Work out the phase. A group that has somewhere to go keeps a routine, even if it was given none."""
        if not has_routine:
            self._time_of_day = "idle"
            self.next_switch = NEVER
        elif now >= self.next_switch or self._time_of_day == "idle":
            self._time_of_day = self._read_the_clock(now)
        self.phase = "done" if self._time_of_day == "march" and self.hours_left <= 0 else self._time_of_day
        if self.phase == "done" and self.today >= self._hours // 2:
            # Eight hours' rest does not begin a second march in one day.
            self.end_the_day()

    def due(self, now: int) -> int:
        """Gives the next minute at which the phase can change, or a milestone be reached."""
        waits = []
        if self.is_resting and self.since_rest:
            waits.append(max(1, self._rulings.march_rest - self._camped))
        if self.is_moving and not self.is_resting:
            forced = self.since_rest - self._rulings.forced_after
            waits.append(HOUR - forced if forced < 0 else HOUR - forced % HOUR)
            if self.hours_left > 0:
                waits.append(self.hours_left)
        if self.is_moving and self._routine.forage:
            waits.append(DAYS_MARCH - self._foraged)
        if self.is_moving and (self.lost or self.is_blind):
            waits.append(self.lost or max(1, self._lost_after - self._blind))
        return min(self.next_switch, now + min(waits)) if waits else self.next_switch

    def to_record(self, group: Group) -> Group:
        march = replace(
            group.march,
            phase=self.phase,
            day=self.day,
            today=self.today,
            since_rest=self.since_rest,
            foraging=self._foraged,
            lost_to_heat=self.lost_to_heat,
            blind=self._blind,
            lost=self.lost,
        )
        return replace(group, march=march, camped=self._camped)

    def _read_the_clock(self, now: int) -> Phase:
        """Give the phase by the time of day. This also starts a new day's counts, and sets `next_switch`."""
        camp = self._routine.camp
        midnight = self.sun.midnight(now)
        hot_from = midnight + self._rulings.heat_from * HOUR
        hot_until = midnight + self._rulings.heat_until * HOUR
        day = (midnight + self.sun.offset) // DAY
        dawn, dusk = self.sun.dawn_and_dusk(now)
        self.is_light = dawn <= now < dusk
        switches = [midnight + DAY, dawn, dusk, hot_from, hot_until]
        if now == midnight and self._has_hours_to_make_up:
            # They make an early start on the new day's march, and not a short one before it.
            self.today = 0
        if camp == "heat":
            # The march is the hours that end as the heat begins, so after that the next is tomorrow's.
            days_ahead = 1 if now >= hot_from else 0
            day += days_ahead
            start = hot_from + days_ahead * DAY - self._hours
            marching = now >= start
            switches.append(start)
            self._march_ends = start + self._hours
        else:
            marching = self.is_light != (camp == "day")
            self._march_ends = self.sun.next_dawn(now) if camp == "day" else self.sun.next_dusk(now)
            if camp == "day" and now < dawn:
                day -= 1
            # A new climate can move the sun, but a march that has begun does not wait for it again.
            is_early = self.is_light if camp == "day" else now < dawn
            marching = marching or (is_early and self.phase == "march" and day == self.day)
        self.is_past_cool_hours = self.is_light and now >= hot_from
        self.next_switch = min([switch for switch in switches if switch > now])
        if marching and day != self.day:
            self.day = day
            has_marched_today = self._camped < min(now - midnight, self._rulings.march_rest)
            has_started_early = self.lost_to_heat and has_marched_today and now < hot_from
            self.today = min(self.today, now - midnight) if has_started_early else 0
            self._blind = 0
            self.lost_to_heat = False
        if hot_from <= now < hot_until and camp in ("heat", "night and heat"):
            return "heat"
        return "march" if marching else "off"
