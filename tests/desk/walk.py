"""Every action of the desk, with random arguments: some sensible, some to be refused."""

import importlib
import pkgutil
from dataclasses import replace

import console.desk
from console.desk import challenges
from console.desk.background import automatic_mode
from console.desk.background.queues import QueueScheduler
from console.desk.core import stored_settings
from console.desk.core.action import STAFF, Action, editing
from console.desk.core.stored_settings import FloorSettings
from console.desk.discord import members
from console.desk.discord.members import MemberStatus
from console.desk.events import events, sequel, sign_ups
from console.desk.floor import games, no_shows, presence, reservations, teams
from console.desk.floor.state import present, read_floor
from console.desk.identity import merging
from console.desk.juggling import passes, proposals, snapshot, ways_out
from console.desk.lab import adopt_what_if, model_fits
from console.desk.ladder import adjustments, corrections, levels, result_entry, results, seasons, tiers
from console.desk.ladder.results import NewResult
from console.desk.lan import access, ready_check, reported_results, self_service
from console.desk.lan.ready_check import ReadySettings
from console.desk.league import aparts, attributes, bans, roster
from console.desk.queues import settings as queue_settings
from console.desk.queues import tickets as queue_tickets
from console.desk.setup import battles
from console.desk.setup import categories as category_setup
from console.desk.setup.battles import BattlePlan
from console.desk.staff import chores
from console.desk.tournaments import calling, entries, hosting, matches
from console.desk.tournaments import state as tournaments
from console.desk.transfer import import_plan, imports
from console.files.documents.rule_set import templates
from console.files.importing import read_pasted
from console.juggler.debug.what_if import Knob
from console.lobby import JugglerRules, Preference, State
from console.rating.seasons import Carry
from console.rating.standings import Scoring
from console.rating.strength import Strength
from console.rating.tiers import NO_TIERS, USUAL
from console.store.models.adjustments import AdjustmentRow
from console.store.models.events import EventRow
from console.store.models.league import AliasRow, PlayerRow
from console.store.models.merges import MergeRow
from console.store.models.results import ResultRow
from console.store.models.seasons import SeasonRow
from console.tournament.model import Format, Plan
from tests.desk.cups import Cup
from tests.evening import HereAndNow, add_battle, arrive, category, propose
from tests.juggler.lobbies import with_rules

WITH_ROLES = next(text for text in templates().values() if "healer" in text)
NOTHING = 999  # an id that no row has


def all_actions():
    """By name."""
    modules = (module.name for module in pkgutil.walk_packages(console.desk.__path__, "console.desk."))
    return {
        f"{value.__module__}.{value.__name__}": value
        for module in map(importlib.import_module, modules)
        for value in vars(module).values()
        if isinstance(value, Action)
    }


