"""Works out what the outlook offers to do about a coming span, or the rest of a route."""

from collections.abc import Collection
from functools import reduce
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gm_weather.edits.character_edits import with_characters, with_garment
from gm_weather.edits.group_edits import with_group
from gm_weather.edits.order_edits import ready_to_go, set_activity
from gm_weather.edits.reconcile import reconcile
from gm_weather.edits.route.route_edits import leave_in, stays_in_haven
from gm_weather.engine.march.routine import NO_ROUTINE
from gm_weather.engine.odds.outlook import Outlook
from gm_weather.engine.snapshot import GroupSnapshot, Snapshot
from gm_weather.engine.stops.requests import place_request
from gm_weather.engine.surroundings.environment import air_underground, environment_of
from gm_weather.model import scores
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.group import Group
from gm_weather.model.intent import ORDERS, Intent
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.rule_book import ShelterName
from gm_weather.model.weather import Sky, Weather
from gm_weather.model.where import HAVEN, UNDERGROUND
from gm_weather.rulesets.inputs import Subject
from gm_weather.rulesets.suited_clothing import can_put_on, suited_clothing
from gm_weather.weather.sky import weather_at


class Wait(NamedTuple):
    days: int  # before going on along the route


ChoiceName = Literal["as is", "dress", "disarm", "wind", "fire", "camp", "stay", "go"]
OutlookChoice = ChoiceName | Wait
CHOICES: tuple[ChoiceName, ...] = ("as is", "dress", "disarm", "wind", "fire", "camp", "stay", "go")
WAITS = tuple(Wait(days) for days in range(7))
PERSONAL = ("dress", "disarm")

# So many km/h of wind chill by about a degree, which is near enough to pick the coldest hour.
_WIND_FOR_A_DEGREE = 5


class Advice(NamedTuple):
    garment: str
    giver: str = ""  # the id of the companion who hands it over; empty if it is bought in a haven


class RouteAhead(NamedTuple):
    group: str
    sky: Sky  # along the way


