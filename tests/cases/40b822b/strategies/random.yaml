# でたらめに選ぶだけのプレイヤーです。モデルは使いません。
# 自分の作戦が「偶然」より強いかどうかを確かめる物差しになります:
#   jinro compare random strategy.yaml
name: ランダム
speak:
  reply: "{{ ['様子を見ます。', 'まだ分かりません。', 'みなさんの意見を聞きたいです。'] | random }}"
last_words:
  reply: あとは頼みます。
whisper:
  reply: おまかせします。
vote:
  reply: "{{ targets | random }}"
divine:
  reply: "{{ targets | random }}"
guard:
  reply: "{{ targets | random }}"
attack:
  reply: "{{ targets | random }}"
