//! The last layer of a network, turned so that all classes are scored at once.

use super::Network;

/// Most hidden units are 0 and cost nothing here, which makes it faster than a dot product for each class.
#[derive(Debug)]
pub struct Columns {
    /// For each hidden unit, its weight in each class.
    weights: Box<[[i16; Self::CLASSES]; UNITS]>,
    /// 0, or the least number for a class that the network lacks.
    floors: [i32; Self::CLASSES],
}

/// As many as a `u64` has bits.
const UNITS: usize = 64;
/// The scores are summed in four parts, since the compiler would keep one longer array out of the registers.
const PART: usize = 16;

impl Columns {
    pub const CLASSES: usize = 4 * PART;

    pub fn new(network: &Network<UNITS>) -> Self {
        let classes = network.classes();
        let column = |unit: usize| std::array::from_fn(|class| classes.get(class).map_or(0, |weights| weights[unit]));
        let floors = std::array::from_fn(|class| if class < classes.len() { 0 } else { i32::MIN });
        Self { weights: Box::new(std::array::from_fn(column)), floors }
    }

    /// The two best classes with their scores. Of equal ones, the later comes first.
    #[inline(always)]
    pub fn best_two(&self, hidden: &[i16; UNITS]) -> [(usize, i32); 2] {
        let (mut active, [mut a, mut b, mut c, mut d]) = (nonzero(hidden), bytemuck::cast(self.floors));
        while active != 0 {
            let unit = active.trailing_zeros() as usize;
            let (value, parts) = (hidden[unit], self.weights[unit].as_chunks().0);
            a = added(a, value, &parts[0]);
            b = added(b, value, &parts[1]);
            c = added(c, value, &parts[2]);
            d = added(d, value, &parts[3]);
            active &= active - 1;
        }
        let mut scores: [i32; Self::CLASSES] = bytemuck::cast([a, b, c, d]);
        let best = greatest(&scores);
        for class in 0..Self::CLASSES {
            scores[class] = if class as u32 == best.0 as u32 { i32::MIN } else { scores[class] };
        }
        [best, greatest(&scores)]
    }
}

#[inline(always)]
fn added(mut sums: [i32; PART], value: i16, weights: &[i16; PART]) -> [i32; PART] {
    for at in 0..PART {
        sums[at] = sums[at].wrapping_add(i32::from(value) * i32::from(weights[at]));
    }
    sums
}

#[inline(always)]
fn greatest<const N: usize>(scores: &[i32; N]) -> (usize, i32) {
    let (mut most, mut place) = (i32::MIN, 0);
    for at in 0..N {
        most = most.max(scores[at]);
    }
    for at in 0..N {
        place = place.max(if scores[at] == most { at as u32 } else { 0 });
    }
    (place as usize, most)
}

/// A bit for each value that is not 0.
#[inline(always)]
fn nonzero(values: &[i16; UNITS]) -> u64 {
    let mut bytes = [0; UNITS];
    for at in 0..UNITS {
        bytes[at] = u8::from(values[at] != 0);
    }
    // The product gathers the lowest bits of eight bytes in its highest byte.
    let mut bits = 0;
    for (number, eight) in bytes.as_chunks().0.iter().enumerate() {
        bits |= (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * number);
    }
    bits
}
