// The buttons, slider and keys that move a player along.

import { stepperFrame } from "./frame.js";

// players maps each player's element to a function that takes a key and says whether it was of use.
export const players = new WeakMap();

export class Stepper {
  // The player has seek(position) and move(direction); positions run from 0 to last.
  constructor(player, last) {
    this.element = stepperFrame();
    this.actions = {
      first: () => player.seek(0),
      previous: () => player.move(-1),
      next: () => player.move(1),
      last: () => player.seek(last),
    };
    for (const [name, action] of Object.entries(this.actions)) {
      this.element.querySelector(`.${name}`).addEventListener("click", action);
    }
    this.slider = this.element.querySelector("input");
    this.slider.max = last;
    this.slider.addEventListener("input", () => player.seek(this.slider.valueAsNumber));
  }

  // drawProfile puts a bar for each position over the slider.
  drawProfile(heights) {
    const highest = heights.reduce((a, b) => Math.max(a, b), 1);
    const profile = this.element.querySelector(".profile");
    const halfWidth = Math.min(0.35, heights.length / 150);
    profile.setAttribute("viewBox", `0 0 ${heights.length - 1} ${highest}`);
    profile.firstElementChild.setAttribute("d",
      heights.map((height, x) => `M${x - halfWidth} ${highest}v${-height}h${2 * halfWidth}v${height}z`).join(""));
  }

  // The buttons are only marked as disabled, since one that really is would drop the focus.
  show(position, label, { atStart, atEnd }) {
    this.slider.value = position;
    this.slider.setAttribute("aria-valuetext", label);
    for (const [name, spent] of Object.entries({ first: atStart, previous: atStart, next: atEnd, last: atEnd })) {
      this.element.querySelector(`.${name}`).setAttribute("aria-disabled", spent);
    }
  }

  press(key) {
    const action = this.actions[{ Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" }[key]];
    action?.();
    return Boolean(action);
  }
}

// A key goes to the player that has the focus, if that is in sight, and else to the one most in sight.
export function passKeyToPlayer(event) {
  const movesSlider = event.target.type === "range" && /^(Arrow|Home|End)/.test(event.key);
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || movesSlider) return;
  if (event.target.matches("textarea, select, input:not([type=range], [type=checkbox])")) return;
  const inSight = [...document.querySelectorAll(".player")].filter((player) => heightInSight(player) > 0);
  inSight.sort((a, b) => heightInSight(b) - heightInSight(a));
  const player = inSight.find((candidate) => candidate.contains(event.target)) ?? inSight[0];
  if (player && players.get(player)(event.key)) event.preventDefault();
}

function heightInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}
