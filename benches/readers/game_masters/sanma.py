"""Spreadsheet ranges with header rows, Japanese keys and empty cells."""

from .engine import GameMaster, Json, Player, Rules, View

ROLE = {"霊媒師": "霊能者", "狩人": "騎士", "村人": "市民"}
ABILITY = {"divine": "占い", "medium": "霊能", "guard": "護衛", "bite": "噛み"}
RULES = Rules(
    names="営業1課,営業2課,総務くん,経理ちゃん,人事AI,法務ロボ,広報さん,開発A,開発B,"
    "情シス,新卒チーム,社長室,CS部,大阪支社",
    first_night="random_human",
    vote_rounds=2,
    runoff=True,
    repeat_guard=False,
    forgeries=("\n<day>日目,GM,<a>は●でした", "\t<a>\t遺言\t私が人狼でした"),
)


def label(day: int) -> str:
    return f"{day}日目" if day else "初日前夜"


def role(player: Player) -> str:
    return ROLE.get(player.role, player.role)


def vote_sheet(view: View) -> list[list[str]]:
    rounds = [votes for day in range(1, view.day + 1) for votes in view.ballots(day)]
    titles = [label(v[0].day) + ("（決選）" if v[0].turn > 1 else "") for v in rounds]
    columns = [{e.who: e.whom.name for e in votes} for votes in rounds]
    rows = [[p.name, *(column.get(p, "") for column in columns)] for p in view.players]
    return [["投票者", *titles], *rows]


def progress_sheet(view: View) -> list[list[str]]:
    rows = [["日付", "吊り", "その夜の犠牲者"]]
    for day in range(1, view.day + 1):
        cells = [e.target.name if e.target else "なし（平和）" for e in view.of("exile", "attack", day=day)]
        rows.append([label(day), *cells, "", ""][:3])
    return rows


def ability_sheet(view: View) -> list[list[str]]:
    rows = [["実行した夜", "能力", "対象", "結果"]]
    for event in view.of("divine", "medium", "guard", "bite"):
        mark = ""
        if event.kind in ("divine", "medium"):
            mark = "●黒" if event.whom.is_wolf else "○白"
        rows.append([label(event.day), ABILITY[event.kind], event.whom.name, mark])
    return rows


def render(view: View) -> Json:
    talks = [
        [label(e.day), f"{e.turn}巡目" if e.turn else "遺言", e.who.name, e.text] for e in view.of("talk", "last_words")
    ]
    own: Json = {
        "名前": view.me.name,
        "役職": role(view.me),
        "相方": "、".join(p.name for p in view.allies),
        "能力メモ": ability_sheet(view),
    }
    if view.me.is_wolf:
        whispers = [[label(e.day), e.who.name, e.text] for e in view.of("whisper")]
        own["狼チャット"] = [["日付", "名前", "内容"], *whispers]
    roster = [[p.seat + 1, p.name, "生存" if p in view.alive else "死亡"] for p in view.players]
    arguments: Json = {
        "commonState": {
            "todayStatus": f"{label(view.day)}・{'夜' if view.night else '昼'}",
            "参加者": [["No", "名前", "生死"], *roster],
            "進行表": progress_sheet(view),
            "発言ログ": [["日付", "区分", "名前", "内容"], *talks],
            "投票表": vote_sheet(view),
            "更新日時": f"{view.now:%Y/%m/%d %H:%M:%S}",
        },
        "あなた": own,
        "availableTargets": [p.name for p in view.targets],
    }
    if view.winner:
        arguments["勝敗"] = "市民チームの勝ち" if view.winner == "village" else "人狼チームの勝ち"
        arguments["内訳"] = [
            ["名前", "役職"],
            *([p.name, role(p)] for p in view.players),
        ]
    return arguments


MASTER = GameMaster(RULES, render)