class Walker:
    """Chooses among the things that are there, or else names one that is not."""

    def __init__(self, desk, rng):
        self.desk, self.rng = desk, rng
        self.floor = read_floor(desk)

    def some(self, options, most=3):
        options = list(options) or [NOTHING]
        return self.rng.sample(options, self.rng.randint(1, min(most, len(options))))

    def one(self, options):
        return self.some(options, 1)[0]

    def row(self, table):
        with self.desk.reading():
            return self.one(row.id for row in table.select().order_by(table.id))

    def name(self):
        return f"Player {self.rng.randrange(30)}"

    def new_name(self):
        return f"Guest {self.rng.randrange(1000)}"

    def here(self, most=3):
        return self.some(self.floor.attendees, most)

    def player(self, wanted=lambda player: True):
        """Usually one of those wanted."""
        anyone = self.rng.random() < 0.1
        return self.one(player.id for player in self.floor.attendees.values() if anyone or wanted(player))

    def member(self):
        return self.one(member.id for member in roster.members(self.desk))

    def battle(self, wanted=lambda battle: True):
        return self.one(battle.id for battle in self.floor.battles.values() if wanted(battle))

    def category(self):
        return self.one(self.floor.categories)

    def duels(self):
        return self.one(c.id for c in self.floor.categories if challenges.takes_challenges(c))

    def plan(self):
        stations = self.one([None, None, *(group.id for group in self.floor.stations)])
        name, seats = f"Battle {self.rng.randrange(9)}", self.one([None, 4, 6])
        return BattlePlan(name, self.category().id, seats, self.rng.random() < 0.9, stations)

    def result(self):
        played_at = self.desk.clock() - self.rng.randrange(10**7)
        return NewResult([[self.member()], [self.member()]], [1, 2], played_at)

    def ranks(self, battle):
        return [self.rng.randint(1, 2) for _ in self.floor.battle(battle).teams]

    def repertoire(self):
        """Each step, with how often it is taken. A step may raise a Refusal."""
        areas = (
            self.presence,
            self.roster,
            self.setup,
            self.games,
            self.queues,
            self.ladder,
            self.events,
            self.phones,
            self.staff,
        )
        return {step: weight for area in areas for step, weight in area(self.rng.random() < 0.5).items()}

    def presence(self, coin):
        desk, here, one, player = self.desk, self.here, self.one, self.player
        states = [State.READY] * 3 + [State.AWAY, State.SPECTATING]
        return {
            lambda: presence.arrive(desk, list({self.name(): 0 for _ in range(5)})): 8,
            lambda: presence.check_out(desk, here()): 2,
            lambda: presence.move(desk, here(), one([None, self.battle(), self.battle()])): 6,
            lambda: presence.set_state(desk, here(), one(states)): 3,
            lambda: presence.set_pinned(desk, here(1), coin): 1,
            lambda: presence.confirm_seat(desk, [player(lambda p: not p.manual)]): 1,
            lambda: presence.form_party(desk, here()): 2,
            lambda: presence.leave_party(desk, [player(lambda p: p.party)]): 1,
            lambda: presence.set_rivals(desk, player(lambda p: p.party), coin): 1,
            lambda: aparts.keep(desk, self.here(), one([None, *aparts.Apart])): 1,
            lambda: no_shows.replace(desk, player(lambda p: p.battle)): 2,
            lambda: self_service.be(desk, self.member(), one(states)): 1,
            lambda: self_service.take_seat(desk, player(), self.battle()): 1,
            lambda: self_service.invite(desk, player(), player()): 1,
            lambda: self.answer_invitation(coin): 1,
        }

    def roster(self, coin):
        desk, member, one, here = self.desk, self.member, self.one, self.floor.attendees
        return {
            lambda: roster.add(desk, [self.new_name()]): 1,
            lambda: roster.rename(desk, member(), self.name() if coin else self.new_name()): 1,
            lambda: levels.set_level(desk, self.here(9), self.rng.randint(1, 20)): 2,
            lambda: roster.set_preferences(desk, {member(): {self.category().key: one(Preference)}}): 3,
            lambda: roster.remove(desk, [one(m.id for m in roster.members(desk) if m.id not in here)]): 1,
            lambda: attributes.change(desk, member(), {"role": "tank"} if coin else {}, {"eu": 30}): 1,
            lambda: bans.ban(desk, member(), 0.001, self.category().id if coin else None, "Rude"): 1,
            lambda: bans.lift(desk, one(ban.player for ban in self.floor.bans)): 0.5,
            lambda: levels.let_be_earned(desk): 0.2,
            lambda: merging.merge(desk, member(), [member()]): 1,
            lambda: merging.split(desk, self.row(MergeRow)): 1,
            lambda: merging.add_alias(desk, member(), f"Old {self.name()}"): 1,
            self.remove_alias: 1,
        }

    def setup(self, coin):
        desk, rng, one, category = self.desk, self.rng, self.one, self.category().id
        groups = [group.id for group in self.floor.stations]
        automatic = {"automatic": True, "start_ready": True, "start_after": rng.randrange(20)}
        acceptance = {"acceptance_required": rng.random() < 0.7, "acceptance_timeout": 600}
        playing = sum(len(battle.playing) for battle in self.floor.battles.values() if battle.stations)
        return {
            lambda: battles.add(desk, self.plan()): 3,
            lambda: battles.add_several(desk, self.plan(), 2): 0.3,
            lambda: battles.add_one_of_each(desk): 0.1,
            lambda: battles.change(desk, self.battle(), self.plan()): 1,
            lambda: battles.remove(desk, self.battle()): 1,
            lambda: battles.save_stations(
                desk, "PCs", max(playing, rng.randint(4, 10)), one([None, *groups])
            ): 1,
            lambda: battles.save_stations(desk, "Consoles", 1, used_whole=True): 0.5,
            lambda: battles.remove_stations(desk, one(groups)): 0.2,
            lambda: category_setup.add(desk, f"Game {rng.randrange(2)}"): 0.5,
            lambda: category_setup.change(desk, category, max_players=rng.randint(2, 12)): 1,
            lambda: category_setup.change_rating(desk, category, {"model": one(["classic", "adaptive"])}): 1,
            lambda: category_setup.shift(desk, category, one([-1, 1])): 0.5,
            lambda: category_setup.remove(desk, category): 0.3,
            lambda: category_setup.publish_rule_set(
                desk, self.floor.categories[-2:][0].id, one(templates().values())
            ): 0.3,
            self.adopt_a_what_if: 0.3,
            lambda: category_setup.restore_rule_set(desk, category, 1): 0.5,
            lambda: stored_settings.change(
                desk, JugglerRules, {"strategy": one(["classic", "classic", "best"])}
            ): 1,
            lambda: stored_settings.change(desk, ReadySettings, {"enabled": coin}): 2,
            lambda: stored_settings.change(desk, FloorSettings, automatic): 1,
            lambda: queue_settings.change(desk, category, acceptance, everywhere=coin): 1,
        }

    def games(self, coin):
        desk, floor, one, player = self.desk, self.floor, self.one, self.player
        checks, running = ready_check.checks(desk, floor), self.battle(lambda battle: battle.running)
        startable = self.battle(lambda battle: not floor.obstacle(battle))
        playing = player(lambda p: p.battle == running and p.state is State.PLAYING)
        reported = one(reported_results.open_reports(desk, floor))
        return {
            lambda: propose(desk): 6,
            lambda: proposals.apply(desk): 8,
            self.carry_out: 3,
            self.take_a_way_out: 1,
            lambda: proposals.set_dropped(desk, one(self.movers()), coin): 1,
            lambda: proposals.dismiss(desk): 0.5,
            lambda: automatic_mode.start(desk, floor.battle(startable)): 2,
            lambda: automatic_mode.start_all(desk, list(floor.battles)): 1,
            lambda: ready_check.begin(desk, startable, coin): 8,
            lambda: ready_check.answer(
                desk, player(lambda p: p.battle in checks), self.rng.random() < 0.8
            ): 3,
            lambda: ready_check.start_now(desk, startable): 2,
            lambda: ready_check.call_off(desk, one(checks)): 1,
            lambda: ready_check.substitute(desk, player(lambda p: p.battle), player()): 1,
            lambda: ready_check.tick(desk, floor): 2,
            lambda: teams.swap(desk, playing, player(lambda p: p.battle == running)): 2,
            lambda: teams.redraw(desk, self.battle(teams.can_vary)): 2,
            lambda: games.stop(desk, running): 1,
            lambda: games.forfeit(desk, running, 0): 1,
            lambda: games.finish(desk, running, self.ranks(running)): 4,
            lambda: reported_results.report(desk, playing, self.ranks(running)): 3,
            lambda: reported_results.concede(desk, playing): 1,
            lambda: reported_results.dispute(desk, player(lambda p: p.battle == reported and p.team)): 1,
            lambda: reported_results.confirm(desk, reported, self.ranks(reported)): 1,
            lambda: reported_results.dismiss(desk, reported): 1,
        }

    def queues(self, coin):
        desk, floor = self.desk, self.floor
        queued = [player for player in floor.attendees.values() if player.ticket]
        category = self.duels() if coin else self.category().id
        with desk.reading():
            offered = queue_tickets.by_player(desk, floor)
        return {
            lambda: queue_tickets.join(desk, self.some(p.id for p in floor.waiting), category): 5,
            lambda: queue_tickets.leave(desk, [self.player(lambda p: p.ticket)]): 1,
            lambda: queue_tickets.cancel(desk, self.some(p.ticket for p in queued)): 0.5,
            lambda: queue_tickets.answer(desk, self.some(offered), self.rng.random() < 0.8): 2,
            lambda: queue_tickets.call_off(desk, self.one(floor.attendees[p].ticket for p in offered)): 1,
            lambda: queue_tickets.request_backfill(desk, self.battle(lambda battle: battle.running)): 1,
            lambda: QueueScheduler(desk, HereAndNow()).tick(floor): 6,
        }

    def ladder(self, coin):
        desk, rng, category = self.desk, self.rng, self.duels() if coin else self.category().id
        challenge = self.one(challenge.id for challenge in challenges.pending(desk))
        sides = [result_entry.Side([self.name()], rank) for rank in (1, 2)]
        return {
            lambda: results.record(desk, category, self.result()): 3,
            lambda: result_entry.save(desk, result_entry.ResultDraft(category, sides)): 1,
            self.import_results: 0.5,
            lambda: corrections.correct(desk, self.row(ResultRow), category, self.result()): 1,
            lambda: corrections.set_voided(desk, [self.row(ResultRow)], coin): 1,
            self.adopt_a_fit: 0.5,
            lambda: tiers.change(desk, [category], self.one([USUAL, NO_TIERS])): 0.3,
            lambda: seasons.start(desk, f"Season {rng.randrange(9)}", self.one(Carry)): 0.5,
            lambda: seasons.rename(desk, self.row(SeasonRow), f"Season {rng.randrange(99)}"): 0.5,
            lambda: seasons.remove(desk, self.row(SeasonRow)): 0.3,
            lambda: adjustments.set_starting_ratings(
                desk, {self.member(): self.one([*Strength, 750, None])}, [category] if coin else None
            ): 1,
            lambda: adjustments.adjust(desk, self.member(), category, 700, 45 if coin else None): 1,
            lambda: adjustments.remove(desk, self.row(AdjustmentRow)): 1,
            self.issue_challenge: 3,
            lambda: challenges.accept(desk, challenge): 2,
            lambda: challenges.decline(desk, challenge): 0.5,
            lambda: challenges.withdraw(desk, challenge): 0.5,
            lambda: challenges.tick(desk, self.floor): 2,
        }

    def events(self, coin):
        desk, name = self.desk, f"LAN {self.rng.randrange(99)}"
        return {
            lambda: events.start(desk, name): 0.5,
            lambda: events.end(desk): 0.5,
            lambda: events.rename(desk, self.row(EventRow), name): 0.5,
            lambda: events.set_scoring(desk, self.row(EventRow), Scoring((3, 1), 1 + coin)): 0.5,
            lambda: sign_ups.add_names(desk, [self.name()]): 1,
            lambda: sign_ups.withdraw(desk, self.row(EventRow), self.here(9)): 0.5,
        }

    def phones(self, coin):
        desk, rng, one = self.desk, self.rng, self.one

        def member(status):
            return one(member.id for member in members.listed(desk, status))

        def phone(status):
            return one(phone.id for phone in access.phones(desk, status))

        return {
            lambda: access.join(desk, self.name(), access.new_token(str(rng.random()))): 2,
            lambda: access.approve(desk, phone(access.PhoneStatus.PENDING)): 0.5,
            lambda: access.refuse(desk, phone(access.PhoneStatus.PENDING)): 0.5,
            lambda: access.sign_out(desk, phone(access.PhoneStatus.APPROVED)): 0.5,
            lambda: members.claim(desk, rng.randrange(1, 30), "someone", self.name()): 2,
            lambda: members.approve(desk, member(MemberStatus.PENDING)): 0.5,
            lambda: members.refuse(desk, member(MemberStatus.PENDING)): 0.5,
            lambda: members.link(desk, {rng.randrange(1, 30): one(self.floor.attendees)}): 0.3,
            lambda: members.unlink(desk, member(MemberStatus.APPROVED)): 0.3,
            lambda: members.check_out_silent(desk, one(self.floor.attendees), 60): 0.3,
            lambda: access.renew_code(desk): 0.2,
            lambda: access.renew_projector_key(desk): 0.2,
            lambda: access.add_key(desk, f"Bot {coin}", f"key {rng.random()}"): 0.3,
            lambda: access.revoke_key(desk, one(key.id for key in access.keys(desk))): 0.3,
        }

    def staff(self, coin):
        desk, running = self.desk.acting_as(f"{STAFF}Kim"), self.battle(lambda battle: battle.running)
        claim = self.one(phone.id for phone in access.phones(desk, access.PhoneStatus.PENDING))
        return {
            lambda: chores.seat(desk, self.player(), self.battle()): 0.5,
            lambda: chores.finish(desk, running, self.ranks(running), coin): 0.5,
            lambda: chores.record(desk, self.duels(), self.result(), coin): 1,
            lambda: chores.settle_claim(desk, claim, coin): 1,
        }

    def answer_invitation(self, accept):
        for host, guest in self_service.invitations(self.desk, self.floor)[:1]:
            self_service.answer_invitation(self.desk, guest.id, host.id, accept)

    def remove_alias(self):
        with self.desk.reading():
            alias = AliasRow.get_or_none(AliasRow.id == self.row(AliasRow))
        if alias:
            merging.remove_alias(self.desk, alias.player_id, alias.name)

    def movers(self):
        proposal = proposals.current(self.desk, self.floor)
        return [move.player for move in proposal.moves] if proposal else []

    def carry_out(self):
        seen = snapshot.take(self.desk)
        proposals.carry_out(self.desk, seen, passes.decide(seen.lobby))

    def take_a_way_out(self):
        seen = snapshot.take(self.desk)
        if offers := ways_out.find(with_rules(seen.lobby, strategy="classic")):
            ways_out.take(self.desk, seen, offers[-1])

    def import_results(self):
        rows = "".join(f"{self.name()},{self.name()}\n" for _ in range(3))
        reading = read_pasted(f"winner,loser\n{rows}", import_plan.reading_options(self.desk))
        imports.run(self.desk, reading, import_plan.make(self.desk, reading, None), "pasted text")

    def adopt_a_fit(self):
        """Made up, since finding one takes seconds."""
        category = self.category()
        settings = replace(category.rating, model="adaptive")
        model_fits.adopt(self.desk, model_fits.Fit(category.id, 10, None, None, settings, {}))

    def issue_challenge(self):
        category, challenger = self.duels(), self.player()
        targets = challenges.targets(self.desk, category, challenger)
        challenges.issue(self.desk, category, challenger, self.one([*targets, self.member()]))

    def adopt_a_what_if(self):
        adopt_what_if.adopt(self.desk, {Knob("rule", "", "donor_surplus"): self.rng.randint(1, 3)})


