"""Seasons. Each lasts until the next one starts."""

from peewee import SQL, FloatField, IntegerField, TextField

from console.store.table import ChangeKind, Record


class SeasonRow(Record):
    change_kind = ChangeKind.SEASONS

    name = TextField()
    starts_at = FloatField()
    carry = TextField()  # see rating/seasons.py
    strength = IntegerField(default=50, constraints=[SQL("DEFAULT 50")])
    # None is every category. It is no foreign key, so that seasons never hold up a category's removal.
    category = IntegerField(null=True)

    class Meta:
        table_name = "season"
