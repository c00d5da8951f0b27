extends: parent
name: 記録を残すリス
speak: {think: 状況を整理する。, remember_days: 2}
result: {learn: 相手の癖をメモする。}
