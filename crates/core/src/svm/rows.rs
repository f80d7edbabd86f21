//! Training examples.

/// A block is closed once it holds this many features, so that growing never copies more.
const BLOCK: usize = 1 << 24;

#[derive(Clone, Copy, Debug)]
struct Row {
    block: u32,
    start: u32,
    len: u32,
    cost: f32,
    label: bool,
}

/// Labelled sparse rows whose values are all 1, at 4 bytes a feature and 20 a row.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    blocks: Vec<Vec<u32>>,
    rows: Vec<Row>,
}

impl Rows {
    /// Adds a row of distinct features. `cost` multiplies C for this row.
    pub fn push(&mut self, features: &[u32], label: bool, cost: f32) {
        if self.blocks.last().is_none_or(|block| block.len() + features.len() > BLOCK) {
            self.blocks.push(Vec::new());
        }
        let block = self.blocks.len() - 1;
        let start = self.blocks[block].len() as u32;
        self.blocks[block].extend_from_slice(features);
        self.rows.push(Row { block: block as u32, start, len: features.len() as u32, cost, label });
    }

    /// Adds all of `other`'s rows, without copying their features.
    pub fn append(&mut self, mut other: Self) {
        let shift = self.blocks.len() as u32;
        self.rows.extend(other.rows.iter().map(|&row| Row { block: row.block + shift, ..row }));
        other.blocks.iter_mut().for_each(Vec::shrink_to_fit);
        self.blocks.append(&mut other.blocks);
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The features of a row. Like the next two, this needs an index below [`len`](Self::len).
    pub fn row(&self, index: usize) -> &[u32] {
        let Row { block, start, len, .. } = self.rows[index];
        &self.blocks[block as usize][start as usize..][..len as usize]
    }

    /// Whether a row is a positive example.
    pub fn label(&self, index: usize) -> bool {
        self.rows[index].label
    }

    /// What multiplies C for a row.
    pub fn cost(&self, index: usize) -> f32 {
        self.rows[index].cost
    }
}
