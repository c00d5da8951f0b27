"""Romanised business records with code tables, string flags and numbered players."""

from .engine import ROLES, Event, GameMaster, Json, Player, Rules, View

ROLE_CODE = dict(zip(ROLES, ("02", "05", "03", "04", "06", "01"), strict=True))
ABILITY = {
    "divine": ("1", "占い"),
    "medium": ("2", "霊媒"),
    "guard": ("3", "護衛"),
    "bite": ("4", "襲撃"),
}
SPEECH = {
    "talk": ("1", "通常"),
    "last_words": ("2", "遺言"),
    "whisper": ("3", "人狼密談"),
}
RULES = Rules(
    names="佐藤 健,鈴木 花子,高橋 誠,田中 由美,伊藤 学,渡辺 彩,山本 剛,中村 愛,"
    "小林 修,加藤 恵,吉田 翔,山田 太郎,佐藤 美咲,松本 隆",
    first_night="random_human",
    vote_rounds=2,
)


def number(player: Player) -> str:
    return f"{player.seat + 1:03}"


def code(value: str, label: str) -> Json:
    return {"cd": value, "meisho": label}


def participant(view: View, player: Player) -> Json:
    death = view.death(player)
    cause = None
    if death:
        cause = code("1", "処刑") if death.kind == "exile" else code("2", "襲撃")
    role = code(ROLE_CODE[player.role], player.role)
    return {
        "sankashaNo": number(player),
        "sankashaNm": player.name,
        "shiboFlg": "1" if death else "0",
        "shiboNissu": death.day if death else None,
        "shiboJikantai": ("昼" if death.kind == "exile" else "夜") if death else None,
        "shiboRiyuKbn": cause,
        "yakushokuKbn": role if view.knows(player) else None,
    }


def ability(event: Event) -> Json:
    verdict = code("1", "人狼") if event.whom.is_wolf else code("0", "人狼ではない")
    return {
        "nissu": event.day,
        "noryokuKbn": code(*ABILITY[event.kind]),
        "taishoshaNo": number(event.whom),
        "hanteiKekka": verdict if event.kind in ("divine", "medium") else None,
    }


def render(view: View) -> Json:
    arguments: Json = {
        "header": {
            "shiaiId": f"G{view.game:07}",
            "shoriNichiji": f"{view.now:%Y%m%d%H%M%S}",
            "version": "1.0.2",
        },
        "commonState": {
            "todayStatus": {
                "nissu": view.day,
                "jikantai": "夜" if view.night else "昼",
                "seizonshaSu": len(view.alive),
            },
            "sankashaList": [participant(view, p) for p in view.players],
            "hatsugenRirekiList": [
                {
                    "renban": i,
                    "nissu": e.day,
                    "hatsugenKbn": code(*SPEECH[e.kind]),
                    "hatsugenshaNo": number(e.who),
                    "hatsugenNaiyo": e.text,
                }
                for i, e in enumerate(view.of("talk", "last_words", "whisper"), 1)
            ],
            "tohyoRirekiList": [
                {
                    "nissu": e.day,
                    "tohyoKaisu": e.turn,
                    "tohyoshaNo": number(e.who),
                    "tohyosakiNo": number(e.whom),
                }
                for e in view.of("vote")
            ],
        },
        "honninInfo": {
            "sankashaNo": number(view.me),
            "yakushokuKbn": code(ROLE_CODE[view.me.role], view.me.role),
            "noryokuRirekiList": [ability(e) for e in view.of("divine", "medium", "guard", "bite")],
        },
        "availableTargets": [number(p) for p in view.targets],
        "shoriJineiKbn": None,
    }
    if view.winner:
        village = view.winner == "village"
        arguments["shoriJineiKbn"] = code("1", "村人陣営勝利") if village else code("2", "人狼陣営勝利")
    return arguments


MASTER = GameMaster(RULES, render, lambda _view, player: number(player))
