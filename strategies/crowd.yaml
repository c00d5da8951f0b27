# 本物の大会のエージェントと同じ割合で名乗り、疑い、投票する練習相手です。モデルは使いません。
# 何をするかは crowd が席ごと・試合ごとのくじで決め、言葉は rules のものを使います。強くはありません。
extends: rules
name: 大会の顔ぶれ

texts:
  # 名乗りと、まだ伝えていない結果。
  announcement: |
    {% set lines = vars.lines[counsel.language] %}
    {% if crowd.claim in lines.claims and (crowd.results or crowd.claim != counsel.shown) %}{{ lines.claims[crowd.claim] }}
    {%- for it in crowd.results %}{{ lines.results[crowd.claim] | replace("$who", it.target) | replace("$kind", lines.wolf if it.is_werewolf else lines.human) }}{% endfor %}
    {% endif %}

speak:
  reply: |
    {% set words = vars.words[counsel.language] %}
    {% set manner = words.temperaments[vars.temperament or counsel.temperament] %}
    {% set stances = {"vote": manner.vote, "suspect": vars.lines[counsel.language].suspicion} %}
    {% set remarks = stances[crowd.stance] if crowd.stance else manner.waiting if counsel.spoken else manner.opening %}
    {{ announcement }}{{ words.gap if announcement else "" }}{{ remarks | random | replace("$who", crowd.against) }}
last_words:
  reply: |
    {% set words = vars.words[counsel.language] %}
    {{ announcement }}{{ words.gap if announcement else "" }}{{ words.farewell }}
whisper:
  reply: |
    {% set words = vars.words[counsel.language] %}
    {{ words.attack | random | replace("$who", crowd.attack) if crowd.attack else words.no_attack }}
vote:
  reply: "{{ crowd.vote or best_vote }}"
divine:
  reply: "{{ crowd.divine or best_divine }}"
guard:
  reply: "{{ crowd.guard or best_guard }}"
attack:
  reply: "{{ crowd.attack or best_attack }}"

vars:
  lines:
    ja:
      claims: {seer: 占い師COします。, medium: 霊媒師COします。, bodyguard: 狩人COします。}
      results: {seer: $whoさんを占い、$kindでした。, medium: 霊媒の結果、$whoさんは$kindでした。}
      wolf: 人狼
      human: 人間
      suspicion: [$whoさんが怪しいと思います。, 私は$whoさんを疑っています。]
    en:
      claims: {seer: I am the seer., medium: I am the medium., bodyguard: I am the bodyguard.}
      results: {seer: " I divined $who as $kind.", medium: " $who was $kind."}
      wolf: a werewolf
      human: human
      suspicion: [I suspect $who., $who seems suspicious.]
