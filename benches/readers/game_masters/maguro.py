"""One record per day with today's kept apart, and a private state for each role."""

from .engine import ROLES, GameMaster, Json, Kind, Player, Rules, View

ROLE = dict(
    zip(
        ROLES,
        ["seer", "werewolf", "medium", "knight", "madman", "villager"],
        strict=True,
    )
)
RULES = Rules(
    names="葵,蓮,陽菜,湊,凛,悠真,結衣,樹,さくら,大和,芽衣,颯太,紬,蓮司,澪",
    first_night="choose",
    vote_rounds=2,
    runoff=True,
    repeat_guard=False,
)


def ident(player: Player) -> str:
    return f"player-{player.seat + 1}"


def day_status(view: View, day: int) -> Json:
    victim, exiled = view.victim("attack", day - 1), view.victim("exile", day)
    status: Json = {
        "day": day,
        "lastNightVictimId": ident(victim) if victim else None,
        "discussion": [
            {"turn": e.turn, "speakerId": ident(e.who), "message": e.text} for e in view.of("talk", day=day)
        ],
        "voteRounds": [
            {
                "isRunoff": votes[0].turn > 1,
                "ballots": [{"from": ident(e.who), "to": ident(e.whom)} for e in votes],
            }
            for votes in view.ballots(day)
        ],
    }
    if exiled:
        words = next((e.text for e in view.of("last_words", day=day)), None)
        status["execution"] = {"playerId": ident(exiled), "lastWords": words}
    return status


def role_state(view: View) -> Json:
    def judged(kind: Kind) -> list[Json]:
        return [{"day": e.day, "targetId": ident(e.whom), "isHuman": not e.whom.is_wolf} for e in view.of(kind)]

    def chosen(kind: Kind) -> list[Json]:
        return [{"day": e.day, "targetId": ident(e.whom)} for e in view.of(kind)]

    role = ROLE[view.me.role]
    details: dict[str, Json] = {
        "seer": {"inspections": judged("divine")},
        "medium": {"seances": judged("medium")},
        "knight": {"protections": chosen("guard")},
        "werewolf": {
            "packmateIds": [ident(p) for p in view.allies],
            "attackAttempts": chosen("bite"),
            "denChat": [{"day": e.day, "speakerId": ident(e.who), "message": e.text} for e in view.of("whisper")],
        },
    }
    return {"kind": role, **details.get(role, {})}


def render(view: View) -> Json:
    arguments: Json = {
        "commonState": {
            "gameId": f"game_{view.now:%Y%m%d}_{view.game:03}",
            "roleCounts": {ROLE[r]: n for r, n in view.casting.items()},
            "participants": [{"id": ident(p), "displayName": p.name, "isAlive": p in view.alive} for p in view.players],
            "pastStatuses": [day_status(view, d) for d in range(1, view.day)],
            "todayStatus": {
                "phase": "night" if view.night else "daytime",
                **day_status(view, view.day),
            },
        },
        "personalState": {"playerId": ident(view.me), "roleState": role_state(view)},
    }
    if view.targets:
        arguments["availableTargets"] = [ident(p) for p in view.targets]
    if view.winner:
        arguments["outcome"] = {
            "winningFaction": "villagers" if view.winner == "village" else "werewolves",
            "didYouWin": view.winner == view.me.side,
            "assignments": {ident(p): ROLE[p.role] for p in view.players},
        }
    return arguments


MASTER = GameMaster(RULES, render, lambda _view, player: ident(player))
