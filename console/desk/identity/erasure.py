"""Erases a person's name for good. Their results stay, under a number, so nobody else's rating moves."""

from collections.abc import Iterator

from console.desk import challenges
from console.desk.core.action import Desk, Edit, existing
from console.desk.database import DeskAddress
from console.desk.floor import presence
from console.desk.identity import merging
from console.desk.identity.redaction import Redaction, RemarksOnly
from console.desk.juggling import passes
from console.desk.juggling.proposals import ProposalStatus
from console.desk.league import roster
from console.desk.tournaments import entries
from console.desk.tournaments import state as tournaments
from console.errors import Refusal
from console.juggler.anonymous import anonymous
from console.names import MAX_LENGTH, name_key
from console.store import bulk, journal, rewriting
from console.store.models import all_tables
from console.store.models.activity import ActionRow
from console.store.models.adjustments import AdjustmentRow
from console.store.models.challenges import ChallengeRow
from console.store.models.floor import BattleRow, StationsRow
from console.store.models.imports import ImportedRow
from console.store.models.league import AliasRow, CategoryRow, PlayerRow, SettingRow
from console.store.models.merges import MergeRow
from console.store.models.passes import PassRow, ProposalRow
from console.store.models.queue import SearchRow
from console.store.models.ratings import ModelCheckRow
from console.store.models.results import EntryRow
from console.store.models.rulesets import DraftRow, RuleSetRow
from console.store.models.tournaments import EntrantPlayerRow
from console.store.references import references_to

# Tables that hold no person's name, or that are dealt with apart.
_SKIPPED = (*merging.HISTORY, ActionRow, AliasRow, CategoryRow, ModelCheckRow, PlayerRow, SettingRow)
# Columns that hold the program's own words, which a player called Open or Ready must not disturb.
_OWN_WORDS = {
    "meeting",
    "plan",
    "carry",
    "code",
    "key",
    "kind",
    "moved",
    "number",
    "outlet",
    "roles",
    "state",
    "status",
    "strategy",
}


def erase(desk: Desk, player: int) -> str:
    """Cannot be undone, and empties the activity log. Returns what the operator should be told."""
    with desk.reading():
        person = _rows_of(existing(PlayerRow, player).id)
        names = _names(desk, person)
    with desk.store.writing():
        edit = Edit(desk)
        stand_in = _anonymise(edit, _rows_of(player))
        _rewrite_everything(desk, Redaction(names, stand_in, _other_names()))
        ActionRow.delete().execute()  # its labels and patches are full of names
    if desk.store.purge():
        return f"The name is erased. Their results remain as {stand_in}."
    return (
        f"They are now {stand_in}, but the file could not be compacted, so it may hold traces of the name. "
        "Close other programs that use it, check that the disk has room, and erase them again."
    )


def erase_in_file(address: DeskAddress, player: int) -> str:
    """For a worker process."""
    with address.desk() as desk:
        return erase(desk, player)


def _rows_of(player: int) -> list[int]:
    """The player, and everyone who was merged into them."""
    if merge := MergeRow.get_or_none(MergeRow.merged == player):
        raise Refusal(f"{merge.name} was merged into {merge.kept.name}. Erase that player, or split them.")
    rows = [player]
    for row in rows:
        rows += [merge.merged_id for merge in MergeRow.select().where(MergeRow.kept == row)]
    return rows


def _names(desk: Desk, person: list[int]) -> set[str]:
    """Every name that they are known to have had, unless it is somebody else's by now."""
    names = {row.name for row in PlayerRow.select().where(PlayerRow.id.in_(person))}
    names |= {alias.name for alias in AliasRow.select().where(AliasRow.player.in_(person))}
    names |= {merge.name for merge in MergeRow.select().where(MergeRow.merged.in_(person))}
    names.update(_logged_names(person))
    owners = roster.find(desk, names)
    return {name for name in names if (key := name_key(name)) and owners.get(key, person[0]) in person}


