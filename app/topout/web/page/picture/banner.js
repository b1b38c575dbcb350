// The headline of what just happened, put where it hides nobody.

import { byId, fill, html } from "../dom.js";
import { cheapest, covered } from "./boxes.js";
import { mix, range } from "./maths.js";

/** @import { Entry } from "#view" */
/** @import { Box } from "./boxes.js" */

const MARGIN = 10;
const LEVELS = 16;

/**
 * Returns the ids of those whom it is about.
 * @param {Entry[]} news
 */
export function showBanner(news) {
  const major = news
    .filter(({ headline }, i) => headline && !news.slice(i + 1).some((later) => later.headline === headline))
    .slice(-2);
  fill(
    byId("headline"),
    major.map((entry) => html("span", { "data-kind": moodOf(entry), dir: "ltr" }, entry.headline)),
  );
  return major.flatMap((entry) => [...(entry.who ?? []), ...(entry.facts ?? []).map((fact) => fact.who)]);
}

/** @param {Entry} entry */
const moodOf = (entry) => (entry.facts?.some((fact) => fact.what === "saved") ? "saved" : entry.kind);

/**
 * As high as it can go and cover nothing. If it must cover something, that is never the `announced`.
 * @param {Box} picture What the camera shows.
 * @param {Box[]} announced
 * @param {Box[]} others
 */
export function placeBanner(picture, announced, others) {
  const banner = byId("headline");
  if (!banner.firstChild) return;
  const [width, height] = [banner.offsetWidth, banner.offsetHeight];
  const [across, down] = [(picture.width - width) / 2 - MARGIN, (picture.height - height) / 2 - MARGIN];
  const spots = range(0, LEVELS).flatMap((level) =>
    [0, 1, -1].map((side) => ({
      x: picture.x + side * across,
      y: picture.y + mix(-down, down, level / LEVELS),
      width,
      height,
    })),
  );
  const { x, y } = cheapest(spots, (spot) => covered(spot, announced) * 1000 + covered(spot, others));
  const [left, top] = [x - picture.x + (picture.width - width) / 2, y - picture.y + (picture.height - height) / 2];
  banner.style.transform = `translate(${left}px, ${top}px)`;
}
