"""The "Queue for" menu."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from console.desk.queues import tickets as queue_tickets
from console.lobby import eligibility
from console.ui.kit.text import tip
from console.ui.kit.widgets import add_item, swatch
from console.ui.session import Session


def fill_queue_menu(menu: QMenu, session: Session, player_ids: Sequence[int]) -> None:
    floor = session.floor
    chosen = floor.with_parties(floor.attendees[player] for player in player_ids if player in floor.attendees)
    menu.setToolTipsVisible(True)
    for category in floor.categories if chosen else ():
        objection = next(filter(None, (queue_tickets.objection(category, player) for player in chosen)), "")
        already = all(player.queue == category.id for player in chosen)
        facts = [min(player.preference(category.key) for player in chosen).word]
        if any(category.key in player.banned_from for player in chosen):
            facts.append("banned")
        if any(eligibility.barrier(player, category) is eligibility.Barrier.LEVEL for player in chosen):
            facts.append(f"needs level {category.min_level}")
        if waiting := sum(attendee.queue == category.id for attendee in floor.attendees.values()):
            facts.append(f"{waiting} queued")
        join = partial(session.do, queue_tickets.join, player_ids, category.id)
        item = add_item(menu, f"{category.title}\t{', '.join(facts)}", join, not objection and not already)
        item.setIcon(swatch(category.colour))
        item.setToolTip(tip(objection))
    if queued := [player.id for player in chosen if player.ticket is not None]:
        menu.addSeparator()
        add_item(menu, "Show their ticket", partial(session.go, "queue", queued[0]))
        add_item(menu, "Leave the queue", partial(session.do, queue_tickets.leave, queued))
