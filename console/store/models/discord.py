"""Who is who on Discord, and what has been posted there. No token and no webhook's address is kept here."""

from peewee import BigIntegerField, IntegerField, TextField

from console.store.table import ChangeKind, Record


class MemberRow(Record):
    """A Discord account, and the player that it is or asks to be. One that points at no player is ignored."""

    change_kind = ChangeKind.BOOKKEEPING

    account = BigIntegerField(unique=True)  # Discord's id of the user
    player = IntegerField(index=True)
    status = TextField()
    handle = TextField()  # their user name when they joined; empty if a roster gave the id
    visit = IntegerField(null=True)  # the presence that they last began from Discord

    class Meta:
        table_name = "discord_member"


class PostRow(Record):
    """A message that is up, or how far a feed has got. Outside the journal, as no undo takes a post back."""

    change_kind = ChangeKind.BOOKKEEPING

    outlet = TextField()  # a digest of the channel or the webhook
    key = TextField()
    number = BigIntegerField()

    class Meta:
        table_name = "discord_post"
        indexes = ((("outlet", "key"), True),)
