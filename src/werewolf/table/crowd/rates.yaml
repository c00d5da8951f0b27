# How the crowd plays. Down to `styles`, this is what `cargo bench --bench crowd` fits to real games.

# For a seat that has claimed nothing yet: the chance that it does on day 1, on day 2, and on each later day.
claims:
  - {role: 人狼, claim: 占い師, by_day: [0.10, 0.00, 0.00]}
  - {role: 人狼, claim: 狩人, by_day: [0.00, 0.02, 0.01]}
  - {role: 人狼, claim: 霊媒師, by_day: [0.03, 0.00, 0.01]}
  - {role: 占い師, claim: 占い師, by_day: [0.83, 0.50, 0.00]}
  - {role: 狂人, claim: 占い師, by_day: [0.55, 0.00, 0.00]}
  - {role: 狩人, claim: 狩人, by_day: [0.00, 0.06, 0.04]}
  - {role: 霊媒師, claim: 霊媒師, by_day: [0.36, 0.38, 0.07]}
# The share of invented results that are black.
fake_black: 0.34
# The shares of a seat's days on which it voices a suspicion, and promises a vote; and of promises, those kept.
suspects: 0.40
promises: 0.49
keeps_promise: 0.87
# How many times likelier each sign makes a player to be chosen.
vote:
  ally: 0.28
  bodyguard: 7.80
  called_human: 0.78
  called_wolf: 5.58
  called_wolf_by_a_rival: 1.25
  disproved: 3.93
  enemy: 2.23
  found_human: 0.49
  found_wolf: 12.73
  medium: 1.95
  only_seer: 1.62
  outlived_rival: 1.94
  promised: 475.85
  rival_seer: 1.93
  suspected: 77.26
divine:
  called_human: 3.62
  called_wolf: 0.76
  called_wolf_by_a_rival: 0.47
  enemy: 0.89
  found_human: 0.81
  found_wolf: 0.69
  medium: 1.93
  only_seer: 1.89
  promised: 5.57
  rival_seer: 0.47
  suspected: 5.01
guard:
  called_human: 1.30
  called_wolf: 0.76
  called_wolf_by_a_rival: 0.14
  medium: 11.95
  only_seer: 12.95
  outlived_rival: 7.98
  promised: 0.97
  rival_seer: 16.95
  suspected: 0.28
attack:
  bodyguard: 2.77
  called_human: 1.53
  called_wolf: 0.58
  called_wolf_by_a_rival: 0.36
  enemy: 1.71
  found_human: 0.95
  medium: 3.50
  only_seer: 2.31
  outlived_rival: 7.14
  promised: 0.34
  rival_seer: 2.12
  suspected: 1.12

# Set by hand, so that whole games come out like the real ones. Each seat of each game draws one. In its votes, a
# style raises to these powers the pulls of the others' opinions, of results, and of a claim that nobody opposes.
styles:
  - {opinions: 2, results: 1, claims: 1} # votes for whoever stands out
  - {opinions: 3, results: 2, claims: 0} # follows the table
  - {opinions: 2, results: 3, claims: -3} # goes by the results
  - {opinions: 1, results: 3, claims: -3} # goes its own way
# Set by hand, as real games have too few confessions to count: how much one draws the village's votes.
confession: 30

# As a strategy's `vars.weights`: what the crowd's conduct says of its roles. Set by hand; the benchmark checks them.
weights:
  true_claim: 4
  possessed_claims_seer: 1.2
  fake_claim: 0.1
  village_lie: 0.0001
  confession: 20
  fake_white: 0.66
  fake_black: 0.34
  wolf_accuses_wolf: 0.01
  wolf_votes_wolf: 0.35
  wolf_suspects_wolf: 0.9
  guarded_in_peace: 0.01
  slip: 30
