//! The kinds of evidence that a ranking weighs.

use std::str::FromStr;

use crate::index::View;
use crate::{Error, Result};

/// Any of these can be left out, to measure what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    View(View),
    /// The best candidates join the seeds.
    Feedback,
    /// A term is judged by how well its neighbours in lists fare.
    Company,
    /// Case, rarity, use as a modifier, being the class's name or owner, and being made from a member.
    Priors,
}

impl FromStr for Signal {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut all = View::ALL.map(Self::View).into_iter().chain([Self::Feedback, Self::Company, Self::Priors]);
        let is_named = |signal: &Self| match signal {
            Self::View(view) => format!("{view:?}").eq_ignore_ascii_case(name),
            other => format!("{other:?}").eq_ignore_ascii_case(name),
        };
        all.find(is_named).ok_or_else(|| Error::InvalidArgument(format!("\"{name}\" is no kind of evidence")))
    }
}
