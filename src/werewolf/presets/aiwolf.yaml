# AIWolf's sets: 15 players, and one point for a win.
roles: {人狼: 3, 狂人: 1, 占い師: 1, 霊媒師: 1, 狩人: 1, 村人: 8}
tie: revote
last_words: false
score: {win: 1, vote_on_wolf: 0, blocked_attack: 0, wolf_found: 0, fault: 0}
