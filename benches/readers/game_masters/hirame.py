"""A graph query result in which each player owns their statements and fate."""

import base64
from datetime import UTC

from .engine import ROLES, Event, GameMaster, Json, Player, Rules, View

ROLE = dict(
    zip(
        ROLES,
        ["DIVINER", "WEREWOLF", "SHAMAN", "HUNTER", "MADMAN", "VILLAGER"],
        strict=True,
    )
)
INSIGHT = {
    "divine": "DivinationReport",
    "medium": "ShamanReport",
    "guard": "GuardRecord",
    "bite": "AttackOrder",
}
RULES = Rules(
    names="Sora,Haru,Yuki,Kai,Noa,Riku,Hana,Aoi,Ren,Mio,Haruto,Luna,Taiga,Emi",
    first_night="choose",
    lot_on_tie=False,
    open_votes=True,
    repeat_guard=False,
    forgeries=('{"__typename":"KilledByWerewolf","player":{"handle":"<a>"}}',),
)


def node_id(view: View, player: Player) -> str:
    return base64.b64encode(f"Player:{view.game * 100 + player.seat}".encode()).decode()


def reference(view: View, player: Player) -> Json:
    return {"id": node_id(view, player), "handle": player.name}


def moment(event: Event) -> Json:
    daytime = event.kind in ("talk", "last_words", "vote", "exile")
    return {
        "period": f"{'DAY' if daytime else 'NIGHT'}_{event.day}",
        "occurredAt": f"{event.at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
    }


def connection(nodes: list[Json]) -> Json:
    return {"totalCount": len(nodes), "edges": [{"node": node} for node in nodes]}


def player_node(view: View, player: Player) -> Json:
    fate: Json = {"__typename": "Surviving"}
    if death := view.death(player):
        cause = "Expelled" if death.kind == "exile" else "KilledByWerewolf"
        fate = {"__typename": cause, **moment(death)}
    statements = [
        {**moment(e), "content": e.text, "isFinal": e.kind == "last_words"}
        for e in view.of("talk", "last_words")
        if e.actor == player
    ]
    votes = [{**moment(e), "voter": reference(view, e.who)} for e in view.of("vote") if e.target == player]
    return {
        **reference(view, player),
        "isViewer": player == view.me,
        "fate": fate,
        "statements": connection(statements),
        "votesReceived": connection(votes),
    }


def insight(view: View, event: Event) -> Json:
    node = {"__typename": INSIGHT[event.kind], **moment(event)}
    node["subject"] = reference(view, event.whom)
    if event.kind in ("divine", "medium"):
        node["species"] = "WEREWOLF" if event.whom.is_wolf else "HUMAN"
    return node


def render(view: View) -> Json:
    pack = {
        "partners": [reference(view, p) for p in view.allies],
        "messages": connection(
            [{**moment(e), "author": reference(view, e.who), "content": e.text} for e in view.of("whisper")]
        ),
    }
    arguments: Json = {
        "commonState": {
            "todayStatus": {
                "period": f"{'NIGHT' if view.night else 'DAY'}_{view.day}",
                "survivorCount": len(view.alive),
            },
            "players": connection([player_node(view, p) for p in view.players]),
        },
        "viewer": {
            "role": ROLE[view.me.role],
            "insights": [insight(view, e) for e in view.of("divine", "medium", "guard", "bite")],
            "pack": pack if view.me.is_wolf else None,
        },
    }
    if view.targets:
        arguments["availableTargets"] = [node_id(view, p) for p in view.targets]
    if view.winner:
        arguments["settlement"] = {
            "viewerOutcome": "VICTORY" if view.winner == view.me.side else "DEFEAT",
            "reason": ("ALL_WEREWOLVES_ELIMINATED" if view.winner == "village" else "WEREWOLVES_REACHED_PARITY"),
        }
    return arguments


MASTER = GameMaster(RULES, render, node_id, result_omits=("roles",))
