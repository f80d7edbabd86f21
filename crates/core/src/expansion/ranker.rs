//! The two fitted networks, and their file.

use super::Study;
use crate::learn::{Network, Table};
use crate::store::{Format, stored};
use crate::{Control, Result};

#[derive(Clone, Debug)]
pub struct Ranker {
    pub first: Network,
    pub second: Network,
}

impl Ranker {
    pub const FORMAT: Format = Format { kind: "expansion ranker", magic: *b"LXMEXPND", version: 1 };

    /// The final features of a study's candidates, and the network that reads them.
    pub fn features(&self, study: &mut Study, control: &Control) -> Result<(Table, &Network)> {
        if study.omits("feedback") {
            let table = study.first_features();
            return self.first.check(&table).map(|()| (table, &self.first));
        }
        let table = Self::second_features(&self.first, study, control)?;
        self.second.check(&table).map(|()| (table, &self.second))
    }

    /// Lets the best candidates bring more, and then describes them all for the second network.
    pub fn second_features(first: &Network, study: &mut Study, control: &Control) -> Result<Table> {
        let table = study.first_features();
        first.check(&table)?;
        study.widen(&first.score(&table));
        control.check()?;
        let table = study.first_features();
        let scores = first.score(&table);
        Ok(study.second_features(table, &scores))
    }
}

stored!(Ranker { first, second });
