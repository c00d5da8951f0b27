// The page's own types. What the routes send is in `replies.d.ts`.

type Child = Node | string | number | false | null | undefined | Child[];
type Measure = "win_rate" | "village_win_rate" | "wolf_win_rate" | "votes_on_wolves" | "mean_score";
type Limit = { max_tokens?: number; max_yen?: number; is_free?: boolean };
type Started = Extract<Ordered, { id: string }>;

type Doc = ReturnType<typeof import("./document.js").createDocument>;
type View = { element: HTMLElement; update: (served: ServedStrategy) => unknown };
