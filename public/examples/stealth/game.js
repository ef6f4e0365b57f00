// The rules of a small stealth game. noisebox/grid says who hears what; the rest is the game's own.

import { loadGrid } from "noisebox/grid";

const GEM = [18, 2];
const COINS = 3;
/** In tiles a second. */
const PLAYER_SPEED = 5;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
const apart = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

export async function startGame(level) {
  return new Game(await loadGrid(level));
}

class Game {
  gem = GEM;
  coins = COINS;
  /** "playing", "caught" or "won". */
  state = "playing";
  /** Seconds. */
  time = 0;
  #mayWalkAt = 0;

  constructor(grid) {
    this.grid = grid;
    this.player = grid.level.player;
    this.guards = grid.level.guards.map((guard) => ({
      ...guard,
      round: [guard.at, ...(guard.patrol ?? [])],
      stop: 0,
      mayWalkAt: 0,
      /** The sounds that are on their way to it. */
      coming: [],
      /** Where it goes to look, and when it will calm down there. */
      alarm: undefined,
    }));
  }

  /** Moves the player one tile, or opens the door that is there. */
  walk(by) {
    const to = plus(this.player, by);
    const tile = this.grid.tileAt(to);
    if (this.state !== "playing" || this.time < this.#mayWalkAt || !tile) return;
    this.#mayWalkAt = this.time + 1 / PLAYER_SPEED;
    if (tile.isDoor) this.grid.setTile(to, ".");
    if (tile.isSolid) return;
    this.player = to;
    this.#sound(to, "footstep");
  }

  /** A coin falls short at the first wall. */
  throwCoin(aim) {
    if (this.state !== "playing" || this.coins === 0) return;
    const [from, count] = [this.player, apart(this.player, aim)];
    let at = from;
    for (let step = 1; step <= count; step++) {
      const next = from.map((along, axis) => Math.round(along + ((aim[axis] - along) * step) / count));
      if (this.grid.tileAt(next)?.isSolid ?? true) break;
      at = next;
    }
    this.coins--;
    this.#sound(at, "coin");
  }

  #sound(at, name) {
    // One call says who will hear it, and when.
    for (const { listener, hears, delay } of this.grid.hear(at, name, this.guards))
      if (hears) listener.coming.push({ at, time: this.time + delay });
    // The same sound as a wave, which this game only draws.
    this.grid.emit(at, name);
  }

  /** Call it `grid.stepsPerSecond` times a second. */
  step() {
    this.grid.step();
    if (this.state !== "playing") return;
    this.time += 1 / this.grid.stepsPerSecond;
    for (const guard of this.guards) this.#move(guard);
    if (this.guards.some(({ at }) => apart(at, this.player) <= 1)) this.state = "caught";
    else if (apart(this.player, GEM) === 0) this.state = "won";
  }

  #move(guard) {
    const heard = guard.coming.findLast(({ time }) => time <= this.time);
    guard.coming = guard.coming.filter(({ time }) => time > this.time);
    if (heard) guard.alarm = { at: heard.at, until: Infinity };
    if (guard.alarm?.until <= this.time) guard.alarm = undefined;
    if (this.time < guard.mayWalkAt) return;

    const next = this.#firstStep(guard.at, guard.alarm?.at ?? guard.round[guard.stop]);
    guard.mayWalkAt = this.time + 1 / guard.speed;
    if (next && this.grid.tileAt(next).isDoor) this.grid.setTile(next, ".");
    else if (next) guard.at = next;
    else if (guard.alarm) guard.alarm.until = Math.min(guard.alarm.until, this.time + guard.calms_after);
    else guard.stop = (guard.stop + 1) % guard.round.length;
  }

  /** The next tile of a shortest way, searched from its end. Nothing once it is there, or if there is no way. */
  #firstStep(from, to) {
    const reached = new Map([[`${to}`, to]]);
    for (const at of reached.values()) {
      if (apart(at, from) <= 1) return apart(at, from) ? at : undefined;
      for (const next of SIDES.map((side) => plus(at, side))) {
        const tile = this.grid.tileAt(next);
        if (tile && (!tile.isSolid || tile.isDoor)) reached.set(`${next}`, next);
      }
    }
  }
}
