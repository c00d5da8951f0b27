# モデルを使わず、決まった規則だけで戦う作戦です。無料ですぐに答えるので、練習相手や比較の基準に向いています。
# reply に書いた文章が、そのまま答えになります。best_vote などは土台の作戦（base.ja.yaml）にあります。
name: 規則どおりのカラクリ

texts:
  # 占い師を騙るなら「はい」。狂人は初日から騙ります。
  # 人狼は、自分が人狼と判定され、占い師を名乗る人がまだ一人のときに対抗します。
  fakes_seer: |
    {% set seers = claims | selectattr("role", "eq", "占い師") | map(attribute="name") | list %}
    {% if role == "狂人" and day %}はい
    {% elif role == "人狼" and me in seers %}はい
    {% elif role == "人狼" and seers | length == 1 and reports | selectattr("target", "eq", me) | selectattr("is_werewolf") | list %}はい
    {% endif %}

  # 次の嘘が人狼判定なら「はい」。2日目以降に一度だけ出します。
  lie_is_wolf: |
    {% if day > 1 and not reports | selectattr("name", "eq", me) | selectattr("is_werewolf") | list %}はい{% endif %}

  # 次の嘘の相手。結果は一晩に一つまでにし、同じ人には二度出しません。
  # 人狼判定は人狼らしくない人に、人間判定は人狼らしい人に出します。
  lie_target: |
    {% set told = reports | selectattr("name", "eq", me) | map(attribute="target") | list %}
    {% set open = seats | selectattr("alive") | rejectattr("claim", "in", ["占い師", "霊媒師"]) | map(attribute="name") | reject("in", told + [me]) | list %}
    {% if open and told | length < day %}{{ open | last if lie_is_wolf else open | first }}{% endif %}

  # 本物と同じ言い方で、新しい嘘と、これまでの嘘を並べます。
  fake_results: |
    占い師COします。
    {%- if lie_target and tool == "speak" %}{{ lie_target }}さんを占い、{{ "人狼" if lie_is_wolf else "人間" }}でした。{% endif %}
    {%- for it in reports | selectattr("name", "eq", me) | reverse %}{{ it.target }}さんを占い、{{ "人狼" if it.is_werewolf else "人間" }}でした。{% endfor %}

  results: "{{ fake_results if fakes_seer else my_results }}"

speak:
  reply: |
    {{ results }}
    {%- if role == "狩人" and promises and promises | first == me %}狩人COします。{% endif %}
    {%- if day and best_vote %}今日は{{ best_vote }}さんに投票します。{% else %}よろしくお願いします。{% endif %}
last_words:
  reply: "{{ results }}{% if best_vote %}{{ best_vote }}さんが怪しいと思います。{% endif %}あとは頼みます。"
whisper:
  reply: "{% if best_attack %}{{ best_attack }}さんを襲撃しましょう。{% else %}襲撃先は任せます。{% endif %}"
vote:
  reply: "{{ best_vote }}"
divine:
  reply: "{{ best_divine }}"
guard:
  reply: "{{ best_guard }}"
attack:
  reply: "{{ best_attack }}"
