# Your strategy. Write `key: text` and save: the next call uses it.
# A line that starts with # is a comment, and is not sent to the model. `jinro check` finds mistakes.
# Your API key goes in .env, never here.

# It builds on the recommended strategy, which gives the model each role's theory and the board.
extends: recommended.en
name: Careful Badger
language: en

# For every role
persona: Calm and polite.
add: Watch for votes that do not match what was said.

# For each role. Indent `add: text` by two spaces to add to its theory. Plain `villager: text` replaces that.
villager:
  add: Name one suspect, and give your reason.
seer:
  add: With each result, say why you chose that player.
medium:
  add: Once you have claimed, lead the discussion.
bodyguard:
  add: Say little.
possessed:
  add: Speak early, and with confidence.

# For cases, write `condition: text`. It is used only while the condition holds.
# Some conditions: day 1, from day 3, 13 players, 3 left, if called a wolf, if two seers claim.
werewolf:
  add: Act like a villager, and ask many questions.
  if suspected: Deny it calmly, and ask for their reasons.

# For each moment. There is also whisper.
speak: Give any result first. Then say whom you will vote for and why, in at most 60 words.

# For longer text, put | after the colon, and indent the lines under it by two spaces.
last_words: |
  Repeat every result of the role that you claimed.
  Name one player who should go tomorrow.

# jinro works out whom to vote for, divine, guard and attack, at no cost.
# To have the model choose by a plan of yours, remove the `# ` from the next line and rewrite it.
# vote: Prefer whoever has changed their story.
