"""Writes the sample of the present file format, once: python -m tests.store.sample

Beside it goes what a user sees in it, which every later version must still show.
"""

import json
import random
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from console.demo.clock import DemoClock
from console.desk import challenges, undo
from console.desk.core import stored_settings
from console.desk.core.stored_settings import FloorSettings
from console.desk.database import open_desk
from console.desk.discord import members
from console.desk.events import events, sign_ups, stints
from console.desk.floor import games, presence
from console.desk.floor.state import read_floor
from console.desk.identity import merging
from console.desk.juggling import passes
from console.desk.ladder import adjustments, boards, corrections, levels, seasons, tiers
from console.desk.lan import access, reported_results
from console.desk.league import aparts, bans, roster, rulesets
from console.desk.queues import tickets as queue_tickets
from console.desk.setup import battles
from console.desk.setup import categories as category_setup
from console.desk.tournaments import matches, view
from console.paths import resource
from console.rating.seasons import Carry
from console.rating.state import DAY
from console.rating.tiers import Basis, Tier, Tiers
from console.store import migrations
from console.store.models.floor import StationsRow
from console.tournament.model import Format, Plan
from tests.desk.cups import Cup
from tests.evening import EVENING, add_battle, arrive, category, duel, ids, propose, six_players

FORMATS = Path(__file__).with_name("formats")


def furnish(desk):
    six_players(desk)
    arrive(desk, "Gus", "Hal", "Ivy", "Jun", "Kit", "Zoë", "李小龍", "Ivvy")
    rng = random.Random(1)
    played = [
        duel(desk, *rng.sample(["Ana", "Bo", "Ivy", "Ivvy", "Zoë", "李小龍"], 2), EVENING - n * DAY)
        for n in range(30, 0, -1)
    ]
    corrections.set_voided(desk, played[:1], True)
    merging.merge(desk, *ids(desk, "Ivy"), ids(desk, "Ivvy"))
    roster.rename(desk, *ids(desk, "Hal"), "Halcyon")
    seasons.start(desk, "Summer", Carry.RESET, EVENING - 10 * DAY)
    category_setup.change_rating(desk, category(desk, "ffa"), {"model": "adaptive"})
    stored_settings.change(desk, FloorSettings, {"interval": 45})
    template = sorted(resource("rulesets", "templates").glob("2v2*"))[0].read_text(encoding="utf-8")
    category_setup.publish_rule_set(desk, category(desk, "teams"), template)
    rulesets.keep_draft(desk, category(desk, "ffa"), "{ unfinished")
    [pcs] = battles.save_stations(desk, "PCs", 8).created(StationsRow)
    games.start(desk, add_battle(desk, "Couch", "1v1", "Jun", "Kit", stations=pcs))
    reported_results.report(desk, *ids(desk, "Jun"), [1, 2])
    presence.form_party(desk, ids(desk, "Gus", "Halcyon"))
    queue_tickets.join(desk, ids(desk, "Gus"), category(desk, "teams"))
    duels = category(desk, "1v1")
    pairs = ((m.id, rival) for m in roster.members(desk) for rival in challenges.targets(desk, duels, m.id))
    challenges.issue(desk, duels, *next(pairs))
    access.add_key(desk, "Lobby bot", "a sample's key")
    access.join(desk, "Phone user", "a sample's token")
    furnish_a_community(desk)
    propose(desk)


