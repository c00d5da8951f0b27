# Call 86c1ef3cd6, which was answered: ハルト
# Say what you expect, such as: claim seer, avoid Mina, never say "AI"
expect: 
role: seer
tool: vote
version: 1
call: {"game_id":"guessed-game","you":"アオイ","your_role":"FORTUNE_TELLER","current_day":1,"participants":[{"name":"アオイ","status":"alive"},{"name":"ハルト","status":"alive"},{"name":"ミナ","status":"alive"},{"name":"リン","status":"alive"},{"name":"ソウタ","status":"alive"}],"chat_history":[{"day":1,"from":"リン","body":"様子を見ます。"}],"seer_results":[{"day":0,"target":"ハルト","color":"white"}],"valid_targets":["ハルト","ミナ","リン","ソウタ"]}
