// The carrier tool: an arrow becomes the line type, sector type or tag that the rule set uses.

import { FORCE } from "../../../render/palette.ts";
import type { Arrow, Point } from "../../../sim/types.ts";
import { type ChoiceOption, chosen, option, type Tool } from "../../../ui/tool.ts";
import { pathGesture } from "../../common/gestures.ts";
import type { Stores } from "../../state/stores.ts";
import { noticeOf, watchLack } from "./other-game.ts";

const style: ChoiceOption<Stores> = option({
  label: "Kind",
  value: "",
  choices: ({ doc: { catalogue } }) =>
    catalogue.no_carriers ? [{ name: "", label: "none in this game" }] : catalogue.carriers,
});

export const carrierTool: Tool<Stores> = {
  id: "carrier",
  name: "Carrier",
  key: "C",
  group: "Doom",
  hint: "Drag an arrow in a sector to make it a belt, wind or current. A longer arrow is stronger.",
  icon: "M4 7l5 5-5 5M10 7l5 5-5 5M16 7l5 5-5 5",
  options: [style],
  start(stores) {
    const { stage, doc } = stores;
    const arrow = ([from, to]: Point[]): Arrow => ({
      style: chosen(style, stores),
      at: from,
      vector: [to[0] - from[0], to[1] - from[1]],
    });
    const drawing = pathGesture(stores, {
      most: 2,
      snap: (pointer) => doc.snap(pointer, false),
      preview({ pen, geometry }, points) {
        const sector = doc.editor.sector_at(points[0]);
        if (sector !== undefined) pen.fill(FORCE, 0.12, geometry.sectors[sector].path);
        pen.arrow(points[0], points[1], FORCE, 3);
        if (doc.catalogue.no_carriers) return;
        pen.text(doc.editor.describe_carrier(arrow(points)), points[1], { down: -24, size: 12 });
      },
      commit(points) {
        const lack = doc.catalogue.no_carriers;
        if (lack) stores.notices.say(noticeOf(stores, lack));
        else if (doc.edit({ carrier: arrow(points) })) stage.view.show("forces");
      },
    });
    return { ...drawing, dispose: watchLack(stores, () => doc.catalogue.no_carriers) };
  },
};
