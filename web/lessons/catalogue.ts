// The lessons in teaching order, grouped by mechanic.

export interface Lesson {
  name: string;
  /** The same as in its file, so that a list of lessons need not load them. */
  title: string;
  /** The time in seconds that its thumbnail shows. */
  moment: number;
}

function group(title: string, about: string, rows: [string, string, number][]) {
  return { title, about, lessons: rows.map(([name, title, moment]): Lesson => ({ name, title, moment })) };
}

export const LESSON_GROUPS = [
  group("The sound grid", "Sound as levels from 0 to 20 that travel, echo and fade.", [
    ["sound", "What does a wall do to a sound?", 2.1],
    ["spread", "How a sound spreads", 1.5],
    ["interference", "Two sounds add up", 1.5],
    ["echo-room", "Echoes in a room", 1.5],
    ["echo-corridor", "Echoes in a corridor", 1.5],
    ["echo-angle", "The angle of an echo", 3.2],
    ["round-a-corner", "Round a corner", 2.3],
    ["z-levels", "Up through a hole", 2.1],
    ["sound-proof-room", "A sound-proof room", 1.9],
    ["amplifier", "An amplifier", 2.9],
    ["bodies", "Bodies in the way", 3],
    ["burst-eardrums", "Burst eardrums", 7.4],
  ]),
  group("Hearing", "How a shot wakes monsters, from sector to sector.", [
    ["shut-door", "A shut door", 1.2],
    ["block-lines", "One block line, and two", 1.4],
    ["flood-order", "The flood, line by line", 3.7],
    ["ambush", "Ambush is not deaf", 2.2],
    ["joined-sectors", "Joined sectors", 1.4],
    ["late-arrival", "A late arrival", 4.6],
    ["teleported-and-raised", "Teleported, or raised from the dead", 4.3],
    ["bfg-trick", "The BFG trick", 2.14],
    ["chainsaw-and-fist", "Chainsaw and fist", 1.5],
    ["empty-weapon", "An empty weapon alerts nobody", 3.5],
    ["silent-weapons", "Strife's silent weapons", 4.3],
    ["teleport-closet", "A teleport closet", 2.1],
    ["zdoom-alarm", "ZDoom's alarm line", 1.8],
  ]),
  group("Triggers", "Which projectiles set off lines, game by game.", [
    ["plasma-lift", "Plasma and the lift", 1.03],
    ["forgotten-missiles", "Doom II's forgotten missiles", 1.25],
    ["projectile-table", "Seven line types, game by game", 1.2],
    ["heretic-pod", "Heretic's pod opens a door", 4],
    ["hexen-projectiles", "Hexen's projectile lines", 1.95],
    ["strife-glass", "Strife's glass", 1.28],
  ]),
  group("Carriers", "Belts, wind and currents, and what each one moves.", [
    ["belts", "Three kinds of belt", 3.5],
    ["scrolling-flats", "Scrolling is not carrying", 4],
    ["deep-water", "A belt under deep water", 3],
    ["air-ground-water", "In the air, on the ground, under water", 0.4],
    ["wind-and-current", "Wind and current", 2.5],
    ["point-pushers", "Point pushers in Boom and MBF", 1.5],
    ["voodoo-doll", "A voodoo doll timer", 3.9],
    ["barrel-chain", "Barrels push a doll", 2.1],
    ["heretic-scrollers", "Heretic's scrollers", 2.8],
    ["heretic-axes", "Two axes in the wind", 3.4],
    ["hexen-diagonals", "Hexen's diagonal scrollers", 2],
    ["hexen-pigs", "Pigs in the wind", 4.2],
    ["strife-current", "Strife's tag 157", 2.6],
  ]),
  group("Footsteps", "When a Counter-Strike player can be heard.", [
    ["run-and-walk", "Run and walk", 1.75],
    ["surfaces", "What is underfoot", 1.75],
    ["ladder-and-duck", "On a ladder, and ducked", 1.9],
    ["double-duck", "Double duck", 2.05],
    ["fog", "FOG 1, 2 and 3", 3.3],
    ["sneaking", "Sneaking past a guard", 1.1],
  ]),
  group("All together", "The five mechanics on one map and one clock.", [
    ["opening", "See what the monsters hear", 4.1],
  ]),
];

export const LESSONS = LESSON_GROUPS.flatMap(({ lessons }) => lessons);
