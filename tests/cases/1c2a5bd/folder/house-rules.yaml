talk_rounds: 1
tie: revote
first_night: [whisper, divine]
score: {win: 3}
