// The skill level, which decides the things that a map has.

import { useStores } from "../state/stores.ts";
import { Picker } from "./fields.tsx";

const SKILLS = ["1, easiest", "2", "3", "4, ultra-violence", "5, nightmare"].map((label, index) => ({
  name: String(index + 1),
  label,
}));

export function SkillPicker() {
  const { doc } = useStores();
  const { settings } = doc.editor.setup();
  const change = (skill: string) => doc.edit({ settings: { ...settings, skill: Number(skill) } });
  return <Picker label="Skill" value={String(settings.skill)} choices={SKILLS} onChange={change} />;
}
