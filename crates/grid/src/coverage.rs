//! The loudest that each square has been.

use std::sync::Arc;

use crate::Level;
use crate::propagation::sheet::{AREA, Sheets};

/// The loudest levels so far in tenths, by sheet key. Saved states share the sheets that have not changed.
#[derive(Clone, Default)]
pub(crate) struct Coverage(pub Vec<(u64, Arc<[u8; AREA]>)>);

impl Coverage {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..]) + self.0.len() * AREA
    }

    pub fn squares(&self) -> u64 {
        self.0.len() as u64 * AREA as u64
    }

    /// Merges in a sheet's current levels. A sheet not seen before is left out unless `may_grow` is set.
    pub fn raise(&mut self, sheets: &Sheets, sheet: u32, may_grow: bool) {
        let (key, sums) = (sheets.all[sheet as usize].key, &sheets.sums.levels[sheet as usize]);
        if *sums == [0; AREA] {
            return;
        }
        let place = match self.0.binary_search_by_key(&key, |entry| entry.0) {
            Ok(place) => place,
            Err(_) if !may_grow => return,
            Err(place) => {
                self.0.insert(place, (key, Arc::new([0; AREA])));
                place
            }
        };
        let kept = &mut self.0[place].1;
        let mut raised = tenths(sums);
        for (level, &before) in raised.iter_mut().zip(kept.iter()) {
            *level = before.max(*level);
        }
        if raised != **kept {
            *Arc::make_mut(kept) = raised;
        }
    }
}

pub(crate) fn tenths(sums: &[u16; AREA]) -> [u8; AREA] {
    let mut levels = [0; AREA];
    for (level, &sum) in levels.iter_mut().zip(sums) {
        *level = Level::from_thousandths(sum.into()).tenths();
    }
    levels
}
