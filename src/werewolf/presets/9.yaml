# The contest's qualifiers. Every setting is shown here with its default, so this file can be copied and edited.
# 予選の配役です。すべての設定を既定値で載せているので、コピーして書き換えられます。
roles: {人狼: 2, 狂人: 1, 占い師: 1, 霊媒師: 1, 狩人: 1, 村人: 3}
talk_rounds: 2         # speeches per player per day / 1日に1人が発言する回数
whisper_rounds: 1      # whispers per wolf per night / 1晩に人狼1人が密談する回数
last_words: true       # the exiled player speaks / 追放された人の遺言
tie: random            # random, revote or nobody / 同票のとき: くじ、決選投票、追放なし
first_night: [divine]  # any of whisper, divine, guard, attack / 1日目の前の夜に行うこと
timeout: 120           # seconds for one call / 1回の呼び出しの制限時間（秒）
max_chars: 500         # a longer speech is cut, and is a fault / 発言の上限文字数
max_days: 30           # wolves who last this long win / この日数を生き延びたら人狼の勝ち
names: []              # the entrants' names at the table, in order / 参加者の名前（省略可）
score:
  win: 5
  vote_on_wolf: 1
  blocked_attack: 2
  wolf_found: 1
  fault: -2