def _logged_names(person: list[int]) -> Iterator[str]:
    for (packed,) in bulk.rows(ActionRow.select(ActionRow.patch)):
        for delta in journal.unpack(packed):
            if column := {"player": "id", "alias": "player_id"}.get(delta.table):
                owned = zip(delta.values(column), delta.values("name"), strict=True)
                yield from (name for owner, name in owned if owner in person)


def _anonymise(edit: Edit, person: list[int]) -> str:
    player = person[0]
    for challenge in challenges.pending(edit.desk):
        if player in challenge.players:
            challenges.withdraw.within(edit, challenge.id)
    presence.check_out.within(edit, [player])
    for cup in tournaments.unfinished(edit.desk):
        if (entrant := cup.entrant_of.get(player)) and not (entrant.is_team or entrant.withdrawn):
            entries.withdraw.within(edit, cup.id, entrant.id)
    references = references_to(
        PlayerRow, apart_from=(*merging.HISTORY, AdjustmentRow, EntrantPlayerRow, ChallengeRow)
    )
    for row in person:
        for reference in references:
            reference.delete(row)
        merging.unlist(edit, row, f"Former player {row}")
    AdjustmentRow.update(reason="").where(AdjustmentRow.player.in_(person)).execute()
    played = EntryRow.select(EntryRow.result).where(EntryRow.player.in_(person))
    ImportedRow.delete().where(ImportedRow.result.in_(played)).execute()  # a digest could confirm a guess
    edit.update(PlayerRow, person, preferences={}, attributes={}, latencies={}, real_name="", seat="")
    return roster.who(edit.desk, [player])


def _other_names() -> list[str]:
    columns = (PlayerRow.name, AliasRow.name, CategoryRow.title)
    return [name for column in columns for (name,) in bulk.rows(column.model.select(column))]


def _rewrite_everything(desk: Desk, redaction: Redaction) -> None:
    _rewrite_passes(desk, redaction)
    ProposalRow.update(status=ProposalStatus.DISMISSED).where(
        ProposalRow.status == ProposalStatus.OPEN
    ).execute()
    SearchRow.delete().execute()  # each holds a rule set, whose words may be the name too
    _rename_places(redaction)
    rewriting.rewrite_column(PlayerRow, PlayerRow.attributes, redaction)  # such as whom others avoid
    for other in all_tables():
        for field in () if other in _SKIPPED else other._meta.sorted_fields:
            if field is RuleSetRow.text or field is DraftRow.text:
                rewriting.rewrite_column(other, field, RemarksOnly(redaction))
            elif field.name not in _OWN_WORDS and field is not PassRow.content:
                rewriting.rewrite_column(other, field, redaction)


def _rewrite_passes(desk: Desk, redaction: Redaction) -> None:
    for (pass_id,) in list(bulk.rows(PassRow.select(PassRow.id))):
        [(stored,)] = bulk.fetch("pass", ("content",), [pass_id])
        content = rewriting.compressed(stored, redaction)
        if content != stored:
            _store_pass(pass_id, content)
            try:
                passes.load(desk, pass_id)
            except Refusal:  # the name is also a word of the format, such as "best": number everybody
                _store_pass(pass_id, stored)
                _store_pass(pass_id, passes.pack(*anonymous(*passes.load(desk, pass_id))))


def _store_pass(pass_id: int, content: bytes) -> None:
    PassRow.update(content=content).where(PassRow.id == pass_id).execute()


def _rename_places(redaction: Redaction) -> None:
    for table in (BattleRow, StationsRow):
        for row, old in list(bulk.rows(table.select(table.id, table.name))):
            if (name := redaction.text(old)) != old:
                name = f"{name[: MAX_LENGTH - 10]} ({row})"  # two of them may have become alike
                values = {"name": name} | ({"key": name_key(name)} if table is BattleRow else {})
                table.update(**values).where(table.id == row).execute()
