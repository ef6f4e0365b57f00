//! A thing, a line or a sector as it is now, in words.

use noisebox_acoustics::EarsReport;
use noisebox_doom::{Activity, Actor, Force, ForceKind, Inventory};
use noisebox_events::{EarState, Log, capitalised};
use noisebox_map::{Fixed, LineId, SectorId, ThingId};
use noisebox_rules::{AMMO_NAMES, ActorFlag, Category, Mover, movers};
use noisebox_scenario::{Action, Tiles};
use noisebox_view::{Circuit, circuits};
use noisebox_world::World;
use serde::{Deserialize, Serialize};

use crate::Selection;

/// What to describe.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Thing(ThingId),
    Line(LineId),
    Sector(SectorId),
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Description {
    pub title: String,
    /// What it does, or empty.
    pub summary: String,
    /// Names and values.
    pub facts: Vec<(String, String)>,
    /// Parts of the map that it acts on, or that act on it.
    pub related: Vec<(String, Selection)>,
    /// What can be done to it in play.
    pub actions: Vec<(String, Action)>,
}

/// An id that is out of range gives an empty description.
pub fn describe(world: &World, target: Target) -> Description {
    let (map, mut about) = (world.map(), Description::default());
    match target {
        Target::Thing(id) => about.thing(world, id),
        Target::Line(id) if id.index() < map.lines.len() => about.line(world, id),
        Target::Sector(id) if id.index() < map.sectors.len() => about.sector(world, id),
        _ => {}
    }
    about
}

fn per_second(units: f64) -> String {
    format!("{} units/s", if units < 100.0 { libm::round(units * 10.0) / 10.0 } else { libm::round(units) })
}

fn circuits_of(world: &World) -> impl Iterator<Item = Circuit> {
    circuits(world.map(), world.space(), world.scenario().rules).into_iter()
}

/// Units a second over the next tic. Momentum is not that, since pushes and friction come before or after the move.
fn speed(world: &World, actor: &Actor) -> f64 {
    let [east, north] = actor.momentum.to_f64();
    if east == 0.0 && north == 0.0 {
        return 0.0;
    }
    let mut level = world.level().clone();
    let mut log = Log::default();
    level.tic(&mut log);
    let moved = level.thing(actor.id).map(|next| next.at.distance_to_segment([actor.at; 2]));
    // Anything much further is a teleport.
    35.0 * moved.filter(|&moved| moved < 128.0).unwrap_or(libm::hypot(east, north))
}

impl Description {
    fn fact(&mut self, name: &str, value: impl Into<String>) {
        self.facts.push((name.into(), value.into()));
    }

    fn relate(&mut self, verb: &str, parts: Selection) {
        let lists = [
            ("sector", parts.sectors.first().map(|id| id.0), parts.sectors.len()),
            ("line", parts.lines.first().map(|id| id.0), parts.lines.len()),
            ("thing", parts.things.first().map(|id| id.0), parts.things.len()),
        ];
        let label = lists.into_iter().find_map(|(noun, first, count)| {
            first.map(|first| {
                if count == 1 { format!("{verb} {noun} {first}") } else { format!("{verb} {count} {noun}s") }
            })
        });
        self.related.extend(label.map(|label| (label, parts)));
    }

