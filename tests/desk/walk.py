"""Every action of the desk, with random arguments: some sensible, some to be refused."""

from console.desk import (
    battles,
    categories,
    challenges,
    corrections,
    games,
    identities,
    no_shows,
    options,
    presence,
    proposals,
    queue,
    ready,
    reports,
    results,
    roster,
    seasons,
    teams,
)
from console.desk.battles import BattlePlan
from console.desk.floor import read_floor
from console.desk.queue_keeper import QueueKeeper
from console.desk.ready import ReadySettings
from console.desk.results import NewResult
from console.lobby import JugglerRules, Liking, State
from console.rating.seasons import Carry
from tests.evening import HereAndNow, propose


class Walker:
    def __init__(self, desk, rng):
        self.desk, self.rng = desk, rng
        self.floor = read_floor(desk)

    def step(self):
        """Does one thing; may raise a Refusal."""
        self.floor = read_floor(self.desk)
        steps, weights = zip(*self.repertoire().items(), strict=True)
        self.rng.choices(steps, weights)[0]()

    def name(self):
        return f"Player {self.rng.randrange(30)}"

    def some(self, options, most=3):
        options = list(options) or [999]
        return self.rng.sample(options, self.rng.randint(1, min(most, len(options))))

    def one(self, options):
        return self.some(options, 1)[0]

    def here(self, most=3):
        return self.some(self.floor.attendees, most)

    def member(self):
        return self.one(member.id for member in roster.members(self.desk))

    def battle(self, wanted=lambda battle: True):
        return self.one(battle.id for battle in self.floor.battles.values() if wanted(battle))

    def running(self):
        return self.battle(lambda battle: battle.running)

    def category(self):
        return self.one(self.floor.categories)

    def plan(self):
        stations = self.one([None, None, *(group.id for group in self.floor.stations)])
        name, seats = f"Battle {self.rng.randrange(9)}", self.one([None, 4, 6])
        return BattlePlan(name, self.category().id, seats, self.rng.random() < 0.9, stations)

    def finish(self):
        battle = self.running()
        sides = len(self.floor.battle(battle).teams)
        games.finish(self.desk, battle, [self.rng.randint(1, 2) for _ in range(sides)])

    def record(self):
        result = NewResult(
            [[self.member()], [self.member()]], [1, 2], self.desk.clock() - self.rng.randrange(10**7)
        )
        results.record(self.desk, self.category().id, result)

    def pending_challenge(self):
        return self.one(challenge.id for challenge in challenges.pending(self.desk))

    def repertoire(self):
        """Each step, with how often it is taken."""
        desk, rng, here, one = self.desk, self.rng, self.here, self.one
        coin = rng.random() < 0.5
        return {
            lambda: presence.arrive(desk, list({self.name(): 0 for _ in range(5)})): 8,
            lambda: presence.check_out(desk, here()): 2,
            lambda: presence.move(desk, here(), one([None, self.battle(), self.battle()])): 6,
            lambda: presence.set_state(
                desk, here(), one([State.READY] * 3 + [State.AWAY, State.SPECTATING])
            ): 3,
            lambda: [no_shows.replace(desk, player) for player in here(1)]: 2,
            lambda: presence.set_pinned(desk, here(1), coin): 1,
            lambda: presence.confirm_seat(desk, here()): 1,
            lambda: presence.form_party(desk, here()): 2,
            lambda: presence.leave_party(desk, here()): 1,
            lambda: roster.rename(desk, self.member(), self.name()): 1,
            lambda: roster.set_level(desk, here(9), rng.randint(1, 20)): 2,
            lambda: roster.set_likings(desk, {self.member(): {self.category().key: one(Liking)}}): 3,
            lambda: roster.remove(desk, [self.member()]): 1,
            lambda: battles.add(desk, self.plan()): 4,
            lambda: battles.change(desk, self.battle(), self.plan()): 1,
            lambda: battles.remove(desk, self.battle()): 0.5,
            lambda: battles.save_stations(desk, "PCs", rng.randint(4, 10), one([None, 1])): 1,
            lambda: categories.add(desk, f"Game {rng.randrange(2)}"): 0.5,
            lambda: categories.change(desk, self.category().id, max_players=rng.randint(2, 12)): 1,
            lambda: categories.change_rating(
                desk, self.category().id, {"model": one(["classic", "adaptive"])}
            ): 1,
            lambda: categories.shift(desk, self.category().id, one([-1, 1])): 0.5,
            lambda: categories.remove(desk, self.category().id): 0.3,
            lambda: options.change(desk, JugglerRules, {"strategy": one(["classic", "classic", "best"])}): 1,
            lambda: options.change(desk, ReadySettings, {"enabled": coin}): 1,
            lambda: propose(desk): 8,
            lambda: proposals.apply(desk): 10,
            lambda: proposals.set_dropped(desk, here(1)[0], coin): 1,
            lambda: proposals.dismiss(desk): 0.5,
            lambda: ready.begin(desk, self.battle(lambda battle: not self.floor.obstacle(battle)), coin): 10,
            lambda: ready.answer(desk, here(1)[0], rng.random() < 0.8): 3,
            lambda: ready.start_now(desk, self.battle()): 2,
            lambda: ready.substitute(desk, here(1)[0], here(1)[0]): 1,
            lambda: ready.tend(desk, self.floor): 2,
            lambda: teams.swap(desk, here(1)[0], here(1)[0]): 2,
            lambda: games.stop(desk, self.running()): 1,
            lambda: games.forfeit(desk, self.running(), 0): 1,
            lambda: reports.report(desk, here(1)[0], one([[1, 2], [2, 1]])): 2,
            lambda: reports.concede(desk, here(1)[0]): 1,
            lambda: queue.join(desk, here(), self.category().id): 4,
            lambda: queue.leave(desk, here()): 1,
            lambda: queue.request_backfill(desk, self.running()): 1,
            lambda: QueueKeeper(desk, HereAndNow()).tend(self.floor): 5,
            lambda: corrections.set_voided(desk, [rng.randint(1, 5)], coin): 1,
            lambda: identities.merge(desk, self.member(), [self.member()]): 1,
            lambda: identities.split(desk, rng.randint(1, 2)): 1,
            lambda: seasons.start(desk, f"Season {rng.randrange(9)}", one(Carry)): 0.5,
            self.finish: 6,
            self.record: 3,
            lambda: challenges.issue(desk, self.category().id, self.member(), self.member()): 3,
            lambda: challenges.accept(desk, self.pending_challenge()): 2,
            lambda: challenges.decline(desk, self.pending_challenge()): 0.5,
            lambda: challenges.tend(desk, self.floor): 2,
        }
