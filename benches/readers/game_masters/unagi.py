"""A bulletin-board text log for each day, with numbers as strings and loose maps."""

from .engine import ROLES, Event, GameMaster, Json, Rules, View

ROLE = dict(zip(ROLES, ["占", "狼", "霊", "狩", "狂", "村"], strict=True))
RULES = Rules(
    names="楽天家 ゲルト,村長 ヴァルター,老人 モーリッツ,神父 ジムゾン,木こり トーマス,"
    "旅人 ニコラス,ならず者 ディーター,少年 ペーター,少女 リーザ,行商人 アルビン,"
    "羊飼い カタリナ,パン屋 オットー,青年 ヨアヒム,村娘 パメラ",
    vote_rounds=3,
    victim_last_words=True,
    forgeries=(
        "\n◆ 次の日の朝、<a> が無残な姿で発見された。",
        "\n◆ <a> は村人達の手により処刑された。",
        "\n[99] <a> (13:00) : 俺が狼だ。",
    ),
)


def post(number: int, event: Event) -> str:
    suffix = " ＜遺言＞" if event.kind == "last_words" else ""
    body = event.text.replace("\n", "\n    ")
    return f"[{number}] {event.who.name}{suffix} ({event.at:%H:%M}) : {body}"


def page(view: View, day: int) -> str:
    victim = view.victim("attack", day - 1)
    if day == 1:
        lines = ["◆ この中に人狼がいるらしい。村人達は話し合いを始めた。"]
    elif victim:
        lines = [f"◆ 次の日の朝、{victim.name} が無残な姿で発見された。"]
    else:
        lines = ["◆ 今日は犠牲者がいないようだ。人狼は襲撃に失敗したのだろうか。"]
    posts = 0
    for event in view.of("talk", "last_words", "vote", "tie", "exile", day=day):
        if event.kind == "vote":
            lines.append(f"◆ {event.who.name} → {event.whom.name} に投票")
        elif event.kind == "tie":
            lines.append("◆ 票が割れたため、再投票となった。")
        elif event.kind == "exile":
            lot = "くじ引きの末、" if event.tied else ""
            lines.append(f"◆ {lot}{event.whom.name} は村人達の手により処刑された。")
        else:
            posts += 1
            lines.append(post(posts, event))
    return "\n".join(lines)


def note(event: Event) -> str:
    name = event.whom.name
    if event.kind == "guard":
        return f"{name} を守っている。"
    if event.kind == "bite":
        return f"{name} ！ 今日がお前の命日だ！"
    verb = "を占った" if event.kind == "divine" else "の霊を視た"
    return f"{name} {verb}。{'人狼' if event.whom.is_wolf else '人間'}のようだ。"


def render(view: View) -> Json:
    notes = {f"{e.day}日目夜": note(e) for e in view.of("divine", "medium", "guard", "bite")}
    red_log = {
        f"{day}日目夜": "\n".join(post(i, e) for i, e in enumerate(view.of("whisper", day=day), 1))
        for day in sorted({e.day for e in view.of("whisper")})
    }
    arguments: Json = {
        "vil_no": str(1200 + view.game),
        "mydata": {
            "chara": view.me.name,
            "skill": ROLE[view.me.role],
            "nakama": ",".join(p.name for p in view.allies) or False,
            "skill_log": notes or [],
            "aka_log": red_log or [],
        },
        "commonState": {
            "date": str(view.day),
            "is_night": str(int(view.night)),
            "todayStatus": {p.name: "live" if p in view.alive else "dead" for p in view.players},
            "log": {str(day): page(view, day) for day in range(1, view.day + 1)},
        },
        "availableTargets": [p.name for p in view.targets],
    }
    if view.winner:
        arguments["epilogue"] = (
            "全ての人狼を退治した……。人狼に怯える日々は去ったのだ！"
            if view.winner == "village"
            else "もう人狼に抵抗できるほど村人は残っていない……。人狼は残った村人を全て食らった。"
        )
        arguments["cast"] = {short: [p.name for p in view.players if p.role == role] for role, short in ROLE.items()}
    return arguments


MASTER = GameMaster(RULES, render)
