"""An event's tournaments: the bracket, the entrants, and what the host can do with them."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from console.desk.tournaments import entries, view
from console.desk.tournaments.view import Listed, Phase, TournamentView
from console.ui.event.page import EventPage
from console.ui.event_box import EventBox
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.text import tip
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    column,
    combo_box,
    fill_menu,
    holder,
    icon_button,
    label,
    local,
    make_action,
    menu_button,
    offer_menu,
    row,
    scrolling,
    set_choices,
    splitter,
)
from console.ui.session import Session
from console.ui.tournaments import wording
from console.ui.tournaments.canvas import STEP, BracketCanvas
from console.ui.tournaments.commands import EntrantCommands, MatchCommands, TournamentCommands
from console.ui.tournaments.entrants import EntrantTable

FORECAST_KEEPS = 30  # seconds


class TournamentsPage(EventPage):
    def __init__(self, session: Session, box: EventBox) -> None:
        super().__init__(session, box)
        self.shown: TournamentView | None = None
        self._known: set[int] = set()
        self.chooser = combo_box("Tournament")
        self.chooser.setMaximumWidth(240)
        self.canvas, self.entrants = BracketCanvas(), EntrantTable()
        self.tournament = TournamentCommands(self, session)
        self.match = MatchCommands(self, session, self.canvas)
        self.entrant = EntrantCommands(self, session, self.entrants)
        self.summary, self.outlook, self.waiting = (
            ElidedLabel(role="muted"),
            ElidedLabel(role="strong"),
            ElidedLabel(),
        )
        self.title, self.detail = ElidedLabel(role="strong"), ElidedLabel(role="muted")
        self.tie_breaks = ElidedLabel(role="hint")
        self.seeding_hint = label("Drag a name to change its seed.", "hint")
        self._make_view_actions()
        groups: dict[str, Sequence[QAction | None]] = {
            "Match": self.match.listed(),
            "Entrants": self.entrant.listed(),
            "Bracket": self._viewing,
        }
        self._menus = [fill_menu(QMenu(title, self), *actions) for title, actions in groups.items()]
        self._lay_out()
        self.chooser.currentIndexChanged.connect(self.refresh)
        self.canvas.picked.connect(self._follow_match)
        self.canvas.pointed.connect(self.entrants.select)
        self.entrants.picked.connect(self._follow_entrant)
        self.entrants.opened.connect(self.canvas.setFocus)
        offer_menu(self.canvas, lambda: [*self.match.listed(), None, *self._viewing])
        offer_menu(self.entrants, self.entrant.listed)
        self.setFocusProxy(self.canvas)

    def _make_view_actions(self) -> None:
        canvas = self.canvas
        self._viewing = [
            local(make_action(canvas, "Next match on the floor", canvas.select_next, "crosshairs-gps", "N")),
            make_action(
                canvas, "Zoom out", lambda: canvas.zoom_by(1 / STEP), "magnify-minus-outline", "Ctrl+-"
            ),
            make_action(
                canvas, "Zoom in", lambda: canvas.zoom_by(STEP), "magnify-plus-outline", ["Ctrl++", "Ctrl+="]
            ),
            make_action(canvas, "Show all of it", canvas.fit, "fit-to-screen-outline", "Ctrl+0"),
        ]

    def _lay_out(self) -> None:
        tournament, match, entrant = self.tournament, self.match, self.entrant
        self._no_show = menu_button("No-show", match.fill_no_shows)
        self._when_useful = [
            ActionButton(tournament.begin, "primary"),
            *map(
                ActionButton, (tournament.pause, entrant.draw_teams, match.allow, match.result, match.reopen)
            ),
        ]
        begin, pause, draw_teams, allow, result, reopen = self._when_useful
        seldom = (tournament.change, tournament.print_out, tournament.save, None, tournament.remove)
        more = menu_button("More", lambda menu: fill_menu(menu, *seldom))
        zooming = row(*map(icon_button, self._viewing), spacing=0)
        steps = (draw_teams, begin, pause, more, ActionButton(tournament.new))
        top = row(self.chooser, (self.summary, 1), zooming, *steps)
        news = row(self.outlook, (self.waiting, 1), spacing=4)
        words = column(self.title, self.detail, spacing=0)
        chosen = row((words, 1), allow, result, self._no_show, reopen, margins=(12, 6, 8, 6))
        self._match_bar = holder(chosen, "panel")
        others = menu_button("Entrants", lambda menu: fill_menu(menu, *entrant.listed()[1:]))
        side = column((self.entrants, 1), self.seeding_hint, row((ActionButton(entrant.enter), 1), others))
        bracket = column((self.canvas, 1), self.tie_breaks, self._match_bar, spacing=4)
        panes = splitter("tournament", (holder(bracket), 74), (holder(side), 26))
        advice = (
            "A knock-out, groups, Swiss or heats, on the same battles as the casual games. "
            "Whoever is out, or has long to wait, is juggled as usual."
        )
        empty = EmptyState("tournament", "No tournament yet", advice, tournament.new)
        self.content = OrEmpty(holder(column(top, news, (panes, 1))), empty)
        # Outside a scroll area, each label that changes would have the tabs paint the whole page again.
        self.setLayout(column(scrolling(column(self.content))))

    def commands(self) -> list[QAction | None]:
        return [*self.tournament.listed(), None, *(menu.menuAction() for menu in self._menus)]

    def refresh(self) -> None:
        desk = self.session.desk
        listed = [each for each in view.listed(desk) if self._belongs(each)]
        new = next((each.id for each in listed if each.id not in self._known), None)
        self._known = {each.id for each in listed}
        set_choices(self.chooser, [(each.id, each.name) for each in listed], new)
        self.shown = shown = view.show(desk, self.chooser.currentData()) if listed else None
        self.content.show_content(shown is not None)
        self.tournament.follow(shown)
        for action in self._viewing:
            action.setEnabled(bool(shown and shown.rounds))
        if shown:
            is_early = shown.phase is Phase.ENTRIES
            self.summary.setText(wording.summary(shown))
            self.outlook.setText(wording.outlook(shown))
            self.outlook.setVisible(bool(self.outlook.text()))
            self.waiting.setText(shown.waiting_for)
            self.tie_breaks.setText(wording.tie_breaks(shown))
            self.tie_breaks.setToolTip(tip(wording.meanings(shown)))
            self.tie_breaks.setVisible(bool(self.tie_breaks.text()))
            self.seeding_hint.setVisible(is_early and len(shown.entrants) > 1)
            missing = "the teams are drawn" if shown.has_undrawn else "enough have entered"
            self.canvas.placeholder = f"The draw appears here once {missing}."
            self.canvas.show_tournament(shown)
            self.entrants.show_tournament(
                shown, self.session.floor, entries.ratings(desk, shown.id) if is_early else {}
            )
        self.entrant.follow(shown)
        self._follow_match()

    def tick(self) -> None:
        shown = self.shown
        if shown and shown.phase is not Phase.FINISHED and self.session.now() - shown.now > FORECAST_KEEPS:
            self.refresh()

    def _belongs(self, listed: Listed) -> bool:
        """To the event in which it began. The latest event also has all that are unfinished."""
        event, is_latest = self.box.chosen, self.box.currentIndex() <= 0
        if event is None or (is_latest and listed.ended_at is None):
            return True
        return listed.begun_at is not None and event.span[0] <= listed.begun_at <= event.span[1]

    def _follow_match(self) -> None:
        self.match.follow(self.shown)
        match = self.canvas.match
        self._match_bar.setVisible(match is not None)
        if match and self.shown:
            self.title.setText(wording.heading(match))
            self.detail.setText(wording.detail(match, self.shown.now))
        self._no_show.setVisible(self.match.no_show.isEnabled())
        for button in self._when_useful:
            button.setVisible(button.action.isEnabled())

    def _follow_entrant(self) -> None:
        chosen = self.entrants.current()
        self.entrant.follow(self.shown)
        self.canvas.follow(chosen.id if chosen else None)
        if chosen and self.shown and self.entrants.hasFocus():
            own = [
                box.match
                for box in self.canvas.diagram.boxes.values()
                if any(side.entrant and side.entrant.id == chosen.id for side in box.match.sides)
            ]
            own.sort(key=lambda match: match.round.number)
            if own:
                self.canvas.select(next((match for match in own if match.is_open), own[-1]).id)