    fn thing(&mut self, world: &World, id: ThingId) {
        let level = world.level();
        let Some(actor) = level.thing(id) else {
            let on_map = world.map().things.get(id.index());
            self.title = capitalised(format!(
                "{} {id}",
                on_map.map_or("thing", |thing| level.info().kind_or_inert(&thing.kind).label)
            ));
            self.summary =
                if on_map.is_some() { "It is not in play on this skill." } else { "It is not in play now." }
                    .into();
            return;
        };
        let kind = level.type_of(actor);
        self.title = capitalised(world.title_of(id));
        if let Some(thing) = level.source(actor).filter(|_| kind.category == Category::Unknown) {
            self.summary = format!("This game has no {}. It is kept, and does nothing here.", thing.kind);
        }
        let lives = matches!(kind.category, Category::Monster | Category::Creature);
        if let Some((_, duty)) = world.guard(id).filter(|_| actor.activity != Activity::Dead) {
            self.fact("State", duty.describe());
        } else if lives || actor.activity == Activity::Dead {
            let asleep = actor.activity == Activity::Idle && kind.has_ears();
            self.fact("State", if asleep { "asleep" } else { actor.activity.name() });
        }
        if level.player().is_some_and(|player| player.id == id) {
            self.fact("Weapon", level.weapon().label);
            self.fact("Health", actor.health.to_string());
            if world.scenario().settings.inventory && actor.is_on_tables {
                self.inventory(level.inventory());
            }
        } else if world.scenario().settings.damage && actor.is(ActorFlag::Shootable) && actor.is_on_tables {
            self.fact("Health", format!("{} of {}", actor.health, kind.health));
        }
        if world.scenario().tiles.is_some() {
            let [column, row] = Tiles::place_of(actor.at);
            self.fact("Tile", format!("{column}, {row}"));
        } else {
            self.fact("Place", format!("{}, {}, at height {}", actor.at.x, actor.at.y, actor.z));
        }
        let speed = speed(world, actor);
        if speed > 0.0 {
            self.fact("Speed", per_second(speed));
        }
        if kind.look_period > 0 {
            self.fact("Looks", format!("every {} tics", kind.look_period));
        }
        if let Some(ears) = world.acoustics().ears(id) {
            self.ears(&ears);
        }
        if let Some(peak) = world.acoustics().meter(id).and_then(|meter| meter.peak) {
            let verdict = if peak.heard { "heard" } else { "not heard" };
            self.fact("Latest peak", format!("level {}, {verdict}", f64::from(peak.level.tenths()) / 10.0));
        }
        if !world.map().sectors.is_empty() {
            self.relate("In", Selection::of_sectors(vec![actor.sector]));
        }
        self.offer_actions(world, actor);
    }

    fn inventory(&mut self, inventory: &Inventory) {
        const KEYS: [&str; 6] =
            ["blue card", "yellow card", "red card", "blue skull", "yellow skull", "red skull"];
        let ammo = inventory.ammo.iter().zip(AMMO_NAMES).filter(|(count, _)| **count > 0);
        let ammo: Vec<_> = ammo.map(|(count, name)| format!("{count} {name}")).collect();
        let keys: Vec<_> = (0..6).filter(|bit| inventory.keys >> bit & 1 == 1).map(|bit| KEYS[bit]).collect();
        self.fact("Armour", inventory.armour.to_string());
        self.fact("Ammunition", if ammo.is_empty() { "none".into() } else { ammo.join(", ") });
        self.fact("Keys", if keys.is_empty() { "none".into() } else { keys.join(", ") });
    }

    fn ears(&mut self, ears: &EarsReport) {
        self.fact(
            "Sound here",
            format!("level {}, {} dB at the ear", libm::round(ears.level), libm::round(ears.decibels)),
        );
        let state = match ears.state {
            EarState::Normal => "unharmed",
            EarState::Dulled => "dulled",
            EarState::Deaf => "deafened for a while",
            EarState::Burst => "eardrums burst",
        };
        self.fact(
            "Ears",
            ears.threshold.map_or(state.into(), |level| format!("{state}; hears from level {level}")),
        );
        self.fact(
            "Exposure",
            format!("{}% of what would burst its eardrums", libm::round(ears.dose * 100.0)),
        );
    }

    fn offer_actions(&mut self, world: &World, actor: &Actor) {
        let id = actor.id;
        let morphs = world.level().rules().morphs.is_some()
            && matches!(world.level().type_of(actor).category, Category::Monster | Category::Player);
        let actions = match actor.activity {
            Activity::Dead => vec![("Resurrect", Action::Resurrect(id))],
            _ if !actor.flags.contains(ActorFlag::Shootable) => Vec::new(),
            _ => [("Hit", Action::Hit(id)), ("Kill", Action::Kill(id))]
                .into_iter()
                .chain(morphs.then_some(("Morph", Action::Morph(id))))
                .collect(),
        };
        self.actions.extend(actions.into_iter().map(|(label, action)| (label.into(), action)));
    }

