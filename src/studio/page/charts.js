// The charts, as plain SVG, so that they survive being exported.

import { svg, t } from "./kit.js";
import { dayName } from "./words.js";

const PALETTE =
  "2f6fd0 d9730d 1f9160 cc3345 8a55c8 8a5a3c d8559f 5d6675 8f9412 119bb0 1d2f7a 7a1f4d b8860b 2f5d2a 7f8fe8".split(" ");

/** @type {(seat: number) => string} */
export const colour = (seat) => `#${PALETTE[seat % PALETTE.length]}`;
/** @type {(share: number) => string} */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** At most `width` half-width characters of a name, which is whole on hover. @type {(name: string, width: number) => string} */
function fitted(name, width) {
  let used = 0;
  const kept = [...name].filter((letter) => (used += letter > "\u00ff" ? 2 : 1) <= width).join("");
  return kept === name ? name : `${kept}…`;
}

/**
 * Each row as a dot with its interval.
 * @type {(rows: { label: string, estimate: Estimate | null, colour: string }[], format: (value: number) => string, range: number[]) => SVGElement}
 */
export function intervalChart(rows, format, [least, most]) {
  const [left, width, step] = [24, 312, 40];
  /** @type {(value: number) => number} */
  const x = (value) => left + (width * (value - least)) / (most - least || 1);
  const height = rows.length * step;
  const grid = [least, (least + most) / 2, most].map((value) => [
    svg("line", { x1: x(value), x2: x(value), y1: 0, y2: height, class: "grid" }),
    svg("text", { x: x(value), y: height + 14, "text-anchor": "middle", class: "axis" }, format(value)),
  ]);
  const marks = rows.map(({ label, estimate, colour }, index) => {
    const y = index * step + 28;
    return [
      svg("text", { x: 0, y: y - 12 }, fitted(label, 26), svg("title", {}, label)),
      estimate && [
        svg("line", {
          x1: x(estimate.low),
          x2: x(estimate.high),
          y1: y,
          y2: y,
          stroke: colour,
          "stroke-width": 8,
          "stroke-linecap": "round",
          opacity: 0.35,
        }),
        svg("circle", { cx: x(estimate.value), cy: y, r: 5, fill: colour }),
        svg(
          "text",
          { x: 360, y: y - 12, "text-anchor": "end" },
          `${format(estimate.value)} (${format(estimate.low)}–${format(estimate.high)})`,
        ),
      ],
    ];
  });
  return svg("svg", { viewBox: `0 0 360 ${height + 20}`, role: "img" }, grid, marks);
}

/** @type {(left: number, width: number, y: (share: number) => number) => Child} */
const chanceGrid = (left, width, y) =>
  [0, 0.5, 1].map((share) => [
    svg("line", { x1: left, x2: left + width, y1: y(share), y2: y(share), class: "grid" }),
    svg("text", { x: left - 6, y: y(share) + 4, "text-anchor": "end", class: "axis" }, percent(share)),
  ]);

/** @type {(day: number, x: number, top: number, bottom: number) => Child} */
const dayMark = (day, x, top, bottom) => [
  svg("line", { x1: x, x2: x, y1: top, y2: bottom, class: "grid" }),
  svg("text", { x: x + 3, y: bottom + 15, class: "axis" }, dayName(day)),
];

/** @type {(game: GameStory) => SVGElement} */
export function oddsChart({ odds, seats }) {
  const [left, top, width, height] = [38, 10, 250, 200];
  /** @type {(index: number) => number} */
  const x = (index) => left + (width * index) / Math.max(1, odds.length - 1);
  /** @type {(share: number) => number} */
  const y = (share) => top + height * (1 - share);
  const grid = chanceGrid(left, width, y);
  const days = odds.map(
    ({ day }, index) => day > 0 && day !== odds[index - 1]?.day && dayMark(day, x(index), top, y(0)),
  );
  /** @type {(name: string) => number} */
  const last = (name) => odds.at(-1)?.odds[name] ?? 0;
  const ranked = seats.map(({ name }) => name).sort((a, b) => last(b) - last(a));
  const lines = seats.map(({ name, role }, seat) => {
    const points = odds.map((stage, index) => `${x(index)},${y(stage.odds[name] ?? 0)}`).join(" ");
    const at = top + 6 + (ranked.indexOf(name) * height) / seats.length;
    return svg(
      "g",
      { class: `track ${role === "人狼" ? "wolf" : ""}` },
      svg("polyline", { points, fill: "none", stroke: colour(seat), "stroke-linejoin": "round" }),
      svg("text", { x: left + width + 10, y: at + 4, fill: colour(seat) }, fitted(name, 12), ` ${percent(last(name))}`),
      svg("title", {}, name),
    );
  });
  return svg(
    "svg",
    { viewBox: "0 0 420 232", role: "img", "aria-label": t("Wolf odds over time", "人狼らしさの推移") },
    grid,
    days,
    lines,
  );
}

/** The step in which the game turned is shaded, and each of our moments is a dot. @type {(curve: Curve, moments: Moment[]) => SVGElement} */
export function curveChart({ points, turn }, moments) {
  const [left, top, width, height] = [38, 18, 372, 120];
  /** @type {(index: number) => number} */
  const x = (index) => left + (width * index) / (points.length - 1);
  /** @type {(share: number) => number} */
  const y = (share) => top + height * (1 - share);
  const mornings = points.map(({ day, time }, index) => (time === "morning" && index < points.length - 1 ? day : 0));
  const shade = turn && [
    svg("rect", { x: x(turn[0]), y: top, width: x(turn[1]) - x(turn[0]), height, class: "turn" }),
    svg("text", { x: (x(turn[0]) + x(turn[1])) / 2, y: 12, "text-anchor": "middle" }, t("turned", "転機")),
  ];
  const dots = moments.map(({ day, tool, text }) => {
    const time = ["speak", "vote"].includes(tool) ? "vote" : "evening";
    const index = points.findIndex((point) => point.day === day && point.time === time);
    const place = index >= 0 && { cx: x(index), cy: y(points[index].chance), r: 5, class: "blunder" };
    return place && svg("circle", place, svg("title", {}, text));
  });
  const line = points.map(({ chance }, index) => `${x(index)},${y(chance)}`).join(" ");
  return svg(
    "svg",
    { id: "curve", viewBox: "0 0 420 160", role: "img", "aria-label": t("Chance of winning", "勝率の推移") },
    shade,
    chanceGrid(left, width, y),
    mornings.map((day, index) => day > 0 && dayMark(day, x(index), top, y(0))),
    svg("polyline", { points: line, fill: "none", stroke: colour(0), "stroke-width": 2.5, "stroke-linejoin": "round" }),
    dots,
  );
}
