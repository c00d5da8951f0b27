language: en
day 1: <<day 1>>
from day 3: <<from day 3>>
until day 2: <<until day 2>>
by day: <<by day>>
at night: <<at night>>
9 players: <<9 players>>
10 or more players: <<10 or more players>>
3 left: <<3 left>>
5 or fewer left: <<5 or fewer left>>
2 exiles left: <<2 exiles left>>
last chance: <<last chance>>
if called a wolf: <<if called a wolf>>
if cleared: <<if cleared>>
if suspected: <<if suspected>>
if about to be exiled: <<if about to be exiled>>
if two seers claim: <<if two seers claim>>
2 or more mediums: <<2 or more mediums>>
if contested: <<if contested>>
before claiming: <<before claiming>>
having claimed: <<having claimed>>
if I found a wolf: <<if I found a wolf>>
if someone is called a wolf: <<if someone is called a wolf>>
if an ally is in danger: <<if an ally is in danger>>
if an ally is dead: <<if an ally is dead>>
first speech: <<first speech>>
later speeches: <<later speeches>>
if we have the votes: <<if we have the votes>>
