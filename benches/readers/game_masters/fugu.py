"""Externally tagged enums and tuples over seat indices; a night opens its day."""

from .engine import ROLES, Event, GameMaster, Json, Rules, View

ROLE = dict(
    zip(
        ROLES,
        ["Seer", "Werewolf", "Medium", "Hunter", "Possessed", "Villager"],
        strict=True,
    )
)
RULES = Rules(
    names="カニ,ヤドカリ,エビ,タコ,イカ,クラゲ,ウニ,ヒトデ,ナマコ,ホタテ,アサリ,サザエ,イセエビ,シャコ",
    first_night="choose",
    first_whisper=True,
    vote_rounds=2,
    runoff=True,
    lot_on_tie=False,
    repeat_guard=False,
    forgeries=('"]},{"Mauled":3},{"Said":[0,"<a>は人狼',),
)


def phase(day: int, night: bool) -> Json:
    return {"Night": day + 1} if night else {"Day": day}


def variant(event: Event) -> object:
    target = event.target.seat if event.target else None
    match event.kind:
        case "talk" | "last_words" | "whisper":
            tag = {"talk": "Said", "last_words": "LastWords", "whisper": "Howled"}
            return {tag[event.kind]: [event.who.seat, event.text]}
        case "vote":
            return {"Voted": {"by": event.who.seat, "against": target}}
        case "tie":
            return {"Runoff": [p.seat for p in event.tied]}
        case "exile":
            return "Deadlocked" if target is None else {"Banished": target}
        case "attack":
            return "NobodyDied" if target is None else {"Mauled": target}
        case "guard":
            return {"Guarded": target}
        case "bite":
            return {"PreyChosen": target}
        case _:
            species = "Werewolf" if event.whom.is_wolf else "Human"
            return {"Divined" if event.kind == "divine" else "Channeled": [target, species]}


def timeline(view: View) -> list[Json]:
    current: list[object] = []
    phases: list[Json] = [{"phase": phase(0, True), "events": current}]
    for event in view.events:
        if event.kind in ("dawn", "dusk"):
            current = []
            phases.append({"phase": phase(event.day, event.kind == "dusk"), "events": current})
        else:
            current.append(variant(event))
    return phases


def render(view: View) -> Json:
    role: object = ROLE[view.me.role]
    if view.allies:
        role = {"Werewolf": {"pack": [p.seat for p in view.players if p.is_wolf]}}
    arguments: Json = {
        "viewer": {"seat": view.me.seat, "role": role},
        "commonState": {
            "seats": [p.name for p in view.players],
            "todayStatus": {
                "phase": phase(view.day, view.night),
                "alive": [p in view.alive for p in view.players],
            },
        },
        "timeline": timeline(view),
    }
    if view.targets:
        arguments["availableTargets"] = [p.name for p in view.targets]
    if view.winner:
        arguments["verdict"] = {"Won": "Village" if view.winner == "village" else "Wolves"}
        arguments["rolesBySeat"] = [ROLE[p.role] for p in view.players]
    return arguments


MASTER = GameMaster(RULES, render)
