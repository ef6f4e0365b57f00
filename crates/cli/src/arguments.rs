//! The commands and their options.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use noisebox_map::{Fixed, Point, Time};
use noisebox_scenario::{TilePlace, Tiles};
use noisebox_world::RuleSet;

/// See what the monsters hear.
#[derive(Parser)]
#[command(name = "noisebox", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Spread the sounds of a grid written as text, and print each step
    Grid {
        /// 0 or . for air, X or # for rock, 1-9 and a-k for sounds
        text_file: PathBuf,
        /// Print frames 0 to N
        #[arg(long, value_name = "N")]
        steps: u32,
    },
    /// List a file's maps
    Maps {
        /// A scenario, share link, WAD, zip, PK3, or ASCII or Tiled level
        file: OsString,
    },
    /// Count the special lines of every map in some files, and give the share that is not simulated
    Specials {
        /// WADs, zips, PK3s or scenarios
        #[arg(required = true, value_name = "FILE")]
        files: Vec<OsString>,
        /// The rule set for them all [default: what each map looks like]
        #[arg(long, value_parser = rule_set)]
        rules: Option<RuleSet>,
    },
    /// List the sectors that hear a shot, and the monsters that wake
    Flood {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        origin: Origin,
        /// First raise every shut sector's ceiling to 128 above its floor
        #[arg(long)]
        open_doors: bool,
    },
    /// Show the way that a shot takes to a thing, or what stops it
    ///
    /// Without --at, play the scenario and explain the thing: what woke a monster, or what holds a voodoo doll.
    Why {
        #[command(flatten)]
        source: Source,
        /// Put the player here, in map units
        #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
        at: Option<Point>,
        /// Without --at: how long to play first [default: 0]
        #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true, conflicts_with_all = ["at", "open_doors"])]
        seconds: Option<Time>,
        /// The thing's number
        #[arg(long, value_name = "N")]
        thing: u32,
        /// First raise every shut sector's ceiling to 128 above its floor
        #[arg(long, requires = "at")]
        open_doors: bool,
    },
    /// Make one noise on the sound grid, and list what each listener gets of it
    Hear {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        place: Place,
        /// Make this named sound, in place of a volume
        #[arg(long, value_name = "NAME", conflicts_with = "volume")]
        sound: Option<String>,
        /// From 1 to 20
        #[arg(long, value_name = "V", default_value_t = 15, value_parser = clap::value_parser!(u8).range(1..=20))]
        volume: u8,
    },
    /// List every named sound against every listener, with margins
    Table {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        place: Place,
    },
    /// Show what each character, tile, layer and class of a tile level became
    Legend {
        #[command(flatten)]
        source: Source,
    },
    /// Print a flat level as the JSON that noisebox/grid and the noisebox-grid crate load
    Export {
        #[command(flatten)]
        source: Source,
    },
    /// Look for monsters that never hear or leave, and for lines and carriers that do nothing
    ///
    /// Without --skill it looks at the things of every skill. The exit status is 1 if it finds anything.
    Check {
        #[command(flatten)]
        source: Source,
        /// Check every map in the file
        #[arg(long, conflicts_with = "map")]
        all: bool,
    },
    /// Play a scenario or map, and print its events and digest
    Run {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        beside: Beside,
        /// How long to simulate. With --demo it may be left out, to play all of that
        #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true, required_unless_present = "demo")]
        seconds: Option<Time>,
    },
    /// Play a demo, and print the state of the game at every tic as CSV
    Trace {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        beside: Beside,
    },
    /// Print what follows #s= in a share link
    Link {
        #[command(flatten)]
        source: Source,
    },
}

/// Which map to play, and how.
#[derive(Args, Clone)]
pub struct Source {
    /// A scenario, share link, WAD, zip, PK3, or ASCII or Tiled level. A link may also stand here itself
    pub file: OsString,
    /// The map's name [default: the first]
    #[arg(long, value_name = "NAME")]
    pub map: Option<String>,
    /// From 1 to 5 [default: the scenario's own, or 4]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=5))]
    pub skill: Option<u8>,
    /// The rule set, such as doom-1.9, boom or heretic [default: the scenario's own, or what the file looks like]
    #[arg(long, value_parser = rule_set)]
    pub rules: Option<RuleSet>,
    /// With an ASCII or Tiled level: take the legend, sounds and guards from this scenario of an earlier version
    #[arg(long, value_name = "SCENARIO")]
    pub tuning: Option<OsString>,
}

/// Where a sound is made. Without either option, at the player.
#[derive(Args)]
#[group(multiple = false)]
pub struct Place {
    /// Make the sound here, in map units [default: at the player]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub at: Option<Point>,
    /// Make the sound on this tile of a tile level, counted from 0 at the top left
    #[arg(long, value_name = "COLUMN,ROW", value_parser = tile, allow_hyphen_values = true)]
    pub tile: Option<TilePlace>,
}

/// What a port would load beside the file.
#[derive(Args)]
pub struct Beside {
    /// Play this demo: a .lmp file, or a lump such as DEMO1. It sets the map, the skill and the rules
    #[arg(long, conflicts_with_all = ["map", "skill"])]
    pub demo: Option<PathBuf>,
    /// The game's own WAD, for the maps, patches and texture heights that the file lacks
    #[arg(long)]
    pub iwad: Option<PathBuf>,
    /// Apply this DeHackEd patch. It may be given more than once
    #[arg(long, value_name = "PATCH")]
    pub deh: Vec<PathBuf>,
    /// Play the demo as 2, 3 or 4 (Doom 1.9), 9 (Boom), 11 (MBF) or 21 (MBF21) [default: the demo's own]
    #[arg(long, value_name = "N", requires = "demo", conflicts_with = "rules")]
    pub complevel: Option<u8>,
}

/// Where a shot is fired.
#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Origin {
    /// Put the player here, in map units
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub at: Option<Point>,
    /// Start the flood in this sector
    #[arg(long, value_name = "N")]
    pub sector: Option<u32>,
}

fn point(text: &str) -> Result<Point, &'static str> {
    let coordinate = |text: &str| {
        let units = text.trim().parse().map_err(|_| "expected two numbers, such as -192,160")?;
        Fixed::from_f64(units).ok_or("coordinates run from -32768 to 32767")
    };
    let (x, y) = text.split_once(',').unwrap_or((text, ""));
    Ok(Point::new(coordinate(x)?, coordinate(y)?))
}

fn tile(text: &str) -> Result<TilePlace, &'static str> {
    let (column, row) = text.split_once(',').unwrap_or((text, ""));
    let place = column
        .trim()
        .parse()
        .ok()
        .zip(row.trim().parse().ok())
        .ok_or("expected two whole numbers, such as 12,7")?;
    Some(place.into())
        .filter(|&place| Tiles::is_in_range(place))
        .ok_or("columns and rows run from -500 to 499")
}

fn seconds(text: &str) -> Result<Time, &'static str> {
    text.parse().ok().and_then(Time::from_seconds).ok_or("expected a number from 0 to 86400")
}

fn rule_set(name: &str) -> Result<RuleSet, String> {
    RuleSet::from_name(name)
        .ok_or_else(|| format!("the rule sets are {}", RuleSet::ALL.map(RuleSet::name).join(", ")))
}
