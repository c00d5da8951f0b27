extends: simple
投票:
  reply: "{{ best_vote }}"
