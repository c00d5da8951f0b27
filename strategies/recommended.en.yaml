# The strategy to start from. The model talks, with the board and the theory of simple.en.
# jinro works out whom to vote for, divine, guard and attack. That asks no model, and so is free.
# Write a plan of your own under `vote:` or another of those, and the model makes that choice.
extends: simple.en
name: Recommended Owl

# `auto` answers where the tool has no plan. A seat that has named its choice keeps its word.
# Where too little of a call was read for odds, the answer is empty, which leaves the choice to the model.
vote:
  auto: "{% if this_turn.promised_vote in targets %}{{ this_turn.promised_vote }}{% elif has_odds %}{{ best_vote }}{% endif %}"
divine:
  auto: "{% if has_odds %}{{ best_divine }}{% endif %}"
guard:
  auto: "{% if has_odds %}{{ best_guard }}{% endif %}"
attack:
  auto: "{% if this_turn.promised_attack in targets %}{{ this_turn.promised_attack }}{% elif has_odds %}{{ best_attack }}{% endif %}"

# The briefing is sent before the prompt, even one that you write yourself.
layout:
  briefing: |
    {% if answer != "notes" %}
    {% if board not in instructions and (role or board not in policies | map(attribute="prompt") | join) %}
    {{ board }}

    {% endif %}
    Start from the board. Where it disagrees with the record of the game, trust the record.
    {% if tool in ["speak", "last_words"] %}
    Never mention the board or its figures. Give somebody's words or votes as your reason.
    {% endif %}
    {% if tool == "speak" and day and "vote" in auto_tools %}
    {% if best_vote %}
    The computed vote is {{ best_vote }}. Name that player as your vote, unless your policy or a clear reason says otherwise.
    {% endif %}
    Your vote goes to the last player whom you promise it to today.{{ " So far that is " ~ this_turn.promised_vote ~ "." if this_turn.promised_vote else "" }}
    {% elif tool == "whisper" and "attack" in auto_tools %}
    {% if best_attack %}
    The computed attack is {{ best_attack }}. Propose that player, unless your policy or a clear reason says otherwise.
    {% endif %}
    You will attack the last player whom you propose or agree to tonight. After your words, add <meant>{"attack": "that name"}</meant>.
    {% elif tool in ["vote", "divine", "guard", "attack"] %}
    {% set pick = best_vote if tool == "vote" else best_divine if tool == "divine" else best_guard if tool == "guard" else best_attack %}
    {% set promised = this_turn.promised_vote if tool == "vote" else this_turn.promised_attack if tool == "attack" else "" %}
    {% if pick %}
    The computed choice is {{ pick }}. Where the task below disagrees, follow the task.
    {% endif %}
    {% if promised in targets %}
    You have said that you would choose {{ promised }}. Keep your word, unless the task forbids it.
    {% endif %}
    {% endif %}
    {% endif %}
