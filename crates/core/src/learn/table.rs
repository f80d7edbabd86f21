//! Features by name.

/// One feature of every row.
#[derive(Clone, Debug)]
pub struct Column {
    /// The kind of evidence that it belongs to, by which a score is explained and a fit is ablated.
    pub evidence: &'static str,
    pub name: &'static str,
    pub values: Vec<f32>,
}

impl Column {
    pub(super) fn mean(&self) -> f32 {
        self.values.iter().sum::<f32>() / self.values.len() as f32
    }
}

/// Columns of equal length.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub columns: Vec<Column>,
}

impl Table {
    pub fn add(&mut self, evidence: &'static str, name: &'static str, values: impl IntoIterator<Item = f32>) {
        self.columns.push(Column { evidence, name, values: values.into_iter().collect() });
    }

    pub fn row_count(&self) -> usize {
        self.columns.first().map_or(0, |column| column.values.len())
    }

    /// Such as `slots: likeness to the seeds`.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.columns.iter().map(|column| format!("{}: {}", column.evidence, column.name))
    }

    /// The kinds of evidence, each once.
    pub fn evidence(&self) -> Vec<&'static str> {
        let mut kinds = Vec::new();
        for column in &self.columns {
            kinds.extend((!kinds.contains(&column.evidence)).then_some(column.evidence));
        }
        kinds
    }

    /// Replaces each column of one kind of evidence by its mean, so that it no longer tells rows apart.
    pub fn neutralise(&mut self, evidence: &str) {
        for column in self.columns.iter_mut().filter(|column| column.evidence == evidence) {
            let mean = column.mean();
            column.values.fill(mean);
        }
    }

    /// Only these rows.
    pub fn select(&self, rows: &[usize]) -> Self {
        let select =
            |column: &Column| Column { values: rows.iter().map(|&row| column.values[row]).collect(), ..*column };
        Self { columns: self.columns.iter().map(select).collect() }
    }
}
