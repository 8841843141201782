// The moments of an explanation, as a tree. At the top are the start, the steps
// and the end. Inside a step, each supposition is followed by its own steps, and an ending follows them all.

export class Timeline {
  constructor(data) {
    this.data = data;
    this.byNumber = new Map();
    this.all = [];
    const end = data.whole && !data.steps.at(-1).contradiction ? [{ kind: "end" }] : [];
    this.top = this.link([{ ...data.start, kind: "start" }, ...data.steps, ...end], null);
  }

  // link makes moments of a line of steps. The board at a moment is that of the
  // moment `before` it, with its own changes.
  link(line, parent) {
    const moments = [];
    for (const entry of line) {
      const moment = {
        kind: "step", learns: [], changes: [], facts: [], cites: [], restsOn: [], pattern: [], arrows: [], cases: [], ...entry,
        parent, before: moments.at(-1) ?? parent?.before, position: parent?.position ?? moments.length,
      };
      this.all.push(moment);
      if (moment.number) this.byNumber.set(moment.number, moment);
      moment.inner = moment.cases.flatMap(({ steps, ...supposed }) => this.link([{ ...supposed, kind: "supposition" }, ...steps], moment));
      if (moment.inner.length > 0) moment.inner.push(...this.link([{ kind: "ending", learns: moment.learns, changes: moment.changes }], moment));
      moments.push(moment);
    }
    for (const [i, moment] of moments.entries()) {
      moment.address = moment.number ?? { supposition: `suppose-${moments[i + 1]?.number}`, ending: `end-${parent?.number}` }[moment.kind] ?? moment.kind;
    }
    return moments;
  }

  // history lists the moments whose changes are on the board, oldest first.
  history(moment) {
    const moments = [];
    for (let past = moment; past; past = past.before) moments.push(past);
    return moments.reverse();
  }

  // ancestors lists the steps that a moment is inside, innermost first.
  ancestors(moment) {
    return moment.parent ? [moment.parent, ...this.ancestors(moment.parent)] : [];
  }

  // inOrder lists moments as they are read, going inside the steps that are open.
  inOrder(moments = this.top) {
    return moments.flatMap((moment) => (moment.isOpen ? [moment, ...this.inOrder(moment.inner)] : [moment]));
  }

  // support lists the steps that a step rests on, however distantly.
  support(step) {
    const found = new Set([step]);
    for (const { restsOn } of found) {
      for (const number of restsOn) {
        if (this.byNumber.has(number)) found.add(this.byNumber.get(number));
      }
    }
    return this.all.filter((moment) => moment !== step && found.has(moment));
  }

  // about tells what becomes of a square: each fact about it with its moment,
  // and the moment that settles it. What is supposed at present counts, if it touches the square.
  // One that was never open, such as a number with a border to be found, is settled by the last fact about it.
  about(square, blank, present) {
    const touches = (moment) => moment.changes.some((change) => change.square === square);
    const past = this.history(present);
    const line = past.some((moment) => isSupposed(moment) && touches(moment)) ? past : this.top;
    const events = line.flatMap((moment) => moment.learns.map((index) => ({ moment, fact: this.data.facts[index] })))
      .map((event) => ({ ...event, spot: event.fact.spots?.find((spot) => spot.square === square) }))
      .filter(({ spot }) => spot);
    const settled = line.findLast((moment) => moment.changes.some((change) => change.square === square && !change.open));
    return { events, settled: settled ?? (blank.open ? undefined : events.at(-1)?.moment) };
  }
}

// The ending of a step is outside the step's suppositions, but inside any that the step itself is in.
export function isSupposed(moment) {
  return Boolean(moment.kind === "ending" ? moment.parent.parent : moment.parent);
}
