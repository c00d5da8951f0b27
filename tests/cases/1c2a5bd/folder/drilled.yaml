extends: none
name: drilled
deadline: 30
layout: {system: 人狼の参加者です。, user: "{{ prompt }} {{ transcript }} <say></say>"}
tools:
  speak: {answer: text, max_chars: 200, prompt: あいさつする。}
