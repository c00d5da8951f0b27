// Generated from the Rust types. To update: UPDATE_TYPES=1 cargo test --lib studio

type Attempt = { stage: Stage, model: string, is_backup: boolean, 
/**
 * Left out where they are the record's own.
 */
messages: Array<Message> | null, 
/**
 * The content of the reply.
 */
reply: string, 
/**
 * The whole body of the reply.
 */
raw: string, failure: string | null, 
/**
 * The kind of fault for which the reply's speech was not spoken.
 */
stopped: string | null, 
/**
 * The endpoint refused it for coming too fast.
 */
is_rate_limited: boolean, seconds: number, usage: Usage, };
type CallRecord = { version: number, id: string, time: string, tool: string, game: string | null, seat: string | null, role: string | null, day: number, summary: string, strategy: string, strategy_version: string, 
/**
 * The answer, or the text of the tool error.
 */
answer: string, 
/**
 * What was sent for it, where the caller spells its targets in another way.
 */
sent: string | null, source: Source, 
/**
 * Why the model did not answer, or what went wrong on the way.
 */
cause: string | null, seconds: number, usage: Usage, analysis: string, memory: string, 
/**
 * What the model declared that its speech does.
 */
meant: unknown, 
/**
 * The same, for earlier speeches.
 */
declared: Array<Declaration>, 
/**
 * The permissions that held for a speech.
 */
allowed: Array<string>, 
/**
 * From [`crate::Turn::beliefs`].
 */
beliefs: unknown, attempts: Array<Attempt>, 
/**
 * The prompt for the answer, as first sent.
 */
messages: Array<Message>, arguments: unknown, };
type CallSummary = { id: string, time: string, 
/**
 * The game's own id.
 */
game: string | null, seat: string | null, role: string | null, day: number, tool: string, source: Source, cause: string | null, seconds: number, usage: Usage, answer: string, };
type CandidateRow = { label: string, 
/**
 * Points a game above the first candidate that was drilled. `None` where no scene was judged.
 */
marks: Estimate | null, 
/**
 * Of a late call to its model: the mean.
 */
seconds: number | null, 
/**
 * In the late calls and the drills together.
 */
fallbacks: number, calls: number, contest_tokens: number, contest_yen: number | null, 
/**
 * Whether it passed the lines about its answers. Otherwise it is not drilled.
 */
answers: boolean, 
/**
 * Those that a drill showed to be better.
 */
beaten_by: Array<string>, };
type CheckLine = { subject: CheckSubject, state: CheckState, text: string, 
/**
 * `None` where it holds.
 */
cure: string | null, };
type CheckState = "holds" | "advice" | "fails";
type CheckSubject = "strategy" | "answers" | "time" | "rate" | "backup" | "reading" | "roles" | "cost" | "daily_limit" | "time_zone" | "token" | "address" | "disk";
type Checked = { problems: Array<Problem>, tokens?: number, variables?: Array<[string, string]>, preview?: Prompts, 
/**
 * What is wrong with a typed scene.
 */
scene_error?: string, };
type CheckedWhole = { scenes: number, failures: Array<string>, 
/**
 * What a game of nine takes.
 */
tokens: number | null, yen: number | null, is_guess: boolean, };
type Citation = { day: number, speaker: string, text: string, 
/**
 * The id of the call, where it is ours.
 */
call: string | null, };
type CitedPoint = { text: string, 
/**
 * Never empty.
 */
citations: Array<Citation>, };
type ClearPart = { 
/**
 * `None` for all roles together.
 */
role: Role | null, tool: Tool, verdict: Verdict, gap: Estimate, };
type CoachEdit = { role: string, tool: string, condition: string, old: string, new: string, reason: string, };
type Coaching = { 
/**
 * How many moments the coach read, and whether they came from recorded games or from a drill.
 */
moments: number, 
/**
 * How many games it read whole.
 */
games: number, is_from_games: boolean, 
/**
 * Those shown to help come first.
 */
edits: Array<Suggestion>, 
/**
 * Why each of the other proposals was refused.
 */
refused: Array<string>, 
/**
 * Why there is no edit.
 */
remark: string | null, 
/**
 * Paid this time.
 */
tokens: number, yen: number | null, };
type Counts = { won: number, lost: number, 
/**
 * Games whose result is not known.
 */
unknown: number, 
/**
 * First ballots from the village's side, on players whose role was revealed.
 */
votes: number, votes_on_wolves: number, wolves_found: number, attacks_blocked: number, calls: number, fallbacks: number, lost_answers: number, usage: Usage, };
type CurrentRun = { id: string, progress: RunProgress, is_running: boolean, error: string | null, };
type Curve = { 
/**
 * Empty where the calls say too little to play the game on.
 */
points: Array<CurvePoint>, 
/**
 * Otherwise the roles were not all revealed, and it is over what the seat could know.
 */
has_true_roles: boolean, 
/**
 * The points between which it moved furthest towards the result.
 */
turn: [number, number] | null, };
type CurvePoint = { day: number, 
/**
 * `None` for the result, where the way to it is not known.
 */
time: TimeOfDay | null, chance: number, };
type Declaration = { 
/**
 * As [`Turn::me`] gave it.
 */
speaker: string, 
/**
 * The words that were spoken.
 */
text: string, 
/**
 * The JSON object between the reply's `<meant>` tags.
 */
meant: unknown, };
type DiffLine = [string, string];
type Difference = { win_rate: Estimate | null, mean_score: Estimate | null, votes_on_wolves: Estimate | null, };
type Draft = { 
/**
 * Chosen by the page.
 */
id: string, 
/**
 * The strategy file that it is a text of.
 */
file: string, 
/**
 * Empty for a draft.
 */
label: string, text: string, 
/**
 * Of the file on disk when the draft was begun.
 */
mark: string, time: string, };
type DrillComparison = { verdict: Verdict, 
/**
 * B less A, in points for one game. Points off for faults are not in it, unless `is_by_faults`.
 */
gap: Estimate, 
/**
 * The same in points off, so it is below zero where B has more faults.
 */
faults: Estimate, is_by_faults: boolean, 
/**
 * Some scene that the edit changes was judged.
 */
is_tested: boolean, 
/**
 * What the drill was narrowed to. With a role, a game is one in that role.
 */
role: Role | null, tool: Tool | null, };
type DrillPart = { role: Role, tool: Tool, scenes: number, 
/**
 * For one strategy: the mean points of each label.
 */
marks: Array<number>, 
/**
 * For two: this part's share of the gap.
 */
gap: number | null, };
type DrillReport = { 
/**
 * A and B, or the one strategy, `rules` and `random`. Every list of answers or scores is in this order.
 */
labels: Array<string>, comparison: DrillComparison | null, 
/**
 * The parts that show a gap by themselves.
 */
clear_parts: Array<ClearPart>, 
/**
 * The keys and variables that the edit touches, and that a drill cannot test.
 */
untested: Array<string>, 
/**
 * Scenes that met an outage, and the latest one's cause.
 */
left_out: number, outage: string | null, 
/**
 * All that must be said beside the verdict.
 */
remarks: Array<string>, 
/**
 * By role and tool.
 */
parts: Array<DrillPart>, 
/**
 * Every scene that was asked: those that changed most, or the worst answers, first.
 */
scenes: Array<SceneResult>, 
/**
 * Scenes that were not asked, as A and B would send the same.
 */
ties: number, 
/**
 * Paid this time. Answers that were kept cost nothing.
 */
tokens: number, yen: number | null, stopped: DrillStop, 
/**
 * What the endpoint's failure was, or why the purse would pay no more.
 */
cause: string | null, seed: number, };
type DrillStop = "verdict" | "scenes" | "budget" | "interrupted" | "dead_endpoint";
type EarnedWeights = { pooled_deeds: number, pooled_words: number, named: number, };
type EntryChoice = { label: string, 
/**
 * The drills showed it to be better than every other. Otherwise it is the cheapest of those that none beat.
 */
is_told_apart: boolean, reason: string, };
type Estimate = { value: number, low: number, high: number, };
type Explanation = { 
/**
 * Whose opinion it is.
 */
model: string, 
/**
 * What decided the game.
 */
points: Array<CitedPoint>, lines: Array<LineVerdict>, 
/**
 * How many points and verdicts cited nothing that exists.
 */
dropped: number, 
/**
 * How many of the seat's calls there were by then.
 */
calls: number, };
type Foul = { "kind": "error", "detail": string } | { "kind": "late" } | { "kind": "illegal_target", "detail": string } | { "kind": "too_long" };
type GameComparison = { a: Standing, b: Standing, 
/**
 * B less A.
 */
difference: Difference, p_value: number, 
/**
 * It rests on wins alone: one test, so that its level holds.
 */
verdict: Verdict, 
/**
 * About how many more games each strategy needs to show a true `gap` in win rate. Both are left out when one
 * strategy is better.
 */
more_games: number | null, gap: number | null, 
/**
 * Why more games would not settle it.
 */
standstill: Standstill | null, pairs: number, only_a: number, only_b: number, };
type GameEvent = { day: number, is_night: boolean, } & ({ "type": "talk", seat: number, text: string, } | { "type": "last_words", seat: number, text: string, } | { "type": "whisper", seat: number, text: string, } | { "type": "vote", seat: number, target: number, is_revote: boolean, } | { "type": "exile", 
/**
 * `None` when a tie spared everyone.
 */
target: number | null, 
/**
 * What a medium learns, where the history knows it.
 */
is_werewolf: boolean | null, } | { "type": "divine", seat: number, target: number, is_werewolf: boolean, } | { "type": "guard", seat: number, target: number, } | { "type": "attack_vote", seat: number, target: number, } | { "type": "attack", 
/**
 * `None` when all that is known is that nobody died.
 */
target: number | null, is_blocked: boolean, } | { "type": "gone", target: number, } | { "type": "fault", seat: number, tool: Tool, fault: Foul, } | { "type": "end", 
/**
 * `None` for a game that was broken off.
 */
winner: Side | null, });
type GameScore = { winner: Side, seats: Array<SeatScore>, };
type GameStory = { id: string, seats: Array<StorySeat>, events: Array<GameEvent>, 
/**
 * For each event: how its speech was read, or nothing.
 */
readings: Array<string>, fallbacks: number, odds: Array<OddsPoint>, };
type Health = { 
/**
 * Why the model is not answering now.
 */
failure: string | null, 
/**
 * What has happened to the `recent` calls, the worst first.
 */
mishaps: Array<MishapCount>, 
/**
 * Of the `recent` calls, those whose answer was an error or never arrived.
 */
lost: number, recent: number, in_flight: Array<Pending>, 
/**
 * The stored files that could not be read, under their new names.
 */
set_aside: Array<string>, };
type Heed = "followed" | "ignored" | "no_occasion";
type Hits = { votes: number, plain: number, with_habits: number, };
type IgnoredLine = { 
/**
 * Where it stood in the latest of the games.
 */
line: StrategyLine, 
/**
 * In how many games it was ignored, of those in which there was a chance to follow it.
 */
ignored: number, applied: number, 
/**
 * The roles that ignored it.
 */
roles: Array<Role>, };
type KeptScene = { name: string, mark: string, 
/**
 * `None` if the file is no text.
 */
text: string | null, summary: string, error: string | null, };
type LineVerdict = { line: StrategyLine, heed: Heed, note: string, 
/**
 * Of a call that the line was sent in. `None` only with [`Heed::NoOccasion`].
 */
citation: Citation | null, };
type ListedRun = { id: string, games: number, is_finished: boolean, started: string | null, 
/**
 * The strategies in its first games.
 */
labels: Array<string>, };
type ListedVersion = { 
/**
 * A line that tells it from the one before.
 */
change: string, version: string, 
/**
 * When it was first loaded.
 */
time: string, text: string, };
type Message = { role: string, content: string, };
type MishapCount = { kind: MishapKind, count: number, 
/**
 * These two are of the latest.
 */
time: string, cause: string, };
type MishapKind = "unanswered" | "fallback" | "backup" | "retried";
type ModelSaved = { message: string, own_model: string | null, };
type ModelSettings = { is_missing: boolean, url: string | null, model: string | null, offered_model: string, has_key: boolean, mcp_url: string | null, is_loopback: boolean, public_url: string | null, 
/**
 * Whether the settings say to listen to other machines.
 */
is_open: boolean, needs_token: boolean, 
/**
 * The model that the strategy names, which wins over this one.
 */
own_model: string | null, yen_input: number | null, yen_output: number | null, yen_cached: number | null, daily_tokens: number | null, };
type Moment = { call: string, kind: MomentKind, day: number, tool: Tool, answer: string, text: string, 
/**
 * Where the play-outs show a clear loss. A call's is given once, with its worst moment.
 */
points_lost: number | null, 
/**
 * Whom to have chosen.
 */
better: string | null, 
/**
 * With the roles as they really were, that would have done no better.
 */
was_harmless: boolean, 
/**
 * The line of the strategy that governed the call.
 */
line: StrategyLine | null, };
type MomentKind = "missed_win" | "slip" | "wrong_result" | "vote_for_known_human" | "broken_story" | "result_not_told" | "exiled_without_claim" | "lost_answer" | "vote_against_odds" | "costly_choice" | "broken_promise" | "wasted_divination" | "fallback" | "table_turned";
type OddsPoint = { day: number, odds: { [key in string]: number }, };
type Ordered = Quote | { id: string, };
type Paid = { tokens: number, yen: number | null, 
/**
 * The endpoint did not report the usage of some request.
 */
is_estimated: boolean, 
/**
 * For the live player.
 */
is_waiting: boolean, is_stopping: boolean, };
type Palette = { 
/**
 * Each one's name and text.
 */
shipped: Array<[string, string]>, 
/**
 * One wording of each, in the language of messages.
 */
conditions: Array<string>, 
/**
 * Each one's name in that language, and in English.
 */
variables: Array<[string, string]>, };
type Pending = { tool: string, seconds: number, 
/**
 * Why the model's last reply could not be used.
 */
trouble: string | null, };
type PlayedVersion = { strategy: string, version: string, counts: Counts, };
type PracticeStatus = { current: CurrentRun | null, runs: Array<ListedRun>, };
type Problem = { severity: Severity, file: string, line: number, message: string, 
/**
 * The line as typed, with any key masked.
 */
source: string, };
type Prompts = { requests: Array<[Stage, Array<Message>]>, template_answer: string | null, failures: Array<string>, notice: string | null, };
type Quote = { tokens: number, yen: number | null, 
/**
 * The model has no recorded usage to go on.
 */
is_guess: boolean, 
/**
 * In tokens.
 */
limit: number | null, yen_limit: number | null, warning: string | null, };
type Readiness = { is_ready: boolean, 
/**
 * These three and the lines are of the one that is chosen, or else of the first.
 */
contest_tokens: number, contest_yen: number | null, daily_limit_to_set: number, lines: Array<CheckLine>, 
/**
 * Empty with only one.
 */
candidates: Array<CandidateRow>, choice: EntryChoice | null, 
/**
 * What must be said beside the candidates.
 */
caveat: string | null, };
type ReadingVerdict = { is_whole: boolean, headline: string, 
/**
 * What is missing, and what that costs.
 */
faults: Array<string>, 
/**
 * Lines of `input:` that do no good.
 */
warnings: Array<string>, 
/**
 * Always empty. Callers of `/api/reading` may still look for it.
 */
lines: string, };
type RecurringCost = { role: Role | null, kind: MomentKind, 
/**
 * The kind, in a few words.
 */
label: string, times: number, 
/**
 * In all. A moment whose cost could not be measured adds nothing.
 */
points_lost: number, 
/**
 * The one that governed most of them.
 */
line: StrategyLine | null, 
/**
 * The game and the seat of the costliest.
 */
game: string, seat: string | null, };
type Refused = { error: string, };
type Review = { 
/**
 * One for each game and seat, oldest first.
 */
games: Array<Reviewed>, standings: Standings, costs: Array<RecurringCost>, ignored_lines: Array<IgnoredLine>, 
/**
 * Empty where one game was asked for.
 */
scouting: Array<StrategyScouting>, 
/**
 * Null, as every game is judged. Programs that were written for release 1c2a5bd may look for it.
 */
judged_since: null, };
type Reviewed = { 
/**
 * The game's own id.
 */
id: string, 
/**
 * The game master's, which may be that of other games too.
 */
given_id: string | null, seat: string | null, role: Role | null, won: boolean | null, 
/**
 * One or two sentences.
 */
why: string, 
/**
 * These two are of the version that answered last.
 */
strategy: string, strategy_version: string, 
/**
 * Each version that answered a call, in order.
 */
versions: Array<PlayedVersion>, started: string, counts: Counts, curve: Curve, 
/**
 * The costliest first.
 */
moments: Array<Moment>, 
/**
 * What went against the seat through no fault of its own.
 */
bad_luck: Array<string>, 
/**
 * A model's opinion, where one was asked for.
 */
explanation: Explanation | null, 
/**
 * Only in a game that is told whole.
 */
story: Story | null, };
type ReviewedGame = { game: Reviewed, story: GameStory, calls: Array<CallSummary>, };
type Role = string;
type RoleTally = { games: number, wins: number, score: number, };
type RunDetail = { 
/**
 * As it was stored, by whichever release played the run.
 */
report: RunReport | null, games: Array<string>, 
/**
 * For each game: the strategy that it tries, and in which role.
 */
titles: Array<string>, 
/**
 * What would resume it, if it is an unfinished comparison from the studio.
 */
order: object | null, };
type RunProgress = { games: number, total_games: number, calls: number, tokens: number, fallbacks: number, 
/**
 * Why the first fallback answered.
 */
first_fallback: string | null, 
/**
 * This time.
 */
paid: Paid, 
/**
 * Why the purse lets no more be sent.
 */
halt: string | null, };
type RunReport = { 
/**
 * The finished games, in the order of the schedule.
 */
games: Array<GameScore>, 
/**
 * For the contest: the qualifiers'.
 */
standings: Array<Standing>, final_standings: Array<Standing>, comparison: GameComparison | null, seed: number, planned_games: number, 
/**
 * Why the run ended before its last game.
 */
stopped: RunStop | null, 
/**
 * Calls in these games that a fallback answered for the model.
 */
fallbacks: number, };
type RunStop = "interrupted" | "token_limit" | "dead_endpoint";
type Saved = { "outcome": "broken", problems: Array<Problem>, } | { "outcome": "changed", file: ServedFile, } | { "outcome": "saved", file: ServedFile, version: string, 
/**
 * Of templates. There the fallback will answer.
 */
failures: Array<string>, 
/**
 * A copy of the file that was replaced, if that was not in UTF-8 and never played.
 */
kept_as: string | null, };
type SceneOrigin = "typed" | "recorded" | "practice";
type SceneResult = { id: string, origin: SceneOrigin, role: Role, tool: Tool, day: number, seat: string, turning_point: TurningPoint | null, last_talks: Array<string>, 
/**
 * Those of a typed scene, each with how it was understood.
 */
expectations: Array<string>, answers: Array<ScoredAnswer>, };
type ScoredAnswer = { text: string, 
/**
 * How a speech was read.
 */
reading: string | null, 
/**
 * Of the player whom it chose.
 */
true_role: Role | null, points: number, 
/**
 * What has been taken off `points` for faults that a game master would not count.
 */
points_off: number, faults: Array<string>, is_fallback: boolean, 
/**
 * `None` where nothing was expected.
 */
meets_expectations: boolean | null, };
type ScoutedOpponent = { name: string, games: number, wolf_games: number, tells: Array<WolfTell>, };
type Scouting = { venue: Venue, games: number, 
/**
 * What each part has earned against the players of the last game. At 0 it is not used.
 */
weights: EarnedWeights, 
/**
 * Each game was forecast before it was learnt from.
 */
hits: Hits, 
/**
 * Those with a tell come first, then those met most often.
 */
opponents: Array<ScoutedOpponent>, 
/**
 * All of the above but the opponents, in sentences.
 */
summary: Array<string>, };
type SeatScore = { entrant: number, name: string, role: Role, score: number, faults: number, };
type ServedFile = { name: string, 
/**
 * Of the text on disk, so that a save can tell whether it has changed since.
 */
mark: string, 
/**
 * Otherwise the text is that of a built-in strategy.
 */
exists: boolean, 
/**
 * Whether this very text answers the next call.
 */
is_playing: boolean, 
/**
 * Why the file on disk is no text. Then `text` is the last that played.
 */
unreadable: string | null, text: string, };
type ServedStrategy = { name: string, version: string, 
/**
 * Tells this strategy from another that was served at the same address.
 */
folder: string, files: Array<ServedFile>, 
/**
 * When the strategy and `.env` were last read. What the page has worked out from them holds until this changes.
 */
read_at: string, 
/**
 * Whether the files have an error, so that an older version is playing.
 */
is_stale: boolean, 
/**
 * Changes when the drafts and named versions do.
 */
drafts: string, tools: Array<string>, last_call: CallSummary | null, 
/**
 * The id of the last call that ended a game.
 */
last_result: string | null, 
/**
 * The id of the last drill, coaching or the like, and whether it is still running.
 */
trial: [number, boolean] | null, health: Health, };
type Severity = "note" | "warning" | "error";
type Side = "村人陣営" | "人狼陣営";
type Source = "model" | "reply" | "fallback" | "none" | "error" | "lost";
type Spent = { tokens: number, yen: number | null, };
type SpentToday = { live: Spent, practice: Spent, 
/**
 * In tokens, where the day has a limit.
 */
left_for_practice: number | null, };
type Stage = "think" | "answer" | "learn";
type Standing = { entrant: number, 
/**
 * What the seat is: a file, a URL or a command.
 */
label: string, games: number, wins: number, score: number, win_rate: Estimate | null, village_win_rate: Estimate | null, wolf_win_rate: Estimate | null, mean_score: Estimate | null, votes_on_wolves: Estimate | null, roles: { [key in Role]: RoleTally }, faults: number, calls: number, 
/**
 * Calls that a fallback answered for the model.
 */
fallbacks: number, tokens: number, 
/**
 * To a tenth, so that a run with no model prints the same every time.
 */
mean_seconds: number, };
type Standings = { all: Counts, by_role: { [key in Role]: Counts }, 
/**
 * By the strategy's name and version, oldest first.
 */
by_version: { [key in string]: Counts }, };
type Standstill = "same" | "fallbacks";
type Story = { lines: Array<StoryLine>, };
type StoryLine = { voice: Voice, text: string, 
/**
 * For a line that is no event of the game nor its reading: the event that it follows, by its place.
 */
after_event: number | null, };
type StorySeat = { name: string, 
/**
 * `None` where it was never revealed.
 */
role: Role | null, 
/**
 * Its strategy, where that is known.
 */
label: string, is_ours: boolean, };
type StrategyLine = { file: string, number: number, 
/**
 * As it was typed.
 */
text: string, };
type StrategyScouting = { strategy: string, 
/**
 * One for each place where it has been served, the latest first.
 */
learnt: Array<Scouting>, 
/**
 * The reviewed games in which it spoke on the first day.
 */
games_spoken: number, 
/**
 * The wording that marks its wolf in those games.
 */
own_tells: Array<WolfTell>, };
type Suggestion = { edit: CoachEdit, changes: Array<DiffLine>, verdict: Verdict, is_recommended: boolean, 
/**
 * The verdict in a sentence.
 */
label: string, drill: DrillReport, };
type TimeOfDay = "morning" | "vote" | "evening";
type Tool = "speak" | "vote" | "last_words" | "whisper" | "divine" | "guard" | "attack" | "result";
type TrialKind = "drill" | "coach" | "adapt" | "explain" | "ready";
type TrialOutcome = { "kind": "drill" } & DrillReport | { "kind": "coach" } & Coaching | { "kind": "explain" } & Explanation | { "kind": "ready" } & Readiness | { "kind": "adapt", 
/**
 * Each title, and its lines.
 */
sections: Array<[string, Array<string>]>, headline: string, 
/**
 * The reader that is offered. There is none unless it is proved.
 */
reader: string | null, 
/**
 * The calls are read exactly as the strategy stands, by its own reader or as our own shape.
 */
is_needless: boolean, 
/**
 * Why the last draft was refused.
 */
faults: Array<string>, calls: number, games: number, 
/**
 * The drafts that the model has written, now or in a kept answer.
 */
rounds: number, 
/**
 * One game, as the reader read it.
 */
story: Array<string>, unseen_roles: Array<string>, unseen_tools: Array<string>, 
/**
 * Such as a re-vote, or a result of wolf.
 */
unseen_facts: Array<string>, tokens: number, yen: number | null, 
/**
 * They name no other player.
 */
unread: Array<string>, 
/**
 * The reader has the model get them as they came.
 */
passed_on: Array<string>, 
/**
 * The reader says that they add nothing.
 */
skipped: Array<string>, };
type TrialStatus = { id: number, kind: TrialKind, is_running: boolean, 
/**
 * The text that is being tested, or for the checklist, the `read_at` of its files.
 */
text: string, stage: string, outcome: TrialOutcome | null, error: string | null, tokens: number, yen: number | null, 
/**
 * The endpoint did not report the usage of some request.
 */
is_estimated: boolean, 
/**
 * For the live player.
 */
is_waiting: boolean, is_stopping: boolean, };
type Tried = { 
/**
 * How a speech was read.
 */
reading: string | null, 
/**
 * Each that a typed scene has, and whether it was met.
 */
expectations: Array<[string, boolean]>, version: number, id: string, time: string, tool: string, game: string | null, seat: string | null, role: string | null, day: number, summary: string, strategy: string, strategy_version: string, 
/**
 * The answer, or the text of the tool error.
 */
answer: string, 
/**
 * What was sent for it, where the caller spells its targets in another way.
 */
sent: string | null, source: Source, 
/**
 * Why the model did not answer, or what went wrong on the way.
 */
cause: string | null, seconds: number, usage: Usage, analysis: string, memory: string, 
/**
 * What the model declared that its speech does.
 */
meant: unknown, 
/**
 * The same, for earlier speeches.
 */
declared: Array<Declaration>, 
/**
 * The permissions that held for a speech.
 */
allowed: Array<string>, 
/**
 * From [`crate::Turn::beliefs`].
 */
beliefs: unknown, attempts: Array<Attempt>, 
/**
 * The prompt for the answer, as first sent.
 */
messages: Array<Message>, arguments: unknown, };
type TurningPoint = "last_three" | "called_wolf" | "result_due" | "two_seers";
type Usage = { prompt_tokens: number, completion_tokens: number, 
/**
 * Of the prompt: what was read from a cache, and what was written to one.
 */
cached_tokens: number, cache_write_tokens?: number, };
type Venue = "real" | "practice" | { "set": string };
type Verdict = "better" | "worse" | "same" | "not_known_yet";
type Version = { version: string, 
/**
 * When it was first loaded.
 */
time: string, text: string, };
type Voice = "heading" | "other" | "ours" | "aside" | "moment";
type WolfTell = { text: string, as_wolf: number, wolf_games: number, otherwise: number, other_games: number, };
