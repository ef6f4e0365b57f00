// The shortcut sheet.

import { Dialog } from "../common/dialog.tsx";
import { TOOLS } from "./tools.ts";

type Row = [keys: string, meaning: string];

const TIME_AND_VIEW: Row[] = [
  ["Space", "Play or pause"],
  [", .", "Step back or on"],
  ["Home", "Restart"],
  ["+ -", "Zoom, as the wheel and a pinch do"],
  ["0", "Show the whole map"],
  ["1 2 3", "Sound, alert and forces layers"],
  ["Right-drag", "Move the map with any tool"],
  ["Alt", "Place things without snapping"],
];

const WITHOUT_A_POINTER: Row[] = [
  ["Arrows", "Move the map under a crosshair; Shift is faster"],
  ["Enter", "Click at the crosshair"],
  ["Shift+Enter", "End a wall or a shape, or add to the selection"],
];

export function KeysDialog({ commands }: { commands: { keys: string[]; name: string }[] }) {
  const groups: [string, Row[]][] = [
    ["Time and view", TIME_AND_VIEW],
    [
      "Editing",
      [
        ...commands.map(({ keys, name }): Row => [keys[0], name]),
        ["Ctrl+C Ctrl+V", "Copy, and paste at the pointer"],
      ],
    ],
    ["With the map focused", WITHOUT_A_POINTER],
    ["Tools", TOOLS.map(({ key, name }) => [key, name])],
  ];
  return (
    <Dialog title="Keys" wide>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus */}
      <div class="key-sheet" tabIndex={0}>
        {groups.map(([title, rows]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {rows.map(([keys, meaning]) => (
                <div key={keys}>
                  <dt>{meaning}</dt>
                  <dd>
                    {keys.split(" ").map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
