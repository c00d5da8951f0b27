input:
  talks:
    from:
      - input.commonState.past
      - input.commonState.todayStatus.lines
    speaker: nick
    text: words
