"""What a roster or a sign-up form changes: its games, and what it says of each person."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from console.desk.core.action import Desk, Edit
from console.desk.discord import members
from console.desk.discord.members import MemberStatus
from console.desk.events import sign_ups
from console.desk.floor import presence
from console.desk.ladder import adjustments
from console.desk.league import attributes, categories, roster
from console.desk.league.categories import MAX_CATEGORIES
from console.desk.setup import categories as category_setup
from console.desk.transfer import old_ratings
from console.errors import Refusal
from console.files.values import cells
from console.files.values.records import Reading
from console.lobby import Preference, game_words
from console.rating.settings import RatingSettings
from console.store import bulk
from console.store.models.league import PlayerRow


@dataclass
class RosterPlan:
    rated_in: str = ""  # the title of the category that takes the starting ratings
    ratings: dict[str, int] = field(default_factory=dict)  # by the file's spelling of the name
    attributes: dict[str, dict[str, Any]] = field(default_factory=dict)
    accounts: dict[int, str] = field(default_factory=dict)  # the name for each Discord id
    remarks: list[str] = field(default_factory=list)


def make(desk: Desk, reading: Reading, players: Mapping[str, int], category: str | None) -> RosterPlan:
    plan = RosterPlan()
    if (total := len(categories.listed(desk)) + len(reading.new_games)) > MAX_CATEGORIES:
        raise Refusal(
            f"With the games that the answers name there would be {total:,} categories, and a league has "
            f"{MAX_CATEGORIES} at most. Leave that column out (--columns)."
        )
    if any(entry.old_rating for entry in reading.roster):
        _plan_ratings(desk, reading, players, category, plan)
    if any(entry.attributes for entry in reading.roster):
        _plan_attributes(desk, reading, plan)
    _plan_accounts(desk, reading, players, plan)
    return plan


def carry_out(edit: Edit, reading: Reading, plan: RosterPlan, players: Mapping[str, int]) -> None:
    _add_games(edit, reading.new_games)
    for column in ("level", "real_name", "seat"):
        stated = {players[entry.name]: getattr(entry, column) for entry in reading.roster}
        edit.update_each(PlayerRow, {player: {column: value} for player, value in stated.items() if value})
    if reading.is_form:
        edit.update(PlayerRow, [players[entry.name] for entry in reading.roster], preferences={})
    if wishes := {players[entry.name]: entry.preferences for entry in reading.roster if entry.preferences}:
        roster.set_preferences.within(edit, wishes)
    if plan.ratings:
        starts = {players[name]: rating for name, rating in plan.ratings.items()}
        adjustments.set_starting_ratings.within(edit, starts, [categories.find(edit.desk, plan.rated_in).id])
    changes = {players[name]: values for name, values in plan.attributes.items()}
    before = bulk.fetch("player", ("id", "attributes"), list(changes))
    edit.update_each(PlayerRow, {who: {"attributes": json.loads(old) | changes[who]} for who, old in before})
    if plan.accounts:
        members.link.within(edit, {account: players[name] for account, name in plan.accounts.items()})
    if _is_sign_up_sheet(reading):
        sign_ups.add.within(edit, [players[entry.name] for entry in reading.roster])
    if arrived := [players[entry.name] for entry in reading.roster if entry.checked_in]:
        presence.check_in.within(edit, arrived)


def _add_games(edit: Edit, games: Sequence[str]) -> None:
    """Each is never for everybody on the roster, until their own answer says otherwise."""
    for game in games:
        size = game_words.guessed(game) or game_words.UNKNOWN
        category_setup.add.within(
            edit, game, size.shape, size.fewest, size.most, equal_teams=size.equal_teams
        )
    if games:
        never = dict.fromkeys(games, Preference.NEVER)
        roster.set_preferences.within(edit, {member.id: never for member in roster.members(edit.desk)})


def _is_sign_up_sheet(reading: Reading) -> bool:
    """A list with levels or ratings is a league's whole roster, unless it is a form's answers."""
    of_a_league = any(entry.level or entry.old_rating for entry in reading.roster)
    return bool(reading.roster) and (reading.is_form or not of_a_league)


def _plan_ratings(
    desk: Desk, reading: Reading, players: Mapping[str, int], chosen: str | None, plan: RosterPlan
) -> None:
    known, settings, present = categories.listed(desk), RatingSettings(), {}
    if new := [game for game in reading.new_games if game.casefold() == (chosen or "").casefold()]:
        plan.rated_in = new[0]
    else:
        usual = min(known, key=lambda each: (not each.rating.rated, each.key != "1v1"))
        category = usual if chosen is None else categories.pick(known, chosen)
        if not category.rating.rated:
            plan.remarks.append(f"The ratings are left out, because {category.title} is not rated.")
            return
        plan.rated_in, settings = category.title, category.rating
        starts = adjustments.starting_ratings(desk)
        present = {n: starts[p][category.id] for n, p in players.items() if category.id in starts.get(p, ())}
    old = {entry.name: entry.old_rating for entry in reading.roster if entry.old_rating}
    plan.ratings, explanation = old_ratings.convert(old, settings, present)
    plan.remarks.append(f"The ratings become starting ratings in {plan.rated_in}: {explanation}.")


def _plan_accounts(desk: Desk, reading: Reading, players: Mapping[str, int], plan: RosterPlan) -> None:
    """A sign-up form must not hand one player's account to another."""
    for entry in (entry for entry in reading.roster if entry.discord_id):
        account = int(entry.discord_id)
        known, owner = members.with_account(desk, account), plan.accounts.get(account)
        if known and known.status == MemberStatus.APPROVED and known.player != players[entry.name]:
            owner = known.name
        if owner:
            plan.remarks.append(f"Left out for {entry.name}: that Discord id belongs to {owner}.")
        else:
            plan.accounts[account] = entry.name


def _plan_attributes(desk: Desk, reading: Reading, plan: RosterPlan) -> None:
    spellings = attributes.Spellings(desk)
    for name, declarations in attributes.declared(desk).items():
        kind = declarations[0][1].type
        for entry in (entry for entry in reading.roster if name in entry.attributes):
            try:
                value = attributes.checked(name, _value(entry.attributes[name], kind), kind)
            except Refusal as refusal:
                plan.remarks.append(f"Left out for {entry.name}: {refusal}")
            else:
                plan.attributes.setdefault(entry.name, {})[name] = spellings.mended(name, value)
    if spellings.remark:
        plan.remarks.append(f"{spellings.remark}.")


def _value(cell: str, kind: str) -> object:
    """A cell that does not fit its type stays text, for the check to say what is wrong with it."""
    if kind == "number":
        return cell if (figure := cells.decimal(cell)) is None else figure
    if kind == "string":
        return cell
    if cell.startswith(("[", "{")):  # as the console exports them
        try:
            return json.loads(cell)
        except ValueError:
            return cell
    parts = [part for part in map(str.strip, re.split(r"[,;/|\n]", cell)) if part]
    if kind == "string_list":
        return parts
    pairs = [re.split(r"\s*[:=]\s*", part, maxsplit=1) for part in parts]
    return {pair[0]: cells.decimal(pair[-1]) for pair in pairs}
