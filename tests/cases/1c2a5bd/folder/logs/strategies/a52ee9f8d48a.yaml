# 私の作戦
extends: parent
名前: フクロウ
方針: 二番目の方針。
人狼: 正体を隠す。
発言: 短く話す。
護衛:
  think: 誰が狙われるか考える。
  remember_days: 2
遺言:
  reply: '{{ odds["ミナ"] }}'
結果:
  learn: 癖をメモする。
