# 私の作戦
extends: parent
名前: フクロウ
方針: 今の方針。
人狼: 正体を隠す。黒を出されたら占い師を名乗る。
発言: 短く話す。
護衛:
  think: 誰が狙われるか考える。
  remember_days: 2
遺言:
  reply: '{{ odds["ミナ"] }}'
