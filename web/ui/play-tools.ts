// The tools that act on the running world: making a noise, firing and steering.

import { angleTo, distance, whole } from "../render/camera.ts";
import { AWAKE, EMITTER, INK } from "../render/palette.ts";
import { toward } from "../render/pen.ts";
import type { Pointer } from "../render/pointers.ts";
import type { Stage } from "../render/stage.ts";
import type { ThingView } from "../render/world-view.ts";
import { middleOfTile, tileAt } from "../sim/tiles.ts";
import type { Action, Point, Steer } from "../sim/types.ts";
import { followThing } from "./following.ts";
import { isPlainNoise, namedSound } from "./sound-option.ts";
import { usesArrows } from "./stage-keys.ts";
import { type ChoiceOption, chosen, option, type PlayContext, type Tool, withOptionsOf } from "./tool.ts";

function act({ playback, isEmbedded }: Stage, action: Action): void {
  playback.act(action);
  // Somebody who paused in mid-run means to step through what follows.
  if (isEmbedded || playback.now === 0) playback.setPlaying(true);
}

export function playerOf(stage: Stage): ThingView | undefined {
  return stage.panes[0].world.things.find((thing) => thing.glyph === "player");
}

/** Degrees anticlockwise from east, to a hundredth. */
export function bearing(from: Point, to: Point): number {
  return (Math.round((angleTo(from, to) * 18000) / Math.PI + 36000) % 36000) / 100;
}

const volume = option({ label: "Volume", value: 15, min: 1, max: 20, isUseful: isPlainNoise });
const alerts = option({ label: "Alerts monsters", value: true, isForGames: true });

/** Seconds between the noises of a held press. */
const HELD_PERIOD = 0.4;

export const noiseTool: Tool<PlayContext> = {
  id: "noise",
  name: "Noise",
  key: "N",
  hint: "Click a floor to make a noise there, or hold to keep it sounding.",
  icon: "M12 11a1 1 0 1 0 .01 0M8 8a5.7 5.7 0 0 0 0 8M16 8a5.7 5.7 0 0 1 0 8M5 5a10 10 0 0 0 0 14M19 5a10 10 0 0 1 0 14",
  options: [namedSound, volume, alerts],
  start({ stage }) {
    const { playback, view } = stage;
    let at: Point | undefined;
    /** While it is held: when it last sounded. */
    let sounded: number | undefined;

    function sound(where: Point): void {
      // Otherwise the click would seem to do nothing.
      if (!view.shows("alert") || !alerts.value) view.show("sound");
      const name = chosen(namedSound, { stage });
      const { has_tiles, uses_a_game } = playback.about;
      const at = has_tiles ? middleOfTile(tileAt(where)) : whole(where);
      act(stage, {
        noise: {
          at,
          alerts: alerts.value && (uses_a_game || !has_tiles),
          ...(name ? { sound: name } : { volume: volume.value }),
        },
      });
    }

    function letGo(): boolean {
      const wasHeld = sounded !== undefined;
      sounded = undefined;
      return wasHeld;
    }

    const stop = stage.on("beforeFrame", () => {
      if (!at || sounded === undefined || Math.abs(playback.now - sounded) < HELD_PERIOD) return;
      sounded = playback.now;
      playback.guard(() => withOptionsOf(stage.isEmbedded ? stage : undefined, () => sound(at as Point)));
    });
    return {
      hold(pointer) {
        [at, sounded] = [pointer.at, playback.now];
        sound(at);
        playback.setPlaying(true);
      },
      move(pointer) {
        at = pointer.at;
      },
      leave() {
        at = undefined;
      },
      up: (pointer) => letGo() || sound(pointer.at),
      cancel: letGo,
      dispose: stop,
      draw: ({ pen }) => at && pen.circle(at, 13 * pen.px).stroke(EMITTER, 1.5, undefined, [2, 4]),
    };
  },
};

const MISSILE = "missile:";
/** How far from the player's centre somebody else's missile starts, so as not to hit the player. */
const CLEAR_OF_PLAYER = 56;

const carried: ChoiceOption<PlayContext> = option({
  label: "Weapon",
  value: "",
  choices: ({ stage }) => [{ name: "", label: "The one in hand" }, ...stage.playback.simulation.weapons()],
});

const weapon: ChoiceOption<PlayContext> = option({
  label: "Weapon",
  value: "",
  choices: (context) => [
    ...carried.choices(context),
    ...context.stage.playback.simulation.missiles().map(({ name, label }) => ({
      name: MISSILE + name,
      label,
      group: "A projectile alone, with no alert",
    })),
  ],
});

