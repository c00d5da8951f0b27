vote: |
  {{ board }}
  追放したい人を選ぶ。
