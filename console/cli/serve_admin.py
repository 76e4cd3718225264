"""The operator's part of `juggler serve`, from a second terminal. Each option does one thing and exits."""

import argparse
from collections.abc import Callable
from pathlib import Path

from console.cli.database import opened
from console.cli.report import Report
from console.desk.core import stored_settings
from console.desk.core.action import Desk, DeskChange
from console.desk.discord import members
from console.desk.discord.members import MemberStatus
from console.desk.floor import messages
from console.desk.floor.state import read_floor
from console.desk.lan import access, ready_check, reported_results
from console.desk.lan.access import Phone, PhoneStatus
from console.desk.lan.ready_check import ReadySettings
from console.desk.league import name_claims
from console.errors import Refusal
from console.names import called, tidy
from console.store import backups


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("instead of serving").add_mutually_exclusive_group().add_argument
    add("--status", action="store_true", default=None, help="print the code, the keys and what awaits you")
    add(
        "--approve",
        metavar="NUMBER",
        help="let the phone or Discord member with this number be who it asks to be",
    )
    add("--refuse", metavar="NUMBER", help="turn it down")
    add("--confirm", nargs="+", metavar=("BATTLE", "VERSION"), help="record what that battle reports")
    add("--dismiss", metavar="BATTLE", help="drop its report; the game goes on")
    add("--ready-check", type=int, metavar="SECONDS", help="the time to answer one; 0 turns them off")
    add("--start", metavar="BATTLE", help="start it now, answering its ready check for everyone")
    add("--make-key", metavar="BOT", help="make a bot's key, and print it this once")
    add("--make-staff-key", metavar="NAME", help="make a key to the staff page, and print it this once")
    add("--revoke-key", metavar="NAME", help="revoke a bot's key, or a staff key")
    add("--new-code", action="store_true", default=None, help="change the event's code")
    add(
        "--second-folder", metavar="FOLDER", help='copy backups there too, such as a USB stick; "" stops that'
    )
    add("--new-projector-link", action="store_true", default=None, help="change the projector page's link")


def run(arguments: argparse.Namespace) -> Report | None:
    """None if none of these options was given."""
    chores: dict[str, Callable[[Desk], Report | DeskChange]] = {
        "status": _status,
        "approve": lambda desk: _settle(desk, arguments.approve, approve=True),
        "refuse": lambda desk: _settle(desk, arguments.refuse, approve=False),
        "confirm": lambda desk: _confirm(desk, arguments.confirm),
        "dismiss": lambda desk: reported_results.dismiss(desk, _report(desk, arguments.dismiss).battle.id),
        "ready_check": lambda desk: _set_ready_check(desk, arguments.ready_check),
        "start": lambda desk: ready_check.start_now(desk, _battle(desk, arguments.start)),
        "make_key": lambda desk: _make_key(desk, arguments.make_key, access.new_key()),
        "make_staff_key": lambda desk: _make_key(desk, arguments.make_staff_key, access.new_staff_key()),
        "revoke_key": lambda desk: access.revoke_key(desk, access.key_called(desk, arguments.revoke_key).id),
        "new_code": _new_code,
        "second_folder": lambda desk: _set_second_folder(desk, arguments.second_folder),
        "new_projector_link": _new_projector_link,
    }
    for name, chore in chores.items():
        if getattr(arguments, name) is not None:
            with opened(arguments.db, create=name in ("make_key", "make_staff_key", "ready_check")) as desk:
                done = chore(desk)
            if isinstance(done, DeskChange):
                return Report(
                    {"changed": bool(done)}, f"Done: {done.label}." if done else "Nothing to change."
                )
            return done
    return None


def awaiting(desk: Desk) -> list[str]:
    """A line for each thing that the operator could settle, with the option that does it."""
    lines = [
        f"Phone {claim.number} asks to be {claim.name}, who {name_claims.grounds(desk, claim.player)}. "
        f"--approve {claim.number} or --refuse {claim.number}"
        for claim in access.phones(desk, PhoneStatus.PENDING)
    ]
    lines += [
        f"On Discord, {members.request(desk, each)} --approve {each.account} or --refuse {each.account}"
        for each in members.listed(desk, MemberStatus.PENDING)
    ]
    floor = read_floor(desk)
    for report in reported_results.open_reports(desk, floor).values():
        for number, ranks in enumerate(report.versions, 1):
            version = f" {number}" if len(report.versions) > 1 else ""
            lines.append(
                f'{report.battle.name}: {report.account(ranks)}. --confirm "{report.battle.name}"{version}'
            )
    for absentee, battle in messages.absentees(desk, floor):
        lines.append(f"{absentee.name} missed the call to {battle}, and is marked away.")
    return lines


