// Which keys, buttons and wheel directions drive a runner. They are kept in this browser.

import { signal } from "@preact/signals";

export const CONTROLS = {
  forward: "Forward",
  back: "Back",
  left: "Strafe left",
  right: "Strafe right",
  turnLeft: "Turn left",
  turnRight: "Turn right",
  jump: "Jump",
  duck: "Duck",
  walk: "Walk",
} as const;
export type Control = keyof typeof CONTROLS;

/** Two inputs for each control: a key's `code`, "WheelUp", "WheelDown", "Mouse1" and so on, or "" for none. */
type Table = Record<Control, [string, string]>;

/** Nothing is on Ctrl, since Ctrl+W closes the tab. */
const DEFAULTS: Table = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", ""],
  right: ["KeyD", ""],
  turnLeft: ["ArrowLeft", ""],
  turnRight: ["ArrowRight", ""],
  jump: ["Space", "WheelDown"],
  duck: ["KeyC", "WheelUp"],
  walk: ["ShiftLeft", "ShiftRight"],
};
const STORAGE_KEY = "noisebox.drive-keys.1";
const NAMES = Object.keys(CONTROLS) as Control[];

/** Escape and Tab are reserved, so that the user can always leave. */
export function isBindable(input: unknown): input is string {
  return typeof input === "string" && /^\w{0,24}$/.test(input) && !/^(Escape|Tab|Meta)/.test(input);
}

function recall(): Table {
  const table = structuredClone(DEFAULTS);
  try {
    const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
    for (const control of NAMES) {
      const inputs = saved[control];
      if (inputs?.length === 2 && inputs.every(isBindable)) table[control] = inputs;
    }
  } catch {
    // Storage is blocked, or holds something else.
  }
  return table;
}

class Bindings {
  readonly #table = signal(recall());

  get table(): Table {
    return this.#table.value;
  }

  controlOf(input: string): Control | undefined {
    return input ? NAMES.find((control) => this.table[control].includes(input)) : undefined;
  }

  /** Whether a modifier, such as "Control", is bound to a control. */
  uses(modifier: string): boolean {
    return Boolean(this.controlOf(`${modifier}Left`) ?? this.controlOf(`${modifier}Right`));
  }

  /** Unbinds the input from any other control. */
  bind(control: Control, slot: number, input: string): void {
    const table = structuredClone(this.table);
    for (const inputs of Object.values(table)) {
      if (inputs.includes(input)) inputs[inputs.indexOf(input)] = "";
    }
    table[control][slot] = input;
    this.#save(table);
  }

  reset(): void {
    this.#save(DEFAULTS);
  }

  #save(table: Table): void {
    this.#table.value = table;
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.table));
    } catch {
      // If storing fails, the bindings last until the page closes.
    }
  }
}

export const bindings = new Bindings();

/** As the game numbers them: left, right, middle. */
export function mouseInput({ button }: MouseEvent): string {
  return `Mouse${[1, 3, 2][button] ?? button + 1}`;
}

/** With Shift held, some systems turn the wheel sideways. */
export function wheelInput({ deltaX, deltaY, shiftKey }: WheelEvent): string {
  const delta = deltaY || (shiftKey ? deltaX : 0);
  return delta ? (delta < 0 ? "WheelUp" : "WheelDown") : "";
}

export function inputName(input: string): string {
  const words = input
    .replace(/^(Key|Digit)/, "")
    .replace(/^(Shift|Control|Alt)(Left|Right)$/, "$2$1")
    .replace("Control", "Ctrl");
  return words.replace(/(?<=[a-z])(?=[A-Z\d])/g, " ");
}
