"""Short ways to set up a campaign. Unless a test says otherwise: one dry Human with 12s, in the open."""

from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.group import Group
from gm_weather.model.weather import Weather
from gm_weather.play.engine import Run
from gm_weather.play.reconcile import reconcile

PARTY = "group party"
ARLEN = "arlen"


def campaign(
    rules="runequest", air=20, wind=0, humidity=45, rain=0, *, seed=1, people=None, top=None, **values
):
    """Each of `values` goes to the group or to Arlen, whichever has that field."""
    camp = {key: values.pop(key) for key in list(values) if key in Group.__struct_fields__}
    group = Group("Party", weather=Weather(air, wind, humidity, rain), **camp)
    characters = (Character("Arlen", **values),) if people is None else tuple(people)
    return reconcile(Campaign(rules=rules, seed=seed, groups=(group,), characters=characters, **(top or {})))


def person(campaign, who=ARLEN):
    return Run(campaign).person(who)


def entries(campaign, kind, who=None):
    return [entry for entry in campaign.log if isinstance(entry, kind) and who in (None, entry.who)]


def minutes(campaign, kind, **facts):
    """The minutes of the entries of a kind that have those facts."""
    found = entries(campaign, kind)
    return [entry.minute for entry in found if all(getattr(entry, key) == facts[key] for key in facts)]
