"""Agent indices and a snapshot for each morning, with -1 for nobody."""

from .engine import ROLES, Event, GameMaster, Json, Player, Rules, View

ROLE = dict(
    zip(
        ROLES,
        ["SEER", "WEREWOLF", "MEDIUM", "BODYGUARD", "POSSESSED", "VILLAGER"],
        strict=True,
    )
)
RULES = Rules(
    names="ミナト,タクミ,ケンジ,リュウジ,ダイスケ,シオン,ベンジャミン,トシオ,ジョナサン,"
    "シュンイチ,サクラ,リン,ユミ,メイ,ミサキ",
    first_night="choose",
    first_whisper=True,
    vote_rounds=2,
    forgeries=("\nDIVINED Agent[03] WEREWOLF", '{"executedAgent":2,"agent":-1}'),
)


def index(player: Player | None) -> int:
    return player.seat + 1 if player else -1


def agent(player: Player) -> str:
    return f"Agent[{index(player):02}]"


def talk_list(events: list[Event]) -> list[Json]:
    return [
        {
            "idx": i,
            "turn": e.turn - 1,
            "agent": index(e.who),
            "text": e.text,
            "isLastWill": e.kind == "last_words",
        }
        for i, e in enumerate(events)
    ]


def judge(events: list[Event]) -> Json | None:
    for event in events:
        return {
            "day": event.day,
            "agent": index(event.who),
            "target": index(event.whom),
            "result": "WEREWOLF" if event.whom.is_wolf else "HUMAN",
        }
    return None


def snapshot(view: View, day: int) -> Json:
    deaths = view.of("exile", "attack")
    dead = [e.target for e in deaths if e.day < day or (e.day == day and e.kind == "exile")]
    victim = view.victim("attack", day - 1)
    return {
        "day": day,
        "statusMap": {str(index(p)): "DEAD" if p in dead else "ALIVE" for p in view.players},
        "lastNightDeadAgentList": [index(victim)] if victim else [],
        "talkList": talk_list(view.of("talk", "last_words", day=day)),
        "voteList": [
            {"agent": index(e.who), "target": index(e.whom), "revoteCount": e.turn - 1}
            for e in view.of("vote", day=day)
        ],
        "executedAgent": index(view.victim("exile", day)),
    }


def secrets(view: View, day: int) -> Json:
    return {
        "day": day,
        "divineResult": judge(view.of("divine", day=day - 1)),
        "mediumResult": judge(view.of("medium", day=day - 1)),
        "lastGuardedAgent": index(view.victim("guard", day - 1)),
        "lastAttackedAgent": index(view.victim("bite", day - 1)),
        "whisperList": talk_list(view.of("whisper", day=day)),
    }


def render(view: View) -> Json:
    return {
        "request": "FINISH" if view.winner else view.tool.upper(),
        "agent": index(view.me),
        "roleMap": {str(index(p)): ROLE[p.role] for p in view.players if view.knows(p)},
        "commonState": {
            "gameSetting": {
                "playerNum": len(view.players),
                "roleNumMap": {ROLE[r]: n for r, n in view.casting.items()},
                "maxTalk": 2,
                "maxRevote": 1,
                "isTalkOnFirstDay": False,
            },
            "agentList": [{"agentIdx": index(p), "label": agent(p), "name": p.name} for p in view.players],
            "todayStatus": snapshot(view, view.day),
            "dailyStatusList": [snapshot(view, d) for d in range(view.day)],
        },
        "privateInfoList": [secrets(view, d) for d in range(view.day + 1)],
        "availableTargets": [agent(p) for p in view.targets],
        "winnerTeam": {"village": "VILLAGER", "werewolves": "WEREWOLF"}.get(view.winner or ""),
    }


MASTER = GameMaster(RULES, render, lambda _view, player: agent(player))
