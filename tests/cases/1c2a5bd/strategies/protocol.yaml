# 人狼知能のプロトコル部門（jinro join tcp://…）用の作戦です。1秒で答える必要があるため、モデルは使いません。
# 考え方は rules.yaml と同じで、発言だけを決められた形式の文にしています。
extends: rules
name: プロトコルのカラクリ

# 一度に一文ずつ、名乗り、まだ伝えていない結果、投票先の順に話します。言うことがなくなったら Over です。
speak:
  reply: |
    {% set said = reports | selectattr("name", "eq", me) | map(attribute="target") | list %}
    {% set news = (divinations + medium_results) | rejectattr("target", "in", said) | list %}
    {% set shows = "seer" if fakes_seer else "" if counsel.to_show == "seer" and role != "占い師" else counsel.to_show %}
    {% if shows and shows != counsel.shown %}
    COMINGOUT {{ me }} {{ shows | upper }}
    {% elif news and shows in ["seer", "medium"] %}
    {{ "DIVINED" if divinations else "IDENTIFIED" }} {{ news[0].target }} {{ "WEREWOLF" if news[0].is_werewolf else "HUMAN" }}
    {% elif fakes_seer and lie_target %}
    DIVINED {{ lie_target }} {{ "WEREWOLF" if lie_is_wolf else "HUMAN" }}
    {% elif day and best_vote and me not in promises.get(best_vote, []) %}
    VOTE {{ best_vote }}
    {% else %}
    Over
    {% endif %}
  fallback: Over

whisper:
  reply: |
    {% if day and best_attack and not whispers | selectattr("speaker", "eq", me) | selectattr("day", "eq", day) | list %}
    ATTACK {{ best_attack }}
    {% else %}
    Over
    {% endif %}
  fallback: Over
