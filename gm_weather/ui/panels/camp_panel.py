"""Shows the selected group's activity, shelter, fire, land, journey, stores and effects."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from gm_weather.edits import gear_edits, group_edits, order_edits
from gm_weather.edits.spots import name_spot
from gm_weather.model.group import STORES, ActivityName
from gm_weather.model.limits import MAX_NAME
from gm_weather.model.where import UNDERGROUND
from gm_weather.text.fields import checked_name
from gm_weather.text.travel_words import ACTIVITIES, FIRES, USUAL_FIRES
from gm_weather.text.weather_words import SHELTERS
from gm_weather.ui import forms, route_commands
from gm_weather.ui.commands import Commands
from gm_weather.ui.panels.gear_chips import GearChips
from gm_weather.ui.panels.land_fields import LandFields
from gm_weather.ui.panels.panel import Panel
from gm_weather.ui.panels.store_fields import StoreFields
from gm_weather.ui.widgets.combo import Combo
from gm_weather.ui.widgets.controls import Label, button, caption
from gm_weather.ui.widgets.field import Field
from gm_weather.ui.widgets.item_list import ItemList
from gm_weather.ui.widgets.layout import column, divider, keep_room, row, stacked
from gm_weather.ui.widgets.plain_text import plain_tip
from gm_weather.ui.widgets.segmented import Segmented
from gm_weather.views.group_text import effect_words
from gm_weather.views.journey_text import journey_sentences, waits

_ACTIVITY_TIPS: dict[ActivityName, str] = {
    "travel": "They go on, in the open and with no fire",
    "halt": "They stop where they are, and stay awake. A shelter and a fire count",
    "camp": "They rest in their shelter and bedding, and recover if the weather lets them",
}
_SHELTER_TIP = (
    "A windbreak keeps off the wind. A tent, or a cave or hut (Indoors), keeps off rain and sun too. "
    "In a haven, such as an inn, all are safe and fed. Underground has its own air, and the routine waits"
)
_FIRE_TIP = (
    "A fire warms and dries everyone in the group. Whatever its size, it burns an hour of wood each hour"
)


class CampPanel(Panel):
    """The controls come first and the words last, so that no button moves as the words change."""

    journey_asked = Signal()

    def __init__(self, commands: Commands) -> None:
        super().__init__(document := commands.document)
        self.activity = Segmented(ACTIVITIES, icons={activity: activity for activity in ACTIVITIES})
        self.activity.chosen.connect(self.set_activity)
        self.shelter = Combo("Shelter")
        self.fire = Combo("Fire")
        self.shelter.chosen.connect(lambda: commands.set_shelter(self.shelter.value))
        self.fire.chosen.connect(lambda: commands.set_fire(self.fire.value))
        for activity, tip in _ACTIVITY_TIPS.items():
            self.activity.buttons[activity].setToolTip(plain_tip(tip))
        self.shelter.setToolTip(plain_tip(_SHELTER_TIP))
        self.fire.setToolTip(plain_tip(_FIRE_TIP))
        self.spot = Field(document, "Spot", self._name_spot)
        self.spot.setPlaceholderText("Spot")
        for half in (self.fire, self.spot):
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.spot.setToolTip(plain_tip("A name for this spot, for the players' screen and the story"))
        self.spot.setMaxLength(MAX_NAME)
        self.restock = button("Restock food", self._restock, tip="Fill the store of food")
        self._camp = stacked(row(caption("Camp"), self.fire, self.restock, self.spot))
        for widget in (self._camp, self.activity.buttons["camp"]):
            keep_room(widget)
        self.gear = GearChips(commands)
        self._land = LandFields(commands)
        store_fields = StoreFields(document)
        self.stores = store_fields.rows
        self.rest = ItemList("End")
        self.rest.ended.connect(self._end_wait)
        self.journey = Label("", "quiet", scale=0.92, wrap=True)
        self.effects = ItemList("End")
        self.effects.ended.connect(self._end_effect)
        self._shows_travel = False
        self._wants_stores = False  # the GM has asked for them in this campaign, or has counted one
        document.opened.connect(self._forget_stores)
        route = button("Route…", lambda: commands.ask(route_commands.edit_route), tip="The legs of a journey")
        routine = button(
            "Routine…",
            lambda: commands.ask(forms.edit_routine),
            tip="How far they go in a day, and how they camp, when you leave them to it",
        )
        forage = button("Forage…", lambda: commands.ask(route_commands.forage), tip="Halt to look for food")
        self._travel = stacked(
            row(caption("Land"), self._land.land, self._land.means), row(route, routine, forage)
        )
        self._supplies = stacked(store_fields, row(caption("Gear"), self.gear.chips))
        self._count = button("+ Count food and water", self.show_stores)
        self._plan = button(
            "+ Plan a journey", self.journey_asked.emit, tip="Show the controls for travel (F4)"
        )
        for offer in (self._count, self._plan):
            offer.setFlat(True)
        self._offers = stacked(row(self._plan, None), row(self._count, None))
        column(
            self,
            divider(),
            self.activity,
            row(caption("Where"), self.shelter),
            self._camp,
            self._travel,
            self._supplies,
            self._offers,
            self.journey,
            self.rest,
            self.effects,
        )

    def show_travel(self, shown: bool) -> None:
        self._shows_travel = shown
        self.outdated()

    def show_stores(self) -> None:
        self._wants_stores = True
        self.outdated()
        self.stores["food"][0].setFocus()

    def refresh(self) -> None:
        campaign = self.document.campaign
        party = self.document.group_snapshot
        group = party.group
        is_moving = party.activity == "travel" or party.camp.aboard
        self._show_what_applies()
        self.activity.put(party.activity)
        self._offer_shelters(is_moving=is_moving)
        self.fire.offer(USUAL_FIRES | {group.fire: FIRES[group.fire]}, group.fire)
        self.activity.buttons["camp"].setVisible(party.activity == "camp" or party.where.can_camp)
        self._camp.setVisible(not is_moving)
        self.fire.setVisible(not party.where.is_safe)
        self.restock.setVisible(gear_edits.can_restock(group))
        self.spot.put(group.spot)
        self.gear.refresh()
        self._land.refresh()
        self.rest.put(waits(campaign, group))
        sentences = journey_sentences(self.document.shown, party)
        self.journey.put(" ".join(f"{sentence}." for sentence in sentences))
        self.journey.setVisible(bool(sentences))
        self.effects.put([effect_words(campaign, effect) for effect in group.effects])

    def _show_what_applies(self) -> None:
        groups = self.document.campaign.groups
        if any(getattr(group, store) is not None for group in groups for store in STORES):
            self._wants_stores = True
        has_stores = self._shows_travel or self._wants_stores
        self.activity.show_choice(
            "travel",
            self._shows_travel
            or any(group.can_travel and group.where is not UNDERGROUND for group in groups),
        )
        self._travel.setVisible(self._shows_travel)
        self._supplies.setVisible(has_stores)
        self._offers.setVisible(not self._shows_travel)
        self._count.setVisible(not has_stores)

    def _offer_shelters(self, *, is_moving: bool) -> None:
        """On the move a tent counts for nothing, so only the places that end a march are offered."""
        party = self.document.group_snapshot
        shelter = party.group.shelter
        if not is_moving:
            self.shelter.offer(SHELTERS, shelter)
        elif party.camp.aboard:
            self.shelter.offer({shelter: "Aboard"}, shelter)
        else:
            ends = {name: SHELTERS[name] for name in ("haven", "underground")}
            self.shelter.offer({shelter: "On the way"} | ends, shelter)

    def _forget_stores(self) -> None:
        self._wants_stores = False
        self.outdated()

    def _end_effect(self, index: int) -> None:
        self.document.edit("ending an effect", group_edits.end_effect, self.document.group.id, index)

    def set_activity(self, activity: ActivityName) -> None:
        self.document.edit(
            ACTIVITIES[activity].lower(), order_edits.set_activity, self.document.group.id, activity
        )

    def _end_wait(self) -> None:
        group = self.document.group
        step = "ending the stay" if group.intent("stay") else "ending the rest"
        self.document.edit(step, order_edits.end_rest, group.id)

    def _name_spot(self, text: str) -> None:
        name = checked_name(" ".join(text.split())) if text.strip() else ""
        self.document.apply("naming the spot", name_spot, self.document.group.id, name)

    def _restock(self) -> None:
        self.document.edit("restocking", gear_edits.restock_food, self.document.group.id)
