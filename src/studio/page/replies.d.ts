// Generated from the Rust types. To update: UPDATE_TYPES=1 cargo test --lib studio

type Attempt = { stage: Stage, model: string, 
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
stopped: string | null, seconds: number, usage: Usage, };
type Brief = { id: string, time: string, game: string | null, seat: string | null, role: string | null, day: number, tool: string, source: Source, cause: string | null, seconds: number, usage: Usage, answer: string, };
type CallRecord = { version: number, id: string, time: string, tool: string, game: string | null, seat: string | null, role: string | null, day: number, summary: string, strategy: string, strategy_version: string, 
/**
 * The answer, or the text of the tool error.
 */
answer: string, source: Source, 
/**
 * Why the model did not answer, or what went wrong on the way.
 */
cause: string | null, seconds: number, usage: Usage, analysis: string, memory: string, attempts: Array<Attempt>, 
/**
 * The prompt for the answer, as first sent.
 */
messages: Array<Message>, arguments: unknown, };
type Checked = { problems: Array<Problem>, tokens?: number, variables?: Array<[string, string]>, preview?: Prompts, };
type Comparison = { a: Standing, b: Standing, 
/**
 * B less A.
 */
difference: Difference, p_value: number, 
/**
 * Why more games would not settle it.
 */
standstill: Standstill | null, pairs: number, only_a: number, only_b: number, } & ({ "verdict": "better" } | { "verdict": "worse" } | { "verdict": "not_known_yet", 
/**
 * About how many more games each strategy needs to show a true `gap` in win rate.
 */
more_games: number, gap: number, });
type CurrentRun = { id: string, progress: Progress, is_running: boolean, error: string | null, };
type DiffLine = [string, string];
type Difference = { win_rate: Estimate | null, mean_score: Estimate | null, votes_on_wolves: Estimate | null, };
type Estimate = { value: number, low: number, high: number, };
type Foul = { "kind": "error", "detail": string } | { "kind": "late" } | { "kind": "illegal_target", "detail": string } | { "kind": "too_long" };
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
type GameStory = { id: string, seats: Array<StorySeat>, events: Array<GameEvent>, fallbacks: number, odds: Array<OddsPoint>, };
type ListedRun = { id: string, games: number, };
type Message = { role: string, content: string, };
type ModelSaved = { message: string, };
type ModelSettings = { is_missing: boolean, url: string | null, model: string | null, offered_model: string, has_key: boolean, mcp_url: string | null, is_loopback: boolean, needs_token: boolean, };
type OddsPoint = { day: number, odds: { [key in string]: number }, };
type Ordered = { tokens: number, } | { id: string, };
type PracticeStatus = { current: CurrentRun | null, runs: Array<ListedRun>, };
type Problem = { severity: Severity, file: string, line: number, message: string, 
/**
 * The line as typed, with any key masked.
 */
source: string, };
type Progress = { games: number, total_games: number, calls: number, tokens: number, fallbacks: number, 
/**
 * Why the first fallback answered.
 */
first_fallback: string | null, };
type Prompts = { requests: Array<[Stage, Array<Message>]>, template_answer: string | null, failures: Array<string>, notice: string | null, };
type Refused = { error: string, };
type Role = string;
type RoleTally = { games: number, wins: number, score: number, };
type RunDetail = { 
/**
 * As it was stored, by whichever release played the run.
 */
report: RunReport | null, games: Array<string>, };
type RunReport = { 
/**
 * The finished games, in the order of the schedule.
 */
games: Array<GameScore>, 
/**
 * For the contest: the qualifiers'.
 */
standings: Array<Standing>, final_standings: Array<Standing>, comparison: Comparison | null, seed: number, planned_games: number, 
/**
 * Why the run ended before its last game.
 */
stopped: Stop | null, 
/**
 * Calls in these games that a fallback answered for the model.
 */
fallbacks: number, };
type Saved = { "outcome": "broken", problems: Array<Problem>, } | { "outcome": "changed", file: ServedFile, } | { "outcome": "saved", file: ServedFile, version: string, };
type SeatScore = { entrant: number, name: string, role: Role, score: number, faults: number, };
type Served = { name: string, version: string, files: Array<ServedFile>, 
/**
 * Whether the files have an error, so that an older version is playing.
 */
is_stale: boolean, tools: Array<string>, last_call: Brief | null, };
type ServedFile = { name: string, 
/**
 * Of the text on disk, so that a save can tell whether it has changed since.
 */
mark: string, text: string, };
type Severity = "note" | "warning" | "error";
type Side = "村人陣営" | "人狼陣営";
type Source = "model" | "reply" | "fallback" | "none" | "error" | "lost";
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
type Standstill = "same" | "fallbacks";
type Stop = "interrupted" | "token_limit" | "dead_endpoint";
type StorySeat = { name: string, role: Role, label: string, };
type Tool = "speak" | "vote" | "last_words" | "whisper" | "divine" | "guard" | "attack" | "result";
type Usage = { prompt_tokens: number, completion_tokens: number, cached_tokens: number, };
type Version = { version: string, time: string, text: string, };
