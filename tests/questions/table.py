"""Plays advances as the window does, with no window."""

from gm_weather.edits.order_edits import ready_for
from gm_weather.engine.advance import advancing
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.engine.stops.pending_stop import order_for, stop_after
from gm_weather.engine.stops.requests import typed_request
from gm_weather.model.work import run_to_end
from gm_weather.questions.asking import first_question, watches_for
from gm_weather.questions.facts import answer_facts, answer_outlook
from gm_weather.views.stops.stop_text import stop_notice


class Table:
    def __init__(self, game):
        self.game = game
        self.reported = {}
        self.stop = None

    @property
    def asked(self):
        return first_question(self.game, self.stop.troubles) if self.stop else None

    @property
    def titles(self):
        return [answer.title for answer in self.asked.question.answers]

    @property
    def news(self):
        return stop_notice(take_snapshot(self.game), self.stop).text if self.stop else ""

    def advance(self, text, place=0):
        request = typed_request(self.game, self.game.groups[place], text)
        self.game = ready_for(self.game, request)
        return self._play(request)

    def answer(self, title=None):
        """Give the first answer, unless another is named."""
        asked = self.asked
        answer = asked.question.answers[self.titles.index(title) if title else 0]
        self.game = asked.answered(answer)
        self.reported = {**self.reported, **asked.risks_taken(self.game)}
        return self._play(asked.request_after(self.game, answer, self.stop.request))

    def to_question(self):
        """Continue past any news."""
        while self.stop and self.stop.can_continue and not self.asked:
            self.go_on()
        return self

    def go_on(self):
        return self._play(self.stop.request)

    def questions_to_the_end(self):
        kinds = []
        while self.to_question().asked:
            kinds.append(self.asked.cause.name)
            self.answer()
        return kinds

    def facts(self):
        """Gives the words beneath each answer, by its title."""
        asked = self.asked
        found = {}
        first = None
        for answer in asked.question.answers:
            outlook = answer_outlook(asked, answer)
            run_to_end(outlook.refine(30))
            found[answer.title] = tuple(cell.text for cell in answer_facts(outlook, answer, first)[:2])
            first = first or (outlook if asked.question.is_race else None)
        return found

    def _play(self, request):
        self.stop = None
        if request:
            order = order_for(self.game, request, self.reported, watches=watches_for(self.game))
            outcome = run_to_end(advancing(self.game, order))
            self.game = outcome.campaign
            self.reported = outcome.reported
            self.stop = stop_after(request, outcome, None)
        return self