    fn line(&mut self, world: &World, id: LineId) {
        let (level, line) = (world.level(), &world.map()[id]);
        self.title = format!("{} {id}", if line.back.is_some() { "Line" } else { "Wall, line" });
        self.summary = level.rules().describe_line(line).unwrap_or_default();
        if level.line(id).is_some_and(|status| status.used_up) {
            self.fact("State", "used up");
        } else if level.rules().special(line).is_some_and(|special| special.can_be_set_off_by_hand()) {
            self.actions.push(("Set it off".into(), Action::SetOff(id)));
        }
        let [from, to] = world.map().ends(id);
        self.fact("Length", libm::round(from.distance_to_segment([to; 2])).to_string());
        if let Some(back) = line.back {
            let opening = level.heights()[line.front.index()].opening(level.heights()[back.index()]);
            let height = (opening.ceiling - opening.floor).max(Fixed::ZERO);
            self.fact("Opening", if opening.is_shut() { "shut".into() } else { format!("{height} high") });
        }
        self.forces(world, |force| force.line == Some(id));
        self.relate("Front:", Selection::of_sectors(vec![line.front]));
        self.relate("Back:", Selection::of_sectors(line.back.into_iter().collect()));
        if let Some(Circuit { sectors, things, exits, .. }) =
            circuits_of(world).find(|circuit| circuit.lines.contains(&id))
        {
            self.relate("Acts on", Selection { sectors, things, lines: exits, ..Selection::default() });
        }
    }

    fn sector(&mut self, world: &World, id: SectorId) {
        let (map, level) = (world.map(), world.level());
        let (rules, heights) = (level.rules(), level.heights()[id.index()]);
        let mover = movers(map, rules)[id.index()];
        self.title = match mover {
            Some(Mover::Door) => format!("Door, sector {id}"),
            Some(Mover::Lift) => format!("Lift, sector {id}"),
            None => format!("Sector {id}"),
        };
        self.summary = rules.describe_sector(&map[id]).unwrap_or_default();
        self.fact("Now", format!("floor {}, ceiling {}", heights.floor, heights.ceiling));
        let heard = level.heard(id).map(|heard| heard.mark);
        self.fact(
            "Sound target",
            ["none", "set", "set, from behind one block"][usize::from(heard.unwrap_or(0))],
        );
        self.forces(world, |force| force.sector == Some(id));

        let working = circuits_of(world).filter(|circuit| circuit.sectors.contains(&id));
        self.relate("Worked by", Selection::of_lines(working.flat_map(|circuit| circuit.lines).collect()));
        if mover == Some(Mover::Door) {
            self.actions.push(if heights.is_shut() {
                ("Open it".into(), Action::Open(id))
            } else {
                ("Shut it".into(), Action::Shut(id))
            });
        }
    }

    fn forces(&mut self, world: &World, is_wanted: impl Fn(&Force) -> bool) {
        let mut forces: Vec<_> = world.level().forces().into_iter().filter(is_wanted).collect();
        // A control line has one for each of its sectors, all alike.
        forces.dedup_by_key(|force| (force.line, force.kind));
        for force in &forces {
            let name = capitalised(force.kind.label().into());
            match (force.fault, force.source) {
                (Some(fault), _) => self.fact(&name, format!("does nothing: {}", fault.describe())),
                (None, Some((_, range))) => {
                    self.fact(&name, format!("reaches {} units; moves {}", libm::round(range), force.affects))
                }
                (None, None) => self.fact(
                    &name,
                    format!("toward {}°; moves {}", libm::round(force.direction), force.affects),
                ),
            }
            let differs = |speed: f64| (speed - force.reached).abs() > force.reached / 100.0;
            if force.kind != ForceKind::Flat && force.fault.is_none() {
                self.fact("Carries at", per_second(force.reached));
                if force.reached > 0.0 && differs(force.nominal) {
                    let nominal = per_second(force.nominal);
                    self.fact(
                        "On paper",
                        format!("{nominal}, which leaves out how its pushes add up against friction"),
                    );
                }
            }
            if force.flat.is_some() && differs(force.flat_speed) {
                self.fact("Its pattern", format!("scrolls at {}", per_second(force.flat_speed)));
            }
        }
        let belts: Vec<_> = forces.iter().filter(|force| force.kind == ForceKind::Belt).collect();
        if belts.len() > 1 {
            let along = |part: fn(f64) -> f64| {
                belts.iter().map(|belt| belt.reached * part(belt.direction.to_radians())).sum()
            };
            let together = per_second(libm::hypot(along(libm::cos), along(libm::sin)));
            self.fact("Together", format!("its {} belts add up to {together}", belts.len()));
        }
    }
}
