//! Counts the features of one term at a time.

use super::matrix::Entry;

/// An open-addressing table that is sized for each term, so that it stays in the nearest cache.
#[derive(Default)]
pub struct Counter {
    /// 0 when free; otherwise a position in `counted`, from 1.
    slots: Vec<u32>,
    counted: Vec<Entry>,
}

impl Counter {
    /// The distinct `features`, each of 24 bits, in order of arrival and with their counts up to 255.
    pub fn count(&mut self, features: &[u32]) -> &[Entry] {
        let size = (2 * features.len()).next_power_of_two();
        self.slots.clear();
        self.slots.resize(size, 0);
        self.counted.clear();
        for &feature in features {
            let mut at = (feature.wrapping_mul(0x9E37_79B1) >> 8) as usize & (size - 1);
            while self.slots[at] != 0 && self.counted[self.slots[at] as usize - 1].id() != feature {
                at = (at + 1) & (size - 1);
            }
            if self.slots[at] == 0 {
                self.counted.push(Entry::new(feature, 0));
                self.slots[at] = self.counted.len() as u32;
            }
            let entry = &mut self.counted[self.slots[at] as usize - 1];
            *entry = Entry::new(feature, entry.level().saturating_add(1));
        }
        &self.counted
    }
}
