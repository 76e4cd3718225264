"""What phones and bots bring: who may act, and what is asked but not yet settled.

Players and battles are named by plain ids, without foreign keys, so that nothing here can stand in the way of
removing one. Ids are never reused; a row that points at nothing is ignored.
"""

from peewee import SQL, BooleanField, FloatField, IntegerField, TextField

from console.store.table import ChangeKind, JsonText, Record, StoredTable


class EventCodeRow(Record):
    """At most one. It is kept readable, since it is shown on the wall."""

    change_kind = ChangeKind.BOOKKEEPING

    code = TextField()

    class Meta:
        table_name = "event_code"


class ProjectorKeyRow(Record):
    """At most one. It is kept readable, so that the projector's link can be copied again."""

    change_kind = ChangeKind.BOOKKEEPING

    key = TextField()

    class Meta:
        table_name = "projector_key"


class PhoneRow(Record):
    change_kind = ChangeKind.BOOKKEEPING

    player = IntegerField(index=True)
    digest = TextField(unique=True)  # of its token
    status = TextField(index=True)
    number = TextField()  # given if it needed approval

    class Meta:
        table_name = "phone"


class KeyRow(Record):
    """Of a bot, or of a member of the staff."""

    change_kind = ChangeKind.BOOKKEEPING

    name = TextField()
    digest = TextField(unique=True)
    made_at = FloatField()
    staff = BooleanField(default=False, constraints=[SQL("DEFAULT 0")])

    class Meta:
        table_name = "key"


class ReceiptRow(StoredTable):
    """A request that has taken effect. Outside the journal: a retry must not redo what was reverted."""

    digest = TextField(primary_key=True)  # of the caller and the key that they gave the request
    request = TextField()  # a digest of what was asked
    at = FloatField(index=True)
    changed = BooleanField()
    result = IntegerField(null=True)

    class Meta:
        table_name = "receipt"


class VoteRow(Record):
    """What one player says of how their game ended."""

    change_kind = ChangeKind.REQUESTS

    battle = IntegerField(index=True)
    game = TextField()
    player = IntegerField()
    ranks = JsonText()  # empty: "not as reported"

    class Meta:
        table_name = "vote"


class MessageRow(Record):
    """Something that a player is told."""

    change_kind = ChangeKind.REQUESTS

    player = IntegerField()
    at = FloatField(index=True)
    text = TextField()  # a headline, and on a second line what follows from it
    missed = TextField()  # the name of the battle that they did not turn up for, or empty

    class Meta:
        table_name = "message"


class InvitationRow(Record):
    """To a party. It names presences, so it lapses when either player checks out."""

    change_kind = ChangeKind.REQUESTS

    host = IntegerField()
    guest = IntegerField()

    class Meta:
        table_name = "invitation"


class ReadyCheckRow(Record):
    change_kind = ChangeKind.REQUESTS

    battle = IntegerField(unique=True)
    override = BooleanField()  # start even if the teams break the rule set

    class Meta:
        table_name = "ready_check"


class CallRow(Record):
    """One player's part in a ready check."""

    change_kind = ChangeKind.REQUESTS

    battle = IntegerField(index=True)
    player = IntegerField()
    asked_at = FloatField()
    deadline = FloatField()
    answered = BooleanField(default=False)

    class Meta:
        table_name = "call"
