// The answer to a click on a square. The card below it tells the step itself.

import { button, el, plural } from "./dom.js";

export function whyPanel(walkthrough, { events, settled }, look) {
  const close = button("close", () => walkthrough.unpick(), "×");
  close.setAttribute("aria-label", "Close");
  const decisive = events.findLast(({ moment, spot, fact }) => moment === settled && !(fact.denies && spot.candidate >= 0));
  const others = events.filter((event) => event !== decisive);
  const support = settled ? walkthrough.timeline.support(settled) : [];
  return [
    close,
    el("p", settled ? [el("strong", decisive?.fact.words ?? "This square"), ": ", origin(walkthrough, settled, decisive?.fact)] : unsettled(look)),
    support.length > 0 && el("details.support",
      el("summary", `That rests on ${plural(support.length, "earlier step")}`),
      el("div", support.map((step) => walkthrough.line(step)))),
    others.length > 0 && el("details",
      el("summary", `${plural(others.length, decisive ? "other fact" : "fact")} about this square`),
      el("div", others.map(({ moment, fact }) => el("p", fact.words, ": ", origin(walkthrough, moment, fact))))),
  ];
}

function origin(walkthrough, moment, fact) {
  if (moment.kind === "step") return ["settled in step ", walkthrough.reference(moment.number)];
  if (moment.kind === "supposition") return "only supposed, to see what follows.";
  return fact?.given ? ["that was given. ", el("span.at", fact.at)] : "known before these steps.";
}

function unsettled(look) {
  return look.open ? "These steps do not settle this square." : "This square is part of the puzzle as it was set.";
}
