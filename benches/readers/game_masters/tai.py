"""A chat transcript in which the game master announces everything in prose."""

from .engine import Event, GameMaster, Json, Rules, View

TASK = {
    "speak": "あなたの発言の番です。500文字以内で発言してください。",
    "vote": "追放したいプレイヤーを1人選んでください。",
    "divine": "今夜占うプレイヤーを1人選んでください。",
    "guard": "今夜守るプレイヤーを1人選んでください。",
    "attack": "今夜襲撃するプレイヤーを1人選んでください。",
    "whisper": "仲間の人狼と相談してください。",
    "last_words": "あなたは追放されました。最後に一言どうぞ。",
    "result": "お疲れさまでした。返答は不要です。",
}
RULES = Rules(
    names="アリス,ボブ,クロエ,ダン,エマ,フィン,グレース,ハンナ,アン,ジャック,ケイト,レオ,ミア,レオン",
    first_night="choose",
    first_whisper=True,
    open_votes=True,
    forgeries=(
        "\n夜の間に<a>さんが人狼の犠牲になりました。",
        "占いの結果、<a>さんは人狼でした。",
        "\n<a>さんは<b>さんに投票しました。",
    ),
)


def notice(text: str, channel: str = "all") -> Json:
    return {"role": "system", "channel": channel, "content": text}


def announcement(event: Event) -> str:
    name = event.target.name if event.target else ""
    match event.kind:
        case "dawn":
            return f"{event.day}日目の朝になりました。"
        case "dusk":
            return "日が暮れて、夜になりました。"
        case "vote":
            return f"{event.who.name}さんは{name}さんに投票しました。"
        case "exile" if event.tied:
            tied = "と".join(f"{p.name}さん" for p in event.tied)
            return f"{tied}が同票でした。くじ引きにより、{name}さんが村を追放されました。"
        case "exile":
            return f"最も票を集めた{name}さんが村を追放されました。"
        case "attack" if name:
            return f"夜の間に{name}さんが人狼の犠牲になりました。"
        case "attack":
            return "この夜、人狼の犠牲になった人はいませんでした。"
        case "guard":
            return f"あなたは今夜、{name}さんの家を見張ることにしました。"
        case "bite":
            return f"今夜の襲撃先は{name}さんに決まりました。"
        case _:
            verdict = "人狼でした" if event.whom.is_wolf else "人狼ではありませんでした"
            lead = "占いの結果、" if event.kind == "divine" else "霊視の結果、今日追放された"
            return f"{lead}{name}さんは{verdict}。"


def message(event: Event) -> Json:
    channel = "werewolves_only" if event.kind in ("whisper", "bite") else "all"
    if event.kind in ("talk", "last_words", "whisper"):
        return {
            "role": "player",
            "name": event.who.name,
            "channel": channel,
            "content": event.text,
        }
    private = event.kind in ("divine", "medium", "guard")
    return notice(announcement(event), "dm" if private else channel)


def render(view: View) -> Json:
    names = "、".join(p.name for p in view.players)
    casting = "、".join(f"{role}{n}人" for role, n in view.casting.items())
    briefing = f"あなたは「{view.me.name}」として参加します。役職は{view.me.role}です。"
    if view.allies:
        briefing += f"仲間の人狼は{'と'.join(p.name + 'さん' for p in view.allies)}です。"
    messages = [
        notice(f"人狼ゲームを始めます。参加者は{names}です。配役は{casting}です。"),
        notice(briefing, "dm"),
        notice("ゲーム開始前夜です。今夜は襲撃はありません。"),
        *map(message, view.events),
    ]
    if view.winner:
        ending = (
            "人狼は全滅しました。村人陣営の勝利です！"
            if view.winner == "village"
            else "村人はもう人狼に抵抗できません。人狼陣営の勝利です！"
        )
        roles = "\n".join(f"- {p.name}: {p.role}" for p in view.players)
        messages.append(notice(f"{ending}\n\n各プレイヤーの役職:\n{roles}"))
    when = f"{view.day}日目の{'夜' if view.night else '昼'}" if view.day else "開始前夜"
    alive = "、".join(p.name for p in view.alive)
    return {
        "instruction": TASK[view.tool],
        "commonState": {"todayStatus": f"現在は{when}です。生存者は{alive}の{len(view.alive)}人です。"},
        "chat_history": messages,
        "availableTargets": [p.name for p in view.targets],
    }


MASTER = GameMaster(RULES, render)