class OutlookChoices:
    """Offers choices for the coming `minutes`. With `route`, those are the expected time to its end."""

    def __init__(self, snapshot: Snapshot, minutes: int, route: RouteAhead | None = None) -> None:
        self._snapshot = snapshot
        self.campaign = snapshot.campaign
        self.minutes = minutes
        self.route = route
        self._extremes: dict[str, tuple[Weather, Weather]] = {}
        self._garments: dict[str, Advice | None] = {}
        self._open: dict[tuple[OutlookChoice, str], bool] = {}

    def covers(self, character: Character) -> bool:
        return self.route is None or self.campaign.group_of(character).id == self.route.group

    def fears_heat(self, character: Character) -> bool:
        coldest, hottest = self._coldest_and_hottest(self._party(character))
        species = scores.species_of(self.campaign.rule_book, character)
        return hottest.temperature - species.high_optimal > max(0, species.low_optimal - coldest.temperature)

    def garment(self, character: Character) -> Advice | None:
        """Gives the garment that helps most at the span's worst. Only a haven has any to add."""
        if character.id not in self._garments:
            self._garments[character.id] = self._best_garment(character)
        return self._garments[character.id]

    def armour(self, character: Character) -> list[str]:
        return [
            garment.name
            for garment in self._snapshot.character(character.id).subject.garments
            if garment.armour
        ]

    def lights_fire(self, group: Group) -> bool:
        has_wood = group.firewood != 0 or self._snapshot.group(group.id).supplies.firewood
        has_gear = (group.routine or NO_ROUTINE).fire > 0
        return has_gear and has_wood and not any(map(self.fears_heat, self.campaign.members(group)))

    def is_open_to(self, choice: OutlookChoice, character: Character) -> bool:
        if (choice, character.id) not in self._open:
            self._open[choice, character.id] = self.covers(character) and self._helps(choice, character)
        return self._open[choice, character.id]

    def chosen_wait(self) -> Wait | None:
        """Gives the wait that the group is already making, if it is a whole number of days."""
        until = self.campaign.group(self.route.group).until("stay") if self.route else 0
        days, minutes = divmod(max(0, until - self.campaign.minute), DAY)
        return Wait(days) if self.route and not minutes and days < len(WAITS) else None

    def affected(self, choice: OutlookChoice, ids: Collection[str]) -> tuple[str, ...]:
        """Gives the ids of the characters, or else the groups, that change when these take a choice."""
        able = [
            character
            for character in self.campaign.characters
            if character.id in ids and self.is_open_to(choice, character)
        ]
        if choice in PERSONAL:
            return tuple(character.id for character in able)
        return (
            ()
            if choice == "as is"
            else tuple(dict.fromkeys(self._party(character).group.id for character in able))
        )

    def imagined(self, choice: OutlookChoice, ids: Collection[str]) -> Campaign:
        """A camp is left unreconciled, so that its fire is rolled with the outlook's own dice."""
        campaign = self.campaign
        affected = self.affected(choice, ids)
        if choice == "dress":
            return reduce(self._dressed, affected, campaign)
        if choice == "disarm":
            return with_characters(campaign, affected, self._disarmed)
        for who in affected:
            if isinstance(choice, Wait):
                campaign = leave_in(campaign, who, choice.days)
            elif choice == "go":
                campaign = set_activity(campaign, who, "travel")
            else:
                campaign = with_group(campaign, self._sheltered(choice, campaign.group(who)))
        return campaign

    def taken(self, choice: OutlookChoice, ids: Collection[str]) -> Campaign:
        return reconcile(self.imagined(choice, ids))

    def outlook(self, choice: OutlookChoice, ids: Collection[str]) -> Outlook:
        campaign = self.imagined(choice, ids)
        if self.route is None:
            return Outlook(campaign, self.minutes)
        request = place_request(campaign.group(self.route.group))
        return Outlook(ready_to_go(campaign, self.route.group), request.minutes, request.goal)

    def _helps(self, choice: OutlookChoice, character: Character) -> bool:
        member = self._snapshot.character(character.id)
        party = self._party(character)
        subject = member.subject
        group = party.group
        in_camp = party.activity == "camp"
        if choice == "as is" or not member.active:
            return choice == "as is"
        if isinstance(choice, Wait):
            return self.route is not None
        if choice == "stay":
            return self.route is None and in_camp and self._would_leave(group)
        if choice == "go":
            paused = party.activity == "halt" or group.where is HAVEN or group.until("stay", "rest") > 0
            return self.route is None and paused and group.can_travel and not party.held_up_by
        if group.where is HAVEN and self.route is None:
            return False
        now = self._worst(character, subject)
        if choice == "dress":
            return self.garment(character) is not None
        if choice == "disarm":
            unarmoured = tuple(garment for garment in subject.garments if not garment.armour)
            return self._worst(character, replace(subject, garments=unarmoured)) < now
        if self.route or not party.has_hands:
            return False
        if choice == "wind":
            return group.shelter == "open" and self._worst(character, subject, "windbreak") < now
        if choice == "fire":
            unlit = in_camp and not group.fire and self.lights_fire(group)
            return unlit and self._worst(character, subject) > self._worst(character, subject, mild=True)
        exposed = now > self._worst(character, subject, mild=True)
        return not in_camp and (exposed or member.state[1] != "good")

    def _would_leave(self, group: Group) -> bool:
        rests = group.until("stay", "rest") >= self.campaign.minute + self.minutes
        return (group.can_travel or group.routine is not None) and not (stays_in_haven(group) or rests)

    def _party(self, character: Character) -> GroupSnapshot:
        return self._snapshot.group(self.campaign.group_of(character).id)

    def _coldest_and_hottest(self, party: GroupSnapshot) -> tuple[Weather, Weather]:
        if party.group.id not in self._extremes:
            book = self.campaign.rule_book
            now = self.campaign.minute
            sky = self.route.sky if self.route else party.sky
            step = max(HOUR, self.minutes // 48)
            hours = [weather_at(book, sky, minute) for minute in range(now, now + self.minutes, step)]
            if party.where is UNDERGROUND and not self.route:
                hours = [air_underground(book, party.group.air)]
            self._extremes[party.group.id] = (
                min(hours, key=lambda weather: weather.temperature - weather.wind // _WIND_FOR_A_DEGREE),
                max(hours, key=lambda weather: weather.temperature),
            )
        return self._extremes[party.group.id]

    def _worst(
        self,
        character: Character,
        subject: Subject,
        shelter: ShelterName | None = None,
        *,
        mild: bool = False,
    ) -> tuple[int, ...]:
        """Gives how hard the span's worst hour is on them, or with `mild` a harmless hour."""
        party = self._party(character)
        rules = self._snapshot.rules
        species = subject.species
        coldest, hottest = self._coldest_and_hottest(party)
        weather = hottest if self.fears_heat(character) else coldest
        if mild:
            weather = Weather(max(species.low_optimal, min(species.high_optimal, Weather().temperature)))
            subject = replace(subject, garments=(), wet=False)
        # A march will take them out of whatever camp they are in now.
        will_leave = (party.group.routine or party.group.can_travel) and party.where is not UNDERGROUND
        shelter = shelter or ("open" if will_leave or self.route else party.camp.shelter)
        if mild and shelter == "underground":
            shelter = "indoors"
        number = None if mild else party.sky.weather_number
        environment = environment_of(rules.book, weather, shelter, number=number, air=party.group.air)
        severity: tuple[int, ...] = rules.assess(subject, rules.conditions(environment)).strain.severity
        return severity

    def _best_garment(self, character: Character) -> Advice | None:
        """A companion gives one up only if neither is then as badly off as the taker was."""
        party = self._party(character)
        subject = self._snapshot.character(character.id).subject
        before = self._worst(character, subject)
        on_sale = suited_clothing(self._snapshot.rules, [character.species]) if party.where is HAVEN else []
        choices = []
        for order, garment in enumerate(() if subject.species.beast else self.campaign.rule_book.clothing):
            name = garment.name
            is_wearable = can_put_on(name, character.species) and not (garment.armour or garment.only_resting)
            if name in character.wearing or not is_wearable:
                continue
            after = self._worst(character, replace(subject, garments=(*subject.garments, garment)))
            givers = [giver for giver in party.members if name in giver.character.wearing]
            if party.where is HAVEN and (givers or garment in on_sale):
                choices.append((after, after, order, Advice(name)))
                continue
            for giver in givers:
                kept = tuple(worn for worn in giver.subject.garments if worn != garment)
                left = self._worst(giver.character, replace(giver.subject, garments=kept))
                if not giver.character.aside:
                    worst = max(after, left) if giver.active else after
                    choices.append((worst, after, order, Advice(name, giver.character.id)))
        best = min(choices, default=None)
        return best[-1] if best and best[0] < before else None

    def _dressed(self, campaign: Campaign, who: str) -> Campaign:
        advice = self.garment(self.campaign.character(who))
        if advice is None or (
            advice.giver and advice.garment not in campaign.character(advice.giver).wearing
        ):
            return campaign
        campaign = with_garment(campaign, [advice.giver], advice.garment, False)
        return with_garment(campaign, [who], advice.garment, True)

    def _disarmed(self, character: Character) -> Character:
        armour = self.armour(character)
        return replace(character, wearing=tuple(each for each in character.wearing if each not in armour))

    def _sheltered(self, choice: OutlookChoice, group: Group) -> Group:
        if choice == "wind":
            return replace(group, shelter="windbreak")
        until = max(group.until("rest"), self.campaign.minute + self.minutes)
        resting = group.giving_up(*ORDERS).intending(Intent("rest", until))
        if choice == "stay":
            return resting
        gear = group.routine or NO_ROUTINE
        fire = group.fire or (gear.fire if self.lights_fire(group) else 0)
        if choice == "fire":
            return replace(group, fire=fire)
        keeps_shelter = gear.shelter == "open" or group.shelter in ("indoors", "underground")
        shelter = group.shelter if keeps_shelter else gear.shelter
        return replace(resting.giving_up("forage"), shelter=shelter, fire=fire)