def furnish_a_community(desk):
    ana, bo, di, *_ = ids(desk, "Ana", "Bo", "Di")
    duels = category(desk, "1v1")
    roster.add(desk, ["Mallory", "Max", "Nia", "Oz"])
    adjustments.set_starting_ratings(desk, {di: 750})
    adjustments.adjust(desk, bo, duels, 820, None, EVENING - DAY / 2, "A smurf")
    bans.ban(desk, *ids(desk, "Mallory"), reason="Cheating")
    bans.ban(desk, ana, 7, category(desk, "coop"), "Griefing")
    aparts.keep(desk, [ana, di], aparts.Apart.SIDE)
    levels.let_be_earned(desk)
    tiers.change(
        desk, [duels], Tiers(Basis.SHARE, (Tier("Gold", "#dca416", 30), Tier("Iron", "#6b7280", None)))
    )
    seasons.start(desk, "Autumn", Carry.SOFTEN, EVENING - 3 * DAY)
    access.add_key(desk, "Kim", "STAFF-SAMP-LEKE-YSAM-PLEK")
    members.claim(desk, 123456789012345678, "member", "Discord user")
    events.rename(desk, events.find(desk).id, "Sample night")
    sign_ups.add(desk, ids(desk, "Max"))
    cup = Cup(desk, ["Max", "Nia", "Oz"], Plan(Format.DOUBLE))
    first = next(match for match in cup.shown.matches.values() if match.has_sides)
    matches.decide(desk.acting_as("staff: Kim"), cup.id, first.id, cup.ranks("Oz", "Nia"), "2-1")


def seen(desk):
    floor = read_floor(desk)
    return {
        "roster": [
            [m.name, m.level, {k: v.word for k, v in m.preferences.items()}] for m in roster.members(desk)
        ],
        "floor": [
            [a.name, a.state, a.battle, a.party, a.queue, a.waiting_since] for a in floor.attendees.values()
        ],
        "battles": [
            [b.name, b.category.key, b.started_at, b.stations and b.stations.name]
            for b in floor.battles.values()
        ],
        "board": [
            [s.name, s.skill, s.state.wins, s.state.losses]
            for s in boards.leaderboard(desk, 1, everyone=True)
        ],
        "passes": [passes.load(desk, summary.id)[1].to_json()["bins"] for summary in passes.listed(desk)],
        "settings": [floor.settings.interval, floor.categories[1].rating.model],
        "rule sets": [
            rulesets.live_text(desk, category(desk, "teams")),
            rulesets.draft(desk, category(desk, "ffa")),
        ],
        "challenges": len(challenges.pending(desk)),
        "reports": list(reported_results.open_reports(desk, floor)),
        "access": [
            access.key_with(desk, "a sample's key").name,
            access.phone_with(desk, "a sample's token").player,
        ],
        "activity": [entry.label for entry in undo.activity(desk)],
    } | seen_of_a_community(desk)


def seen_of_a_community(desk):
    everyone = [member.id for member in roster.members(desk)]
    return {
        "adjustments": [[a.figures, a.reason] for p in everyone for a in adjustments.of_player(desk, p)],
        "bans": [
            [b.ban.name, b.ban.game, b.ban.until, b.reason] for p in everyone for b in bans.record_of(desk, p)
        ],
        "kept apart": {
            str(p): [[a.name, a.how.name] for a in own] for p, own in aparts.by_player(desk).items()
        },
        "tiers": [list(each.tiers.bands) for each in read_floor(desk).categories],
        "seasons": [season.name for season in seasons.listed(desk, 1)],
        "staff": [key.name for key in access.keys(desk) if key.staff],
        "discord": [[m.account, m.name] for m in members.listed(desk, members.MemberStatus.APPROVED)],
        "events": [[event.name, len(stints.by_player(desk, event))] for event in events.listed(desk)],
        "tournaments": [
            [match.id, [[side.label, side.rank] for side in match.sides], match.score]
            for cup in view.listed(desk)
            for match in view.show(desk, cup.id).matches.values()
        ],
    }


def main():
    target = FORMATS / f"format-{migrations.latest_version()}.juggler"
    if target.exists():
        sys.exit(f"{target} exists. A format that has been released is never written again.")
    with tempfile.TemporaryDirectory() as folder:
        with closing(open_desk(Path(folder, "sample"), create=True, clock=DemoClock(EVENING))) as desk:
            furnish(desk)
            target.with_suffix(".json").write_text(
                json.dumps(seen(desk), ensure_ascii=False) + "\n", encoding="utf-8"
            )
            desk.store.purge()
        shutil.copyfile(Path(folder, "sample"), target)  # closed, so its log is in it


if __name__ == "__main__":
    main()
