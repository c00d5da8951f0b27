# Call 826a8c0252, which was answered: おはようございます。
# Say what you expect, such as: claim seer, avoid Mina, never say "AI"
expect: 
role: werewolf
tool: speak
version: 1
call: {"availableTargets":["ハルト","ミナ","リン","ソウタ"],"commonState":{"gameId":"wolf-game","me":{"name":"アオイ","role":"人狼"},"todayStatus":{"day":1,"phase":"day"},"players":[{"name":"アオイ","alive":true},{"name":"ハルト","alive":true},{"name":"ミナ","alive":true},{"name":"リン","alive":true},{"name":"ソウタ","alive":true}],"talks":[{"day":1,"speaker":"ミナ","text":"おはようございます。"}],"exiles":[]}}
