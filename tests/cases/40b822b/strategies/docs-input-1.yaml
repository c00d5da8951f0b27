input:
  role: input.commonState.seat.job
  whispers: input["夜の会話"]
  day: input.turn + 1
