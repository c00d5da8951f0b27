vars:
  weights: {suspected: 1} # do not follow the crowd