export const fireTool: Tool<PlayContext> = {
  id: "fire",
  name: "Fire",
  key: "F",
  hint: "Click to fire that way. Drag to fire from somewhere else.",
  icon: "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6",
  options: [weapon],
  start(context) {
    const { stage } = context;
    let pressed: Point | undefined;
    let aim: { from?: Point; to: Point } | undefined;

    function fire(from: Point | undefined, to: Point): void {
      const name = chosen(weapon, context);
      const standing = playerOf(stage)?.at;
      const origin = from ?? standing ?? whole(to);
      const angle = bearing(origin, to);
      if (name.startsWith(MISSILE)) {
        const inPlayer = standing && distance(origin, standing) < CLEAR_OF_PLAYER;
        const start = inPlayer ? toward(origin, (angle * Math.PI) / 180, CLEAR_OF_PLAYER) : origin;
        act(stage, { launch: { missile: name.slice(MISSILE.length), from: whole(start), angle } });
        return;
      }
      act(stage, { fire: { weapon: name, from: standing ? from : origin, angle } });
    }

    return {
      down(pointer) {
        pressed = whole(pointer.at);
        return true;
      },
      move(pointer) {
        aim = { from: pressed, to: pointer.at };
      },
      up(pointer) {
        const from = pointer.dragged ? pressed : undefined;
        pressed = aim = undefined;
        fire(from, pointer.at);
      },
      leave() {
        aim = undefined;
      },
      cancel() {
        const aiming = pressed !== undefined;
        pressed = aim = undefined;
        return aiming;
      },
      draw({ pen }) {
        const from = aim?.from ?? playerOf(stage)?.at;
        if (!aim || !from) return;
        pen.arrow(from, aim.to, AWAKE, 1.5, [4, 5]);
        if (aim.from) pen.circle(from, 5 * pen.px).fill(INK);
      },
    };
  },
};

/** By place on the keyboard, whatever its layout. */
const STEERING = /^(Key[WASDFEJ]|Arrow|Shift)/;

export const steerTool: Tool<PlayContext> = {
  id: "steer",
  name: "Steer the player",
  key: "G",
  group: "Doom",
  hint: "Hold a place to walk there. Arrows walk and turn, W A S D strafe, Shift runs, F fires, E uses, J jumps.",
  touchHint: "Hold a place to walk there.",
  icon: "M9.5 5h5v5.5h-5zM3 13.5h5V19H3zM9.5 13.5h5V19h-5zM16 13.5h5V19h-5z",
  options: [carried],
  start(context) {
    const { stage } = context;
    const held = new Set<string>();
    const following = followThing(stage, () => playerOf(stage)?.at);
    let inHand = "";
    const either = (...codes: string[]) => codes.some((code) => held.has(code));
    const axis = (plus: string[], minus: string[]) => Number(either(...plus)) - Number(either(...minus));

    // Shift only changes the speed, and is part of other shortcuts.
    const isSteering = () => [...held].some((code) => !code.startsWith("Shift"));

    function send(): void {
      const wanted = chosen(carried, context);
      if (wanted && wanted !== inHand) stage.playback.act({ weapon: wanted });
      inHand = wanted;
      const steer: Steer = {
        forward: axis(["KeyW", "ArrowUp"], ["KeyS", "ArrowDown"]),
        side: axis(["KeyD"], ["KeyA"]),
        turn: axis(["ArrowLeft"], ["ArrowRight"]),
        run: isSteering() && either("ShiftLeft", "ShiftRight"),
        fire: either("KeyF"),
        using: either("KeyE"),
        jump: either("KeyJ"),
      };
      act(stage, { steer });
      if (isSteering()) following.begin();
    }

    function letGo(): void {
      const wasSteering = isSteering();
      held.clear();
      if (wasSteering) send();
    }

    /** Holds the keys that walk toward a place, without turning. */
    function walkTo({ at }: Pointer): void {
      const player = playerOf(stage);
      if (!player) return;
      const off = angleTo(player.at, at) - player.angle;
      const keys = ["KeyW", "KeyA", "KeyS", "KeyD"].filter(
        (_, turns) => Math.cos(off - (turns * Math.PI) / 2) > 0.38,
      );
      if (`${keys}` === `${[...held]}`) return;
      held.clear();
      for (const key of keys) held.add(key);
      send();
    }

    addEventListener("blur", letGo);
    const stopListening = stage.playback.on("rewinding", letGo);
    return {
      down(pointer) {
        walkTo(pointer);
        return true;
      },
      move: (pointer) => pointer.dragged && walkTo(pointer),
      up: letGo,
      cancel() {
        letGo();
        return false;
      },
      key(event) {
        if (!STEERING.test(event.code)) return false;
        const down = event.type === "keydown";
        if (down ? usesArrows(event) : !held.has(event.code)) return false;
        if (held.has(event.code) === down) return true;
        const wasSteering = isSteering();
        if (down) held.add(event.code);
        else held.delete(event.code);
        if (wasSteering || isSteering()) send();
        return true;
      },
      dispose() {
        removeEventListener("blur", letGo);
        stopListening();
        following.dispose();
        letGo();
      },
    };
  },
};
