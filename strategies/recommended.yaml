# おすすめの作戦です。話すのはモデルで、盤面の表と simple の定石を読みます。
# 投票、占い、護衛、襲撃の相手は、jinro が計算で選びます。モデルを使わないので、その分は無料です。
# 「投票:」などの下に自分の作戦を書くと、そこだけはモデルが選びます。
extends: simple
名前: おすすめのミミズク

# auto は、その場面への指示がないときの答えです。口にした相手がいれば、そのとおりにします。
# 呼び出しを読み切れず確率を出せないときは、答えを空にしてモデルに任せます。
投票:
  auto: "{% if this_turn.promised_vote in targets %}{{ this_turn.promised_vote }}{% elif has_odds %}{{ best_vote }}{% endif %}"
占い:
  auto: "{% if has_odds %}{{ best_divine }}{% endif %}"
護衛:
  auto: "{% if has_odds %}{{ best_guard }}{% endif %}"
襲撃:
  auto: "{% if this_turn.promised_attack in targets %}{{ this_turn.promised_attack }}{% elif has_odds %}{{ best_attack }}{% endif %}"

# briefing は、「発言:」などを書き換えても、その前に送られます。
layout:
  briefing: |
    {% if answer != "notes" %}
    {% if board not in instructions and (role or board not in policies | map(attribute="prompt") | join) %}
    {{ board }}

    {% endif %}
    盤面を判断の出発点にし、対戦の記録と食い違うときは記録を信じる。
    {% if tool in ["speak", "last_words"] %}
    表や計算のことは口に出さず、根拠は誰かの発言や投票で示す。
    {% endif %}
    {% if tool == "speak" and day and "vote" in auto_tools %}
    {% if best_vote %}
    計算上の投票先は{{ best_vote }}。方針やはっきりした理由がなければ、投票先にはこの人を挙げる。
    {% endif %}
    あなたの票は、今日最後に投票すると言った相手に入る。{{ "今は" ~ this_turn.promised_vote ~ "。" if this_turn.promised_vote else "" }}
    {% elif tool == "whisper" and "attack" in auto_tools %}
    {% if best_attack %}
    計算上の襲撃先は{{ best_attack }}。方針やはっきりした理由がなければ、この人を提案する。
    {% endif %}
    あなたは、今夜最後に提案か賛成をした相手を襲撃する。その相手を、話す言葉に続けて <meant>{"attack": "名前"}</meant> と書く。
    {% elif tool in ["vote", "divine", "guard", "attack"] %}
    {% set pick = best_vote if tool == "vote" else best_divine if tool == "divine" else best_guard if tool == "guard" else best_attack %}
    {% set promised = this_turn.promised_vote if tool == "vote" else this_turn.promised_attack if tool == "attack" else "" %}
    {% if pick %}
    計算上の候補は{{ pick }}。次の指示と食い違うときは、指示に従う。
    {% endif %}
    {% if promised in targets %}
    あなたは{{ promised }}を選ぶと口にしている。指示に反しないかぎり、言ったとおりにする。
    {% endif %}
    {% endif %}
    {% endif %}
