// Which lines act on what, as links on the map.

import type { Circuit, Point, Selection, Simulation } from "../sim/types.ts";
import { angleTo, distance, holds } from "./camera.ts";
import { type MapGeometry, midpoint } from "./map-geometry.ts";
import { toward } from "./pen.ts";
import type { WorldView } from "./world-view.ts";

/** The parts of the map that a link can end at, as a circuit names them. */
const ENDS = ["sectors", "things", "exits"] as const;
/** More links at once would hide the map. What they end at is still lit. */
const MOST_LINKS = 32;
/** Pixels: the length of a link that ends at nothing. */
const LOOSE_LENGTH = 56;

export interface LinkEnd {
  part: (typeof ENDS)[number];
  id: number;
}

export interface Link {
  circuit: Circuit;
  line: number;
  /** Undefined if the line acts on nothing. */
  end?: LinkEnd;
  from: Point;
  to: Point;
}

/** Some of a circuit's lines, and some of its ends. */
export interface Branch {
  circuit: Circuit;
  lines: number[];
  ends: LinkEnd[];
}

const known = new WeakMap<MapGeometry, Wiring>();

export class Wiring {
  readonly byLine = new Map<number, Circuit>();
  readonly byEnd = {
    sectors: new Map<number, Circuit[]>(),
    things: new Map<number, Circuit[]>(),
    exits: new Map<number, Circuit[]>(),
  };

  /** It is read when first needed, and kept for as long as the geometry is. */
  static of(geometry: MapGeometry, world: WorldView): Wiring {
    const wiring = known.get(geometry) ?? new Wiring(geometry, world, world.playback.simulation);
    known.set(geometry, wiring);
    return wiring;
  }

  private constructor(
    readonly geometry: MapGeometry,
    readonly world: WorldView,
    simulation: Simulation,
  ) {
    for (const circuit of simulation.circuits(world.pane)) {
      for (const line of circuit.lines) this.byLine.set(line, circuit);
      for (const { part, id } of endsOf(circuit))
        this.byEnd[part].set(id, [...(this.byEnd[part].get(id) ?? []), circuit]);
    }
  }

  /** What these lines act on. */
  from(lines: number[] = []): Branch[] {
    const grouped = new Map<Circuit | undefined, number[]>();
    for (const line of lines) {
      const circuit = this.byLine.get(line);
      if (!grouped.get(circuit)?.push(line)) grouped.set(circuit, [line]);
    }
    return [...grouped].flatMap(([circuit, lines]) =>
      circuit ? { circuit, lines, ends: endsOf(circuit) } : [],
    );
  }

  /** The lines that act on these parts. */
  to({ sectors, things, lines: exits }: Selection): Branch[] {
    const ends = endsOf({ sectors, things, exits });
    return ends.flatMap((end) =>
      (this.byEnd[end.part].get(end.id) ?? []).map((circuit) => ({
        circuit,
        lines: circuit.lines,
        ends: [end],
      })),
    );
  }

  /** `px` is one pixel in map units. A line that works the sector behind it needs no link. */
  links(branches: Branch[], px: number): Link[] {
    const links: Link[] = [];
    for (const { circuit, lines, ends } of branches) {
      for (const line of circuit.fixed ? [] : lines) {
        const { ends: points, style } = this.geometry.lines[line];
        const from = midpoint(points);
        const behind = angleTo(...points) + Math.PI / 3;
        if (!ends.length) links.push({ circuit, line, from, to: toward(from, behind, LOOSE_LENGTH * px) });
        for (const end of ends.slice(0, MOST_LINKS)) {
          const to = this.#placeOf(end);
          // A lift's own edges would make a spider of it.
          const isEdge =
            end.part === "sectors" && style.usable && holds(this.geometry.sectors[end.id].area, from);
          if (to && !(isEdge && lines.length > 1)) links.push({ circuit, line, end, from, to });
        }
        if (links.length >= MOST_LINKS) return links;
      }
    }
    return links;
  }

  #placeOf({ part, id }: LinkEnd): Point | undefined {
    if (part === "things") return this.world.thing(id)?.at;
    return part === "exits" ? midpoint(this.geometry.lines[id].ends) : this.geometry.sectors[id].middle;
  }
}

function endsOf(parts: Partial<Pick<Circuit, LinkEnd["part"]>>): LinkEnd[] {
  return ENDS.flatMap((part) => (parts[part] ?? []).map((id) => ({ part, id })));
}

/** Points along a link, up to a share of its length. It is bowed, so that it cannot be taken for a line of the map. */
export function curveOf({ from, to }: Pick<Link, "from" | "to">, start = 0, end = 1): Point[] {
  const [bend, bow] = [angleTo(from, to) + Math.PI / 2, distance(from, to) * 0.45];
  return Array.from({ length: 25 }, (_, step) => {
    const along = start + ((end - start) * step) / 24;
    const straight: Point = [from[0] + (to[0] - from[0]) * along, from[1] + (to[1] - from[1]) * along];
    return toward(straight, bend, bow * along * (1 - along));
  });
}

export function distanceToSegment(at: Point, [from, to]: [Point, Point]): number {
  const [east, north] = [to[0] - from[0], to[1] - from[1]];
  const share = ((at[0] - from[0]) * east + (at[1] - from[1]) * north) / (east ** 2 + north ** 2 || 1);
  const along = Math.min(1, Math.max(0, share));
  return distance(at, [from[0] + east * along, from[1] + north * along]);
}
