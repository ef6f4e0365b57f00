// Draws the game, and passes the keys and the pointer to it.

import { startGame } from "./game.js";

const TILE = 80;
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const COLOURS = { "#": "#2b323c", "+": "#b07a3c", "=": "#8fc7de", ".": "#f6f3ec", ",": "#e6cfd2" };
const ENDINGS = { caught: "A guard caught you.", won: "You have the gem." };

const level = await (await fetch("heist.grid.json")).text();
let game = await startGame(level);
const { columns, rows, stepsPerSecond } = game.grid;
const canvas = Object.assign(document.querySelector("canvas"), {
  width: columns * TILE,
  height: rows * TILE,
});
const [pen, status] = [canvas.getContext("2d"), document.querySelector("[role=status]")];
/** Each tile's level, fading slowly so that a wave leaves a trail. */
const glow = new Float32Array(columns * rows);
let held;

function disc([column, row], colour, mark = "") {
  const [x, y] = [(column + 0.5) * TILE, (row + 0.5) * TILE];
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, TILE * 0.38, 0, 2 * Math.PI);
  pen.fill();
  Object.assign(pen, { fillStyle: "#fff", font: `700 ${TILE / 2}px system-ui`, textAlign: "center" });
  pen.fillText(mark, x, y + TILE * 0.18);
}

function draw() {
  game.grid.levels().forEach((level, index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    glow[index] = Math.max(level, glow[index] * 0.8);
    for (const colour of [
      COLOURS[game.grid.tileAt([column, row]).symbol],
      `rgb(23 140 66 / ${glow[index] / 14})`,
    ]) {
      pen.fillStyle = colour;
      pen.fillRect(column * TILE, row * TILE, TILE, TILE);
    }
  });
  disc(game.gem, "#7a4fd0", "◆");
  disc(game.player, "#1f5fbf", "@");
  for (const { at, alarm } of game.guards) disc(at, alarm ? "#c8283a" : "#6b7480", alarm ? "!" : "g");
  const words = ENDINGS[game.state] ?? `Coins: ${game.coins}`;
  if (status.textContent !== words) status.textContent = words;
}

function press(key) {
  held = key;
  game.walk(KEYS[key]);
}

addEventListener("keydown", (event) => {
  if (!KEYS[event.key]) return;
  event.preventDefault();
  press(event.key);
});
addEventListener("keyup", ({ key }) => {
  if (key === held) held = undefined;
});
for (const type of ["pointerup", "pointercancel", "blur"])
  addEventListener(type, () => {
    held = undefined;
  });
for (const button of document.querySelectorAll("[data-key]"))
  button.addEventListener("pointerdown", () => press(button.dataset.key));
canvas.addEventListener("click", ({ offsetX, offsetY }) =>
  game.throwCoin([offsetX, offsetY].map((pixels) => Math.floor((pixels * columns) / canvas.clientWidth))),
);
document.querySelector("#again").addEventListener("click", async () => {
  game = await startGame(level);
});

setInterval(() => {
  if (held) game.walk(KEYS[held]);
  game.step();
  draw();
}, 1000 / stepsPerSecond);