def _status(desk: Desk) -> Report:
    code, keys, lines = access.event_code(desk), access.keys(desk), awaiting(desk)
    bots, staff = ([key.name for key in keys if key.staff == wanted] for wanted in (False, True))
    claims = [
        {"number": claim.number, "name": claim.name} for claim in access.phones(desk, PhoneStatus.PENDING)
    ]
    text = [f"Event code: {code}", f"Bots with a key: {', '.join(bots) or 'none'}"]
    text += [f"Staff with a key: {', '.join(staff)}"] if staff else []
    return Report(
        {"code": code, "keys": bots, "staff": staff, "claims": claims, "awaiting": lines},
        "\n".join([*text, *(lines or ["Nothing awaits you."])]),
    )


def _settle(desk: Desk, number: str, approve: bool) -> DeskChange:
    for member in members.listed(desk, MemberStatus.PENDING):
        if str(member.account) == number.strip():
            return (members.approve if approve else members.refuse)(desk, member.id)
    return (access.approve if approve else access.refuse)(desk, _claim(desk, number).id)


def _claim(desk: Desk, number: str) -> Phone:
    found = [claim for claim in access.phones(desk, PhoneStatus.PENDING) if claim.number == number.strip()]
    if not found:
        raise Refusal(f"No phone with the number {number} is waiting. --status lists those that are.")
    return found[0]


def _battle(desk: Desk, name: str) -> int:
    battles = ((each.name, each.id) for each in read_floor(desk).battles.values())
    return called(name, battles, f"There is no battle called '{name}'.")


def _report(desk: Desk, name: str) -> reported_results.ReportedResult:
    found = reported_results.open_reports(desk, read_floor(desk)).get(_battle(desk, name))
    if found is None:
        raise Refusal(f"No result has been reported from {name}.")
    return found


def _confirm(desk: Desk, words: list[str]) -> DeskChange:
    report = _report(desk, words[0])
    versions = {str(number): ranks for number, ranks in enumerate(report.versions, 1)}
    chosen = " ".join(words[1:]) or ("1" if len(versions) == 1 else "")
    if chosen not in versions:
        choices = "; ".join(f"{number} for {report.account(ranks)}" for number, ranks in versions.items())
        raise Refusal(f"After the battle's name, say which version to record: {choices}.")
    return reported_results.confirm(
        desk, report.battle.id, versions[chosen], reported_results.game_of(report.battle)
    )


def _set_ready_check(desk: Desk, seconds: int) -> DeskChange:
    values = {"enabled": True, "seconds": seconds} if seconds else {"enabled": False}
    return stored_settings.change(desk, ReadySettings, values)


def _make_key(desk: Desk, name: str, key: str) -> Report:
    access.add_key(desk, name, key)
    return Report(
        {"name": tidy(name), "key": key}, key, notice="Keep this key now: it cannot be shown again."
    )


def _set_second_folder(desk: Desk, place: str) -> Report:
    folder = backups.set_second_folder(desk.store.path, Path(place) if place else None)
    if folder is None:
        return Report({"folder": None}, "Backups are kept only beside the league.")
    backups.make_by_hand(desk.store.path)
    return Report({"folder": str(folder)}, f"Backups are now copied to {folder}. The first is there.")


def _new_code(desk: Desk) -> Report:
    access.renew_code(desk)
    code = access.event_code(desk)
    return Report({"code": code}, f"The event code is now {code}. Phones that have joined stay in.")


def _new_projector_link(desk: Desk) -> Report:
    access.renew_projector_key(desk)
    path = f"/projector#code={access.projector_key(desk)}"
    return Report({"path": path}, f"The projector page is now at the console's address, followed by {path}")
