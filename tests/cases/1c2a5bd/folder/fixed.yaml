extends: none
name: fixed
tools:
  speak: {reply: "{{ alive | last }}"}
  last_words: {reply: bye}
  whisper: {reply: hush}
  vote: {answer: target, reply: "{{ targets | first }}"}
  divine: {answer: target, reply: "{{ targets | last }}"}
  guard: {answer: target, reply: "{{ targets | last }}"}
  attack: {answer: target, reply: "{{ targets | last }}"}
  result: {answer: none}
