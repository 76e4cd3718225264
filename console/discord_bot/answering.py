"""Answers a press or a command: in time, once, and to its sender alone."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

import aiohttp
import discord

from console.desk.background.face_process import report_bug
from console.desk.core.action import STAFF, Desk, Edit
from console.desk.core.write_batching import Writer
from console.desk.discord import members
from console.desk.discord.members import Member, MemberStatus
from console.desk.lan import access, idempotency
from console.discord_bot import card, ladder, live, member_actions, sending, staff_actions, staff_pages
from console.discord_bot.message import Message, command, plain
from console.discord_bot.pacing import aside
from console.discord_bot.scene import Scenes
from console.discord_bot.silence import Silence
from console.errors import Refusal
from console.store.faults import StorageFault
from console.views.second_person import to_player

# Discord allows three seconds, the way there and back included. After this many, it is asked for more time.
PROMPTLY = 1.5
NAME = "name"  # the verb of the form that asks a newcomer's name
NETWORK_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)


class Answerer:
    def __init__(self, desk: Desk, scenes: Scenes, silence: Silence, staff_role: int) -> None:
        self._desk, self._scenes, self._silence, self._staff_role = desk, scenes, silence, staff_role
        self.writer = Writer(desk, scenes.note_write)

    def is_staff(self, user: discord.User | discord.Member) -> bool:
        return isinstance(user, discord.Member) and user.get_role(self._staff_role) is not None

    async def answer(self, interaction: discord.Interaction, verb: str, *arguments: str) -> None:
        # If the answer is lost, what was done stays done, and the live message shows it.
        with contextlib.suppress(*NETWORK_FAULTS):
            if verb in member_actions.ARRIVALS and self._is_stranger(interaction.user):
                form = sending.name_form(command(NAME, verb, *arguments), interaction.user.display_name)
                await interaction.response.send_modal(form)
            else:
                await _deliver(interaction, self._guarded(interaction, verb, arguments))

    async def decline(self, interaction: discord.Interaction, why: str) -> None:
        with contextlib.suppress(*NETWORK_FAULTS):
            await interaction.response.send_message(ephemeral=True, **sending.as_new(Message(why)))

    def _is_stranger(self, user: discord.User | discord.Member) -> bool:
        with contextlib.suppress(Refusal):  # which the reply then meets too, and words
            member = members.with_account(self._desk, user.id)
            return member is None or member.status != MemberStatus.APPROVED
        return False

    async def _guarded(
        self, interaction: discord.Interaction, verb: str, arguments: Sequence[str]
    ) -> Message:
        try:
            if verb.startswith("staff-"):
                return await self._for_staff(interaction, verb, arguments)
            return await self._for_member(interaction, verb, arguments)
        except StorageFault:  # its own words name files on the host's computer
            return Message("The console cannot use its league just now. Please try again in a moment.")
        except Refusal as refusal:
            return Message(plain(str(refusal)))
        except Exception as error:
            report_bug(error)
            return Message("Something went wrong in the console. Its host has been told.")

    async def _for_staff(
        self, interaction: discord.Interaction, verb: str, arguments: Sequence[str]
    ) -> Message:
        if not self.is_staff(interaction.user):
            raise Refusal("Only those with the staff role can do that.")
        if page := staff_pages.PAGES.get(verb):
            return page(self._scenes.current(), *arguments)
        act, labels = staff_actions.ACTIONS[verb], []

        def noting(edit: Edit) -> str:
            labels.append(act(edit, *arguments))
            return labels[0]

        changed = await self._once(interaction, f"{STAFF}{interaction.user.name}", verb, noting)
        return Message(plain(f"Done: {labels[0]}.") if changed and labels else "There was nothing to change.")

    async def _for_member(
        self, interaction: discord.Interaction, verb: str, arguments: Sequence[str]
    ) -> Message:
        user, desk = interaction.user, self._desk
        if verb == NAME:
            # An action of its own, so that the account stays that player's even if the rest is refused.
            verb, *arguments, name = arguments
            await self._once(
                interaction,
                access.MEMBER + user.name,
                NAME,
                lambda e: members.claim.within(e, user.id, user.name, name),
            )
        member = members.with_account(desk, user.id)
        player = member.player if member and member.status == MemberStatus.APPROVED else None
        if player:
            self._silence.hear(player)
        if verb == "floor":
            return live.message(self._scenes.current())
        if verb == "board":
            return await aside(desk, lambda: ladder.board(desk, arguments[0], player))
        if member is None or player is None:
            return card.of_claimant(member) if member else card.STRANGER
        if verb == "plot":
            return await aside(desk, lambda: ladder.own_plot(desk, arguments[0], member.player))
        refused = await self._act(interaction, member, verb, arguments)
        page = self._page(member, verb, arguments)
        if not refused or refused in page.text:  # a ban is on the card anyway
            return page
        return replace(page, text=f"⚠️ {refused}\n\n{page.text}")

    async def _act(
        self, interaction: discord.Interaction, member: Member, verb: str, arguments: Sequence[str]
    ) -> str:
        """Returns the refusal, if there is one."""
        if act := member_actions.ACTIONS.get(verb):
            try:
                await self._once(
                    interaction,
                    access.MEMBER + member.name,
                    verb,
                    lambda edit: members.acting(edit, member, lambda: act(edit, member.player, *arguments)),
                )
            except StorageFault:
                raise
            except Refusal as refusal:
                return plain(to_player(str(refusal), member.name))
        return ""

    def _page(self, member: Member, verb: str, arguments: Sequence[str]) -> Message:
        scene = self._scenes.current()
        if verb in ("preferences", "prefer", "choose"):
            return card.preferences(scene, member, *(arguments[:1] if verb != "choose" else ()))
        me = self._scenes.personal(scene, member)
        return card.tournaments(me) if verb in ("next", "enter") else card.status(scene, member, me)

    async def _once(
        self, interaction: discord.Interaction, actor: str, verb: str, act: Callable[[Edit], str]
    ) -> bool:
        """An interaction that Discord delivers again has no second effect. Returns whether it had one."""
        key = f"discord {interaction.id} {verb}"
        receipt = await self.writer.do(lambda desk: idempotency.once(desk.acting_as(actor), key, verb, act))
        return receipt.changed


async def _deliver(interaction: discord.Interaction, reply: Awaitable[Message]) -> None:
    """A press on the member's own card changes that card. Anything else gets a new one."""
    response, work = interaction.response, asyncio.ensure_future(reply)
    in_place = interaction.message is not None and interaction.message.flags.ephemeral
    await asyncio.wait([work], timeout=PROMPTLY)
    if not work.done():
        await response.defer(ephemeral=True, thinking=not in_place)
        if in_place:
            await interaction.edit_original_response(**sending.as_edit(await work))
        else:
            await interaction.followup.send(ephemeral=True, **sending.as_new(await work))
    elif in_place:
        await response.edit_message(**sending.as_edit(work.result()))
    else:
        await response.send_message(ephemeral=True, **sending.as_new(work.result()))