class Plots:
    """Runs of steps that lead to what chance seldom reaches. Each pauses after every step."""

    def __init__(self, desk_now, rng):
        self.desk_now, self.rng = desk_now, rng

    @property
    def desk(self):
        """The walk reopens it between steps."""
        return self.desk_now()

    def all(self):
        return [
            self.a_match,
            self.a_dispute,
            self.a_ready_check,
            self.a_challenge,
            self.two_friends,
            self.a_category,
            self.a_broken_match,
            self.a_tournament,
            self.a_team_cup,
            self.two_events,
            self.a_second_desk,
            self.a_ban,
            self.three_claims,
        ]

    def pair(self):
        return arrive(self.desk, *(f"Guest {number}" for number in self.rng.sample(range(10**6), 2)))

    def table(self):
        return add_battle(self.desk, f"Table {self.rng.randrange(10**6)}", "1v1")

    def a_match(self):
        yield queue_settings.change(
            self.desk, category(self.desk, "1v1"), {"acceptance_required": True}, True
        )
        for accept in (False, True):
            yield (pair := self.pair())
            yield queue_tickets.join(self.desk, pair, category(self.desk, "1v1"))
            yield QueueScheduler(self.desk, HereAndNow()).tick(read_floor(self.desk))
            if ticket := read_floor(self.desk).attendees[pair[0]].ticket:
                yield (
                    queue_tickets.answer(self.desk, pair)
                    if accept
                    else queue_tickets.call_off(self.desk, ticket)
                )
        yield self.table()
        yield QueueScheduler(self.desk, HereAndNow()).tick(read_floor(self.desk))

    def a_broken_match(self):
        yield queue_settings.change(
            self.desk, category(self.desk, "1v1"), {"acceptance_required": False}, True
        )
        yield (pair := self.pair())
        yield self.table()
        yield queue_tickets.join(self.desk, pair, category(self.desk, "1v1"))
        yield QueueScheduler(self.desk, HereAndNow()).tick(read_floor(self.desk))
        yield aparts.keep(self.desk, pair, aparts.Apart.GAME)
        yield reservations.give_up(self.desk, read_floor(self.desk).attendees[pair[0]].battle or NOTHING)

    def a_cup(self, names, **setup):
        plan = Plan(self.rng.choice([Format.SINGLE, Format.DOUBLE, Format.ROUND_ROBIN, Format.SWISS]))
        return Cup(self.desk, names, plan, name=f"Cup {self.rng.randrange(10**6)}", at_once=False, **setup).id

    def a_tournament(self):
        def cup():
            return tournaments.get(self.desk, number)

        def first_match():
            return next(iter(cup().draw.by_meeting.values()))

        yield (pair := self.pair())
        yield (table := self.table())
        yield (number := self.a_cup([], open_entry=True, starts_at=self.desk.clock()))
        for player in pair:
            yield entries.enter_oneself(self.desk, number, player)
        yield entries.reseed(self.desk, number, list(cup().entrants)[::-1])
        yield calling.tick(self.desk)
        yield aparts.keep(self.desk, pair, aparts.Apart.GAME)
        yield calling.tick(self.desk)
        yield matches.allow(self.desk, number, first_match().id)
        yield matches.no_show(self.desk, number, first_match().id, first_match().sides[:1])
        yield matches.reopen(self.desk, number, first_match().id)
        yield entries.leave(self.desk, number, pair[0])
        yield entries.reinstate(self.desk, number, cup().entrant_of[pair[0]].id)
        yield matches.decide(
            self.desk, number, first_match().id, dict(zip(cup().entrants, (1, 2), strict=True))
        )
        yield hosting.remove(self.desk, number)
        yield battles.remove(self.desk, table)

    def a_team_cup(self):
        yield (players := [*self.pair(), *self.pair(), *self.pair()])
        names = list(roster.names_of(self.desk, players[:4]).values())
        yield (number := self.a_cup(names, key="teams", team_size=2))
        yield entries.draw_teams(self.desk, number)
        yield entries.substitute(self.desk, number, players[0], players[4])
        setup = tournaments.get(self.desk, number).setup
        yield hosting.change(self.desk, number, replace(setup, starts_at=self.desk.clock() + 300))
        yield (arena := add_battle(self.desk, f"Arena {self.rng.randrange(10**6)}", "teams"))
        yield (table := self.table())
        with editing(self.desk) as edit:  # as the juggler would
            floor, edit.label = read_floor(self.desk), "Seat an entrant"
            presence.place(edit, floor, present(self.desk, floor, players[1:2]), table, manual=False)
        yield
        yield calling.tick(self.desk)
        yield hosting.begin(self.desk, number)
        yield hosting.pause(self.desk, number)
        yield hosting.remove(self.desk, number)
        yield battles.remove(self.desk, arena)

    def seated_pair(self):
        yield (pair := self.pair())
        yield (table := self.table())
        yield presence.move(self.desk, pair, table)
        return pair, table

    def a_dispute(self):
        pair, table = yield from self.seated_pair()
        yield ready_check.start_now(self.desk, table)
        yield teams.swap(self.desk, *pair)
        yield reported_results.report(self.desk, pair[0], [1, 2])
        yield reported_results.dispute(self.desk, pair[1])
        yield reported_results.dismiss(self.desk, table)

    def a_ready_check(self):
        yield stored_settings.change(self.desk, ReadySettings, {"enabled": True})
        pair, table = yield from self.seated_pair()
        yield ready_check.begin(self.desk, table)
        yield ready_check.answer(self.desk, pair[0])
        self.desk.clock.advance(ReadySettings().seconds)
        yield ready_check.tick(self.desk, read_floor(self.desk))
        yield ready_check.call_off(self.desk, table)

    def a_challenge(self):
        duels = category(self.desk, "1v1")
        yield (pair := self.pair())
        yield results.record(self.desk, duels, NewResult([[player] for player in pair], [1, 2]))
        here = read_floor(self.desk).pool
        rivals = ((one.id, other) for one in here for other in challenges.targets(self.desk, duels, one.id))
        waiting = {player.id for player in here if player.state is State.READY}
        yield challenges.issue(self.desk, duels, *next((two for two in rivals if waiting >= set(two)), pair))
        challenge = challenges.pending(self.desk)[-1]
        yield challenges.accept(self.desk, challenge.id)
        yield self.table()
        yield challenges.tick(self.desk, read_floor(self.desk))
        self.desk.clock.advance(challenge.expires_at - self.desk.clock())
        yield challenges.tick(self.desk, read_floor(self.desk))

    def two_friends(self):
        yield (pair := self.pair())
        yield self_service.invite(self.desk, *pair)
        yield self_service.answer_invitation(self.desk, *reversed(pair), accept=True)
        yield (merged := merging.merge(self.desk, pair[0], pair[1:]))
        yield merging.split(self.desk, *merged.created(MergeRow))

    def two_events(self):
        for battle in read_floor(self.desk).battles.values():
            if battle.running:
                yield games.stop(self.desk, battle.id)
        yield (pair := self.pair())
        yield events.end(self.desk)
        yield events.start(self.desk, f"Weekend {self.rng.randrange(10**6)}")
        yield sign_ups.add(self.desk, pair)
        yield sign_ups.withdraw(self.desk, events.find(self.desk).id, pair)
        yield sequel.start(self.desk, events.find(self.desk).id)

    def a_second_desk(self):
        def kim():
            return self.desk.acting_as(f"{STAFF}Kim")

        name = f"Guest {self.rng.randrange(10**6)}"
        yield (table := self.table())
        yield (arrival := chores.check_in(kim(), name))
        yield chores.set_state(kim(), *arrival.created(PlayerRow), State.AWAY)
        yield chores.check_out(kim(), *arrival.created(PlayerRow))
        yield (pair := self.pair())
        for player in pair:
            yield chores.seat(kim(), player, table)
        yield chores.start(kim(), table, at_once=True)
        yield reported_results.report(self.desk, pair[0], [1, 2])
        yield chores.dismiss_report(kim(), table)
        yield chores.stop(kim(), table)
        yield chores.start(kim(), table, at_once=True)
        yield (ended := chores.finish(kim(), table, [1, 2]))
        for result in ended.created(ResultRow):
            yield chores.correct(kim(), result, [2, 1])
            yield chores.set_voided(kim(), result, True)
        yield members.claim(
            self.desk, account := self.rng.randrange(10**9), "guest", roster.who(self.desk, pair[:1])
        )
        if claimant := members.with_account(self.desk, account):
            yield chores.settle_member(kim(), claimant.id, approve=False)
        yield (number := self.a_cup(list(roster.names_of(self.desk, pair).values())))
        yield chores.begin_tournament(kim(), number)
        match = next(iter(tournaments.get(self.desk, number).draw.by_meeting.values()))
        yield chores.mark_absent(kim(), number, match.id, match.sides[:1])
        yield chores.reopen_match(kim(), number, match.id)
        yield chores.decide_match(kim(), number, match.id, dict(zip(match.sides, (1, 2), strict=True)))
        yield hosting.remove(self.desk, number)
        yield battles.remove(self.desk, table)

    def three_claims(self):
        name = f"Guest {self.rng.randrange(10**6)}"
        yield access.join(self.desk, name, access.new_token())
        for approve in (False, True):
            yield access.join(self.desk, name, token := access.new_token())
            yield chores.settle_claim(self.desk, access.phone_with(self.desk, token).id, approve)
        yield access.sign_out(self.desk, access.phone_with(self.desk, token).id)
        yield members.claim(self.desk, account := self.rng.randrange(10**9), "guest", name)
        yield members.approve(self.desk, members.with_account(self.desk, account).id)

    def a_ban(self):
        pair, table = yield from self.seated_pair()
        yield bans.ban(self.desk, pair[0], 1, category(self.desk, "1v1"))
        yield bans.lift(self.desk, pair[0])
        yield levels.let_be_earned(self.desk)
        yield battles.remove(self.desk, table)

    def a_category(self):
        title = f"Game {self.rng.randrange(10**6)}"
        yield category_setup.add(self.desk, title)
        yield category_setup.publish_rule_set(
            self.desk, category(self.desk, title), self.rng.choice(list(templates().values()))
        )
        yield category_setup.publish_rule_set(self.desk, category(self.desk, title), WITH_ROLES)
        yield attributes.choose(self.desk, self.pair()[0], "roles", ["healer"])
        yield category_setup.restore_rule_set(self.desk, category(self.desk, title), 1)
        yield category_setup.remove(self.desk, category(self.desk, title))
