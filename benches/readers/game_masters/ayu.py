"""Database rows with foreign keys and timestamps, the newest first."""

from .engine import ROLES, Event, GameMaster, Json, Player, Rules, View

ROLE = dict(
    zip(
        ROLES,
        ["fortune_teller", "werewolf", "psychic", "bodyguard", "madman", "citizen"],
        strict=True,
    )
)
POST = {"talk": "public", "last_words": "testament", "whisper": "wolf_room"}
ACTION = {
    "vote": "Vote",
    "divine": "FortuneTelling",
    "medium": "PsychicReading",
    "guard": "Escort",
    "bite": "Raid",
}
RULES = Rules(
    names="もふもふ,たけのこ,きのこ,ぽん太,るびぃ,あんこ,しらたま,こむぎ,だいふく,みたらし,おはぎ,ずんだ,きなこ,わらび",
    first_night="random_human",
    victim_last_words=True,
    vote_rounds=2,
    runoff=True,
)


def member_id(view: View, player: Player | None) -> int | None:
    return 400 + view.game * 13 + player.seat if player else None


def day_id(view: View, day: int) -> int:
    return 70 + view.game * 15 + day


def row(view: View, event: Event) -> Json:
    return {
        "id": int(event.at.timestamp()) % 1_000_000,
        "village_day_id": day_id(view, event.day),
        "member_id": member_id(view, event.actor),
        "created_at": event.at.isoformat(timespec="milliseconds"),
    }


def action(view: View, event: Event) -> Json:
    judged = event.kind in ("divine", "medium")
    return {
        **row(view, event),
        "type": f"Actions::{ACTION[event.kind]}",
        "target_member_id": member_id(view, event.target),
        "round": event.turn or None,
        "result": ("black" if event.whom.is_wolf else "white") if judged else None,
    }


def village_day(view: View, day: int) -> Json:
    return {
        "id": day_id(view, day),
        "number": day,
        "executed_member_id": member_id(view, view.victim("exile", day)),
        "raided_member_id": member_id(view, view.victim("attack", day)),
    }


def render(view: View) -> Json:
    state = "finished" if view.winner else "night" if view.night else "noon"
    village: Json = {"id": view.game, "name": f"予選第{view.game}村", "won_by": None}
    if view.winner:
        village["won_by"] = "citizen_team" if view.winner == "village" else "werewolf_team"
    actions = view.of("vote", "divine", "medium", "guard", "bite")
    return {
        "current_member_id": member_id(view, view.me),
        "commonState": {
            "village": village,
            "todayStatus": {
                "village_day_id": day_id(view, view.day),
                "aasm_state": state,
            },
            "village_days": [village_day(view, d) for d in range(view.day, -1, -1)],
            "members": [
                {
                    "id": member_id(view, p),
                    "user": {
                        "id": RULES.names.split(",").index(p.name) + 1,
                        "nickname": p.name,
                    },
                    "job": ROLE[p.role] if view.knows(p) else None,
                    "died_at": death.at.isoformat() if (death := view.death(p)) else None,
                }
                for p in view.players
            ],
        },
        "posts": [
            {**row(view, e), "category": POST[e.kind], "body": e.text}
            for e in reversed(view.of("talk", "last_words", "whisper"))
        ],
        "actions": [action(view, e) for e in reversed(actions)],
        "availableTargets": [{"label": p.name, "value": str(member_id(view, p))} for p in view.targets],
    }


MASTER = GameMaster(RULES, render, lambda view, player: str(member_id(view, player)))
