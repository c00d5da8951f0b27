vars:
  learn_habits: false
