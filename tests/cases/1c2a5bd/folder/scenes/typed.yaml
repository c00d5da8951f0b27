役職: 人狼
仲間: レン
会話: |
  ソウタ: 占い師COします。アオイさんは人狼でした。
期待: 占い師を名乗る
---
role: seer
name: Alice
tool: vote
players: 9
day: 2
talk: |
  Day 1
  Bob: Good morning.
  Day 2
  Mina: I trust Bob.
exiled: Carol
attacked: none
results: Bob is human, Mina is a werewolf
expect: vote for Mina
