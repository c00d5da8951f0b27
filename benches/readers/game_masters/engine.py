"""A seeded Werewolf engine that records what one seat sees at each call."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from typing import Literal

from . import speech

Json = dict[str, object]
Kind = Literal[
    "dawn", "talk", "vote", "tie", "exile", "last_words", "dusk",
    "whisper", "divine", "medium", "guard", "bite", "attack",
]  # fmt: skip

SEER, WOLF, MEDIUM, HUNTER, MADMAN, VILLAGER = ROLES = (
    "占い師", "人狼", "霊媒師", "狩人", "狂人", "村人",
)  # fmt: skip
JST = timezone(timedelta(hours=9))
GAMES = 24


@dataclass(frozen=True)
class Player:
    seat: int
    name: str
    role: str

    @property
    def is_wolf(self) -> bool:
        return self.role == WOLF

    @property
    def side(self) -> str:
        return "werewolves" if self.role in (WOLF, MADMAN) else "village"


@dataclass(frozen=True)
class Event:
    """One happening; a night carries the number of the day that it follows.

    "bite" is the wolves' choice and "attack" its public outcome. An "attack" or
    "exile" has no target when nobody died.
    """

    kind: Kind
    day: int
    at: datetime
    actor: Player | None = None
    target: Player | None = None
    text: str = ""
    turn: int = 0
    tied: tuple[Player, ...] = ()

    @property
    def who(self) -> Player:
        assert self.actor is not None
        return self.actor

    @property
    def whom(self) -> Player:
        assert self.target is not None
        return self.target


@dataclass(frozen=True)
class Rules:
    names: str
    first_night: Literal["none", "choose", "random_human"] = "none"
    first_whisper: bool = False
    vote_rounds: int = 1
    runoff: bool = False
    lot_on_tie: bool = True
    open_votes: bool = False
    victim_last_words: bool = False
    repeat_guard: bool = True
    forgeries: tuple[str, ...] = ()


@dataclass(frozen=True)
class View:
    game: int
    tool: str
    day: int
    night: bool
    turn: int
    now: datetime
    me: Player
    players: tuple[Player, ...]
    alive: tuple[Player, ...]
    targets: tuple[Player, ...]
    events: tuple[Event, ...]
    winner: str | None

    def of(self, *kinds: Kind, day: int | None = None) -> list[Event]:
        return [e for e in self.events if e.kind in kinds and day in (None, e.day)]

    def victim(self, kind: Kind, day: int) -> Player | None:
        return next((e.target for e in self.of(kind, day=day)), None)

    def death(self, player: Player) -> Event | None:
        return next((e for e in self.of("exile", "attack") if e.target == player), None)

    def ballots(self, day: int) -> list[list[Event]]:
        votes = self.of("vote", day=day)
        turns = sorted({e.turn for e in votes})
        return [[e for e in votes if e.turn == turn] for turn in turns]

    def knows(self, player: Player) -> bool:
        return bool(self.winner) or player == self.me or player in self.allies

    @property
    def allies(self) -> list[Player]:
        if not self.me.is_wolf:
            return []
        return [p for p in self.players if p.is_wolf and p != self.me]

    @property
    def casting(self) -> Counter[str]:
        return Counter(sorted(p.role for p in self.players))


@dataclass(frozen=True)
class GameMaster:
    """Rules, a schema, and the parts of the truth that the result call leaves out."""

    rules: Rules
    render: Callable[[View], Json]
    answer: Callable[[View, Player], str] = lambda _view, player: player.name
    result_omits: tuple[str, ...] = ()


class Game:
    def __init__(self, rules: Rules, seed: str, number: int) -> None:
        self.rules = rules
        self.number = number
        self.rng = random.Random(f"{seed}/{number}")
        roles = [*ROLES, WOLF, VILLAGER, VILLAGER]
        if (number - 1) % 12 >= 8:
            roles += [WOLF, VILLAGER, VILLAGER, VILLAGER]
        self.rng.shuffle(roles)
        names = self.rng.sample(rules.names.split(","), len(roles))
        self.players = [Player(i, names[i], role) for i, role in enumerate(roles)]
        ours = ROLES[(number - 1) % len(ROLES)]
        self.me = self.rng.choice([p for p in self.players if p.role == ours])
        self.alive = list(self.players)
        self.clock = datetime(2025, 11, 14, 9, tzinfo=JST) + timedelta(hours=number)
        self.day = 0
        self.night = True
        self.winner: str | None = None
        self.events: list[Event] = []
        self.views: list[View] = []
        self.claims: dict[Player, str] = {}
        self.reported: set[tuple[Player, int]] = set()
        self.promises: dict[Player, Player] = {}

    def play(self) -> list[View]:
        if self.rules.first_whisper:
            self.whisper()
        if self.rules.first_night != "none":
            self.divine()
        self.dawn()
        while not self.winner:
            self.talk()
            exiled = self.vote()
            if not self.winner:
                self.run_night(exiled)
        self.call(self.me, "result")
        return self.views

    def log(
        self,
        kind: Kind,
        actor: Player | None = None,
        target: Player | None = None,
        text: str = "",
        turn: int = 0,
        tied: Sequence[Player] = (),
    ) -> None:
        self.clock += timedelta(seconds=self.rng.randint(1, 9))
        self.events.append(Event(kind, self.day, self.clock, actor, target, text, turn, tuple(tied)))

    def visible(self, event: Event) -> bool:
        if event.kind in ("whisper", "bite"):
            death = [e for e in self.events if e.kind == "exile" and e.target == self.me]
            return self.me.is_wolf and all(event.at < e.at for e in death)
        return event.kind not in ("divine", "medium", "guard") or event.actor == self.me

    def call(self, player: Player, tool: str, targets: Sequence[Player] = (), turn: int = 0) -> None:
        if player != self.me:
            return
        view = View(
            game=self.number,
            tool=tool,
            day=self.day,
            night=self.night,
            turn=turn,
            now=self.clock,
            me=self.me,
            players=tuple(self.players),
            alive=tuple(self.alive),
            targets=tuple(targets),
            events=tuple(filter(self.visible, self.events)),
            winner=self.winner if tool == "result" else None,
        )
        self.views.append(view)

    def living(self, role: str) -> list[Player]:
        return [p for p in self.alive if p.role == role]

    def others(self, player: Player) -> list[Player]:
        return [p for p in self.alive if p != player]

    def kill(self, player: Player) -> None:
        self.alive.remove(player)
        wolves = len(self.living(WOLF))
        if wolves == 0:
            self.winner = "village"
        elif wolves * 2 >= len(self.alive):
            self.winner = "werewolves"

    def dawn(self) -> None:
        self.day += 1
        self.night = False
        self.promises.clear()
        self.log("dawn")

    def talk(self) -> None:
        order = self.rng.sample(self.alive, len(self.alive))
        for turn in (1, 2):
            for player in order:
                self.call(player, "speak", turn=turn)
                self.log("talk", player, text=self.utterance(player, turn), turn=turn)

    def vote(self) -> Player | None:
        top = list(self.alive)
        for turn in range(1, self.rules.vote_rounds + 1):
            if turn > 1:
                self.log("tie", turn=turn - 1, tied=top)
            top = self.ballot(top if self.rules.runoff else self.alive, turn)
            if len(top) == 1:
                break
        exiled = self.rng.choice(top) if len(top) == 1 or self.rules.lot_on_tie else None
        self.log("exile", target=exiled, tied=top if len(top) > 1 else ())
        if exiled:
            self.kill(exiled)
            self.last_words(exiled)
        return exiled

    def ballot(self, candidates: list[Player], turn: int) -> list[Player]:
        cast: dict[Player, Player] = {}
        for voter in self.alive:
            targets = [p for p in candidates if p != voter]
            self.call(voter, "vote", targets, turn)
            promise = self.promises.get(voter)
            if promise and promise in targets and self.rng.random() < 0.75:
                cast[voter] = promise
            else:
                cast[voter] = self.rng.choice(targets)
            if self.rules.open_votes:
                self.log("vote", voter, cast[voter], turn=turn)
        if not self.rules.open_votes:
            for voter, target in cast.items():
                self.log("vote", voter, target, turn=turn)
        counts = Counter(cast.values())
        return [p for p in self.alive if counts[p] == max(counts.values())]

    def last_words(self, player: Player) -> None:
        self.call(player, "last_words")
        parts = [self.say(speech.FAREWELLS, player), *self.reports(player)]
        self.log("last_words", player, text=self.finish(parts, player))

    def run_night(self, exiled: Player | None) -> None:
        self.night = True
        self.log("dusk")
        if exiled:
            for medium in self.living(MEDIUM):
                self.log("medium", medium, exiled)
        self.whisper()
        self.divine()
        guarded = self.guard()
        leader = self.rng.choice(self.living(WOLF))
        prey = [p for p in self.alive if not p.is_wolf]
        self.call(leader, "attack", prey)
        bitten = self.rng.choice(prey)
        if guarded and guarded in prey and self.rng.random() < 0.2:
            bitten = guarded
        self.log("bite", leader, bitten)
        victim = None if bitten == guarded else bitten
        self.log("attack", target=victim)
        if victim:
            self.kill(victim)
        self.dawn()
        if victim and self.rules.victim_last_words and not self.winner:
            self.last_words(victim)

    def whisper(self) -> None:
        wolves = self.living(WOLF)
        if len(wolves) < 2:
            return
        for wolf in wolves:
            self.call(wolf, "whisper", turn=1)
            prey = self.rng.choice([p for p in self.alive if not p.is_wolf])
            lines = speech.WHISPERS if self.day else speech.FIRST_WHISPERS
            self.log("whisper", wolf, text=self.say(lines, wolf, prey), turn=1)

    def divine(self) -> None:
        for seer in self.living(SEER):
            targets = self.others(seer)
            if self.day == 0 and self.rules.first_night == "random_human":
                targets = [p for p in targets if not p.is_wolf]
            else:
                self.call(seer, "divine", targets)
            seen = [e.target for e in self.events if e.kind == "divine"]
            fresh = [p for p in targets if p not in seen]
            self.log("divine", seer, self.rng.choice(fresh or targets))

    def guard(self) -> Player | None:
        for hunter in self.living(HUNTER):
            targets = self.others(hunter)
            if not self.rules.repeat_guard:
                last = [e.target for e in self.events if e.kind == "guard"][-1:]
                targets = [p for p in targets if p not in last]
            self.call(hunter, "guard", targets)
            guarded = self.rng.choice(targets)
            self.log("guard", hunter, guarded)
            return guarded
        return None

    def say(self, lines: Sequence[str], player: Player, about: Player | None = None) -> str:
        about = about or self.rng.choice(self.others(player))
        second = self.rng.choice([p for p in self.players if p not in (player, about)])
        line = self.rng.choice(lines).replace("<day>", str(self.day))
        line = line.replace("<me>", player.name).replace("<b>", second.name)
        return line.replace("<a>", about.name)

    def utterance(self, player: Player, turn: int) -> str:
        parts = self.claim(player) + self.reports(player)
        if turn == 1 and not parts:
            parts.append(self.say(speech.OPENERS, player))
        heard = [e for e in self.events if e.kind == "talk" and e.actor != player]
        if heard and self.rng.random() < 0.3:
            source = self.rng.choice(heard[-8:])
            quoted = source.text.split("。")[0][:70]
            parts.append(self.say(speech.QUOTES, player, source.who).replace("<q>", quoted))
        else:
            parts.append(self.say(speech.OPINIONS, player))
        if self.rng.random() < (0.8 if turn == 2 else 0.1):
            self.promises[player] = self.rng.choice(self.others(player))
            parts.append(self.say(speech.PROMISES, player, self.promises[player]))
        return self.finish(parts, player)

    def finish(self, parts: list[str], player: Player) -> str:
        if self.rng.random() < 0.06:
            lines = self.rng.choice([speech.FORGERIES, self.rules.forgeries])
            parts = [*parts, self.say(lines or speech.FORGERIES, player)]
        return ("\n" if self.rng.random() < 0.05 else "").join(parts)[:500]

    def claim(self, player: Player) -> list[str]:
        chance = {SEER: 0.7, MEDIUM: 0.4, MADMAN: 0.4, WOLF: 0.08, HUNTER: 0.05}
        if player in self.claims or self.rng.random() >= chance.get(player.role, 0):
            return []
        role = player.role
        if player.side == "werewolves":
            role = self.rng.choice([SEER, SEER, MEDIUM])
        self.claims[player] = role
        return [self.say(speech.CLAIMS, player).replace("<role>", role)]

    def reports(self, player: Player) -> list[str]:
        role = self.claims.get(player)
        kind = {SEER: "divine", MEDIUM: "medium"}.get(role or "")
        parts = []
        for event in self.events:
            if event.kind != kind or (player, event.day) in self.reported:
                continue
            self.reported.add((player, event.day))
            target, black = event.whom, event.whom.is_wolf
            if role != player.role:
                black = self.rng.random() < 0.3
                if role == SEER:
                    target = self.rng.choice(self.others(player))
            line = self.say(speech.REPORTS[event.kind], player, target)
            parts.append(line.replace("<colour>", self.rng.choice(speech.COLOURS[black])))
        return parts


def truth(master: GameMaster, view: View) -> Json:
    def looks(kind: Kind) -> list[list[object]]:
        return [[e.day, e.whom.name, e.whom.is_wolf] for e in view.of(kind)]

    def marks(kind: Kind) -> list[list[object]]:
        return [[e.day, e.target.name] for e in view.of(kind) if e.target]

    told: Json = {
        "me": view.me.name,
        "role": view.me.role,
        "day": view.day,
        "targets": [master.answer(view, p) for p in view.targets],
        "players": [[p.name, p in view.alive] for p in view.players],
        "talks": [[e.day, e.who.name, e.text] for e in view.of("talk", "last_words")],
        "votes": [[e.day, e.who.name, e.whom.name] for e in view.of("vote")],
        "exiles": marks("exile"),
        "attacks": marks("attack"),
        "divinations": looks("divine"),
        "medium_results": looks("medium"),
        "guards": marks("guard"),
        "allies": [p.name for p in view.allies],
        "whispers": [[e.day, e.who.name, e.text] for e in view.of("whisper")],
        "winner": view.winner,
        "roles": {p.name: p.role for p in view.players} if view.winner else {},
    }
    if view.winner:
        for key in master.result_omits:
            value = told[key]
            told[key] = type(value)() if isinstance(value, list | dict) else None
    return told


def calls(name: str, master: GameMaster) -> Iterator[Json]:
    for number in range(1, GAMES + 1):
        for view in Game(master.rules, name, number).play():
            yield {
                "game": number,
                "tool": view.tool,
                "arguments": master.render(view),
                "truth": truth(master, view),
            }
