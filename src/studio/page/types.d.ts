// What the studio's routes send.

type Child = Node | string | number | false | null | undefined | Child[];
type Source = "model" | "reply" | "fallback" | "none" | "error";

interface ServedFile {
  name: string;
  mark: string;
  text: string;
}
interface Draft {
  file: number;
  text: string;
}
interface Problem {
  severity: "note" | "warning" | "error";
  file: string;
  line: number;
  message: string;
}
interface Message {
  role: string;
  content: string;
}
interface Version {
  version: string;
  time: string;
  text: string;
}

interface Served {
  name: string;
  version: string;
  files: ServedFile[];
  is_stale: boolean;
  tools: string[];
  last_call: Brief | null;
}

interface Checked {
  problems: Problem[];
  tokens?: number;
  variables?: [string, string][];
  preview?: { requests: [string, Message[]][]; template_answer: string | null; failures: string[] };
}

interface Saved {
  outcome: "saved" | "broken" | "changed";
  file: ServedFile;
  version: string;
}

interface Brief {
  id: string;
  time: string;
  game: string | null;
  seat: string | null;
  role: string | null;
  day: number;
  tool: string;
  source: Source;
  cause: string | null;
  seconds: number;
  usage: { prompt_tokens: number; completion_tokens: number };
  answer: string;
}

interface CallRecord extends Brief {
  analysis: string;
  strategy_version: string;
  messages: Message[];
  attempts: { stage: string; model: string; reply: string; raw: string; failure: string | null }[];
}

interface ModelSettings {
  is_missing: boolean;
  url: string | null;
  model: string | null;
  has_key: boolean;
  mcp_url: string | null;
  is_loopback: boolean;
  needs_token: boolean;
}

interface Estimate {
  value: number;
  low: number;
  high: number;
}
type Measure = "win_rate" | "village_win_rate" | "wolf_win_rate" | "votes_on_wolves" | "mean_score";
type Standing = Record<Measure, Estimate | null> & { label: string; games: number };

interface RunReport {
  standings: Standing[];
  stopped: string | null;
  fallbacks: number;
  comparison?: {
    a: Standing;
    b: Standing;
    verdict: "better" | "worse" | "not_known_yet";
    more_games?: number;
    difference: { win_rate: Estimate | null };
  };
}

interface PracticeStatus {
  current: {
    id: string;
    is_running: boolean;
    error: string | null;
    progress: { games: number; total_games: number; tokens: number; fallbacks: number; first_fallback: string | null };
  } | null;
  runs: { id: string; games: number }[];
}

interface GameEvent {
  type: string;
  day: number;
  is_night: boolean;
  seat: number;
  target: number | null;
  text: string;
  is_blocked?: boolean;
  winner?: string;
  tool?: string;
}

interface Game {
  id: string;
  seats: { name: string; role: string; label: string }[];
  events: GameEvent[];
  fallbacks: number;
  odds: { day: number; odds: Record<string, number> }[];
}
